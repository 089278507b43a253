#include "context/pixels/convert.h"

#include "context/pixels/values.h"

enum { RUN = 256 }; /* pixels at a time, so that their values stay in the nearest cache */

/* Whether every value that is read as `from` is one that `format` has, in the channels that both have. */
static bool needs_no_rounding(ss_encoding from, ss_encoding format) {
    if (format & SS_ENCODING_DEPTH || ss_kind_of_numbers(from) != ss_kind_of_numbers(format)) return false;
    for (int channel = 0; channel < 4; channel++) {
        uint32_t has = ss_channel_bits(from, channel), wants = ss_channel_bits(format, channel);
        if (has && wants && has != wants) return false;
    }
    return true;
}

/* ---- Bytes to four bytes, which most pictures take ---- */

static bool is_bytes(ss_encoding encoding) { return needs_no_rounding(ss_encoding_of(SS_RGBA8), encoding); }

/* Which byte of a pixel of `from` ends up in a channel, or −1 if it gets 0, or 255 for alpha. */
static int source_of(const ss_conversion *conversion, int channel) {
    if (ss_missing_channels(conversion->format) >> channel & 1) return -1;
    if (channel < 3 && (conversion->format | conversion->from) & SS_ENCODING_LUMINANCE) channel = 0;
    return ss_channel_bits(conversion->from, channel) ? (int)ss_channel_start(conversion->from, channel) / 8
                                                      : -1;
}

typedef struct byte_plan {
    ss_i4 sources,
        alphas; /* for ss_i4_pick_bytes: the texels, and the alpha that multiplies each of their bytes */
    ss_i4 opaque, unscaled; /* 255 in the bytes of a missing alpha, and of any alpha */
    bool premultiplies;
} byte_plan;

static byte_plan plan_bytes(const ss_conversion *conversion) {
    int size = (int)ss_pixel_size(conversion->from);
    int8_t sources[16], alphas[16];
    for (int at = 0; at < 16; at++) {
        int source = source_of(conversion, at % 4), first = at / 4 * size;
        sources[at] = (int8_t)(source < 0 ? -1 : first + source);
        alphas[at] = (int8_t)(first + size - 1);
    }
    ss_i4 alpha = ss_i4_splat((int32_t)0xff000000);
    return (byte_plan){.sources = ss_i4_load(sources),
                       .alphas = ss_i4_load(alphas),
                       .opaque = source_of(conversion, 3) < 0 ? alpha : ss_i4_splat(0),
                       .unscaled = alpha,
                       .premultiplies = conversion->premultiplies && ss_channel_bits(conversion->from, 3)};
}

typedef uint16_t shorts __attribute__((vector_size(16)));

/* The nearest to a × b / 255, exactly (Blinn, "Three Wrongs Make a Right", 1995). */
SS_INLINE shorts scale_bytes(shorts a, shorts b) {
    shorts product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

SS_INLINE ss_i4 four_texels(const byte_plan *plan, ss_i4 pixels) {
    ss_i4 texels = ss_i4_pick_bytes(pixels, plan->sources) | plan->opaque;
    if (!plan->premultiplies) return texels;
    shorts a = (shorts)texels, b = (shorts)(ss_i4_pick_bytes(pixels, plan->alphas) | plan->unscaled);
    return (ss_i4)(scale_bytes(a & 255, b & 255) | scale_bytes(a >> 8, b >> 8) << 8);
}

static void convert_bytes(const ss_conversion *conversion, const uint8_t *from, uint8_t *to, size_t count) {
    byte_plan plan = plan_bytes(conversion);
    size_t size = ss_pixel_size(conversion->from);
    for (; count * size >= sizeof(ss_i4); count -= 4, from += 4 * size, to += sizeof(ss_i4))
        ss_i4_store(to, four_texels(&plan, ss_i4_load(from)));
    /* A whole vector would reach past the last pixels. */
    for (size_t some; count > 0; count -= some, from += some * size, to += some * 4) {
        ss_i4 texels = {0};
        some = count < 4 ? count : 4;
        memcpy(&texels, from, some * size);
        texels = four_texels(&plan, texels);
        memcpy(to, &texels, some * 4);
    }
}

/* ---- Any other ---- */

static void convert_run(const ss_conversion *conversion, const uint8_t *from, uint8_t *to, size_t count) {
    ss_pixel_value values[RUN];
    ss_read_values(conversion->from, from, values, count);
    if (conversion->premultiplies) ss_premultiply_values(conversion->from, values, count);
    if (conversion->premultiplies || !needs_no_rounding(conversion->from, conversion->format))
        ss_round_values(conversion->format, values, count);
    ss_fill_values(conversion->format, values, count);
    ss_write_values(conversion->to, values, to, count);
}

void ss_convert_pixels(const ss_conversion *conversion, const void *from, void *to, size_t count) {
    size_t from_size = ss_pixel_size(conversion->from), to_size = ss_pixel_size(conversion->to);
    ss_encoding format = conversion->format & ~(ss_encoding)SS_ENCODING_SRGB;
    if (conversion->from == format && conversion->to == format && !conversion->premultiplies &&
        !(format & SS_ENCODING_DEPTH)) {
        memmove(to, from, count * to_size);
    } else if (is_bytes(conversion->from) && is_bytes(format) && conversion->to == ss_encoding_of(SS_RGBA8)) {
        convert_bytes(conversion, from, to, count);
    } else {
        for (size_t at = 0; at < count; at += RUN)
            convert_run(conversion, (const uint8_t *)from + at * from_size, (uint8_t *)to + at * to_size,
                        count - at < RUN ? count - at : RUN);
    }
}

void ss_unpack_stencils(ss_encoding layout, const void *from, uint8_t *stencils, size_t count) {
    const uint8_t *first = (const uint8_t *)from + ss_channel_start(layout, 1) / 8;
    for (size_t i = 0, size = ss_pixel_size(layout); i < count; i++) stencils[i] = first[i * size];
}
