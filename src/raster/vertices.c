/* Stage 1: from the mesh's vertices to points on the screen. */
#include "raster/pipeline.h"

static void fetch_inputs(ss_worker *worker, uint32_t first, uint32_t count, uint32_t lane) {
    const ss_raster_job *job = worker->pass->job;
    for (uint32_t input = 0; input < job->program->vertex.input_count; input++) {
        ss_row *row = &worker->rows[input];
        uint32_t channel = job->program->vertex_inputs[input];
        if (channel == SS_INPUT_VERTEX_ID)
            for (uint32_t i = 0; i < count; i++) row->i[lane + i] = (int32_t)(first + i);
        else
            ss_draw_fetch(job->draw, channel, first, count, row->f + lane);
    }
}

/* Kernels run whole vectors, so the last vertex is repeated to fill one. */
static const ss_row *run_shader(ss_worker *worker, uint32_t count, uint32_t last_vertex) {
    for (; count % 4; count++) fetch_inputs(worker, last_vertex, 1, count);
    ss_run_kernel(worker, SS_STAGE_VERTEX, count);
    return worker->rows + worker->program->vertex.input_count;
}

/* Half the picture's width and height, in subpixels. */
typedef struct viewport {
    ss_i4 half_width, half_height;
} viewport;

SS_INLINE viewport viewport_of(const ss_draw *draw) {
    return (viewport){ss_i4_splat((int32_t)draw->width * SS_SUBPIXELS / 2),
                      ss_i4_splat((int32_t)draw->height * SS_SUBPIXELS / 2)};
}

/* The perspective divide. Gives x and y in subpixels from the picture's centre, z, and 1/w. */
SS_INLINE void divide(viewport view, const ss_f4 clip[4], ss_f4 fields[4]) {
    ss_f4 inverse_w = 1.0f / clip[3];
    fields[0] = clip[0] * inverse_w * ss_f4_from_int(view.half_width);
    fields[1] = clip[1] * inverse_w * ss_f4_from_int(view.half_height);
    fields[2] = clip[2] * inverse_w;
    fields[3] = inverse_w;
}

/* From here on x and y are whole numbers, so whether a sample is inside a triangle has an exact answer. */
SS_INLINE void snap(viewport view, ss_f4 fields[4]) {
    fields[0] = (ss_f4)(ss_i4_round_small(fields[0]) + view.half_width);
    fields[1] = (ss_f4)(ss_i4_round_small(fields[1]) + view.half_height);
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
}

/* One bit for each side of the view that the vertex is beyond. Three vertices that share a bit make a
 * triangle that cannot be seen. */
static ss_i4 sides_outside(const ss_f4 clip[4]) {
    ss_i4 sides = {0};
    for (int axis = 0; axis < 3; axis++)
        sides |= ((clip[axis] < -clip[3]) & (1 << 2 * axis)) | ((clip[axis] > clip[3]) & (2 << 2 * axis));
    return sides;
}

static void store_positions(const ss_pass *pass, const ss_row *outputs, uint32_t first, uint32_t count) {
    viewport view = viewport_of(pass->job->draw);
    uint32_t stride = pass->vertex_size / sizeof(ss_f4);
    ss_f4 *to = (ss_f4 *)ss_vertex_at(pass, first);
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
static void store_varyings(const ss_pass *pass, const ss_row *varyings, uint32_t first, uint32_t count) {
    /* The last four are filled up with zeros: leftovers can be denormal, which makes arithmetic very slow. */
    static const ss_row zeros;
    const ss_program *program = pass->job->program;
    uint32_t stride = pass->vertex_size / sizeof(ss_f4), total = program->smooth_count + program->flat_count;
    for (uint32_t group = 0; 4 * group < total; group++) {
        const ss_row *from[4];
        SS_UNROLL for (uint32_t k = 0; k < 4; k++) from[k] =
            4 * group + k < total ? &varyings[4 * group + k] : &zeros;
        ss_f4 *to = ss_vertex_at(pass, first)->varyings + group;
        for (uint32_t i = 0; i * 4 < count; i++, to += 4 * stride) {
            ss_f4 fields[4] = {from[0]->f4[i], from[1]->f4[i], from[2]->f4[i], from[3]->f4[i]};
            store_transposed(fields, to, stride);
        }
    }
}

void ss_shade_vertices(ss_worker *worker, uint32_t first, uint32_t end) {
    for (; first < end && !ss_pass_stopped(worker->pass); first += SS_BATCH) {
        uint32_t count = ss_min(end - first, SS_BATCH);
        fetch_inputs(worker, first, count, 0);
        const ss_row *outputs = run_shader(worker, count, first + count - 1);
        store_positions(worker->pass, outputs, first, count);
        store_varyings(worker->pass, outputs + 4, first, count);
    }
}

const ss_row *ss_shade_corners(ss_worker *worker, uint32_t triangle) {
    const uint32_t *corners = worker->pass->job->draw->mesh->indices + 3 * (size_t)triangle;
    for (uint32_t k = 0; k < 3; k++) fetch_inputs(worker, corners[k], 1, k);
    return run_shader(worker, 3, corners[2]);
}
