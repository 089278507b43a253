/* What the public functions share. */
#pragma once

#include "glsl/glsl.h"
#include "raster/raster.h"

/* Everything needed to run a scene on the CPU. Valid until the scene, its shader or its model is next used.
 */
typedef struct ss_frame {
    const ss_glsl *glsl;
    ss_raster *raster;
    ss_draw draw;
    ss_raster_job job; /* points at `draw` */
} ss_frame;

/* Checks the scene and works it out. With `trace`, the program is the one made for tracing. */
bool ss_frame_prepare(ss_frame *frame, ss_renderer *renderer, const ss_scene *scene, bool trace,
                      ss_error *error);
