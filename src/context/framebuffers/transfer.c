/* Blits and copies: OpenGL ES 3.0, sections 4.3.3 and 3.8.5. */
#include "context/framebuffers/framebuffers.h"

#include "base/error.h"
#include "context/pixels/convert.h"

/* ---- Where a pixel comes from ---- */

/* The way from the target's columns to the source's, or from its rows. */
typedef struct axis {
    double from_start, from_size, to_start, to_size; /* a size is negative where the corners are reversed */
    uint32_t source_size;
    uint32_t first, count; /* the target's pixels that change */
} axis;

/* In the source, where a texel is 1 wide and the first one starts at 0. */
static double position_of(const axis *a, uint32_t pixel) {
    return a->from_start + (pixel + 0.5 - a->to_start) * a->from_size / a->to_size;
}

static bool has_source(const axis *a, uint32_t pixel) {
    double position = position_of(a, pixel);
    return position >= 0 && position < a->source_size;
}

/* `from` and `to` are at the first corner's x, or at its y. */
static axis axis_of(const int32_t *from, const int32_t *to, double scissor_start, double scissor_size,
                    uint32_t source_size, uint32_t target_size) {
    axis a = {from[0], (double)from[2] - from[0], to[0], (double)to[2] - to[0], source_size, 0, 0};
    double low = fmax(fmax(fmin(to[0], to[2]), scissor_start), 0);
    double high = fmin(fmin(fmax(to[0], to[2]), scissor_start + scissor_size), target_size);
    if (low >= high || from[0] == from[2]) return a;
    uint32_t first = (uint32_t)low, end = (uint32_t)high;
    while (first < end && !has_source(&a, first)) first++;
    while (first < end && !has_source(&a, end - 1)) end--;
    a.first = first;
    a.count = end - first;
    return a;
}

/* The texel that a pixel takes or, if it is filtered, the two that it mixes. */
typedef struct tap {
    uint32_t low, high;
    float weight; /* of `high` */
} tap;

static tap tap_of(const axis *a, uint32_t pixel, bool is_linear) {
    double position = position_of(a, pixel);
    if (!is_linear) return (tap){.low = (uint32_t)position, .high = (uint32_t)position};
    position = fmax(position - 0.5, 0);
    uint32_t low = (uint32_t)position;
    return (tap){low, ss_min(low + 1, a->source_size - 1), (float)(position - low)};
}

/* ---- Rows ---- */

/* The columns that are done together. */
enum { STRIP = 256 };

typedef struct transfer {
    axis x, y;
    bool is_linear;
    bool is_plain;     /* the target takes the source's texels as they are */
    bool is_by_values; /* they are mixed or change their storage, and so are decoded */
    ss_texel_format source_storage, target_storage;
    ss_encoding target_format;
    const ss_light_encoder *encoder;
    size_t source_step, target_step; /* bytes from pixel to pixel */
    size_t source_stride, target_stride;
    const uint8_t *source; /* the layer's first pixel */
    uint8_t *target;
} transfer;

SS_INLINE void gather_sized(const uint8_t *row, size_t step, const tap *taps, uint32_t count, uint8_t *to,
                            size_t size) {
    for (size_t i = 0; i < count; i++) memcpy(to + i * size, row + taps[i].low * step, size);
}

static void gather(const uint8_t *row, size_t step, const tap *taps, uint32_t count, uint8_t *to,
                   size_t size) {
    if (size == 1)
        gather_sized(row, step, taps, count, to, 1);
    else if (size == 4)
        gather_sized(row, step, taps, count, to, 4);
    else
        gather_sized(row, step, taps, count, to, 16);
}

/* Rounds texels of the target's storage to its format, which may lack channels. */
static void store(const transfer *t, const void *texels, uint32_t count, uint8_t *to) {
    ss_encoding storage = ss_encoding_of(t->target_storage);
    ss_conversion conversion = {.from = storage, .format = t->target_format, .to = storage};
    ss_convert_pixels(&conversion, texels, to, count);
}

SS_INLINE ss_f4 mix(ss_f4 a, ss_f4 b, float weight) { return a * (1 - weight) + b * weight; }

/* A weight of 0 leaves out even an infinite neighbour. */
SS_INLINE ss_f4 value_at(ss_texel_format storage, const uint8_t *row, tap column) {
    size_t size = ss_texel_size(storage);
    ss_f4 low = ss_decode_texel(storage, row + column.low * size);
    if (column.weight == 0) return low;
    return mix(low, ss_decode_texel(storage, row + column.high * size), column.weight);
}

static void transfer_values(const transfer *t, tap row, const tap *columns, uint32_t count, uint8_t *to) {
    const uint8_t *low = t->source + row.low * t->source_stride,
                  *high = t->source + row.high * t->source_stride;
    ss_f4 values[STRIP];
    for (uint32_t i = 0; i < count; i++) values[i] = value_at(t->source_storage, low, columns[i]);
    for (uint32_t i = 0; i < count && row.weight > 0; i++)
        values[i] = mix(values[i], value_at(t->source_storage, high, columns[i]), row.weight);
    if (!ss_holds_bytes(t->target_storage)) {
        store(t, values, count, to);
        return;
    }
    for (size_t i = 0; i < count; i++)
        ss_encode_bytes(t->target_storage, t->encoder, ss_f4_within(values[i], 0, 1), to + 4 * i);
    store(t, to, count, to);
}

static void transfer_strip(const transfer *t, uint32_t first, uint32_t count) {
    tap columns[STRIP];
    for (uint32_t i = 0; i < count; i++) columns[i] = tap_of(&t->x, first + i, t->is_linear);
    for (uint32_t y = t->y.first; y < t->y.first + t->y.count; y++) {
        tap row = tap_of(&t->y, y, t->is_linear);
        const uint8_t *from = t->source + row.low * t->source_stride;
        uint8_t *to = t->target + y * t->target_stride + first * t->target_step;
        if (t->is_by_values) {
            transfer_values(t, row, columns, count, to);
        } else {
            gather(from, t->source_step, columns, count, to, t->target_step);
            if (!t->is_plain) store(t, to, count, to);
        }
    }
}

static void run(const transfer *t) {
    if (t->is_plain && !t->is_linear && t->x.from_size == t->x.to_size && t->source_step == t->target_step) {
        const uint8_t *from = t->source + tap_of(&t->x, t->x.first, false).low * t->source_step;
        for (uint32_t y = t->y.first; y < t->y.first + t->y.count; y++)
            memcpy(t->target + y * t->target_stride + t->x.first * t->target_step,
                   from + tap_of(&t->y, y, false).low * t->source_stride, t->x.count * t->target_step);
        return;
    }
    for (uint32_t done = 0; done < t->x.count; done += STRIP)
        transfer_strip(t, t->x.first + done, ss_min(STRIP, t->x.count - done));
}

/* ---- The images ---- */

static bool is_for_colors(ss_transfer_kind kind) { return kind < SS_TRANSFER_DEPTHS; }

static bool suits(ss_transfer_kind kind, ss_image_shape shape, uint32_t layer, ss_encoding format) {
    return layer < shape.depth && shape.format == ss_storage_of(format) &&
           is_for_colors(kind) == (shape.format != SS_DEPTH32F);
}

static ss_plane plane_of(ss_transfer_kind kind) {
    return kind == SS_TRANSFER_STENCILS ? SS_PLANE_STENCILS : SS_PLANE_TEXELS;
}

static bool is_whole(const axis *a, uint32_t target_size) {
    return a->from_size == a->to_size && a->count == target_size && a->count == a->source_size;
}

/* All but the texels and the encoder. */
static transfer plan(ss_transfer_kind kind, ss_image_shape from, ss_encoding source_format, ss_image_shape to,
                     ss_encoding target_format, const ss_transfer_rectangles *r) {
    transfer t = {
        .x = axis_of(r->from, r->to, r->scissor.left, r->scissor.width, from.width, to.width),
        .y = axis_of(r->from + 1, r->to + 1, r->scissor.bottom, r->scissor.height, from.height, to.height),
        .is_plain = source_format == target_format || !is_for_colors(kind),
        .source_storage = from.format,
        .target_storage = to.format,
        .target_format = target_format,
        .source_step = kind == SS_TRANSFER_STENCILS ? 1 : ss_texel_size(from.format),
        .target_step = kind == SS_TRANSFER_STENCILS ? 1 : ss_texel_size(to.format),
    };
    if (kind == SS_TRANSFER_STENCILS) t.source_step *= from.samples;
    t.source_stride = t.source_step * from.width;
    t.target_stride = t.target_step * to.width;
    bool is_stretched = fabs(t.x.from_size) != fabs(t.x.to_size) || fabs(t.y.from_size) != fabs(t.y.to_size);
    t.is_linear = kind == SS_TRANSFER_LINEAR && is_stretched;
    t.is_by_values = t.is_linear || from.format != to.format;
    return t;
}

bool ss_transfer(ss_transfer_kind kind, ss_image *source, uint32_t source_level, uint32_t source_layer,
                 ss_encoding source_format, ss_image *target, uint32_t target_level, uint32_t target_layer,
                 ss_encoding target_format, const ss_transfer_rectangles *rectangles) {
    ss_context *context = ss_image_context(target);
    ss_image_shape from = ss_image_shape_of(source, source_level),
                   to = ss_image_shape_of(target, target_level);
    transfer t = plan(kind, from, source_format, to, target_format, rectangles);
    if (t.x.count == 0 || t.y.count == 0) return true;
    bool is_one_level = source == target && source_level == target_level;
    if (!suits(kind, from, source_layer, source_format) || !suits(kind, to, target_layer, target_format) ||
        to.samples != 1 || (is_one_level && source_layer == target_layer))
        return ss_fail(ss_context_error(context), SS_ERROR_TEXTURE, "the one image cannot go into the other");
    if (t.is_by_values && to.format == SS_SRGB8_ALPHA8) {
        t.encoder = ss_context_encoder(context);
        if (!t.encoder) return ss_fail_memory(ss_context_error(context));
    }

    ss_write write = {.kind = kind == SS_TRANSFER_COPY ? SS_WRITE_COPY : SS_WRITE_BLIT,
                      .box = {t.x.first, t.y.first, target_layer, t.x.count, t.y.count, 1},
                      .source = source,
                      .source_level = source_level,
                      .source_layer = source_layer};
    memcpy(write.from, rectangles->from, sizeof write.from);
    memcpy(write.to, rectangles->to, sizeof write.to);
    if (kind != SS_TRANSFER_COPY && source_format == target_format && from.depth == 1 && to.depth == 1 &&
        is_whole(&t.x, to.width) && is_whole(&t.y, to.height))
        return ss_image_blit_whole(target, target_level, plane_of(kind), &write);

    /* The source first, so that the target is untouched if a draw fails. Writing may move a shared level. */
    t.source = ss_image_read_source(&write, plane_of(kind));
    t.target = t.source ? ss_image_write(target, target_level, plane_of(kind), &write) : NULL;
    if (t.target && is_one_level) t.source = ss_image_read_source(&write, plane_of(kind));
    if (!t.source || !t.target) return false;
    t.source += t.source_stride * from.height * source_layer;
    t.target += t.target_stride * to.height * target_layer;
    run(&t);
    return true;
}
