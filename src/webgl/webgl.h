/* The GPU back end: plain OpenGL ES 3.0 calls, which Emscripten turns into WebGL2. */
#pragma once

#include "glsl/glsl.h"
#include "scene/draw.h"

/* Draws into `pixels`, top row first. `stopped_a_loop` is set if a loop reached the limit on turns. */
bool ss_gl_draw(ss_gpu *gpu, const ss_glsl *glsl, const ss_draw *draw, uint8_t *pixels, bool *stopped_a_loop,
                ss_error *error);
