/* A group is four pixels side by side. Where each of them has one triangle, the four are shaded in one vector
 * and written with one store, which is most of any picture. */
#pragma once

#include "raster/fast/pipeline.h"

/* Where a tile's colours go. */
typedef struct ss_canvas {
    uint32_t *bottom_left; /* of its pixels */
    int32_t up;            /* from a pixel to the one above it */
    uint32_t *samples;     /* laid out as the owners are; only with 4 samples */
} ss_canvas;

SS_INLINE uint32_t *ss_pixel_at(ss_canvas canvas, uint32_t x, uint32_t y) {
    return canvas.bottom_left + (ptrdiff_t)y * canvas.up + x;
}

/* One bit for each group in a row of the tile. A group that is in none of the first three is background. */
typedef struct ss_groups {
    uint32_t uniform;   /* one triangle fills it */
    uint32_t shared;    /* each pixel has one triangle, but not all the same one; only with one sample */
    uint32_t ragged;    /* anything else */
    uint32_t continued; /* it starts with the triangle that the group before it starts with */
} ss_groups;
_Static_assert(SS_TILE_WIDTH / 4 == 32, "a row's groups must fill a mask");

/* Where the first group of a mask starts. */
SS_INLINE uint32_t ss_first_x(uint32_t groups) { return 4 * (uint32_t)__builtin_ctz(groups); }

/* For a shader that takes derivatives, rows are sorted in pairs: a group is uniform only if its triangle also
 * fills the one above or below it, and none is shared. Rows outside the worker's strip have no groups. */
void ss_sort_groups(const ss_worker *worker, ss_groups rows[SS_TILE_HEIGHT]);

/* Gives the place of each shared group, or each uniform one, as in a spot. It writes up to four places after
 * the last. */
uint32_t ss_list_groups(const ss_worker *worker, const ss_groups *rows, bool are_shared, uint32_t *places);

/* Shades and writes the uniform and the shared groups. */
void ss_draw_groups(ss_worker *worker, ss_canvas canvas, const ss_groups rows[SS_TILE_HEIGHT]);

/* Where the runs of a row's uniform groups start and end: a run has one triangle. */
typedef struct ss_run_ends {
    uint32_t firsts, lasts;
} ss_run_ends;

SS_INLINE ss_run_ends ss_find_runs(ss_groups row) {
    uint32_t joined = row.uniform & row.uniform << 1 & row.continued;
    return (ss_run_ends){row.uniform & ~joined, row.uniform & ~(joined >> 1)};
}

SS_INLINE void ss_next_run(ss_run_ends *left) {
    left->firsts &= left->firsts - 1;
    left->lasts &= left->lasts - 1;
}

SS_INLINE bool ss_has_long_runs(const ss_worker *worker, const ss_groups *rows) {
    int32_t groups = 0, runs = 0;
    SS_ROLLED for (uint32_t y = 0; y < worker->height; y++) {
        groups += __builtin_popcount(rows[y].uniform);
        runs += __builtin_popcount(ss_find_runs(rows[y]).firsts);
    }
    return groups >= SS_SHORTEST_MEAN_RUN * runs;
}

/* A bit for each of four owners that is a triangle, and is not one of those before it. */
SS_INLINE uint32_t ss_fresh_owners(ss_i4 all) {
    ss_i4 none = {0}; /* shifted in, to stand for the background */
    return 0xf ^ ss_i4_signs((all == SS_SHUFFLE(none, all, 3, 4, 5, 6)) |
                             (all == SS_SHUFFLE(none, all, 2, 3, 4, 5)) |
                             (all == SS_SHUFFLE(none, all, 1, 2, 3, 4)) | (all == none));
}

/* For each four bits, the bytes of the lanes that have one, side by side. */
extern const ss_i4 ss_chosen_lanes[16];

/* Lists the fresh ones among four owners, all at one place, and gives the list's new end. It writes four
 * spots whatever their number, because a branch on coverage cannot be predicted. */
SS_INLINE ss_spot *ss_list_owners(ss_spot *to, ss_i4 owners, ss_i4 place) {
    uint32_t fresh = ss_fresh_owners(owners);
    ss_store_spots(to, ss_i4_pick_bytes(owners, ss_chosen_lanes[fresh]), place);
    return to + __builtin_popcount(fresh);
}

/* Gives a colour to those of the four samples from `sample` on that the triangle owns. */
SS_INLINE void ss_paint_samples(const ss_worker *worker, ss_canvas canvas, uint32_t sample, uint32_t triangle,
                                ss_i4 color) {
    ss_i4 owned = ss_i4_load(&worker->owners[sample]) == (int32_t)triangle;
    ss_i4_store(&canvas.samples[sample], ss_i4_select(owned, color, ss_i4_load(&canvas.samples[sample])));
}

/* Four pixels, from a vector of the shader's first output row and those of the next three. */
SS_INLINE ss_i4 ss_encode_vector(const ss_srgb *srgb, bool opaque, const ss_f4 *red) {
    enum { ROW = SS_BATCH / 4 };
    ss_f4 alpha = opaque ? ss_f4_splat(1) : red[3 * ROW];
    return (ss_i4)ss_encode(srgb, red[0], red[ROW], red[2 * ROW], alpha);
}

/* Two quads side by side, as a group in each of two rows. */
SS_INLINE void ss_store_quads(uint32_t *to, int32_t up, ss_i4 left, ss_i4 right) {
    ss_i4_store(to, SS_SHUFFLE(left, right, 0, 1, 4, 5));
    ss_i4_store(to + up, SS_SHUFFLE(left, right, 2, 3, 6, 7));
}

/* Calls `write(srgb, opaque, ...)` with constants for the commonest cases, so that each has its own loop. */
#define SS_WITH_ENCODING(worker, write, ...)                                                                 \
    ((worker)->trip->srgb        ? write((worker)->trip->srgb, false, __VA_ARGS__)                           \
     : (worker)->program->opaque ? write(NULL, true, __VA_ARGS__)                                            \
                                 : write(NULL, false, __VA_ARGS__))

/* Turns the first `vectors` of the shader's output into pixels. */
void ss_encode_outputs(const ss_worker *worker, uint32_t vectors, ss_row *colors);

/* Whether the draw in hand is shaded in quads. */
SS_INLINE bool ss_shades_quads(const ss_worker *worker) { return worker->job->shades_quads; }

/* ---- joined.c ---- */

/* Draws a batch of ragged groups, each given by its place as in a spot, and gives how many it took. There
 * must be a place after the last. */
uint32_t ss_draw_joined_quads(ss_worker *worker, ss_canvas canvas, const uint32_t *groups, uint32_t count);

/* ---- layers.c ---- */

/* The picture's `bottom_left` may be NULL. */
void ss_draw_layers(ss_worker *worker, ss_canvas picture);

/* ---- quads.c ---- */

void ss_draw_quads(ss_worker *worker, ss_canvas canvas, const ss_groups rows[SS_TILE_HEIGHT]);

/* ---- shade.c ---- */

/* Shades the owners of the draw in hand, over the canvas. With 4 samples the uniform groups of `rows` go to
 * its pixels, and all the rest to its samples. */
void ss_shade_owners(ss_worker *worker, ss_canvas canvas, const ss_groups rows[SS_TILE_HEIGHT]);
