#include "context/pipeline.h"

void ss_context_set_faces(ss_context *context, ss_cull_mode cull, bool clockwise) {
    ss_state *state = ss_context_state(context);
    state->cull = cull;
    state->clockwise = clockwise;
}

void ss_context_set_depth(ss_context *context, ss_comparison test, bool writes, float near, float far,
                          float bias_factor, float bias_units) {
    ss_state *state = ss_context_state(context);
    state->depth_test = test;
    state->keeps_depth = !writes;
    state->has_depth_range = near != 0 || far != 1;
    state->depth_range[0] = state->has_depth_range ? near : 0;
    state->depth_range[1] = state->has_depth_range ? far : 0;
    state->depth_bias_factor = bias_factor;
    state->depth_bias_units = bias_units;
}

void ss_context_set_coverage(ss_context *context, bool alpha_to_coverage, float coverage, bool inverts) {
    enum { SAMPLES = 4, ALL = (1 << SAMPLES) - 1 };
    ss_state *state = ss_context_state(context);
    uint32_t first_samples = (1u << (uint32_t)(coverage * SAMPLES + 0.5f)) - 1;
    state->alpha_to_coverage = alpha_to_coverage;
    state->dropped_samples = (uint8_t)(inverts ? first_samples : ALL & ~first_samples);
}

void ss_context_set_stencil(ss_context *context, bool is_enabled, uint8_t reference, uint8_t read_mask,
                            uint8_t write_mask) {
    ss_state *state = ss_context_state(context);
    state->has_stencil = is_enabled;
    for (int side = 0; side < 2; side++) {
        state->stencil[side].reference = reference;
        state->stencil[side].read_mask = read_mask;
        state->stencil[side].write_mask = write_mask;
    }
}

void ss_context_set_stencil_face(ss_context *context, bool is_back, ss_comparison test, ss_stencil_op fail,
                                 ss_stencil_op depth_fail, ss_stencil_op pass) {
    ss_stencil_face *face = &ss_context_state(context)->stencil[is_back];
    face->test = test;
    face->fail = fail;
    face->depth_fail = depth_fail;
    face->pass = pass;
}

void ss_context_set_blend(ss_context *context, bool is_enabled, ss_blend_op color_op, ss_blend_op alpha_op,
                          ss_blend_factor source_color, ss_blend_factor target_color,
                          ss_blend_factor source_alpha, ss_blend_factor target_alpha) {
    ss_blend_state *blend = &ss_context_state(context)->blend;
    blend->enabled = is_enabled;
    blend->color_op = color_op;
    blend->alpha_op = alpha_op;
    blend->source_color = source_color;
    blend->target_color = target_color;
    blend->source_alpha = source_alpha;
    blend->target_alpha = target_alpha;
}

void ss_context_set_blend_color(ss_context *context, float red, float green, float blue, float alpha) {
    float *constant = ss_context_state(context)->blend.constant;
    constant[0] = red;
    constant[1] = green;
    constant[2] = blue;
    constant[3] = alpha;
}

void ss_context_set_color_mask(ss_context *context, bool red, bool green, bool blue, bool alpha) {
    ss_context_state(context)->kept_channels =
        (red ? 0 : 1) | (green ? 0 : 2) | (blue ? 0 : 4) | (alpha ? 0 : 8);
}
