/* A pixel is cut into fields, which are whole numbers, and then the fields become what they stand for. */
#include "context/pixels/values.h"

#include "texture/precision.h"

enum { SHARED_MANTISSA = 9, EXPONENT_BIAS = 15, HALF_INFINITY = 0x7c00, HALF_NAN = 0x7e00 };

static uint32_t all_ones(uint32_t bits) { return bits ? UINT32_MAX >> (32 - bits) : 0; }

static bool is_signed(ss_number_kind kind) { return kind == SS_NUMBER_INT || kind == SS_NUMBER_SNORM; }
static bool is_integer(ss_number_kind kind) { return kind == SS_NUMBER_INT || kind == SS_NUMBER_UINT; }

/* A stencil value is not one of a pixel's values. */
static uint32_t bits_of(ss_encoding encoding, int channel) {
    return channel > 0 && encoding & SS_ENCODING_DEPTH ? 0 : ss_channel_bits(encoding, channel);
}

/* What the steps need to know of an encoding, a lane a channel. A missing channel is given red's or alpha's
 * size, which keeps its arithmetic harmless. */
typedef struct lanes {
    ss_number_kind kind;
    uint32_t widest; /* in bits. All channels of a signed kind have this size */
    ss_i4 bits, largest;
} lanes;

static lanes lanes_of(ss_encoding encoding) {
    lanes of = {.kind = ss_kind_of_numbers(encoding),
                .widest = ss_max(bits_of(encoding, 0), bits_of(encoding, 3))};
    for (int channel = 0; channel < 4; channel++) {
        uint32_t bits = bits_of(encoding, channel) ? bits_of(encoding, channel) : of.widest;
        of.bits[channel] = (int32_t)bits;
        of.largest[channel] = (int32_t)all_ones(bits);
        if (is_signed(of.kind)) of.largest[channel] = (int32_t)(all_ones(bits) >> 1);
    }
    return of;
}

/* ---- Between pixels and fields ---- */

/* Each channel is an element of an array: 1, 2 or 4 bytes of its own. */
static bool is_array(ss_encoding encoding) {
    return bits_of(encoding, 0) % 8 == 0 && !(encoding & SS_ENCODING_RED_HIGHEST);
}

/* For ss_i4_pick_bytes: from a pixel of an array to its fields, or the other way. */
static ss_i4 byte_order(ss_encoding encoding, bool is_to_fields) {
    int8_t order[16];
    memset(order, -1, sizeof order);
    for (int channel = 0; channel < 4; channel++) {
        for (int byte = 0; byte < (int)bits_of(encoding, channel) / 8; byte++) {
            int in_pixel = (int)ss_channel_start(encoding, channel) / 8 + byte,
                in_fields = 4 * channel + byte;
            order[is_to_fields ? in_fields : in_pixel] = (int8_t)(is_to_fields ? in_pixel : in_fields);
        }
    }
    return ss_i4_load(order);
}

/* Of a packed pixel's fields. */
static ss_u4 starts_of(ss_encoding encoding, ss_u4 *masks) {
    ss_u4 starts = {0};
    for (int channel = 0; channel < 4; channel++) {
        (*masks)[channel] = all_ones(bits_of(encoding, channel));
        starts[channel] = ss_channel_start(encoding, channel) % 32;
    }
    return starts;
}

/* A whole vector is loaded or stored wherever the run has room for one. */
SS_INLINE ss_i4 load_pixel(const uint8_t *pixel, size_t room) {
    if (room >= sizeof(ss_i4)) return ss_i4_load(pixel);
    uint8_t last[sizeof(ss_i4)] = {0};
    return ss_i4_load(memcpy(last, pixel, room));
}

SS_INLINE void store_pixel(uint8_t *pixel, size_t room, ss_i4 bytes) {
    if (room >= sizeof bytes) {
        ss_i4_store(pixel, bytes);
        return;
    }
    uint8_t last[sizeof bytes];
    ss_i4_store(last, bytes);
    memcpy(pixel, last, room);
}

static void fields_of_pixels(ss_encoding encoding, const uint8_t *pixels, ss_pixel_value *values,
                             size_t count) {
    size_t size = ss_pixel_size(encoding);
    if (size == sizeof *values) {
        memcpy(values, pixels, count * size);
        return;
    }
    if (is_array(encoding)) {
        ss_i4 order = byte_order(encoding, true);
        for (size_t room = count * size; room > 0; room -= size, pixels += size, values++)
            values->all = (ss_f4)ss_i4_pick_bytes(load_pixel(pixels, room), order);
        return;
    }
    ss_u4 masks = {0}, starts = starts_of(encoding, &masks);
    for (size_t room = count * size; room > 0; room -= size, pixels += size, values++)
        values->all = (ss_f4)((ss_u4)ss_i4_splat(load_pixel(pixels, room)[0]) >> starts & masks);
}

static void pixels_of_fields(ss_encoding encoding, const ss_pixel_value *values, uint8_t *pixels,
                             size_t count) {
    size_t size = ss_pixel_size(encoding);
    if (size == sizeof *values) {
        memcpy(pixels, values, count * size);
        return;
    }
    if (is_array(encoding)) {
        ss_i4 order = byte_order(encoding, false);
        for (size_t room = count * size; room > 0; room -= size, pixels += size, values++)
            store_pixel(pixels, room, ss_i4_pick_bytes((ss_i4)values->all, order));
        return;
    }
    ss_u4 masks = {0}, starts = starts_of(encoding, &masks);
    for (size_t room = count * size; room > 0; room -= size, pixels += size, values++) {
        ss_i4 fields = (ss_i4)(((ss_u4)values->all & masks) << starts);
        store_pixel(pixels, room, ss_i4_splat(fields[0] | fields[1] | fields[2] | fields[3]));
    }
}

/* ---- Floats of 16, 11 and 10 bits, which differ only in their sign and their last bits ---- */

SS_INLINE ss_i4 bits_dropped_from_half(const lanes *of) {
    return of->widest == 16 ? ss_i4_splat(0) : (ss_i4)(15 - of->bits);
}

/* As ss_float_of_half. */
SS_INLINE ss_f4 floats_of_halves(ss_i4 halves) {
    ss_i4 size = halves & 0x7fff, normal = (size << 13) + ((127 - EXPONENT_BIAS) << 23);
    ss_i4 bits = ss_i4_select(size < 0x400, (ss_i4)(ss_f4_from_int(size) * 0x1p-24f), normal);
    return (ss_f4)(bits | ((size >= HALF_INFINITY) & 0x7f800000) | (ss_i4)((ss_u4)(halves ^ size) << 16));
}

/* Of floats that halves can hold. */
SS_INLINE ss_i4 halves_of_floats(ss_f4 floats) {
    ss_f4 size = ss_f4_abs(floats);
    ss_i4 halves = ((ss_i4)size >> 13) - ((127 - EXPONENT_BIAS) << 10);
    /* Beside 0.5, a float's last bit is worth as much as a subnormal half's. */
    ss_i4 subnormal = (ss_i4)(size + 0.5f) - (ss_i4)ss_f4_splat(0.5f);
    halves = ss_i4_select(size < 0x1p-14f, subnormal, ss_i4_min(halves, ss_i4_splat(HALF_INFINITY)));
    return ss_i4_select(size <= INFINITY, halves | ((ss_i4)floats >> 16 & 0x8000), ss_i4_splat(HALF_NAN));
}

/* ---- A shared exponent (OpenGL ES 3.0, §3.8.3.2) ---- */

SS_INLINE float step_of(int32_t exponent) {
    ss_pixel_value step = {.i = {(127 + exponent - EXPONENT_BIAS - SHARED_MANTISSA) << 23}};
    return step.f[0];
}

SS_INLINE ss_f4 floats_of_shared(ss_i4 fields) { return ss_f4_from_int(fields) * step_of(fields[3]); }

static ss_i4 shared_of_floats(ss_f4 floats) {
    const float steps = 1 << SHARED_MANTISSA;
    floats = ss_f4_within(floats, 0, (steps - 1) * step_of(31));
    ss_pixel_value largest = {.f = {fmaxf(floats[0], fmaxf(floats[1], floats[2]))}};
    int32_t exponent = (largest.i[0] >> 23) - 127 + EXPONENT_BIAS + 1;
    if (exponent < 0) exponent = 0;
    if (largest.f[0] / step_of(exponent) >= steps - 0.5f) exponent++;
    ss_i4 fields = (ss_i4_from_float(floats / step_of(exponent) * 2.0f) + 1) >> 1; /* ties go up */
    fields[3] = exponent;
    return fields;
}

/* ---- Between fields and values ---- */

static void values_of_fields(const lanes *of, ss_pixel_value *values, size_t count) {
    ss_pixel_value *end = values + count, *v;
    uint32_t spare = 32 - of->widest;
    if (is_signed(of->kind))
        for (v = values; v < end; v++) v->all = (ss_f4)((ss_i4)((ss_u4)v->all << spare) >> spare);
    if (of->kind == SS_NUMBER_UNORM || of->kind == SS_NUMBER_SNORM) {
        ss_f4 largest = ss_f4_from_uint((ss_u4)of->largest);
        for (v = values; v < end; v++) {
            ss_f4 whole = of->kind == SS_NUMBER_UNORM && spare == 0 ? ss_f4_from_uint((ss_u4)v->all)
                                                                    : ss_f4_from_int((ss_i4)v->all);
            v->all = ss_f4_max(whole / largest, ss_f4_splat(-1));
        }
    } else if (of->kind == SS_NUMBER_SHARED) {
        for (v = values; v < end; v++) v->all = floats_of_shared((ss_i4)v->all);
    } else if (of->kind == SS_NUMBER_FLOAT && of->widest == 16) {
        for (v = values; v < end; v++) v->all = floats_of_halves((ss_i4)v->all);
    } else if (of->kind == SS_NUMBER_FLOAT && of->widest < 16) {
        for (v = values; v < end; v++) v->all = floats_of_halves((ss_i4)v->all << bits_dropped_from_half(of));
    }
}

static void fields_of_values(const lanes *of, ss_pixel_value *values, size_t count) {
    ss_pixel_value *end = values + count, *v;
    if (of->kind == SS_NUMBER_UINT) {
        for (v = values; v < end; v++) v->all = (ss_f4)ss_u4_min((ss_u4)v->all, (ss_u4)of->largest);
    } else if (of->kind == SS_NUMBER_INT) {
        for (v = values; v < end; v++)
            v->all = (ss_f4)ss_i4_max(ss_i4_min((ss_i4)v->all, of->largest), ~of->largest);
    } else if (of->kind == SS_NUMBER_SHARED) {
        for (v = values; v < end; v++) v->all = (ss_f4)shared_of_floats(v->all);
    } else if (of->kind != SS_NUMBER_FLOAT) {
        ss_f4 largest = ss_f4_from_uint((ss_u4)of->largest);
        float least = of->kind == SS_NUMBER_SNORM ? -1 : 0;
        for (v = values; v < end; v++) {
            ss_f4 whole = ss_f4_within(v->all, least, 1) * largest;
            v->all = (ss_f4)(of->widest <= 16 ? ss_i4_round_small(whole)
                                              : (ss_i4)ss_u4_from_float(ss_f4_nearest(whole)));
        }
    } else if (of->widest < 32) {
        ss_precision precision = of->widest == 16 ? SS_PRECISION_HALF : SS_PRECISION_11_11_10;
        for (v = values; v < end; v++)
            v->all =
                (ss_f4)(halves_of_floats(ss_round_texel(precision, v->all)) >> bits_dropped_from_half(of));
    }
}

/* ---- The steps ---- */

void ss_fill_values(ss_encoding format, ss_pixel_value *values, size_t count) {
    int32_t missing = ss_missing_channels(format);
    ss_i4 is_missing = ((ss_i4){1, 2, 4, 8} & missing) != 0;
    ss_f4 blank = is_integer(ss_kind_of_numbers(format)) ? (ss_f4)(ss_i4){0, 0, 0, 1} : (ss_f4){0, 0, 0, 1};
    for (size_t i = 0; missing && i < count; i++)
        values[i].all = ss_f4_select(is_missing, blank, values[i].all);
    for (size_t i = 0; format & SS_ENCODING_LUMINANCE && i < count; i++)
        values[i].all = SS_SHUFFLE(values[i].all, values[i].all, 0, 0, 0, 3);
}

void ss_read_values(ss_encoding encoding, const uint8_t *pixels, ss_pixel_value *values, size_t count) {
    lanes of = lanes_of(encoding);
    fields_of_pixels(encoding, pixels, values, count);
    values_of_fields(&of, values, count);
    ss_fill_values(encoding, values, count);
}

void ss_premultiply_values(ss_encoding encoding, ss_pixel_value *values, size_t count) {
    if (ss_missing_channels(encoding) & 8) return;
    lanes of = lanes_of(encoding);
    for (ss_pixel_value *v = values; v < values + count; v++) {
        for (int i = 0; i < 3; i++) {
            if (of.kind == SS_NUMBER_UINT)
                v->u[i] = (uint32_t)nearbyint((double)v->u[i] * v->u[3] / (uint32_t)of.largest[3]);
            else if (of.kind == SS_NUMBER_INT)
                v->i[i] = (int32_t)nearbyint((double)v->i[i] * fmax(v->i[3], 0) / of.largest[3]);
            else
                v->f[i] *= v->f[3];
        }
    }
}

void ss_round_values(ss_encoding format, ss_pixel_value *values, size_t count) {
    lanes of = lanes_of(format);
    if (of.kind != SS_NUMBER_FLOAT) {
        fields_of_values(&of, values, count);
        values_of_fields(&of, values, count);
    } else if (format & SS_ENCODING_DEPTH) {
        for (size_t i = 0; i < count; i++) values[i].all = ss_f4_within(values[i].all, 0, 1);
    } else if (of.widest < 32) {
        ss_precision precision = ss_precision_of(format);
        for (size_t i = 0; i < count; i++) values[i].all = ss_round_texel(precision, values[i].all);
    }
}

void ss_write_values(ss_encoding encoding, ss_pixel_value *values, uint8_t *pixels, size_t count) {
    lanes of = lanes_of(encoding);
    fields_of_values(&of, values, count);
    pixels_of_fields(encoding, values, pixels, count);
}

void ss_write_halves(ss_encoding encoding, const uint8_t *texels, uint8_t *pixels, size_t count) {
    ss_i4 order = byte_order(encoding, false);
    size_t size = ss_pixel_size(encoding);
    for (size_t room = count * size; room > 0; room -= size, pixels += size, texels += sizeof(ss_f4))
        store_pixel(pixels, room, ss_i4_pick_bytes(halves_of_floats((ss_f4)ss_i4_load(texels)), order));
}
