/* A tile's floats with 4 samples. words.h says how they lie. */
#include "raster/fast/words.h"

enum { PIXEL_WORDS = 4 * 4 }; /* in a surface's `samples` */

void ss_split_quad(ss_worker *worker, uint32_t output, ss_spot quad) {
    ss_more_samples *more = &worker->more_samples[output];
    bool *is_split = &more->is_split[ss_spot_y(quad) / 2][ss_spot_x(quad) / 2];
    if (*is_split) return;
    *is_split = true;
    uint32_t first = ss_spot_index(quad, 4);
    SS_UNROLL for (uint32_t pixel = 0; pixel < 4; pixel++) {
        ss_i4 texel = ss_load_quad(worker->layered_colors[output] + first, pixel, 4);
        SS_UNROLL for (int s = 0; s < 3; s++) ss_store_quad(more->planes[s] + first, pixel, 4, texel);
    }
}

const uint32_t *ss_words_at(const ss_worker *worker, uint32_t output, uint32_t x, uint32_t y,
                            uint32_t sample) {
    bool is_own = sample && worker->more_samples[output].is_split[y / 2][x / 2];
    return (is_own ? worker->more_samples[output].planes[sample - 1] : worker->layered_colors[output]) +
           ss_spot_index(ss_spot_at(0, x, y), 4);
}

void ss_load_more_samples(ss_worker *worker, uint32_t output) {
    ss_more_samples *more = &worker->more_samples[output];
    const uint32_t *stored = worker->trip->target->colors[output].samples;
    for (uint32_t y = 0; y < worker->height; y++) {
        const uint32_t *from = stored + ss_stored_row(worker, y) * PIXEL_WORDS;
        for (uint32_t x = 0, at = y * ss_row_stride(4); x < worker->width;
             x++, at += 4, from += PIXEL_WORDS) {
            ss_i4 first = ss_i4_load(from), differences = {0};
            ss_i4_store(worker->layered_colors[output] + at, first);
            SS_UNROLL for (uint32_t s = 1; s < 4; s++) {
                ss_i4_store(more->planes[s - 1] + at, ss_i4_load(from + 4 * s));
                differences |= first ^ ss_i4_load(from + 4 * s);
            }
            more->is_split[y / 2][x / 2] |= ss_i4_any(differences);
        }
    }
}

void ss_store_more_samples(const ss_worker *worker, uint32_t output) {
    const ss_more_samples *more = &worker->more_samples[output];
    const ss_surface *surface = &worker->trip->target->colors[output];
    uint32_t *samples = surface->samples,
             *texels = surface->texture ? surface->texture->levels->texels : NULL;
    for (uint32_t y = 0; y < worker->height; y++) {
        size_t pixel = ss_stored_row(worker, y);
        for (uint32_t x = 0, at = y * ss_row_stride(4); x < worker->width; x++, at += 4, pixel++) {
            ss_f4 first = ss_f4_load(worker->layered_colors[output] + at),
                  four[4] = {first, first, first, first};
            if (more->is_split[y / 2][x / 2]) {
                SS_UNROLL for (int s = 1; s < 4; s++) four[s] = ss_f4_load(more->planes[s - 1] + at);
                first = ss_average_floats(surface->precision, four);
            }
            if (texels) ss_f4_store(texels + 4 * pixel, first);
            if (!samples) continue;
            SS_UNROLL for (uint32_t s = 0; s < 4; s++)
                ss_f4_store(samples + PIXEL_WORDS * pixel + 4 * s, four[s]);
        }
    }
}
