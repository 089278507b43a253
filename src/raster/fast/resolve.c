#include "raster/resolve.h"

#include "raster/fast/words.h"

static void resolve_bytes(const ss_srgb *srgb, const uint32_t *samples, size_t count, uint32_t *pixels) {
    size_t whole = count - count % 4;
    uint32_t rest[16] = {0}; /* since ss_resolve_row reads on */
    memcpy(rest, samples + 4 * whole, 4 * (count - whole) * sizeof *rest);
    ss_resolve_row(srgb, false, samples, (uint32_t)whole, pixels);
    ss_resolve_row(srgb, false, rest, (uint32_t)(count - whole), pixels + whole);
}

void ss_resolve_samples(ss_texel_format format, ss_precision precision, const void *samples, size_t count,
                        void *texels) {
    if (ss_holds_bytes(format)) {
        ss_srgb srgb;
        if (format == SS_SRGB8_ALPHA8) ss_srgb_init(&srgb);
        resolve_bytes(format == SS_SRGB8_ALPHA8 ? &srgb : NULL, samples, count, texels);
        return;
    }
    size_t size = ss_texel_size(format);
    const uint8_t *from = samples;
    for (uint8_t *to = texels, *end = to + count * size; to != end; to += size, from += 4 * size) {
        if (format != SS_RGBA32F) {
            memcpy(to, from, size);
            continue;
        }
        ss_f4 four[4];
        memcpy(four, from, sizeof four);
        ss_f4_store(to, ss_average_floats(precision, four));
    }
}
