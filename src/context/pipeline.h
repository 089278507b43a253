/* The switches of the fixed stages, one stage a call. frame/state.h says what each does. */
#pragma once

#include "context/context.h"

SS_API void ss_context_set_faces(ss_context *context, ss_cull_mode cull, bool clockwise);

/* `near` and `far` are from 0 to 1. */
SS_API void ss_context_set_depth(ss_context *context, ss_comparison test, bool writes, float near, float far,
                                 float bias_factor, float bias_units);

/* `coverage` is the share of a pixel's samples that fragments keep, or that they lose if `inverts`. */
SS_API void ss_context_set_coverage(ss_context *context, bool alpha_to_coverage, float coverage,
                                    bool inverts);

/* WebGL lets the two faces differ in their tests and operations alone. */
SS_API void ss_context_set_stencil(ss_context *context, bool is_enabled, uint8_t reference, uint8_t read_mask,
                                   uint8_t write_mask);
SS_API void ss_context_set_stencil_face(ss_context *context, bool is_back, ss_comparison test,
                                        ss_stencil_op fail, ss_stencil_op depth_fail, ss_stencil_op pass);

SS_API void ss_context_set_blend(ss_context *context, bool is_enabled, ss_blend_op color_op,
                                 ss_blend_op alpha_op, ss_blend_factor source_color,
                                 ss_blend_factor target_color, ss_blend_factor source_alpha,
                                 ss_blend_factor target_alpha);
SS_API void ss_context_set_blend_color(ss_context *context, float red, float green, float blue, float alpha);

SS_API void ss_context_set_color_mask(ss_context *context, bool red, bool green, bool blue, bool alpha);
