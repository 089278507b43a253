#include "raster/fast/jobs.h"

#include "raster/fast/words.h"

#include <stdlib.h>

enum {
    TRIANGLES_A_SLICE = 1024, /* at least */
    SLICES_A_THREAD = 16,
    MAX_SLICES = 32,
};

static void forget_needs(ss_raster *raster) {
    raster->extra_clipped = 1 << 14;
    raster->extra_blocks = 1 << 10;
}

ss_raster *ss_raster_create(ss_executor *executor) {
    ss_raster *raster = calloc(1, sizeof *raster);
    if (!raster) return NULL;
    raster->executor = executor;
    executor->share = (ss_share){0, 1};
    forget_needs(raster);
    return raster;
}

ss_executor *ss_raster_executor(const ss_raster *raster) { return raster->executor; }

/* The small ones go too, or they would cut the freed memory into pieces. */
static void release_buffers(ss_raster *raster) {
    ss_buffer *buffers[] = {&raster->jobs, &raster->constants, &raster->vertices,    &raster->workers,
                            &raster->rows, &raster->facets,    &raster->srgb,        &raster->clipped,
                            &raster->bins, &raster->triangles, &raster->next_blocks, &raster->more_samples};
    for (size_t i = 0; i < SS_COUNT(buffers); i++) ss_buffer_release(buffers[i]);
    raster->kept = SS_KEPT_NOTHING;
}

void ss_raster_destroy(ss_raster *raster) {
    if (!raster) return;
    release_buffers(raster);
    free(raster);
}

void ss_end_trip(ss_raster *raster, bool had_room) {
    /* Or every later frame would ask for as much. */
    if (!had_room || raster->extra_clipped > SS_MAX_KEPT_BYTES / sizeof(ss_f4)) forget_needs(raster);
    if (!had_room ||
        (uint64_t)raster->vertices.size + raster->clipped.size + raster->triangles.size > SS_MAX_KEPT_BYTES)
        release_buffers(raster);
}

static bool fail_room(ss_error *error) {
    return ss_fail(error, SS_ERROR_MEMORY,
                   "There is not enough memory to draw the objects and their instances on the CPU.");
}

/* ---- Jobs ---- */

/* shade.c writes whole 8-bit pixels. */
static bool writes_pixels(const ss_job *job, const ss_target *target) {
    return job->outputs == 1 && ss_holds_bytes(target->colors->format) && !job->draw->state.kept_channels;
}

/* cover.c can find the winners of a draw without its colours. discard.c shades them a first time, a quad for
 * each pixel if the shader needs quads, which only shade.c's speed can repay. cover.c does not clamp, so of
 * two depths that a bias takes out of range, it would not find the later to win. */
static bool is_opaque(const ss_job *job) {
    const ss_state *state = &job->draw->state;
    const ss_program *program = job->program;
    if (program->writes_depth || (job->can_discard && program->fragment.needs_quads) ||
        ss_thins_samples(state) || state->is_queried || state->has_stencil || state->keeps_depth ||
        state->depth_test != SS_LESS_EQUAL)
        return false;
    return !job->outputs ||
           (!state->blend.enabled && !job->is_biased && (job->writes_pixels || !job->can_discard));
}

/* See ss_job. */
static size_t constants_size(const ss_kernel *kernel) { return kernel->constants_size << kernel->has_loops; }

/* Takes their room from the start of `room`. */
static const void *prepare_constants(const ss_kernel *kernel, const ss_draw *draw, uint8_t **room) {
    uint8_t *constants = *room;
    *room += constants_size(kernel);
    ss_kernel_prepare(kernel, draw->uniforms, draw->textures, constants);
    if (!kernel->has_loops) return constants;
    memcpy(constants + kernel->constants_size, constants, kernel->constants_size);
    ss_kernel_limit_turns(kernel, SS_FEW_TURNS, constants);
    return constants;
}

static ss_job job_for(const ss_trip *trip, const ss_draw *draw, ss_rectangle bounds, uint8_t **room) {
    const ss_program *program = draw->executable->program;
    const ss_state *state = &draw->state;
    ss_job job = {
        .draw = draw,
        .program = program,
        .pixels = {bounds.left, bounds.bottom, bounds.left + (int32_t)bounds.width - 1,
                   bounds.bottom + (int32_t)bounds.height - 1},
        .outputs = state->kept_channels == 0xf ? 0
                                               : program->output_mask & ~state->kept_outputs &
                                                     ((1u << trip->target->color_count) - 1),
        .is_biased = draw->primitive == SS_PRIMITIVE_TRIANGLES &&
                     (state->depth_bias_factor != 0 || state->depth_bias_units != 0),
        .first_task = trip->vertex_tasks,
        .first_source = trip->source_count,
        .end_source = trip->source_count + ss_draw_instances(draw) * draw->primitive_count,
        .first_shape = trip->shapes_size,
    };
    for (ss_stage stage = SS_STAGE_VERTEX; stage <= SS_STAGE_FRAGMENT; stage++)
        job.constants[stage] = prepare_constants(ss_kernel_of(program, stage), draw, room);
    const void *constants = job.constants[SS_STAGE_FRAGMENT];
    job.can_discard =
        program->can_discard && ss_kernel_may_set(&program->fragment, constants, program->discard_row);
    /* Quads waste lanes at triangles' edges, of which a pass over the whole screen has few. And a survey
     * loses more in sorting them back into rows than the shader gains. */
    bool has_few_edges = draw->primitive == SS_PRIMITIVE_TRIANGLES && job.end_source - job.first_source <= 2;
    job.shades_quads = ss_kernel_needs_quads(&program->fragment, constants) ||
                       (program->fragment.likes_quads && has_few_edges && !job.can_discard && !trip->replays);
    job.writes_pixels = writes_pixels(&job, trip->target);
    job.is_ordered = !is_opaque(&job);
    job.is_shaded = job.outputs || ss_shapes_coverage(&job) || state->alpha_to_coverage || trip->replays;
    job.varying_count = job.is_shaded ? program->smooth_count + program->flat_count : 0;
    uint32_t side_size =
        sizeof(ss_vertex) + (job.varying_count + ss_stores_point_size(&job) + 3) / 4 * sizeof(ss_f4);
    job.back_offset = job.is_shaded && ss_draw_turns_normals(draw) ? side_size : 0;
    job.vertex_size = side_size + job.back_offset;
    return job;
}

static void add_job(ss_trip *trip, const ss_draw *draw, uint8_t **room) {
    ss_rectangle bounds = ss_draw_bounds(draw, trip->target);
    if (!bounds.width || !draw->primitive_count) return;
    ss_job *job = &trip->jobs[trip->job_count++];
    *job = job_for(trip, draw, bounds, room);
    trip->vertex_tasks +=
        (ss_draw_instances(draw) * draw->vertex_count + SS_VERTICES_A_TASK - 1) / SS_VERTICES_A_TASK;
    trip->source_count = job->end_source;
    if (draw->primitive != SS_PRIMITIVE_TRIANGLES)
        trip->shapes_size +=
            (job->end_source - job->first_source) * 4 * (ss_clipped_size(job) / (uint32_t)sizeof(ss_f4));
    trip->has_stencils |= draw->state.has_stencil;
}

/* All of a pass's vertices and triangles are kept until its last tile is drawn. */
static bool check_size(const ss_itinerary *plan, ss_error *error) {
    double vertices = 0, triangles = 0;
    for (const ss_pass *pass = plan->start; pass <= plan->last; pass++)
        for (uint32_t i = 0; i < pass->draw_count && pass->target == plan->start->target; i++) {
            const ss_draw *draw = &pass->draws[i];
            double instances = ss_draw_instances(draw), primitives = instances * draw->primitive_count;
            bool has_shapes = draw->primitive != SS_PRIMITIVE_TRIANGLES;
            vertices += instances * draw->vertex_count + (has_shapes ? 4 * primitives : 0);
            triangles += has_shapes ? 2 * primitives : primitives;
        }
    if (vertices <= SS_MAX_PASS_VERTICES && triangles <= SS_MAX_PASS_TRIANGLES) return true;
    return ss_fail(error, SS_ERROR_SCENE,
                   "The objects and their instances come to more than %d million vertices or %d million "
                   "triangles, which is too many to draw on the CPU.",
                   SS_MAX_PASS_VERTICES / 1000000, SS_MAX_PASS_TRIANGLES / 1000000);
}

static bool list_jobs(ss_raster *raster, const ss_itinerary *plan, ss_trip *trip, ss_error *error) {
    uint64_t draws = 0, all_constants = 0;
    for (const ss_pass *pass = plan->start; pass <= plan->last; pass++)
        for (uint32_t i = 0; i < pass->draw_count && pass->target == trip->target; i++, draws++) {
            const ss_program *program = pass->draws[i].executable->program;
            all_constants += constants_size(&program->vertex) + constants_size(&program->fragment);
        }
    if (!ss_buffer_reserve(&raster->jobs, draws * sizeof(ss_job), error)) return false;
    if (!ss_buffer_reserve(&raster->constants, all_constants, error)) return fail_room(error);
    uint8_t *room = raster->constants.data;
    trip->jobs = raster->jobs.data;
    for (const ss_pass *pass = plan->start; pass <= plan->last; pass++)
        for (uint32_t i = 0; i < pass->draw_count && pass->target == trip->target; i++)
            add_job(trip, &pass->draws[i], &room);

    uint32_t threads = ss_thread_pool_size(trip->executor->pool);
    trip->slice_count = ss_min(threads == 1 ? 1 : ss_min(threads * SLICES_A_THREAD, MAX_SLICES),
                               trip->source_count / TRIANGLES_A_SLICE + 1);
    return true;
}

/* Vertices are stored four at a time, so they may run a little past their count. */
static uint64_t vertices_size(const ss_job *job) {
    return ((uint64_t)ss_draw_instances(job->draw) * job->draw->vertex_count + 3) * job->vertex_size;
}

static bool share_out_memory(ss_raster *raster, ss_trip *trip, ss_error *error) {
    uint64_t all_vertices = 0;
    for (const ss_job *job = trip->jobs; job < trip->jobs + trip->job_count; job++)
        all_vertices += vertices_size(job);
    if (!ss_buffer_reserve(&raster->vertices, all_vertices, error)) return fail_room(error);

    uint8_t *vertices = raster->vertices.data;
    for (ss_job *job = trip->jobs; job < trip->jobs + trip->job_count; job++) {
        job->vertices = vertices;
        vertices += vertices_size(job);
    }
    return true;
}

static bool prepare_workers(ss_raster *raster, ss_trip *trip, ss_error *error) {
    uint32_t threads = ss_thread_pool_size(trip->executor->pool), rows = 0, facets_size = 0;
    /* Varyings are written four rows at a time. What runs over lands in the outputs, before they are used. */
    for (const ss_job *job = trip->jobs; job < trip->jobs + trip->job_count; job++) {
        rows = ss_max(rows, ss_max(job->program->vertex.row_count, job->program->fragment.row_count));
        facets_size = ss_max(facets_size, (uint32_t)ss_facets_size(job->program));
    }
    uint32_t wide_colors = 0; /* up to the last that needs the room */
    for (uint32_t output = 0; output < trip->target->color_count; output++)
        if (ss_has_more_samples(trip->target, output)) wide_colors = output + 1;
    if (wide_colors && !ss_buffer_reserve(&raster->more_samples,
                                          (uint64_t)threads * wide_colors * sizeof(ss_more_samples), error))
        return false;
    if (!ss_buffer_reserve(&raster->workers, (uint64_t)threads * sizeof(ss_worker), error) ||
        !ss_buffer_reserve(&raster->rows, (uint64_t)threads * rows * sizeof(ss_row), error) ||
        !ss_buffer_reserve(&raster->facets, (uint64_t)threads * facets_size, error))
        return false;

    for (uint32_t thread = 0; thread < threads; thread++) {
        ss_worker *worker = (ss_worker *)raster->workers.data + thread;
        worker->trip = trip;
        worker->thread = thread;
        worker->rows = (ss_row *)raster->rows.data + (size_t)thread * rows;
        worker->facets = (uint8_t *)raster->facets.data + (size_t)thread * facets_size;
        if (wide_colors)
            worker->more_samples = (ss_more_samples *)raster->more_samples.data + thread * wide_colors;
        worker->program = NULL;
        worker->samples = trip->target->samples;
        worker->stride = ss_row_stride(worker->samples);
        worker->candidate_count = worker->quad_count = 0;
        worker->watch = NULL;
        worker->joins = NULL;
        worker->only_depths = false;
        worker->memo_link = NULL;
        worker->work_done = worker->unreported = worker->uncounted = worker->sought_faults = 0;
    }
    return true;
}

/* Notes what the target asks of every tile. */
static bool study_target(ss_raster *raster, ss_trip *trip, ss_error *error) {
    const ss_target *target = trip->target;
    bool stores = target->depth.samples || target->depth.texture || target->stencils, has_srgb = false;
    for (const ss_surface *color = target->colors; color < target->colors + target->color_count; color++) {
        stores |= color->samples || color->texture;
        has_srgb |= color->format == SS_SRGB8_ALPHA8;
    }
    trip->is_layered = trip->start->load || (stores && !trip->replays);
    trip->has_stencils = target->stencils || trip->replays;

    if (has_srgb && !raster->srgb.data) {
        if (!ss_buffer_reserve(&raster->srgb, sizeof(ss_srgb), error)) return false;
        ss_srgb_init(raster->srgb.data);
    }
    trip->srgb_table = raster->srgb.data;
    trip->srgb = ss_srgb_for(trip, 0);
    return true;
}

bool ss_prepare_jobs(ss_raster *raster, const ss_itinerary *plan, ss_trip *trip, ss_error *error) {
    return check_size(plan, error) && study_target(raster, trip, error) &&
           list_jobs(raster, plan, trip, error) && share_out_memory(raster, trip, error) &&
           prepare_workers(raster, trip, error);
}

/* ---- Bins ---- */

bool ss_prepare_bins(ss_raster *raster, ss_trip *trip, ss_error *error) {
    uint64_t slices = trip->slice_count, clipped = (uint64_t)trip->shapes_size + raster->extra_clipped;
    uint64_t blocks = trip->tile_count + slices * SS_BLOCKS_A_CLAIM + raster->extra_blocks;
    for (const ss_job *job = trip->jobs; job < trip->jobs + trip->job_count; job++)
        blocks += (job->end_source - job->first_source) *
                  (job->draw->primitive == SS_PRIMITIVE_TRIANGLES ? 1 : 2) / SS_BLOCK_SIZE;

    if (blocks > UINT32_MAX / SS_BLOCK_SIZE || clipped > INT32_MAX ||
        !ss_buffer_reserve(&raster->clipped, clipped * sizeof(ss_f4), error) ||
        !ss_buffer_reserve(&raster->bins, slices * trip->tile_count * sizeof(ss_bin), error) ||
        !ss_buffer_reserve(&raster->triangles, blocks * SS_BLOCK_SIZE * sizeof *trip->triangles, error) ||
        !ss_buffer_reserve(&raster->next_blocks, blocks * sizeof *trip->next_blocks, error))
        return fail_room(error);
    trip->bins = raster->bins.data;
    trip->clipped = raster->clipped.data;
    trip->clipped_capacity = (uint32_t)clipped;
    trip->clipped_count = trip->shapes_size;
    trip->triangles = raster->triangles.data;
    trip->next_blocks = raster->next_blocks.data;
    trip->block_capacity = (uint32_t)blocks;
    trip->block_count = 1;
    return true;
}
