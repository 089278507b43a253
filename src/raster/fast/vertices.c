/* Stage 1: from a draw's vertices to points on the screen. */
#include "raster/fast/pipeline.h"

static const ss_row *run_shader(ss_worker *worker, uint32_t lanes) {
    ss_run_kernel(worker, SS_STAGE_VERTEX, lanes);
    return worker->rows + worker->program->vertex.input_count;
}

const ss_row *ss_shade_backs(ss_worker *worker, uint32_t lanes) {
    const ss_program *program = worker->program;
    const ss_row *outputs = worker->rows + program->vertex.input_count;
    ss_row *turned = worker->turned_outputs;
    uint32_t count = 4 + program->smooth_count + program->flat_count;
    for (uint32_t i = 0; i < count; i++)
        if (i < 4 || !(program->reversed_varyings >> (i - 4) & 1))
            memcpy(&turned[i], &outputs[i], lanes * sizeof(ss_word));
    ss_turn_normals(program, worker->rows, lanes);
    ss_run_kernel(worker, SS_STAGE_VERTEX, lanes);
    for (uint32_t i = 4; i < count; i++)
        if (program->reversed_varyings >> (i - 4) & 1)
            memcpy(&turned[i], &outputs[i], lanes * sizeof(ss_word));
    return turned;
}

/* In subpixels. */
typedef struct viewport {
    ss_f4 half_width, half_height;
    ss_i4 centre_x, centre_y;
} viewport;

SS_INLINE viewport viewport_of(const ss_draw *draw) {
    ss_rectangle view = draw->viewport;
    ss_i4 half_width = ss_i4_splat((int32_t)view.width * SS_SUBPIXELS / 2),
          half_height = ss_i4_splat((int32_t)view.height * SS_SUBPIXELS / 2);
    return (viewport){ss_f4_from_int(half_width), ss_f4_from_int(half_height),
                      half_width + view.left * SS_SUBPIXELS, half_height + view.bottom * SS_SUBPIXELS};
}

/* The perspective divide. Gives x and y in subpixels from the viewport's centre, z, and 1/w. */
SS_INLINE void divide(viewport view, const ss_f4 clip[4], ss_f4 fields[4]) {
    ss_f4 inverse_w = 1.0f / clip[3];
    fields[0] = clip[0] * inverse_w * view.half_width;
    fields[1] = clip[1] * inverse_w * view.half_height;
    fields[2] = clip[2] * inverse_w;
    fields[3] = inverse_w;
}

/* From here on x and y are whole numbers, so whether a sample is inside a triangle has an exact answer. They
 * may wrap around, but only for a vertex that is outside. */
SS_INLINE void snap(viewport view, ss_f4 fields[4]) {
    fields[0] = (ss_f4)((ss_u4)ss_i4_round_small(fields[0]) + (ss_u4)view.centre_x);
    fields[1] = (ss_f4)((ss_u4)ss_i4_round_small(fields[1]) + (ss_u4)view.centre_y);
}

SS_INLINE void store_transposed(ss_f4 fields[4], ss_f4 *records, uint32_t stride) {
    ss_f4_transpose(fields);
    SS_UNROLL for (uint32_t lane = 0; lane < 4; lane++) records[lane * stride] = fields[lane];
}

static const float GUARD_BAND = SS_GUARD_BAND * SS_SUBPIXELS;

void ss_project(const ss_draw *draw, const double position[4], ss_vertex *vertex) {
    ss_f4 clip[4], fields[4];
    for (int i = 0; i < 4; i++) clip[i] = ss_f4_splat((float)position[i]);
    divide(viewport_of(draw), clip, fields);
    /* Rounding can leave a clipped vertex a little outside the planes that it was cut to. */
    for (int axis = 0; axis < 2; axis++)
        fields[axis] = ss_f4_min(ss_f4_splat(GUARD_BAND), ss_f4_max(ss_f4_splat(-GUARD_BAND), fields[axis]));
    snap(viewport_of(draw), fields);
    ss_f4_transpose(fields);
    ss_f4_store(vertex, fields[0]);
    if (draw->state.has_depth_range) ss_move_into_depth_range(draw, vertex, 1, 0);
}

/* One bit for each side of the view that the vertex is beyond. Three vertices that share a bit make a
 * triangle that cannot be seen. */
static ss_i4 sides_outside(const ss_f4 clip[4]) {
    ss_i4 sides = {0};
    for (int axis = 0; axis < 3; axis++)
        sides |= ((clip[axis] < -clip[3]) & (1 << 2 * axis)) | ((clip[axis] > clip[3]) & (2 << 2 * axis));
    return sides;
}

static void store_positions(const ss_job *job, const ss_row *outputs, ss_vertex *first, uint32_t count) {
    viewport view = viewport_of(job->draw);
    uint32_t stride = job->vertex_size / sizeof(ss_f4);
    ss_f4 *to = (ss_f4 *)first;
    SS_ROLLED for (const ss_f4 *x = (const ss_f4 *)outputs, *end = x + (count + 3) / 4; x != end;
                   x++, to += 4 * stride) {
        ss_f4 clip[4] = {x[0], x[SS_BATCH / 4], x[2 * SS_BATCH / 4], x[3 * SS_BATCH / 4]};
        ss_f4 fields[4];
        divide(view, clip, fields);
        /* Written so that a NaN anywhere, or a w that is 0 or infinite, counts as outside. Squares are
         * quicker than absolute values. */
        ss_f4 x_squared = fields[0] * fields[0], y_squared = fields[1] * fields[1];
        ss_i4 inside = ss_i4_opaque(x_squared <= GUARD_BAND * GUARD_BAND) &
                       ss_i4_opaque(y_squared <= GUARD_BAND * GUARD_BAND) &
                       ss_i4_opaque(ss_f4_abs(clip[2]) <= clip[3]) & ss_i4_opaque(fields[3] > 0.0f);
        snap(view, fields);
        if (ss_i4_signs(inside) != 0xf) {
            ss_i4 outside = ~inside;
            fields[0] = (ss_f4)ss_i4_select(outside, ss_i4_splat(SS_OUTSIDE), (ss_i4)fields[0]);
            fields[1] = (ss_f4)ss_i4_select(outside, sides_outside(clip), (ss_i4)fields[1]);
        }
        store_transposed(fields, to, stride);
    }
}

/* A vertex's varyings are stored together, because later stages want all of them for a few vertices. */
static void store_varyings(const ss_job *job, const ss_row *varyings, ss_vertex *first, uint32_t count) {
    /* The last four are filled up with zeros: leftovers can be denormal, which makes arithmetic very slow. */
    static const ss_row zeros;
    uint32_t stride = job->vertex_size / sizeof(ss_f4),
             total = job->varying_count + ss_stores_point_size(job);
    /* The point size is the row after the varyings, so it is stored as one more of them. */
    if (!job->varying_count) varyings += job->program->smooth_count + job->program->flat_count;
    for (uint32_t group = 0; 4 * group < total; group++) {
        const ss_row *from[4];
        SS_UNROLL for (uint32_t k = 0; k < 4; k++) from[k] =
            4 * group + k < total ? &varyings[4 * group + k] : &zeros;
        ss_f4 *to = first->varyings + group;
        for (uint32_t i = 0; i * 4 < count; i++, to += 4 * stride) {
            ss_f4 fields[4] = {from[0]->f4[i], from[1]->f4[i], from[2]->f4[i], from[3]->f4[i]};
            store_transposed(fields, to, stride);
        }
    }
}

static void store(const ss_job *job, const ss_row *outputs, ss_vertex *first, uint32_t count) {
    store_positions(job, outputs, first, count);
    store_varyings(job, outputs + 4, first, count);
    if (job->draw->state.is_like_swiftshader) ss_snap_coarsely(job, outputs, first, count);
    if (job->draw->state.has_depth_range) ss_move_into_depth_range(job->draw, first, count, job->vertex_size);
}

/* A batch may hold several instances of a small mesh. Gives the lanes: the last is repeated to fill a vector.
 */
static uint32_t fetch(ss_worker *worker, uint32_t first, uint32_t count) {
    const ss_draw *draw = worker->job->draw;
    uint32_t instance = first / draw->vertex_count, vertex = first % draw->vertex_count, lane = 0;
    for (uint32_t length; lane < count; lane += length, instance++, vertex = 0) {
        length = ss_min(count - lane, draw->vertex_count - vertex);
        ss_draw_fetch(draw, instance, draw->first_vertex + vertex, length, worker->rows, lane);
    }
    for (; lane % 4; lane++)
        SS_ROLLED for (uint32_t row = 0; row < worker->program->vertex.input_count; row++) worker->rows[row]
            .i[lane] = worker->rows[row].i[lane - 1];
    return lane;
}

void ss_shade_vertices(ss_worker *worker, uint32_t first, uint32_t end) {
    const ss_job *job = worker->job;
    for (; first < end && !ss_trip_stopped(worker->trip); first += SS_BATCH) {
        uint32_t count = ss_min(end - first, SS_BATCH), lanes = fetch(worker, first, count);
        ss_vertex *to = (ss_vertex *)(job->vertices + (size_t)first * job->vertex_size);
        store(job, run_shader(worker, lanes), to, count);
        if (job->back_offset) store(job, ss_shade_backs(worker, lanes), ss_back_of(job, to), count);
    }
}

const ss_row *ss_shade_corners(ss_worker *worker, ss_origin origin) {
    const ss_draw *draw = worker->job->draw;
    uint32_t room[3];
    const uint32_t *corners = ss_draw_indices(draw, origin.primitive, 1, room);
    for (uint32_t k = 0; k < 4; k++)
        ss_draw_fetch(draw, origin.instance, corners[ss_min(k, ss_draw_corners(draw) - 1)], 1, worker->rows,
                      k);
    return run_shader(worker, 4);
}
