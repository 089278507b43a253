/* The fragment shader's inputs that most shaders do not have: flat varyings, and the built-in ones. */
#include "raster/fast/edges.h"
#include "raster/fast/inputs.h"

/* ---- Those that depend on where a pixel is in its triangle ---- */

/* gl_FragCoord.zw. Depth and 1/w are linear on screen, so they take the plain areas as weights. */
static void weigh_depth(const ss_job *job, const ss_sight *at, ss_f4 *depth, ss_f4 *inverse_w) {
    ss_blend mix = ss_weigh(at);
    ss_f4 scale = ss_reciprocal_or_zero(mix.areas[0] + mix.areas[1] + mix.areas[2]);
    ss_f4 z =
        at->z[0] + (mix.areas[1] * (at->z[1] - at->z[0]) + mix.areas[2] * (at->z[2] - at->z[0])) * scale;
    *depth = z * 0.5f + 0.5f;
    *inverse_w = mix.total * scale;
    if (!job->is_biased) return;
    ss_f4 rise1 = (at->z[1] - at->z[0]) * scale * SS_SUBPIXELS,
          rise2 = (at->z[2] - at->z[0]) * scale * SS_SUBPIXELS;
    *depth =
        ss_window_depths(z + ss_depth_bias(job, rise1 * (at->y[2] - at->y[0]) + rise2 * (at->y[0] - at->y[1]),
                                           rise1 * (at->x[0] - at->x[2]) + rise2 * (at->x[1] - at->x[0])));
}

/* How far the pixel's centre is from the least of three places to the greatest. */
static ss_f4 share_of_span(ss_f4 a, ss_f4 b, ss_f4 c) {
    ss_f4 least = ss_f4_min(ss_f4_min(a, b), c);
    return (0.0f - least) / (ss_f4_max(ss_f4_max(a, b), c) - least);
}

static ss_row *frag_coord_rows(const ss_worker *worker) {
    return worker->rows + worker->program->smooth_count + worker->program->flat_count;
}

static bool needs_corners(const ss_program *program) {
    return program->uses_frag_coord_zw || program->uses_point_coord;
}

/* A point is two triangles, and each reaches all four sides of its square. t runs downwards. */
static void fill_from_corners(ss_worker *worker, const ss_sight *at, uint32_t vector) {
    ss_row *frag_coord = frag_coord_rows(worker), *point_coord = ss_fragment_outputs(worker) - 2;
    if (worker->program->uses_frag_coord_zw)
        weigh_depth(worker->job, at, &frag_coord[2].f4[vector], &frag_coord[3].f4[vector]);
    if (!worker->program->uses_point_coord) return;
    point_coord[0].f4[vector] = share_of_span(at->x[0], at->x[1], at->x[2]);
    point_coord[1].f4[vector] = share_of_span(-at->y[0], -at->y[1], -at->y[2]);
}

ss_weights ss_weigh_spot(const ss_worker *worker, ss_spot spot) {
    ss_sight at = ss_look_from(worker, (ss_spot[]){spot, spot, spot, spot});
    ss_blend mix = ss_weigh(&at);
    ss_f4 depth, inverse_w;
    weigh_depth(worker->job, &at, &depth, &inverse_w);
    float scale = ss_reciprocal_or_zero(mix.total)[0], b1 = mix.over_w[1][0] * scale,
          b2 = mix.over_w[2][0] * scale;
    return (ss_weights){{1 - b1 - b2, b1, b2}, depth[0], inverse_w[0]};
}

/* ---- Those of a whole triangle: the flat varyings, and after them gl_FrontFacing ---- */

static uint32_t flat_input_count(const ss_program *program) {
    return program->flat_count + program->uses_front_facing;
}

static ss_row *flat_row(const ss_worker *worker, uint32_t input) {
    const ss_program *program = worker->program;
    return &worker->rows[program->smooth_count + input +
                         4 * (input == program->flat_count && program->uses_frag_coord)];
}

SS_INLINE int32_t flat_input(const ss_worker *worker, uint32_t input, uint32_t triangle) {
    const ss_triangle *it = &worker->triangles[triangle];
    if (input == worker->program->flat_count) return it->source & SS_BACK_FACING ? 0 : -1;
    return ((const ss_word *)it->corners[2]->varyings)[worker->program->smooth_count + input].i;
}

/* ---- Batches ---- */

/* gl_FragCoord.xy, which is all of it that most shaders want, has nothing to do with the triangle. */
SS_INLINE ss_f4 in_pixels(ss_i4 subpixels) { return ss_f4_from_int(subpixels) / SS_SUBPIXELS; }

void ss_fill_spot_inputs(ss_worker *worker, const ss_spot *spots, uint32_t vectors) {
    const ss_program *program = worker->program;
    for (uint32_t input = 0; input < flat_input_count(program); input++) {
        int32_t *to = flat_row(worker, input)->i;
        SS_ROLLED for (uint32_t lane = 0; lane < 4 * vectors; lane++) to[lane] =
            flat_input(worker, input, spots[lane].triangle);
    }
    ss_row *rows = frag_coord_rows(worker);
    for (uint32_t i = 0; program->uses_frag_coord && i < vectors; i++) {
        ss_i4 places = ss_places_of(spots + 4 * i);
        rows[0].f4[i] = in_pixels(ss_centre_x(worker, places));
        rows[1].f4[i] = in_pixels(ss_centre_y(worker, places));
    }
    for (uint32_t i = 0; needs_corners(program) && i < vectors; i++) {
        ss_sight at = ss_look_from(worker, spots + 4 * i);
        fill_from_corners(worker, &at, i);
    }
}

void ss_fill_run_inputs(ss_worker *worker, const ss_run *runs, uint32_t count, bool in_quads) {
    const ss_program *program = worker->program;
    const ss_run *end = runs + count;
    for (uint32_t input = 0; input < flat_input_count(program); input++) {
        ss_i4 *to = flat_row(worker, input)->i4;
        for (const ss_run *run = runs; run != end; run++) {
            ss_i4 value = ss_i4_splat(flat_input(worker, input, run->first.triangle));
            SS_ROLLED for (uint32_t left = run->groups; left; left--) *to++ = value;
        }
    }

    ss_i4 lanes = ss_vector_shape(in_quads);
    int32_t step = in_quads ? 2 : 4;
    ss_f4 *to = frag_coord_rows(worker)->f4, once = ss_f4_from_int(ss_i4_opaque(ss_i4_splat(step))),
          twice = once + once;
    for (const ss_run *run = runs; program->uses_frag_coord && run != end; run++) {
        ss_i4 places = (int32_t)run->first.place + lanes;
        ss_f4 x = in_pixels(ss_centre_x(worker, places)), y = in_pixels(ss_centre_y(worker, places));
        /* Two at a time, since each addition waits for the last. */
        ss_f4 *last = to + run->groups - 1;
        SS_ROLLED for (; to < last; to += 2, x += twice) {
            to[0] = x;
            to[1] = x + once;
            to[SS_BATCH / 4] = to[SS_BATCH / 4 + 1] = y;
        }
        if (to != last) continue;
        to[SS_BATCH / 4] = y;
        *to++ = x;
    }

    uint32_t vector = 0;
    for (const ss_run *run = runs; needs_corners(program) && run != end; run++) {
        ss_i4 places = (int32_t)run->first.place + lanes;
        SS_ROLLED for (uint32_t left = run->groups; left; left--, places += step) {
            ss_sight at = ss_look_at_one(worker, worker->triangles[run->first.triangle].corners, places);
            fill_from_corners(worker, &at, vector++);
        }
    }
}
