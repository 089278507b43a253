/* Clipping. A point behind the camera has no place on the screen, so a triangle that reaches there is cut
 * before the divide by w, where its edges are still straight and its varyings still linear
 * (Sutherland and Hodgman, "Reentrant polygon clipping", 1974). */
#include "raster/fast/pipeline.h"

#include <float.h>

typedef struct corner {
    double clip[4];
    double weights[3]; /* of the triangle's own corners */
} corner;

/* Cutting a convex polygon adds one corner at most, but rounding can make a sliver look concave. */
typedef struct polygon {
    corner corners[2 * SS_MAX_POLYGON];
    uint32_t count;
} polygon;

/* The plane keeps the points where sign × clip[axis] <= extent × w. */
typedef struct plane {
    int axis;
    double sign, extent;
} plane;

static double distance_inside(const corner *point, plane side) {
    return side.extent * point->clip[3] - side.sign * point->clip[side.axis];
}

/* Always measured from the inside end, so that two triangles cut a shared edge at the very same point. */
static corner crossing(const corner *inside, const corner *outside, plane side) {
    double near = distance_inside(inside, side), far = distance_inside(outside, side);
    double t = near / (near - far), s = far / (far - near);
    corner cut;
    for (int i = 0; i < 4; i++) cut.clip[i] = s * inside->clip[i] + t * outside->clip[i];
    for (int k = 0; k < 3; k++) cut.weights[k] = s * inside->weights[k] + t * outside->weights[k];
    return cut;
}

static void cut_polygon(const polygon *whole, plane side, polygon *rest) {
    rest->count = 0;
    for (uint32_t i = 0; i < whole->count; i++) {
        const corner *from = &whole->corners[i], *to = &whole->corners[(i + 1) % whole->count];
        bool from_inside = distance_inside(from, side) >= 0, to_inside = distance_inside(to, side) >= 0;
        if (from_inside) rest->corners[rest->count++] = *from;
        if (from_inside != to_inside)
            rest->corners[rest->count++] = from_inside ? crossing(from, to, side) : crossing(to, from, side);
    }
    rest->count = ss_min(rest->count, SS_MAX_POLYGON);
}

static void store_vertex(const ss_job *job, const corner *point, const ss_row *varyings, ss_vertex *vertex) {
    const ss_program *program = job->program;
    ss_project(job->draw, point->clip, vertex);
    if (!job->varying_count) return;

    const double *weights = point->weights;
    ss_word *to = (ss_word *)vertex->varyings;
    for (uint32_t i = 0; i < program->smooth_count; i++) {
        const float *values = varyings[i].f;
        to[i].f = (float)(weights[0] * values[0] + weights[1] * values[1] + weights[2] * values[2]);
    }
    for (uint32_t i = program->smooth_count; i < program->smooth_count + program->flat_count; i++)
        to[i].i = varyings[i].i[2];
}

/* `vertex` has room for its weights before it. */
static void keep_corner(const ss_job *job, const corner *point, const ss_row *varyings, ss_vertex *vertex) {
    memset(ss_weights_of(vertex), 0, ss_clipped_size(job));
    for (int k = 0; k < 3; k++) ss_weights_of(vertex)->corners[k] = (float)point->weights[k];
    store_vertex(job, point, varyings, vertex);
}

/* The near and the far plane, and then the guard band's four sides. */
static plane plane_of(const ss_draw *draw, int number) {
    const double extents[3] = {2.0 * SS_GUARD_BAND / draw->viewport.width,
                               2.0 * SS_GUARD_BAND / draw->viewport.height, 1};
    int axis = 2 - number / 2;
    return (plane){axis, number % 2 ? 1 : -1, extents[axis]};
}

/* False if a position is not a finite number, which leaves nothing to draw. */
static bool start_polygon(const ss_row *outputs, polygon *shape) {
    shape->count = 3;
    for (int k = 0; k < 3; k++) {
        shape->corners[k] = (corner){0};
        shape->corners[k].weights[k] = 1;
        for (int i = 0; i < 4; i++) {
            if (!isfinite(outputs[i].f[k])) return false;
            shape->corners[k].clip[i] = outputs[i].f[k];
        }
    }
    return true;
}

uint32_t ss_clip_triangle(ss_worker *worker, ss_origin origin, const ss_vertex *corners[SS_MAX_POLYGON]) {
    ss_trip *trip = worker->trip;
    const ss_job *job = worker->job;

    /* So few triangles come here that shading their corners again beats keeping every clip position. */
    const ss_row *outputs = ss_shade_corners(worker, origin);
    polygon shape, half_done;
    if (!start_polygon(outputs, &shape)) return 0;
    for (int k = 0; k < 3 && job->draw->state.is_like_swiftshader; k++)
        ss_move_onto_coarse_grid(job->draw, shape.corners[k].clip);

    for (int number = 0; number < SS_CLIP_PLANES; number += 2) {
        cut_polygon(&shape, plane_of(job->draw, number), &half_done);
        cut_polygon(&half_done, plane_of(job->draw, number + 1), &shape);
    }
    for (uint32_t i = 0; i < shape.count; i++)
        if (!(shape.corners[i].clip[3] >= FLT_MIN)) return 0;
    if (shape.count < 3) return 0;

    uint32_t size = ss_clipped_size(job), units = shape.count * size / sizeof(ss_f4);
    if (trip->clipped_count > INT32_MAX) return 0; /* past any capacity, and it must not wrap around */
    uint32_t first = atomic_fetch_add(&trip->clipped_count, units);
    if (first + units > trip->clipped_capacity) return 0;
    uint8_t *vertex = trip->clipped + (size_t)first * sizeof(ss_f4) + sizeof(ss_clip_weights);
    for (uint32_t i = 0; i < shape.count; i++, vertex += size) {
        corners[i] = (ss_vertex *)vertex;
        keep_corner(job, &shape.corners[i], outputs + 4, (ss_vertex *)vertex);
    }
    if (!job->back_offset) return shape.count;
    const ss_row *turned = ss_shade_backs(worker, 4);
    for (uint32_t i = 0; i < shape.count; i++)
        store_vertex(job, &shape.corners[i], turned + 4, ss_back_of(job, corners[i]));
    return shape.count;
}

bool ss_clip_line(ss_worker *worker, ss_origin origin, ss_vertex *const ends[2]) {
    const ss_row *outputs = ss_shade_corners(worker, origin);
    polygon shape;
    if (!start_polygon(outputs, &shape)) return false;

    corner *from = &shape.corners[0], *to = &shape.corners[1];
    for (int number = 0; number < SS_CLIP_PLANES; number++) {
        plane side = plane_of(worker->job->draw, number);
        bool from_inside = distance_inside(from, side) >= 0, to_inside = distance_inside(to, side) >= 0;
        if (!from_inside && !to_inside) return false;
        corner *inside = from_inside ? from : to, *other = from_inside ? to : from;
        if (from_inside != to_inside) *other = crossing(inside, other, side);
    }
    if (!(from->clip[3] >= FLT_MIN && to->clip[3] >= FLT_MIN)) return false;
    for (int k = 0; k < 2; k++) keep_corner(worker->job, &shape.corners[k], outputs + 4, ends[k]);
    return true;
}
