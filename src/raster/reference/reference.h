/* The whole rasterizer, as plainly as it can be written: one primitive, one pixel and one number at a time.
 *
 * Read it in this order, to follow a triangle from its vertices to the picture's bytes:
 *
 *     primitives.c   steps 1 to 4    from vertices to triangles on the screen
 *     fragments.c    steps 5 to 7    from a triangle to a colour for each pixel that it covers
 *     samples.c      steps 8 to 10   the tests, blending, and what is stored
 *     passes.c       step 11         from samples to textures and the picture, and the loop around it all
 *
 * Nothing is drawn with it: ../fast does the same work far sooner, and tests/native/reference_test.c holds
 * that to this. Section numbers are those of the OpenGL ES 3.0.6 specification. The course's last
 * lesson quotes these files, and tests/node/lesson-rasterizer.test.js fails if a quotation goes stale.
 *
 * y is up, and a pixel's centre is at (x + 0.5, y + 0.5). */
#pragma once

#include "raster/raster.h"

/* A shader runs on rows of four lanes, with a row for each of its inputs and outputs: see ir/program.h.
 * It reads textures by itself, through texture/sample.h. */
typedef struct shader {
    const ss_kernel *kernel;
    void *constants;
    ss_row *inputs, *outputs;
} shader;

static inline void run(const shader *stage) {
    ss_kernel_interpret(stage->kernel, stage->constants, stage->inputs, 4);
}

/* A place on the screen, in whole 256ths of a pixel. `z` is the window depth, from 0 to 1, and `shares` say
 * how much of each of the primitive's corners is in it. */
typedef struct vertex {
    int64_t x, y;
    double z, inverse_w, shares[3];
} vertex;

typedef struct context {
    const ss_draw *draw;
    const ss_program *program;
    shader vertex, fragment;
    const ss_target *target; /* with storage for all its parts */

    /* The primitive in hand: the vertex shader's outputs for its front and for its back, and which is seen.
     */
    ss_word corners[2][3][4 + SS_MAX_VARYINGS + 1];
    bool front;
    vertex point_from, point_to; /* if it is a point, its bottom left and top right corners */
} context;

void ss_reference_draw_primitive(context *c, uint32_t instance, uint32_t primitive);
void ss_reference_draw_triangle(context *c, vertex a, vertex b, vertex last);
/* Offers the fragment shader's outputs in `lane` to the target's sample number `index`. */
void ss_reference_draw_sample(const context *c, int lane, size_t index, double depth);

/* coarse.c, for a draw that `is_like_swiftshader`: a triangle's corner in clip space, and a strip's four. */
void ss_reference_coarsen_corner(const context *c, double at[4]);
void ss_reference_coarsen_strip(const context *c, vertex a, vertex b, vertex corners[4]);

static inline double clamp(double value) { return value > 0 ? fmin(value, 1) : 0; /* so NaN becomes 0 */ }

/* Between a channel's byte and its value. In sRGB, the value is light. */
double ss_reference_decode(uint8_t byte, ss_texel_format format, int channel);
uint8_t ss_reference_encode(double value, ss_texel_format format, int channel);
/* To the nearest float that the surface can hold, which may be a half. */
float ss_reference_round(double value, const ss_surface *surface, int channel);
