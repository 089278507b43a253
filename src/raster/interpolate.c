/* From a triangle and a pixel to the fragment shader's inputs.
 *
 * The pixel's centre cuts the triangle into three, and each corner's weight on screen is the area of the part
 * that faces it. But equal steps on screen are longer steps on the surface where it is further away. Dividing
 * each weight by its corner's w, and scaling the three to add up to 1, gives the weights on the surface
 * itself (OpenGL ES 3.0, section 3.6.1). A varying is then v0 + b1·(v1 − v0) + b2·(v2 − v0), which is exactly
 * v0 when the three are equal. */
#include "raster/pipeline.h"

/* Four pixel centres, in subpixels. */
typedef struct centres {
    ss_i4 x, y;
} centres;

typedef struct blend {
    ss_f4 areas[3]; /* facing each corner */
    ss_f4 total;    /* of the areas divided by w */
    ss_f4 b1, b2;
} blend;

SS_INLINE blend weigh(const ss_corners *at, centres pixel) {
    ss_f4 x[3], y[3], over_w[3];
    SS_UNROLL for (int k = 0; k < 3; k++) {
        x[k] = ss_f4_from_int(at->x[k] - pixel.x);
        y[k] = ss_f4_from_int(at->y[k] - pixel.y);
    }
    blend out;
    SS_UNROLL for (int k = 0; k < 3; k++) {
        out.areas[k] = x[(k + 1) % 3] * y[(k + 2) % 3] - x[(k + 2) % 3] * y[(k + 1) % 3];
        over_w[k] = out.areas[k] * at->inverse_w[k];
    }
    out.total = over_w[0] + over_w[1] + over_w[2];
    /* A sliver can be too thin for floats to see. It then takes its first corner's values. */
    ss_f4 scale = (ss_f4)((ss_i4)(1.0f / out.total) & (out.total != 0.0f));
    out.b1 = over_w[1] * scale;
    out.b2 = over_w[2] * scale;
    return out;
}

SS_INLINE centres centres_of(const ss_worker *worker, ss_i4 places) {
    return (centres){((places & 0xffff) + (int32_t)worker->left) * SS_SUBPIXELS + SS_SUBPIXELS / 2,
                     ((places >> 16) + (int32_t)worker->bottom) * SS_SUBPIXELS + SS_SUBPIXELS / 2};
}

SS_INLINE ss_corners repeat_corners(const ss_screen_vertex *vertices, const ss_triangle *triangle) {
    ss_corners corners;
    SS_UNROLL for (int k = 0; k < 3; k++) {
        const ss_screen_vertex *vertex = &vertices[triangle->vertices[k]];
        corners.x[k] = ss_i4_splat(vertex->x);
        corners.y[k] = ss_i4_splat(vertex->y);
        corners.z[k] = ss_f4_splat(vertex->z);
        corners.inverse_w[k] = ss_f4_splat(vertex->inverse_w);
    }
    return corners;
}

/* ---- Inputs that most shaders do not have ---- */

/* gl_FragCoord. Depth and 1/w are linear on screen, so they take the plain areas as weights. */
static void window_position(const ss_corners *at, centres pixel, ss_f4 position[4]) {
    blend mix = weigh(at, pixel);
    ss_f4 area = mix.areas[0] + mix.areas[1] + mix.areas[2];
    ss_f4 scale = (ss_f4)((ss_i4)(1.0f / area) & (area != 0.0f));
    ss_f4 z =
        at->z[0] + (mix.areas[1] * (at->z[1] - at->z[0]) + mix.areas[2] * (at->z[2] - at->z[0])) * scale;
    position[0] = ss_f4_from_int(pixel.x) / SS_SUBPIXELS;
    position[1] = ss_f4_from_int(pixel.y) / SS_SUBPIXELS;
    position[2] = z * 0.5f + 0.5f;
    position[3] = mix.total * scale;
}

static bool has_other_inputs(const ss_program *program) {
    return program->fragment.input_count > program->smooth_count;
}

static void fill_other_inputs(ss_worker *worker, uint32_t vector, const ss_triangle *const triangles[4],
                              ss_i4 places) {
    const ss_pass *pass = worker->pass;
    const ss_program *program = pass->job->program;
    ss_row *row = worker->rows + program->smooth_count;

    for (uint32_t i = program->smooth_count; i < program->smooth_count + program->flat_count; i++, row++)
        for (uint32_t lane = 0; lane < 4; lane++) {
            const ss_f4 *provoking =
                pass->varyings + (size_t)triangles[lane]->vertices[2] * pass->varying_stride;
            row->i[vector * 4 + lane] = ((const ss_word *)provoking)[i].i;
        }
    if (program->uses_frag_coord) {
        ss_corners at = ss_load_corners(pass->vertices, triangles[0]->vertices, triangles[1]->vertices,
                                        triangles[2]->vertices, triangles[3]->vertices);
        ss_f4 position[4];
        window_position(&at, centres_of(worker, places), position);
        for (int i = 0; i < 4; i++, row++) row->f4[vector] = position[i];
    }
    if (program->uses_front_facing)
        for (uint32_t lane = 0; lane < 4; lane++)
            row->i[vector * 4 + lane] = triangles[lane]->source & SS_BACK_FACING ? 0 : -1;
}

/* ---- Four pixels of one triangle ---- */

/* Each spot's place is masked by `corner`, and then moved by `offsets` to give the four lanes. */
static void shade_groups(ss_worker *worker, const ss_spot *spots, uint32_t count, uint32_t corner,
                         ss_i4 offsets) {
    const ss_pass *pass = worker->pass;
    const ss_program *program = pass->job->program;
    const ss_triangle *triangles = pass->triangles;
    const ss_screen_vertex *vertices = pass->vertices;
    const ss_f4 *varyings = pass->varyings;
    uint32_t stride = pass->varying_stride, smooth_count = program->smooth_count;
    centres origin = centres_of(worker, offsets);

    ss_row b1, b2;
    for (uint32_t i = 0; i < count; i++) {
        ss_corners at = repeat_corners(vertices, &triangles[spots[i].triangle]);
        ss_i4 place = ss_i4_splat((int32_t)(spots[i].place & corner));
        blend mix = weigh(&at, (centres){origin.x + (place & 0xffff) * SS_SUBPIXELS,
                                         origin.y + (place >> 16) * SS_SUBPIXELS});
        b1.f4[i] = mix.b1;
        b2.f4[i] = mix.b2;
    }
    ss_row *rows = worker->rows;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *corners = triangles[spots[i].triangle].vertices;
        for (uint32_t group = 0; group * 4 < smooth_count; group++) {
            ss_f4 v0 = varyings[corners[0] * stride + group];
            ss_f4 d1 = varyings[corners[1] * stride + group] - v0,
                  d2 = varyings[corners[2] * stride + group] - v0;
            SS_UNROLL for (uint32_t k = 0; k < 4; k++) rows[group * 4 + k].f4[i] =
                v0[k] + b1.f4[i] * d1[k] + b2.f4[i] * d2[k];
        }
    }
    if (has_other_inputs(program))
        for (uint32_t i = 0; i < count; i++) {
            const ss_triangle *one = &triangles[spots[i].triangle];
            fill_other_inputs(worker, i, (const ss_triangle *[]){one, one, one, one},
                              offsets + (int32_t)(spots[i].place & corner));
        }
    ss_run_kernel(worker, SS_STAGE_FRAGMENT, count * 4);
}

void ss_shade_runs(ss_worker *worker, const ss_spot *spots, uint32_t count) {
    shade_groups(worker, spots, count, ~0u, (ss_i4){0, 1, 2, 3});
}

/* Derivatives are differences within the quad, so its other pixels are shaded even if the triangle misses
 * them. */
void ss_shade_quads(ss_worker *worker, const ss_spot *spots, uint32_t count) {
    shade_groups(worker, spots, count, ~0x10001u, (ss_i4){0, 1, 0x10000, 0x10001});
}

/* ---- Four pixels of four triangles ---- */

/* A vector that the spots do not fill repeats the last one. */
SS_INLINE ss_i4 gather(const ss_triangle *all, const ss_spot *spots, uint32_t count,
                       const ss_triangle *triangles[4]) {
    ss_i4 places = {0};
    SS_UNROLL for (uint32_t lane = 0; lane < 4; lane++) {
        ss_spot spot = spots[ss_min(lane, count - 1)];
        triangles[lane] = &all[spot.triangle];
        places[lane] = (int32_t)spot.place;
    }
    return places;
}

void ss_shade_singles(ss_worker *worker, const ss_spot *spots, uint32_t count) {
    const ss_pass *pass = worker->pass;
    const ss_program *program = pass->job->program;
    const ss_screen_vertex *vertices = pass->vertices;
    const ss_f4 *varyings = pass->varyings;
    uint32_t stride = pass->varying_stride, smooth_count = program->smooth_count, vectors = (count + 3) / 4;
    ss_row *rows = worker->rows;

    ss_row b1, b2;
    const ss_triangle *triangles[SS_BATCH];
    ss_i4 places[SS_BATCH / 4];
    for (uint32_t i = 0; i < vectors; i++) {
        const ss_triangle **four = &triangles[i * 4];
        places[i] = gather(pass->triangles, spots + i * 4, count - i * 4, four);
        ss_corners at = ss_load_corners(vertices, four[0]->vertices, four[1]->vertices, four[2]->vertices,
                                        four[3]->vertices);
        blend mix = weigh(&at, centres_of(worker, places[i]));
        b1.f4[i] = mix.b1;
        b2.f4[i] = mix.b2;
    }
    /* Here a vector holds four varyings of one pixel, until the transpose. */
    for (uint32_t group = 0; group * 4 < smooth_count; group++)
        for (uint32_t i = 0; i < vectors; i++) {
            ss_f4 values[4];
            SS_UNROLL for (uint32_t lane = 0; lane < 4; lane++) {
                const uint32_t *corners = triangles[i * 4 + lane]->vertices;
                ss_f4 v0 = varyings[corners[0] * stride + group];
                ss_f4 d1 = varyings[corners[1] * stride + group] - v0,
                      d2 = varyings[corners[2] * stride + group] - v0;
                values[lane] = v0 + b1.f[i * 4 + lane] * d1 + b2.f[i * 4 + lane] * d2;
            }
            ss_f4_transpose(values);
            SS_UNROLL for (uint32_t k = 0; k < 4; k++) rows[group * 4 + k].f4[i] = values[k];
        }
    if (has_other_inputs(program))
        for (uint32_t i = 0; i < vectors; i++) fill_other_inputs(worker, i, &triangles[i * 4], places[i]);
    ss_run_kernel(worker, SS_STAGE_FRAGMENT, vectors * 4);
}

uint32_t ss_shade_any(ss_worker *worker, const ss_spot *spots, uint32_t count, uint8_t lanes[SS_BATCH]) {
    if (worker->pass->job->program->fragment.needs_quads) {
        count = ss_min(count, SS_BATCH / 4);
        for (uint32_t i = 0; i < count; i++) lanes[i] = (uint8_t)(i * 4 + ss_quad_lane(spots[i]));
        ss_shade_quads(worker, spots, count);
    } else {
        count = ss_min(count, SS_BATCH);
        for (uint32_t i = 0; i < count; i++) lanes[i] = (uint8_t)i;
        ss_shade_singles(worker, spots, count);
    }
    return count;
}

ss_weights ss_weigh_spot(const ss_worker *worker, ss_spot spot) {
    ss_corners at = repeat_corners(worker->pass->vertices, &worker->pass->triangles[spot.triangle]);
    centres pixel = centres_of(worker, ss_i4_splat((int32_t)spot.place));
    blend mix = weigh(&at, pixel);
    ss_f4 position[4];
    window_position(&at, pixel, position);
    return (ss_weights){{1 - mix.b1[0] - mix.b2[0], mix.b1[0], mix.b2[0]}, position[2][0], position[3][0]};
}
