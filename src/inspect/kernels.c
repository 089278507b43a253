/* Runs the program's kernels again, for values that the rasterizer does not keep. */
#include "inspect/parts.h"

ss_runner ss_runner_create(const ss_inspector *inspector, ss_stage stage) {
    const ss_program *program = inspector->job->program;
    const ss_kernel *kernel = stage == SS_STAGE_VERTEX ? &program->vertex : &program->fragment;
    ss_runner runner = {kernel, SS_NEW(inspector->arena, char, kernel->constants_size),
                        SS_NEW(inspector->arena, ss_row, kernel->row_count)};
    ss_kernel_prepare(kernel, inspector->job->draw->uniforms, runner.constants);
    return runner;
}

/* The last vertex is repeated to fill the batch. */
static void fetch_batch(const ss_raster_job *job, ss_row *rows, uint32_t first, uint32_t count) {
    for (uint32_t input = 0; input < job->program->vertex.input_count; input++) {
        uint32_t channel = job->program->vertex_inputs[input];
        if (channel == SS_INPUT_VERTEX_ID)
            for (uint32_t lane = 0; lane < count; lane++) rows[input].i[lane] = (int32_t)(first + lane);
        else
            ss_draw_fetch(job->draw, channel, first, count, rows[input].f);
        for (uint32_t lane = count; lane < SS_BATCH; lane++) rows[input].i[lane] = rows[input].i[count - 1];
    }
}

const ss_f4 *ss_clip_positions(const ss_inspector *inspector) {
    uint32_t total = inspector->job->draw->mesh->vertex_count;
    ss_f4 *clip = SS_NEW(inspector->arena, ss_f4, total);
    ss_runner runner = ss_runner_create(inspector, SS_STAGE_VERTEX);
    const ss_row *out = runner.rows + runner.kernel->input_count;
    for (uint32_t first = 0; first < total; first += SS_BATCH) {
        uint32_t count = total - first < SS_BATCH ? total - first : SS_BATCH;
        fetch_batch(inspector->job, runner.rows, first, count);
        ss_kernel_interpret(runner.kernel, runner.constants, runner.rows, SS_BATCH);
        for (uint32_t lane = 0; lane < count; lane++)
            clip[first + lane] = (ss_f4){out[0].f[lane], out[1].f[lane], out[2].f[lane], out[3].f[lane]};
    }
    return clip;
}
