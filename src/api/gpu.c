#include "api/objects.h"
#include "webgl/webgl.h"

/* A GPU cannot be interrupted, so the CPU tries a shader with loops first. */
static bool loops_seem_to_end(ss_renderer *renderer, const ss_scene *scene, ss_error *error) {
    ss_frame frame;
    if (!ss_frame_prepare(&frame, renderer, scene, false, error)) return false;
    const ss_program *program = frame.job.program;
    return (!program->vertex.has_loops && !program->fragment.has_loops) ||
           ss_raster_try(frame.raster, &frame.job, error);
}

bool ss_gpu_render(ss_gpu *gpu, ss_renderer *renderer, const ss_scene *scene, uint8_t *pixels,
                   ss_error *error) {
    const ss_glsl *glsl = scene->shader->glsl;
    if (ss_glsl_gpu_reports_loops(glsl) && !loops_seem_to_end(renderer, scene, error)) return false;

    ss_draw draw;
    bool stopped_a_loop = false;
    if (!ss_scene_draw(scene, renderer, &draw, error) ||
        !ss_gl_draw(gpu, glsl, &draw, pixels, &stopped_a_loop, error))
        return false;
    /* The GPU cannot tell which loop it stopped. The CPU meets the same one, and names its line. */
    return !stopped_a_loop || ss_render(renderer, scene, pixels, error);
}
