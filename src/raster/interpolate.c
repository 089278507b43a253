/* From a triangle and a pixel to the fragment shader's inputs.
 *
 * The pixel's centre cuts the triangle into three, and each corner's weight on screen is the area of the part
 * that faces it. But equal steps on screen are longer steps on the surface where it is further away. Dividing
 * each weight by its corner's w, and scaling the three to add up to 1, gives the weights on the surface
 * itself (OpenGL ES 3.0, section 3.6.1). A varying is then v0 + b1·(v1 − v0) + b2·(v2 − v0), which is exactly
 * v0 when the three are equal. */
#include "raster/pipeline.h"

/* Four spots, one a lane, with their corners measured from the pixel's centre, in subpixels. */
typedef struct view {
    ss_f4 x[3], y[3], z[3], inverse_w[3];
    ss_i4 centre_x, centre_y;
} view;

typedef struct blend {
    ss_f4 areas[3]; /* facing each corner */
    ss_f4 total;    /* of the areas divided by w */
    ss_f4 b1, b2;
} blend;

SS_INLINE view look_from(const ss_worker *worker, const ss_spot spots[4]) {
    const ss_triangle *all = worker->pass->triangles;
    ss_corners at = ss_load_corners(worker->pass->vertices, all[spots[0].triangle].vertices,
                                    all[spots[1].triangle].vertices, all[spots[2].triangle].vertices,
                                    all[spots[3].triangle].vertices);
    ss_i4 places = SS_SHUFFLE(ss_i4_load(spots), ss_i4_load(spots + 2), 1, 3, 5, 7);
    view out = {.centre_x = ((places & 0xffff) + (int32_t)worker->left) * SS_SUBPIXELS + SS_SUBPIXELS / 2,
                .centre_y = ((places >> 16) + (int32_t)worker->bottom) * SS_SUBPIXELS + SS_SUBPIXELS / 2};
    SS_UNROLL for (int k = 0; k < 3; k++) {
        out.x[k] = ss_f4_from_int(at.x[k] - out.centre_x);
        out.y[k] = ss_f4_from_int(at.y[k] - out.centre_y);
        out.z[k] = at.z[k];
        out.inverse_w[k] = at.inverse_w[k];
    }
    return out;
}

/* The same triangles, seen from the next pixel to the right. */
SS_INLINE void step_right(view *at) {
    at->centre_x += SS_SUBPIXELS;
    SS_UNROLL for (int k = 0; k < 3; k++) at->x[k] -= SS_SUBPIXELS;
}

/* A sliver can be too thin for floats to see. With 0 here, it takes its first corner's values. */
SS_INLINE ss_f4 reciprocal_or_zero(ss_f4 x) { return (ss_f4)((ss_i4)(1.0f / x) & (x != 0.0f)); }

SS_INLINE blend weigh(const view *at) {
    blend out;
    ss_f4 over_w[3];
    SS_UNROLL for (int k = 0; k < 3; k++) {
        int p = (k + 1) % 3, q = (k + 2) % 3;
        out.areas[k] = at->x[p] * at->y[q] - at->x[q] * at->y[p];
        over_w[k] = out.areas[k] * at->inverse_w[k];
    }
    out.total = over_w[0] + over_w[1] + over_w[2];
    ss_f4 scale = reciprocal_or_zero(out.total);
    out.b1 = over_w[1] * scale;
    out.b2 = over_w[2] * scale;
    return out;
}

/* ---- Inputs that most shaders do not have ---- */

/* gl_FragCoord. Depth and 1/w are linear on screen, so they take the plain areas as weights. */
static void window_position(const view *at, ss_f4 position[4]) {
    blend mix = weigh(at);
    ss_f4 scale = reciprocal_or_zero(mix.areas[0] + mix.areas[1] + mix.areas[2]);
    ss_f4 z =
        at->z[0] + (mix.areas[1] * (at->z[1] - at->z[0]) + mix.areas[2] * (at->z[2] - at->z[0])) * scale;
    position[0] = ss_f4_from_int(at->centre_x) / SS_SUBPIXELS;
    position[1] = ss_f4_from_int(at->centre_y) / SS_SUBPIXELS;
    position[2] = z * 0.5f + 0.5f;
    position[3] = mix.total * scale;
}

/* Fills `length` vectors from `first` on. */
static void fill_other_inputs(ss_worker *worker, const ss_spot spots[4], uint32_t first, uint32_t length) {
    const ss_pass *pass = worker->pass;
    const ss_program *program = pass->job->program;
    uint32_t varying_count = program->smooth_count + program->flat_count;
    ss_row *rows = worker->rows, *front_facing = &rows[program->fragment.input_count - 1];

    for (uint32_t lane = 0; lane < 4; lane++) {
        const ss_triangle *triangle = &pass->triangles[spots[lane].triangle];
        const ss_word *last =
            (const ss_word *)(pass->varyings + (size_t)triangle->vertices[2] * pass->varying_stride);
        for (uint32_t to = first * 4 + lane; to < (first + length) * 4; to += 4) {
            for (uint32_t i = program->smooth_count; i < varying_count; i++) rows[i].i[to] = last[i].i;
            if (program->uses_front_facing) front_facing->i[to] = triangle->source & SS_BACK_FACING ? 0 : -1;
        }
    }
    if (!program->uses_frag_coord) return;
    view at = look_from(worker, spots);
    for (uint32_t vector = first; vector < first + length; vector++, step_right(&at)) {
        ss_f4 position[4];
        window_position(&at, position);
        for (uint32_t i = 0; i < 4; i++) rows[varying_count + i].f4[vector] = position[i];
    }
}

/* ---- A batch ---- */

/* Each spot stands for `length` pixels in a row. A vector holds one pixel from each of four spots, and the
 * next vector the pixels to their right, so that what belongs to the triangles is fetched only once. */
SS_INLINE void shade_batch(ss_worker *worker, const ss_spot *spots, uint32_t count, uint32_t length) {
    const ss_pass *pass = worker->pass;
    const ss_program *program = pass->job->program;
    const ss_triangle *triangles = pass->triangles;
    uint32_t fours = (count + 3) / 4, stride = pass->varying_stride;

    ss_row b1, b2;
    for (uint32_t i = 0; i < fours; i++) {
        view at = look_from(worker, spots + 4 * i);
        SS_UNROLL for (uint32_t pixel = 0; pixel < length; pixel++, step_right(&at)) {
            blend mix = weigh(&at);
            b1.f4[i * length + pixel] = mix.b1;
            b2.f4[i * length + pixel] = mix.b2;
        }
    }

    for (uint32_t first = 0; first < program->smooth_count; first += 4) {
        const ss_f4 *varyings = pass->varyings + first / 4;
        ss_row *rows = worker->rows + first;
        for (uint32_t i = 0; i < fours; i++) {
            /* Here a vector holds four varyings of one vertex. */
            ss_f4 v0[4], d1[4], d2[4];
            SS_UNROLL for (uint32_t lane = 0; lane < 4; lane++) {
                const uint32_t *corners = triangles[spots[4 * i + lane].triangle].vertices;
                v0[lane] = varyings[corners[0] * stride];
                d1[lane] = varyings[corners[1] * stride] - v0[lane];
                d2[lane] = varyings[corners[2] * stride] - v0[lane];
                /* For single pixels it is quicker to blend first, and transpose only the result. */
                if (length == 1)
                    v0[lane] = v0[lane] + b1.f[4 * i + lane] * d1[lane] + b2.f[4 * i + lane] * d2[lane];
            }
            ss_f4_transpose(v0);
            ss_f4_transpose(d1);
            ss_f4_transpose(d2);
            SS_UNROLL for (uint32_t k = 0; k < 4; k++) {
                SS_UNROLL for (uint32_t pixel = 0; pixel < length; pixel++) {
                    uint32_t to = i * length + pixel;
                    ss_f4 value = v0[k];
                    if (length > 1) value = value + b1.f4[to] * d1[k] + b2.f4[to] * d2[k];
                    rows[k].f4[to] = value;
                }
            }
        }
    }

    if (program->fragment.input_count > program->smooth_count)
        for (uint32_t i = 0; i < fours; i++) fill_other_inputs(worker, spots + 4 * i, i * length, length);
    ss_run_kernel(worker, SS_STAGE_FRAGMENT, 4 * fours * length);
}

void ss_shade_runs(ss_worker *worker, const ss_spot *spots, uint32_t count) {
    shade_batch(worker, spots, count, 4);
}

void ss_shade_singles(ss_worker *worker, const ss_spot *spots, uint32_t count) {
    shade_batch(worker, spots, count, 1);
}

/* Derivatives are differences within the quad, so its other pixels are shaded even if the triangle misses
 * them. */
void ss_shade_quads(ss_worker *worker, const ss_spot *spots, uint32_t count) {
    ss_spot pixels[SS_BATCH];
    for (uint32_t lane = 0; lane < 4 * count; lane++) {
        ss_spot spot = spots[lane / 4];
        pixels[lane] = ss_spot_at(spot.triangle, ss_spot_x(spot) / 2 * 2 + lane % 2,
                                  ss_spot_y(spot) / 2 * 2 + lane / 2 % 2);
    }
    ss_shade_singles(worker, pixels, 4 * count);
}

uint32_t ss_shade_any(ss_worker *worker, ss_spot *spots, uint32_t count, uint8_t lanes[SS_BATCH]) {
    if (worker->pass->job->program->fragment.needs_quads) {
        count = ss_min(count, SS_BATCH / 4);
        for (uint32_t i = 0; i < count; i++) lanes[i] = (uint8_t)(i * 4 + ss_quad_lane(spots[i]));
        ss_shade_quads(worker, spots, count);
    } else {
        count = ss_min(count, SS_BATCH);
        for (uint32_t i = 0; i < count; i++) lanes[i] = (uint8_t)i;
        ss_pad_spots(spots, count);
        ss_shade_singles(worker, spots, count);
    }
    return count;
}

ss_weights ss_weigh_spot(const ss_worker *worker, ss_spot spot) {
    view at = look_from(worker, (ss_spot[]){spot, spot, spot, spot});
    blend mix = weigh(&at);
    ss_f4 position[4];
    window_position(&at, position);
    return (ss_weights){{1 - mix.b1[0] - mix.b2[0], mix.b1[0], mix.b2[0]}, position[2][0], position[3][0]};
}
