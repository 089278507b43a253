/* Ordered draws: those whose every fragment counts, and not only the nearest. frame/state.h has the steps. */
#pragma once

#include "raster/fast/pipeline.h"

/* ---- A quad's samples ----
 *
 * With one sample a pixel, a 2×2 quad is one vector. With four, it is four: a vector for each pixel. A sample
 * that a fragment has missed or lost has NaN for a depth. */

/* The quad's vector number `v`, in one of the tile's buffers. `first` is its bottom left sample. */
SS_INLINE ss_i4 ss_load_quad(const void *first, uint32_t v, uint32_t samples) {
    const uint32_t *at = first;
    if (samples > 1) return ss_i4_load(at + v % 2 * 4 + v / 2 * ss_row_stride(4));
    return ss_i4_load_halves(at, at + ss_row_stride(1));
}

SS_INLINE void ss_store_quad(void *first, uint32_t v, uint32_t samples, ss_i4 values) {
    uint32_t *at = first;
    if (samples > 1)
        ss_i4_store(at + v % 2 * 4 + v / 2 * ss_row_stride(4), values);
    else
        ss_store_pairs(at, at + ss_row_stride(1), values);
}

/* Stores only the bits of `mask`. */
SS_INLINE void ss_change_quad(void *first, uint32_t v, uint32_t samples, ss_i4 mask, ss_i4 values) {
    ss_store_quad(first, v, samples, ss_i4_select(mask, values, ss_load_quad(first, v, samples)));
}

/* Four words of each of a quad's pixels, as a vector for each word. */
SS_INLINE void ss_load_across(const uint32_t *first, ss_f4 words[4]) {
    SS_UNROLL for (uint32_t pixel = 0; pixel < 4; pixel++) words[pixel] =
        (ss_f4)ss_load_quad(first, pixel, 4);
    ss_f4_transpose(words);
}

/* Where a spot's pixel starts, in a buffer with so many words a pixel. */
SS_INLINE uint32_t ss_spot_index(ss_spot spot, uint32_t words) {
    return ss_spot_y(spot) * ss_row_stride(words) + ss_spot_x(spot) * words;
}

SS_INLINE ss_box ss_whole_quads(ss_box box) {
    return (ss_box){box.left & ~1, box.bottom & ~1, box.right | 1, box.top | 1};
}

SS_INLINE ss_i4 ss_is_live(ss_f4 depths) {
    return ss_i4_opaque(depths == depths); /* NOLINT(misc-redundant-expression): false for NaN */
}

/* ---- ordered.c ---- */

/* Which outcomes of a comparison pass it. */
typedef struct ss_outcomes {
    ss_i4 less, equal, greater;
} ss_outcomes;

typedef struct ss_depth_rule {
    ss_outcomes test;
    bool writes;
    bool is_usual; /* the test is "less or equal", and it does not write */
    bool is_off;   /* all pass it, and it does not write */
    ss_f4 limit;   /* depths are clamped to ± this */
} ss_depth_rule;

/* Whether its tests must wait for the shader. */
SS_INLINE bool ss_tests_last(const ss_worker *worker) {
    const ss_state *state = &worker->job->draw->state;
    return ss_shapes_coverage(worker->job) || ss_thins_samples(state) || state->is_queried || worker->watch;
}

/* As much of the depth test of the draw in hand as can be done before the queue. */
ss_depth_rule ss_early_depth_rule(const ss_worker *worker);
/* Takes a triangle's samples out of `fresh_depths`, where scan.c has left them: those of the quads
 * that the box reaches. */
void ss_queue_quads(ss_worker *worker, const ss_depth_rule *rule, uint32_t triangle, ss_box box);
/* Shades, tests and paints the quads that are waiting. */
void ss_settle_quads(ss_worker *worker);

/* What became of a fragment. Each mask has a bit for each of the pixel's samples, and is part of the one
 * before it. */
typedef struct ss_fate {
    uint32_t covered, kept /* not discarded */, past_stencil, past_depth;
    float depths[4]; /* of the covered samples: the window depths that were to be tested */
} ss_fate;

/* Called when a fragment has been shaded, tested and painted. Lanes 0 to 3 of the rows still hold its quad,
 * and may be overwritten. */
typedef void ss_watch_fn(ss_worker *worker, ss_spot spot, const ss_fate *fate, void *context);
typedef struct ss_watch {
    uint32_t x, y; /* in the tile */
    ss_watch_fn *report;
    void *context;
} ss_watch;

/* Takes the next draw that touches the tile, as an ordered one whatever it is, and for one pixel alone. No
 * fragment is spared shading. False if there is none. It needs ss_start_colors first. With no `watch`, it
 * takes the draw its usual way, which leaves an opaque one to be shaded. */
bool ss_watch_next(ss_worker *worker, const ss_watch *watch);

/* ---- blend.c ---- */

/* The bytes of an 8-bit texel, in each lane, for a bit of each of some channels. */
SS_INLINE ss_i4 ss_bytes_of_channels(uint32_t channels) {
    return ss_i4_splat((int32_t)((channels * 0x204081 & 0x01010101) * 0xff));
}

/* Blends the shader's colours into the live samples of the waiting quads, in order. */
void ss_paint_quads(ss_worker *worker);
/* Whether the draw in hand writes the first colour alone, with one sample. */
bool ss_can_paint_runs(const ss_worker *worker);
/* If so, this blends them into runs of quads that are live throughout. */
void ss_paint_runs(ss_worker *worker, const ss_run *runs, uint32_t count);

/* Each has r, g, b and a, for four pixels. */
typedef struct ss_blend_terms {
    ss_f4 source[4], source_factor[4], target_factor[4], result[4];
} ss_blend_terms;

/* For an 8-bit target it `clamps` the source and the constant. The result is clamped when it is encoded. */
void ss_blend_colors(const ss_blend_state *blend, bool clamps, const ss_f4 source[4], const ss_f4 target[4],
                     ss_blend_terms *terms);
