/* Runs a draw's kernels again, for values that the rasterizer does not keep. */
#include "inspect/parts.h"

ss_runner ss_runner_create(const ss_inspector *inspector, const ss_draw *draw, ss_stage stage) {
    const ss_kernel *kernel = ss_kernel_of(draw->executable->program, stage);
    ss_runner runner = {kernel, SS_NEW(inspector->arena, char, kernel->constants_size),
                        SS_NEW(inspector->arena, ss_row, kernel->row_count)};
    ss_kernel_prepare(kernel, draw->uniforms, draw->textures, runner.constants);
    return runner;
}

void ss_placer_take(ss_placer *placer, const ss_inspector *inspector, const ss_object *object) {
    const ss_draw draw = placer->draw = ss_whole_draw(object, inspector->eye);
    const ss_kernel *kernel = placer->runner.kernel;
    if (kernel == ss_kernel_of(draw.executable->program, SS_STAGE_VERTEX))
        ss_kernel_prepare(kernel, draw.uniforms, draw.textures,
                          memset(placer->runner.constants, 0, kernel->constants_size));
    else
        placer->runner = ss_runner_create(inspector, &draw, SS_STAGE_VERTEX);
    ss_module module = draw.executable->modules[SS_STAGE_VERTEX];
    ss_link_fn *link = ss_raster_executor(inspector->raster)->link;
    placer->emitted =
        link && module.bytes.size ? link(module.id, module.bytes.data, module.bytes.size) : NULL;
}

/* The rows hold `count` vertices, and whole vectors. */
static void place_batch(const ss_placer *placer, uint32_t count, ss_f4 *clip) {
    const ss_runner *runner = &placer->runner;
    const ss_row *out = runner->rows + runner->kernel->input_count;
    uint32_t lanes = (count + 3) & ~3u;
    if (placer->emitted)
        placer->emitted(runner->constants, runner->rows, lanes, NULL);
    else
        ss_kernel_interpret(runner->kernel, runner->constants, runner->rows, lanes);
    for (uint32_t first = 0; first < count; first += 4) {
        ss_f4 four[4] = {out[0].f4[first / 4], out[1].f4[first / 4], out[2].f4[first / 4],
                         out[3].f4[first / 4]};
        ss_f4_transpose(four);
        SS_UNROLL for (uint32_t k = 0; k < 4; k++) if (first + k < count) clip[first + k] = four[k];
    }
}

void ss_place_vertices(const ss_placer *placer, uint32_t instance, ss_f4 *clip) {
    for (uint32_t first = 0, end = placer->draw.vertex_count; first < end; first += SS_BATCH) {
        uint32_t count = ss_min(end - first, SS_BATCH);
        ss_draw_fetch_batch(&placer->draw, instance, first, count, placer->runner.rows);
        place_batch(placer, count, clip + first);
    }
}

void ss_place_some(const ss_placer *placer, uint32_t instance, const uint32_t *vertices, uint32_t count,
                   ss_f4 *clip) {
    for (uint32_t first = 0; first < count; first += SS_BATCH) {
        uint32_t size = ss_min(count - first, SS_BATCH);
        for (uint32_t lane = 0; lane < size || lane % 4; lane++)
            ss_draw_fetch(&placer->draw, instance, vertices[first + ss_min(lane, size - 1)], 1,
                          placer->runner.rows, lane);
        place_batch(placer, size, clip + first);
    }
}
