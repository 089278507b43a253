/* What becomes of a draw's fragments. All zeros is an opaque draw: the nearest fragment wins, and at equal
 * depth the later. Section numbers are those of OpenGL ES 3.0.
 *
 * A fragment that the shader does not discard goes through these steps, for each sample that it covers, and
 * in the order of the instances and their primitives (4.1):
 *
 *   1. The stencil test. If it fails, `fail` changes the stencil, and that is all.
 *   2. The depth test. If it fails, `depth_fail` changes the stencil, and that is all.
 *   3. `pass` changes the stencil, and the depth is written.
 *   4. Each colour is blended, encoded and written.
 *
 * What is marked "CPU" here or in frame.h is for recorded GL calls, and src/webgl does not read it. */
#pragma once

#include "texture/texture.h"

typedef enum ss_cull_mode { SS_CULL_NONE, SS_CULL_BACK, SS_CULL_FRONT } ss_cull_mode;

/* ---- The stencil (4.1.4) ---- */

typedef enum ss_stencil_op {
    SS_STENCIL_KEEP,
    SS_STENCIL_ZERO,
    SS_STENCIL_REPLACE,   /* with the reference */
    SS_STENCIL_INCREMENT, /* stops at 255 */
    SS_STENCIL_DECREMENT, /* stops at 0 */
    SS_STENCIL_INVERT,
    SS_STENCIL_INCREMENT_WRAP,
    SS_STENCIL_DECREMENT_WRAP,
} ss_stencil_op;

typedef struct ss_stencil_face {
    ss_comparison test; /* of the reference, on the left, with what is stored; both through `read_mask` */
    ss_stencil_op fail, depth_fail, pass; /* each changes only the bits of `write_mask` */
    uint8_t reference, read_mask, write_mask;
} ss_stencil_face;

/* ---- Blending (4.1.7) ---- */

/* The source is the fragment, and the target is what is stored. Each odd factor is 1 minus the one before. */
typedef enum ss_blend_factor {
    SS_FACTOR_ZERO,
    SS_FACTOR_ONE,
    SS_FACTOR_SOURCE_COLOR,
    SS_FACTOR_ONE_MINUS_SOURCE_COLOR,
    SS_FACTOR_TARGET_COLOR,
    SS_FACTOR_ONE_MINUS_TARGET_COLOR,
    SS_FACTOR_CONSTANT_COLOR,
    SS_FACTOR_ONE_MINUS_CONSTANT_COLOR,
    SS_FACTOR_SOURCE_ALPHA,
    SS_FACTOR_ONE_MINUS_SOURCE_ALPHA,
    SS_FACTOR_TARGET_ALPHA,
    SS_FACTOR_ONE_MINUS_TARGET_ALPHA,
    SS_FACTOR_CONSTANT_ALPHA,
    SS_FACTOR_ONE_MINUS_CONSTANT_ALPHA,
    SS_FACTOR_SOURCE_ALPHA_SATURATE, /* min(source alpha, 1 − target alpha); for alpha itself, 1 */
} ss_blend_factor;

typedef enum ss_blend_op {
    SS_EQUATION_ADD,
    SS_EQUATION_SUBTRACT,         /* source − target */
    SS_EQUATION_REVERSE_SUBTRACT, /* target − source */
    SS_EQUATION_MIN,              /* these two take no factors */
    SS_EQUATION_MAX,
} ss_blend_op;

/* For an 8-bit target the source, the constant and the result are clamped to 0 to 1, and an sRGB one is
 * decoded first, so that it is light that is blended. A float target clamps nothing. An integer one is not
 * blended. */
typedef struct ss_blend_state {
    bool enabled;
    ss_blend_factor source_color, target_color, source_alpha, target_alpha;
    ss_blend_op color_op, alpha_op;
    float constant[4];
} ss_blend_state;

/* ---- All of it ---- */

typedef struct ss_state {
    ss_cull_mode cull;  /* of triangles: points and lines always face the front */
    bool clockwise;     /* which way a front face's corners run on screen */
    bool turns_normals; /* back faces take the program's `reversed_varyings` */
    /* CPU. Where GL leaves a choice, take that of SwiftShader, which draws a headless Chromium's pictures:
     * see ss_primitive_kind and `alpha_to_coverage`. */
    bool is_like_swiftshader;

    /* Of the fragment's window depth, on the left, with what is stored. That depth is gl_FragDepth if the
     * shader writes it, for all of the pixel's samples, and else the sample's own, with the bias. Either is
     * clamped to 0 to 1. GL's disabled test is SS_ALWAYS with `keeps_depth`. */
    ss_comparison depth_test;
    bool keeps_depth; /* does not write it */
    /* Adds factor × slope + units × 2^-24 to a triangle's window depths, gl_FragCoord.z included. The slope
     * is the greater of their changes from pixel to pixel, along x and along y (3.6.2). */
    float depth_bias_factor, depth_bias_units;
    /* CPU. The window depths of the near and the far plane, each from 0 to 1; or else 0 and 1 (2.13.1). */
    bool has_depth_range;
    float depth_range[2];

    /* With 4 samples, a fragment keeps only the first round(4 × alpha) of them, by its first output, before
     * any test (4.1.3). SwiftShader keeps one for each whole fifth. A GPU chooses its own, and may dither. */
    bool alpha_to_coverage;
    uint8_t dropped_samples; /* CPU. With 4 samples, a bit for each that it then loses too (4.1.3) */
    /* CPU. A sample that passes the depth test sets the executor's `any_passed` (4.1.6). */
    bool is_queried;

    bool has_stencil;
    ss_stencil_face stencil[2]; /* for front faces, and for back faces */

    ss_blend_state blend;  /* for all of the colours */
    uint8_t kept_channels; /* those that are not written: bit 0 is red, and bit 3 alpha */
    uint8_t kept_outputs;  /* CPU. A bit for each of the target's colours that is not written (4.2.1) */
} ss_state;
