/* Points and lines. Each becomes a shape of four corners, and is two triangles from then on. frame.h says
 * which shape. */
#include "raster/fast/pipeline.h"

/* Corners are kept as clipped vertices are, so each knows where it came from. */
static ss_vertex *corner_at(const ss_worker *worker, uint32_t number, uint32_t corner) {
    const ss_job *job = worker->job;
    uint8_t *record = worker->trip->clipped + (size_t)job->first_shape * sizeof(ss_f4) +
                      (4 * (size_t)number + corner) * ss_clipped_size(job);
    return (ss_vertex *)(record + sizeof(ss_clip_weights));
}

static void copy_vertex(const ss_job *job, const ss_vertex *from, ss_vertex *to) {
    for (uint32_t i = 0; i < job->vertex_size / sizeof(ss_f4); i++)
        ((ss_f4 *)to)[i] = ((const ss_f4 *)from)[i];
}

/* Gives the first two corners the line's ends, or both the point. False if nothing is left of it. */
static bool place_ends(ss_worker *worker, ss_origin origin, ss_vertex *const ends[2]) {
    const ss_job *job = worker->job;
    const ss_program *program = job->program;
    uint32_t room[2], last = ss_draw_corners(job->draw) - 1;
    const uint32_t *indices = ss_draw_indices(job->draw, origin.primitive, 1, room);
    const ss_vertex *from = ss_vertex_at(job, origin.instance, indices[0]),
                    *to = ss_vertex_at(job, origin.instance, indices[last]);
    if (from->x == SS_OUTSIDE || to->x == SS_OUTSIDE)
        return last && !(from->x == to->x && from->y & to->y) && ss_clip_line(worker, origin, ends);

    copy_vertex(job, from, ends[0]);
    copy_vertex(job, to, ends[1]);
    *ss_weights_of(ends[0]) = (ss_clip_weights){{1, 0, 0}};
    *ss_weights_of(ends[1]) = (ss_clip_weights){{(float)!last, (float)last, 0}};
    if (job->varying_count && program->flat_count)
        memcpy((ss_word *)ends[0]->varyings + program->smooth_count,
               (const ss_word *)to->varyings + program->smooth_count, program->flat_count * sizeof(ss_word));
    return true;
}

typedef struct step {
    int32_t x, y;
} step;

/* From a line's middle to its side, in subpixels. */
static step half_width_of(const ss_vertex *from, const ss_vertex *to, uint32_t samples) {
    enum { HALF = SS_SUBPIXELS / 2 };
    double dx = to->x - from->x, dy = to->y - from->y, length = sqrt(dx * dx + dy * dy);
    if (samples == 1 || length == 0) return fabs(dx) >= fabs(dy) ? (step){0, HALF} : (step){HALF, 0};
    return (step){(int32_t)rint(-dy * HALF / length), (int32_t)rint(dx * HALF / length)};
}

/* The size is stored after the varyings. NaN counts as 1. */
static int32_t half_side_of(const ss_job *job, const ss_vertex *point) {
    if (!job->program->writes_point_size) return SS_SUBPIXELS / 2;
    float size = ((const ss_word *)point->varyings)[job->varying_count].f;
    return (int32_t)rintf((size > SS_MAX_POINT_SIZE ? SS_MAX_POINT_SIZE
                           : size > 1               ? size
                                                    : 1) *
                          SS_SUBPIXELS / 2);
}

bool ss_make_shape(ss_worker *worker, uint32_t source, const ss_vertex *shape[4]) {
    const ss_job *job = worker->job;
    ss_vertex *corners[4];
    for (uint32_t k = 0; k < 4; k++) shape[k] = corners[k] = corner_at(worker, source - job->first_source, k);
    if (!place_ends(worker, ss_origin_of(job, source), corners)) return false;

    step side;
    if (job->draw->primitive == SS_PRIMITIVE_LINES) {
        side = half_width_of(corners[0], corners[1], worker->samples);
    } else {
        side = (step){0, half_side_of(job, corners[0])};
        corners[0]->x -= side.y;
        corners[1]->x += side.y;
    }
    for (uint32_t k = 0; k < 2; k++) {
        ss_vertex *end = corners[k], *twin = corners[3 - k];
        copy_vertex(job, end, twin);
        *ss_weights_of(twin) = *ss_weights_of(end);
        end->x -= side.x, end->y -= side.y;
        twin->x += side.x, twin->y += side.y;
    }
    if (job->draw->state.is_like_swiftshader) ss_snap_shape_coarsely(job, corners);
    return true;
}
