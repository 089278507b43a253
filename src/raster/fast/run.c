/* Runs a kernel on a worker's batch: tells long loops from endless ones, and counts the work. */
#include "raster/fast/pipeline.h"

/* The first time that a thread runs a kernel, it looks for the emitted code. */
static void link_kernel(ss_worker *worker, ss_stage stage) {
    ss_module module = worker->job->draw->executable->modules[stage];
    ss_link_fn *link = worker->trip->executor->link;
    if (link && module.bytes.size)
        worker->kernels[stage] = link(module.id, module.bytes.data, module.bytes.size);
}

/* A kernel with loops never joins quads, and leaves its inputs as they were. So it can be run on them again.
 */
static uint32_t run_quads(ss_worker *worker, ss_stage stage, bool is_patient, uint32_t first,
                          uint32_t lanes) {
    const ss_kernel *kernel = ss_kernel_of(worker->program, stage);
    const char *constants =
        (const char *)worker->job->constants[stage] + (is_patient ? kernel->constants_size : 0);
    ss_row *rows = (ss_row *)(worker->rows->i4 + first);
    ss_kernel_fn *emitted = worker->kernels[stage];
    return emitted ? emitted(constants, rows, lanes, worker->joins)
                   : ss_kernel_interpret(kernel, constants, rows, lanes);
}

/* Of the quads that have just run, from number `first` on. */
static uint32_t tally_of(const ss_worker *worker, ss_stage stage, uint32_t first) {
    return (uint32_t)worker->rows[ss_tally_row(ss_kernel_of(worker->program, stage))].i4[first][0];
}

/* A whole batch would take up to 32 times as long to reach the full limit as one quad does. So the first quad
 * that is long goes on alone, and if it ends, the trip's loops are trusted. */
static uint32_t run_loops(ss_worker *worker, ss_stage stage, uint32_t lanes, int64_t *work) {
    enum { PATIENT_QUADS = 8 }; /* at the full limit, the tally of more would pass 32 bits */
    ss_trip *trip = worker->trip;
    if (!trip->has_long_loops[stage]) {
        if (!run_quads(worker, stage, false, 0, lanes)) {
            *work += tally_of(worker, stage, 0);
            return 0;
        }
        uint32_t quad = 0;
        while (4 * quad + 4 < lanes && !run_quads(worker, stage, false, quad, 4)) quad++;
        uint32_t loop = run_quads(worker, stage, true, quad, 4);
        if (loop) return loop;
        trip->has_long_loops[stage] = trip->executor->met_long_loop = true;
    }
    for (uint32_t quad = 0; 4 * quad < lanes; quad += PATIENT_QUADS) {
        uint32_t loop = run_quads(worker, stage, true, quad, ss_min(lanes - 4 * quad, 4 * PATIENT_QUADS));
        if (loop) return loop;
        *work += tally_of(worker, stage, quad);
    }
    return 0;
}

static void run_or_recall(ss_worker *worker, ss_stage stage, uint32_t lanes) {
    ss_trip *trip = worker->trip;
    ss_executor *executor = trip->executor;
    bool has_memo = worker->memo_link && stage == SS_STAGE_FRAGMENT;
    if (ss_trip_stopped(trip) || (has_memo && ss_recall_batch(worker, lanes))) return;
    if (!worker->kernels[stage]) link_kernel(worker, stage);
    const ss_kernel *kernel = ss_kernel_of(worker->program, stage);
    int64_t work = (int64_t)kernel->length * (lanes / 4); /* in instructions */
    uint32_t loop = kernel->has_loops ? run_loops(worker, stage, lanes, &work)
                                      : run_quads(worker, stage, false, 0, lanes);
    if (loop) {
        if (atomic_compare_exchange_strong(&trip->endless_loops[stage], &(unsigned){0}, loop))
            trip->endless_draws[stage] = worker->job->draw;
        return;
    }
    if (worker->joins && !(kernel->joins_quads && worker->kernels[stage]))
        ss_join_colors(worker->joins, ss_fragment_outputs(worker));
    if (!executor->has_budget && !executor->watch) return;
    enum { INTERPRETER_SLOWNESS = 6 }; /* beside emitted code, as measured on loops */
    if (!worker->kernels[stage]) work *= INTERPRETER_SLOWNESS;
    if (executor->has_budget && atomic_fetch_sub(&executor->budget, work) < work) trip->over_budget = true;
    if (has_memo) ss_remember_batch(worker, lanes);
    if (executor->watch) ss_count_progress(worker, lanes, (uint64_t)work);
}

void ss_run_kernel(ss_worker *worker, ss_stage stage, uint32_t lanes) {
    run_or_recall(worker, stage, lanes);
    if (worker->sought_faults && stage == SS_STAGE_FRAGMENT)
        ss_seek_faults(worker, worker->joins ? 4 * worker->joins->leader_count : lanes);
}
