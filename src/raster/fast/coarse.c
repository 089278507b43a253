/* The grid of 1/16 pixel, for a draw that `is_like_swiftshader`. frame.h says what is put on it. */
#include "raster/fast/pipeline.h"

enum { STEPS = 1 << SS_COARSE_BITS, STEP = SS_SUBPIXELS / STEPS };

/* ---- Triangles ---- */

/* From the viewport's centre to its side. */
SS_INLINE float steps_in_half(uint32_t size) { return (float)size * STEPS / 2; }

/* From clip space again, since rounding twice would put one in 32 on the wrong step. */
void ss_snap_coarsely(const ss_job *job, const ss_row *positions, ss_vertex *first, uint32_t count) {
    ss_rectangle view = job->draw->viewport;
    if (job->draw->primitive != SS_PRIMITIVE_TRIANGLES) return;
    const float halves[2] = {steps_in_half(view.width), steps_in_half(view.height)};
    const int32_t centres[2] = {view.left * STEPS + (int32_t)halves[0],
                                view.bottom * STEPS + (int32_t)halves[1]};
    for (uint32_t i = 0; i < count; i += 4) {
        ss_f4 inverse_w = 1.0f / positions[3].f4[i / 4];
        ss_u4 places[2];
        SS_UNROLL for (int axis = 0; axis < 2; axis++) {
            ss_i4 steps = ss_i4_round_small(positions[axis].f4[i / 4] * inverse_w * halves[axis]);
            places[axis] = ((ss_u4)steps + (uint32_t)centres[axis]) * STEP;
        }
        /* There is room for whole vectors of vertices. */
        SS_UNROLL for (uint32_t lane = 0; lane < 4; lane++) {
            ss_vertex *vertex = (ss_vertex *)((uint8_t *)first + (size_t)(i + lane) * job->vertex_size);
            if (vertex->x == SS_OUTSIDE) continue;
            vertex->x = (int32_t)places[0][lane];
            vertex->y = (int32_t)places[1][lane];
        }
    }
}

void ss_move_onto_coarse_grid(const ss_draw *draw, double position[4]) {
    for (int axis = 0; axis < 2; axis++) {
        float half = steps_in_half(axis ? draw->viewport.height : draw->viewport.width);
        float steps = (float)position[axis] * (1 / (float)position[3]) * half;
        if (isfinite(steps)) position[axis] = rintf(steps) * position[3] / half;
    }
}

/* ---- Points and lines. Corners 0 and 3 are at one end, and 1 and 2 at the other ---- */

static int32_t nearest_step(double subpixels) { return (int32_t)floor(subpixels / STEP + 0.5) * STEP; }

/* Slides each end that is wholly beyond a side of the viewport back along the line's edges. */
static void trim(ss_rectangle view, double places[4][2]) {
    const double sides[4] = {view.left, view.left + (double)view.width, view.bottom,
                             view.bottom + (double)view.height};
    for (int side = 0; side < 4; side++) {
        double beyond[4];
        uint32_t outside = 0;
        for (int k = 0; k < 4; k++) {
            beyond[k] = (places[k][side / 2] - sides[side] * SS_SUBPIXELS) * (side % 2 ? 1 : -1);
            outside |= (uint32_t)(beyond[k] > 0) << k;
        }
        if (outside != 0x9 && outside != 0x6) continue;
        for (int k = 0; k < 4; k++)
            for (int axis = 0; axis < 2 && outside >> k & 1; axis++)
                places[k][axis] +=
                    (places[k ^ 1][axis] - places[k][axis]) * beyond[k] / (beyond[k] - beyond[k ^ 1]);
    }
}

/* Each corner's numbers become a mix of the two ends'. */
static void mix_ends(float *const numbers[4], uint32_t count, const double shares[4]) {
    for (uint32_t i = 0; i < count; i++) {
        double from = numbers[0][i], rise = numbers[1][i] - from;
        for (int k = 0; k < 4; k++) numbers[k][i] = (float)(from + shares[k] * rise);
    }
}

/* Gives each corner the values of the place on the line that it is abreast of. */
static void level_across(const ss_job *job, ss_vertex *const corners[4], const int32_t ends[2][2]) {
    double dx = ends[1][0] - ends[0][0], dy = ends[1][1] - ends[0][1], square = dx * dx + dy * dy;
    if (square == 0) return;
    const double z[2] = {corners[0]->z, corners[1]->z}, q[2] = {corners[0]->inverse_w, corners[1]->inverse_w};
    double shares[4];
    float *varyings[4], *weights[4];
    for (int k = 0; k < 4; k++) {
        ss_vertex *corner = corners[k];
        double t = ((corner->x - ends[0][0]) * dx + (corner->y - ends[0][1]) * dy) / square;
        corner->z = (float)(z[0] + t * (z[1] - z[0]));
        if (q[0] + t * (q[1] - q[0]) < fmin(q[0], q[1]) / 2) t = t > 0;
        double inverse_w = (1 - t) * q[0] + t * q[1];
        corner->inverse_w = (float)inverse_w;
        shares[k] = t * q[1] / inverse_w;
        varyings[k] = (float *)corner->varyings;
        weights[k] = ss_weights_of(corner)->corners;
    }
    if (job->varying_count) mix_ends(varyings, job->program->smooth_count, shares);
    mix_ends(weights, 2, shares);
}

void ss_snap_shape_coarsely(const ss_job *job, ss_vertex *const corners[4]) {
    bool is_line = job->draw->primitive == SS_PRIMITIVE_LINES;
    double places[4][2];
    int32_t ends[2][2];
    for (int k = 0; k < 4; k++) places[k][0] = corners[k]->x, places[k][1] = corners[k]->y;
    for (int k = 0; k < 2 && is_line; k++)
        for (int axis = 0; axis < 2; axis++)
            ends[k][axis] = nearest_step((places[k][axis] + places[3 - k][axis]) / 2);
    if (is_line) trim(job->draw->viewport, places);
    for (int k = 0; k < 4; k++) {
        corners[k]->x = nearest_step(places[k][0]);
        corners[k]->y = nearest_step(places[k][1]);
    }
    if (is_line) level_across(job, corners, ends);
}
