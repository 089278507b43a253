/* Colours whose channels take a word each: floats and integers. In a tile, such a pixel lies as four 8-bit
 * samples would.
 *
 * With 4 samples, that is the first. Away from edges the others are the same, so they are kept only for the
 * quads that are split, and most of a picture costs what one sample does. */
#pragma once

#include "raster/fast/ordered.h"
#include "texture/precision.h"

typedef struct ss_more_samples {
    _Alignas(64) uint32_t planes[3][SS_TILE_SAMPLES];
    bool is_split[SS_TILE_HEIGHT / 2][SS_TILE_WIDTH / 2];
} ss_more_samples;

SS_INLINE bool ss_has_more_samples(const ss_target *target, uint32_t output) {
    return target->samples > 1 && !ss_holds_bytes(target->colors[output].format);
}

/* Processors differ in the bits that they give a NaN. */
SS_INLINE ss_f4 ss_with_one_nan(ss_f4 texel) {
    return ss_f4_select(ss_is_live(texel), texel, ss_f4_splat(NAN));
}

/* Samples that are alike keep their bits. */
SS_INLINE ss_f4 ss_average_floats(ss_precision precision, const ss_f4 samples[4]) {
    ss_i4 first = (ss_i4)samples[0];
    if (!ss_i4_any((first ^ (ss_i4)samples[1]) | (first ^ (ss_i4)samples[2]) | (first ^ (ss_i4)samples[3])))
        return samples[0];
    ss_f4 average = (samples[0] * 0.25f + samples[1] * 0.25f) + (samples[2] * 0.25f + samples[3] * 0.25f);
    return ss_with_one_nan(ss_round_texel(precision, average));
}

/* ---- words.c: as blend.c's, for one such colour ---- */

void ss_paint_word_quads(ss_worker *worker, uint32_t output);
void ss_paint_word_runs(ss_worker *worker, const ss_run *runs, uint32_t count);

/* ---- more_samples.c ---- */

/* Gives a quad's other samples the first one's colours, unless they have their own. */
void ss_split_quad(ss_worker *worker, uint32_t output, ss_spot quad);
/* The four channels of a sample of the tile's pixel (x, y). */
const uint32_t *ss_words_at(const ss_worker *worker, uint32_t output, uint32_t x, uint32_t y,
                            uint32_t sample);
/* Between the tile and the surface. */
void ss_load_more_samples(ss_worker *worker, uint32_t output);
void ss_store_more_samples(const ss_worker *worker, uint32_t output);
