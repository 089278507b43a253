/* Shading in quads, as derivatives need. A vector is 2×2 pixels with one triangle, so a quad that triangles
 * share is listed once for each: here with four samples, and in joined.c with one. Rows go in pairs, where a
 * group is two quads. */
#include "raster/fast/groups.h"

enum { QUADS_A_BATCH = SS_BATCH / 4 };

/* ---- Uniform groups, in runs ---- */

SS_INLINE void write_runs(const ss_srgb *srgb, bool opaque, const ss_f4 *red, ss_canvas canvas,
                          const ss_run *runs, uint32_t count) {
    for (const ss_run *run = runs; run < runs + count; run++) {
        uint32_t *to = ss_pixel_at(canvas, ss_spot_x(run->first), ss_spot_y(run->first));
        SS_ROLLED for (const ss_f4 *end = red + run->groups; red != end; red += 2, to += 4) {
            ss_store_quads(to, canvas.up, ss_encode_vector(srgb, opaque, red),
                           ss_encode_vector(srgb, opaque, red + 1));
        }
    }
}

static void draw_batch_of_runs(ss_worker *worker, ss_canvas canvas, const ss_run *runs, uint32_t count,
                               uint32_t quads) {
    ss_shade_quad_runs(worker, runs, count, quads);
    const ss_f4 *red = ss_fragment_outputs(worker)->f4;
    SS_WITH_ENCODING(worker, write_runs, red, canvas, runs, count);
}

/* Those that wait for a full batch. */
typedef struct run_list {
    ss_run runs[QUADS_A_BATCH / 2];
    uint32_t count, quads;
} run_list;

static void draw_runs(ss_worker *worker, ss_canvas canvas, run_list *waiting, ss_groups row, uint32_t y) {
    for (ss_run_ends left = ss_find_runs(row); left.firsts; ss_next_run(&left)) {
        uint32_t x = ss_first_x(left.firsts), end = ss_first_x(left.lasts) + 4;
        uint32_t triangle = worker->owners[ss_sample_index(worker, x, y)];
        while (x < end) {
            uint32_t quads = ss_min((end - x) / 2, QUADS_A_BATCH - waiting->quads);
            waiting->runs[waiting->count++] = (ss_run){ss_spot_at(triangle, x, y), quads};
            x += 2 * quads;
            waiting->quads += quads;
            if (waiting->quads < QUADS_A_BATCH) break;
            draw_batch_of_runs(worker, canvas, waiting->runs, waiting->count, waiting->quads);
            waiting->count = waiting->quads = 0;
        }
    }
}

/* ---- Ragged groups, with four samples: each triangle, once for each quad that it owns a sample in ---- */

/* A bit for each of a quad's 16 samples that has this owner. */
SS_INLINE uint32_t samples_of(const ss_i4 pixels[4], uint32_t owner) {
    ss_i4 wanted = ss_i4_splat((int32_t)owner);
    return ss_s8_signs(ss_s8_join(pixels[0] == wanted, pixels[1] == wanted),
                       ss_s8_join(pixels[2] == wanted, pixels[3] == wanted));
}

SS_INLINE ss_spot *list_sample_owners(const uint32_t *owners, uint32_t place, ss_spot *to) {
    ss_i4 pixels[4];
    SS_UNROLL for (uint32_t i = 0; i < 4; i++) pixels[i] =
        ss_i4_load(owners + i / 2 * ss_row_stride(4) + i % 2 * 4);
    SS_ROLLED for (uint32_t left = samples_of(pixels, 0) ^ 0xffff; left;) {
        uint32_t sample = (uint32_t)__builtin_ctz(left),
                 owner = owners[sample / 8 * ss_row_stride(4) + sample % 8];
        *to++ = (ss_spot){owner, place};
        left &= ~samples_of(pixels, owner);
    }
    return to;
}

static ss_spot *list_quads(const ss_worker *worker, uint32_t groups, uint32_t y, ss_spot *to) {
    for (; groups; groups &= groups - 1) {
        SS_UNROLL for (uint32_t i = 0; i < 2; i++) {
            uint32_t x = ss_first_x(groups) + 2 * i;
            to = list_sample_owners(&worker->owners[y * ss_row_stride(4) + x * 4], ss_spot_at(0, x, y).place,
                                    to);
        }
    }
    return to;
}

static void paint_samples(const ss_worker *worker, ss_canvas canvas, const ss_spot *quads, uint32_t count,
                          const ss_row *colors) {
    SS_ROLLED for (uint32_t i = 0; i < count; i++) {
        ss_spot quad = quads[i];
        uint32_t first = ss_spot_y(quad) * ss_row_stride(4) + ss_spot_x(quad) * 4;
        ss_f4 spread[4];
        ss_f4_spread(colors->f4[i], spread);
        SS_UNROLL for (uint32_t lane = 0; lane < 4; lane++)
            ss_paint_samples(worker, canvas, first + lane / 2 * ss_row_stride(4) + lane % 2 * 4,
                             quad.triangle, (ss_i4)spread[lane]);
    }
}

static void draw_listed(ss_worker *worker, ss_canvas canvas, const ss_spot *quads, uint32_t count) {
    /* Few of these follow one another, and looking for those that do would cost more than it saved. */
    ss_shade_lone_quads(worker, quads, count);
    ss_row colors;
    ss_encode_outputs(worker, count, &colors);
    paint_samples(worker, canvas, quads, count, &colors);
}

/* ---- The tile ---- */

/* Runs and ragged groups keep in step up the tile, so that one finds in the cache the texels that the other
 * has read. */
static void draw_multisampled(ss_worker *worker, ss_canvas canvas, const ss_groups *rows, run_list *waiting) {
    ss_spot *first = worker->spots, *end = first;
    for (uint32_t y = 0; y < worker->height; y += 2) {
        draw_runs(worker, canvas, waiting, rows[y], y);
        end = list_quads(worker, rows[y].ragged, y, end);
        for (; end - first >= QUADS_A_BATCH; first += QUADS_A_BATCH)
            draw_listed(worker, canvas, first, QUADS_A_BATCH);
    }
    if (end != first) draw_listed(worker, canvas, first, (uint32_t)(end - first));
}

static void draw_pixels(ss_worker *worker, ss_canvas canvas, const ss_groups *rows, run_list *waiting) {
    uint32_t groups[SS_TILE_PIXELS / 8 + 1], *first = groups, *end = groups;
    for (uint32_t y = 0; y < worker->height; y += 2) {
        draw_runs(worker, canvas, waiting, rows[y], y);
        SS_ROLLED for (uint32_t left = rows[y].ragged; left; left &= left - 1) *end++ =
            ss_spot_at(0, ss_first_x(left), y).place;
        *end = 0;
        for (ptrdiff_t least = y + 2 < worker->height ? QUADS_A_BATCH / 2 : 1; end - first >= least;)
            first += ss_draw_joined_quads(worker, canvas, first, (uint32_t)(end - first));
    }
}

void ss_draw_quads(ss_worker *worker, ss_canvas canvas, const ss_groups rows[SS_TILE_HEIGHT]) {
    run_list waiting;
    waiting.count = waiting.quads = 0;
    (worker->samples > 1 ? draw_multisampled : draw_pixels)(worker, canvas, rows, &waiting);
    if (waiting.quads) draw_batch_of_runs(worker, canvas, waiting.runs, waiting.count, waiting.quads);
}
