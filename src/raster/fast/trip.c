/* Runs the stages of pipeline.h, each across all threads. */
#include "raster/fast/jobs.h"

/* Long, thin triangles can each be in hundreds of bins. When they would need more than this (128 MB), the
 * picture is drawn in parts. */
enum { MAX_EXTRA_BLOCKS = 1 << 16 };

/* ---- Jobs ---- */

/* The last job in which a number that rises from job to job, at `offset`, is no more than `value`. */
static const ss_job *search_jobs(const ss_trip *trip, size_t offset, uint32_t value) {
    const ss_job *job = trip->jobs;
    for (uint32_t count = trip->job_count; count > 1; count -= count / 2)
        if (*(const uint32_t *)((const uint8_t *)&job[count / 2] + offset) <= value) job += count / 2;
    return job;
}

const ss_job *ss_job_of(const ss_trip *trip, uint32_t source) {
    return search_jobs(trip, offsetof(ss_job, first_source), source);
}

void ss_take_job(ss_worker *worker, const ss_job *job) {
    if (worker->program != job->program)
        worker->kernels[SS_STAGE_VERTEX] = worker->kernels[SS_STAGE_FRAGMENT] = NULL;
    worker->job = job;
    worker->program = job->program;
}

/* ---- The tasks ---- */

typedef struct run {
    ss_trip trip;
    ss_raster *raster;
    const ss_itinerary *plan;
} run;

static ss_worker *worker_of(const run *self, uint32_t thread) {
    return (ss_worker *)self->raster->workers.data + thread;
}

static void vertex_task(void *context, uint32_t task, uint32_t thread) {
    ss_worker *worker = worker_of(context, thread);
    const ss_job *job = search_jobs(worker->trip, offsetof(ss_job, first_task), task);
    uint32_t first = (task - job->first_task) * SS_VERTICES_A_TASK;
    ss_take_job(worker, job);
    ss_shade_vertices(
        worker, first,
        ss_min(first + SS_VERTICES_A_TASK, ss_draw_instances(job->draw) * job->draw->vertex_count));
}

static void bin_task(void *context, uint32_t slice, uint32_t thread) {
    ss_bin_slice(worker_of(context, thread), slice);
}

/* The whole tiles' tasks come first, and then the strips'. */
static void tile_task(void *context, uint32_t task, uint32_t thread) {
    run *self = context;
    if (ss_trip_stopped(&self->trip)) return;
    ss_worker *worker = worker_of(self, thread);
    uint32_t whole = self->trip.tile_count - self->trip.split_count;
    ss_take_tile(worker, task < whole ? task : whole + (task - whole) / SS_STRIPS);
    if (task >= whole) {
        worker->first_row = (task - whole) % SS_STRIPS * SS_STRIP_HEIGHT;
        worker->end_row = ss_min(worker->first_row + SS_STRIP_HEIGHT, worker->height);
        if (worker->first_row >= worker->height) return;
    }
    if (self->trip.executor->watch) ss_watch_tile(worker);
    self->plan->finish(worker, self->plan->context);
    if (self->trip.executor->watch) ss_count_progress(worker, worker->uncounted, 0);
}

static void keep_watch(void *context) { ss_report_progress(&((run *)context)->trip); }

static void share_out(run *self, uint32_t count, ss_task_fn *task) {
    const ss_executor *executor = self->trip.executor;
    ss_parallel_for_awake(executor->pool, count, task, executor->watch ? keep_watch : NULL, self);
}

/* ---- The pipeline ---- */

static bool draw_region(run *self, ss_box region, ss_error *error);

static bool draw_halves(run *self, ss_box region, ss_error *error) {
    ss_box first = region, second = region;
    if (region.top > region.bottom) {
        first.top = (region.bottom + region.top) / 2;
        second.bottom = first.top + 1;
    } else {
        first.right = (region.left + region.right) / 2;
        second.left = first.right + 1;
    }
    return draw_region(self, first, error) && draw_region(self, second, error);
}

typedef enum binning { BINNED, TOO_LARGE, NO_ROOM } binning;

static void choose_region(ss_trip *trip, ss_box region) {
    trip->region = region;
    trip->tile_count = (uint32_t)((region.right - region.left + 1) * (region.top - region.bottom + 1));
}

/* The threads would otherwise wait for whichever took the last tile. So few triangles never need a second
 * region. Strips make other batches, whose work differs a little, and a budget must not depend on the
 * threads. */
static uint32_t count_split_tiles(const run *self, ss_box tiles) {
    const ss_executor *executor = self->trip.executor;
    uint32_t threads = ss_thread_pool_size(executor->pool);
    if (threads == 1 || executor->has_budget || !self->plan->takes_strips || !ss_suits_strips(&self->trip))
        return 0;
    return ss_min(SS_STRIPS * threads,
                  (uint32_t)((tiles.right - tiles.left + 1) * (tiles.top - tiles.bottom + 1)));
}

static binning bin_region(run *self, ss_error *error) {
    ss_raster *raster = self->raster;
    ss_trip *trip = &self->trip;
    for (;;) {
        if (!ss_prepare_bins(raster, trip, error)) return NO_ROOM;
        ss_parallel_for(raster->executor->pool, trip->slice_count, bin_task, self);

        if (trip->clipped_count > trip->clipped_capacity)
            raster->extra_clipped = (trip->clipped_count - trip->shapes_size) / 2 * 3;
        else if (trip->block_count <= trip->block_capacity)
            return BINNED;
        else if (raster->extra_blocks < MAX_EXTRA_BLOCKS || trip->tile_count == 1)
            raster->extra_blocks *= 4;
        else
            return TOO_LARGE;
    }
}

static bool draw_region(run *self, ss_box region, ss_error *error) {
    choose_region(&self->trip, region);
    binning result = bin_region(self, error);
    if (result == BINNED)
        share_out(self, self->trip.tile_count + (SS_STRIPS - 1) * self->trip.split_count, tile_task);
    return result == TOO_LARGE ? draw_halves(self, region, error) : result == BINNED;
}

static ss_box tiles_of(ss_box pixels) {
    return (ss_box){pixels.left / SS_TILE_WIDTH, pixels.bottom / SS_TILE_HEIGHT, pixels.right / SS_TILE_WIDTH,
                    pixels.top / SS_TILE_HEIGHT};
}

/* One tile of a trip whose vertices are still there. The first such visit bins all tiles, for those to come.
 */
static bool revisit(run *self, ss_box tile, ss_error *error) {
    ss_raster *raster = self->raster;
    ss_trip *trip = &self->trip;
    choose_region(trip, tiles_of(ss_all_pixels(trip->target)));
    if (raster->kept == SS_KEPT_VERTICES)
        raster->kept = bin_region(self, error) == BINNED ? SS_KEPT_BINS : SS_KEPT_VERTICES_ALONE;
    if (raster->kept != SS_KEPT_BINS) return draw_region(self, tile, error);
    if (!ss_prepare_bins(raster, trip, error)) return false; /* which finds them where they were */
    tile_task(self, (uint32_t)(tile.bottom * (trip->region.right + 1) + tile.left), 0);
    return true;
}

static bool report_stop(const ss_trip *trip, ss_error *error) {
    ss_stage stage = trip->endless_loops[SS_STAGE_VERTEX] ? SS_STAGE_VERTEX : SS_STAGE_FRAGMENT;
    if (trip->over_budget && !trip->endless_loops[stage])
        return ss_fail(error, SS_ERROR_SCENE, "The picture takes more work than its budget.");
    if (!trip->endless_loops[stage]) return ss_fail(error, SS_ERROR_STOPPED, "The drawing was stopped.");
    ss_fail(error, SS_ERROR_SHADER_LIMIT,
            "this loop may never end: it ran past the limit on turns for one %s",
            stage == SS_STAGE_VERTEX ? "vertex" : "pixel");
    const ss_draw *draw = trip->endless_draws[stage];
    ss_place_error(
        error, stage,
        ss_kernel_loop_place(ss_kernel_of(draw->executable->program, stage), trip->endless_loops[stage]));
    error->object = draw->tag;
    return false;
}

void ss_raster_expect_repeat(ss_raster *raster) { raster->expects_repeat = true; }

bool ss_raster_run(ss_raster *raster, const ss_itinerary *plan, ss_error *error) {
    run self = {{.executor = raster->executor,
                 .start = plan->start,
                 .target = plan->start->target,
                 .replays = plan->replays,
                 .only_stores = plan->only_stores,
                 .premultiplied = plan->premultiplied},
                raster,
                plan};
    bool repeats = raster->expects_repeat && raster->kept != SS_KEPT_NOTHING;
    raster->expects_repeat = false;
    bool had_room = ss_prepare_jobs(raster, plan, &self.trip, error);
    if (had_room && repeats) {
        had_room = revisit(&self, tiles_of(plan->pixels), error);
    } else if (had_room) {
        self.trip.split_count = count_split_tiles(&self, tiles_of(plan->pixels));
        if (raster->executor->watch && plan->is_resumable && self.trip.job_count)
            ss_watch_resumable_trip(&self.trip);
        share_out(&self, self.trip.vertex_tasks, vertex_task);
        had_room = ss_trip_stopped(&self.trip) || draw_region(&self, tiles_of(plan->pixels), error);
        raster->kept = plan->replays ? SS_KEPT_VERTICES : SS_KEPT_NOTHING;
    }
    if (ss_trip_stopped(&self.trip)) raster->kept = SS_KEPT_NOTHING;
    ss_end_trip(raster, had_room);
    return had_room && (!ss_trip_stopped(&self.trip) || report_stop(&self.trip, error));
}
