/* What a fragment does to one sample: the tests, blending, and what is stored. Start with reference.h. */
#include "base/color.h"
#include "raster/reference/reference.h"
#include "texture/precision.h"

/* ---- 8. The stencil test and the depth test may turn it away (4.1.4 and 4.1.5) ---- */

static bool holds(double incoming, ss_comparison test, double stored) {
    switch (test) {
    case SS_LESS_EQUAL: return incoming <= stored;
    case SS_LESS: return incoming < stored;
    case SS_EQUAL: return incoming == stored;
    case SS_GREATER_EQUAL: return incoming >= stored;
    case SS_GREATER: return incoming > stored;
    case SS_NOT_EQUAL: return incoming != stored;
    default: return test == SS_ALWAYS;
    }
}

static int stencil_after(ss_stencil_op op, int stored, int reference) {
    switch (op) {
    case SS_STENCIL_ZERO: return 0;
    case SS_STENCIL_REPLACE: return reference;
    case SS_STENCIL_INCREMENT: return stored < 255 ? stored + 1 : 255;
    case SS_STENCIL_DECREMENT: return stored > 0 ? stored - 1 : 0;
    case SS_STENCIL_INVERT: return 255 - stored;
    case SS_STENCIL_INCREMENT_WRAP: return (stored + 1) % 256;
    case SS_STENCIL_DECREMENT_WRAP: return (stored + 255) % 256;
    default: return stored;
    }
}

/* A stencil is a byte that draws use to mark samples for later draws. It can change even where the fragment
 * is turned away. */
static bool passes_tests(const context *c, size_t index, float depth) {
    const ss_state *state = &c->draw->state;
    float *stored_depth = (float *)c->target->depth.samples + index;
    bool passes = holds(depth, state->depth_test, *stored_depth);
    if (state->has_stencil) {
        const ss_stencil_face *face = &state->stencil[c->front ? 0 : 1];
        int stored = c->target->stencils[index];
        bool is_let_in = holds(face->reference & face->read_mask, face->test, stored & face->read_mask);
        ss_stencil_op op = !is_let_in ? face->fail : !passes ? face->depth_fail : face->pass;
        int changed = stencil_after(op, stored, face->reference);
        c->target->stencils[index] = (uint8_t)((changed & face->write_mask) | (stored & ~face->write_mask));
        passes = passes && is_let_in;
    }
    if (passes && !state->keeps_depth) *stored_depth = depth;
    return passes;
}

/* ---- 9. Blending weighs its colour against the one that is there (4.1.7) ---- */

typedef struct colors {
    double source[4], target[4], constant[4];
} colors;

static double weight(ss_blend_factor factor, const colors *of, int channel) {
    switch (factor) {
    case SS_FACTOR_ZERO: return 0;
    case SS_FACTOR_ONE: return 1;
    case SS_FACTOR_SOURCE_COLOR: return of->source[channel];
    case SS_FACTOR_ONE_MINUS_SOURCE_COLOR: return 1 - of->source[channel];
    case SS_FACTOR_TARGET_COLOR: return of->target[channel];
    case SS_FACTOR_ONE_MINUS_TARGET_COLOR: return 1 - of->target[channel];
    case SS_FACTOR_CONSTANT_COLOR: return of->constant[channel];
    case SS_FACTOR_ONE_MINUS_CONSTANT_COLOR: return 1 - of->constant[channel];
    case SS_FACTOR_SOURCE_ALPHA: return of->source[3];
    case SS_FACTOR_ONE_MINUS_SOURCE_ALPHA: return 1 - of->source[3];
    case SS_FACTOR_TARGET_ALPHA: return of->target[3];
    case SS_FACTOR_ONE_MINUS_TARGET_ALPHA: return 1 - of->target[3];
    case SS_FACTOR_CONSTANT_ALPHA: return of->constant[3];
    case SS_FACTOR_ONE_MINUS_CONSTANT_ALPHA: return 1 - of->constant[3];
    default: return channel == 3 ? 1 : fmin(of->source[3], 1 - of->target[3]);
    }
}

/* Glass is source × its alpha + target × (1 − that alpha). A glow is source + target. */
static double blend(const ss_blend_state *how, const colors *of, int channel) {
    bool is_alpha = channel == 3;
    double source = of->source[channel], target = of->target[channel];
    double source_part = source * weight(is_alpha ? how->source_alpha : how->source_color, of, channel);
    double target_part = target * weight(is_alpha ? how->target_alpha : how->target_color, of, channel);
    switch (is_alpha ? how->alpha_op : how->color_op) {
    case SS_EQUATION_ADD: return source_part + target_part;
    case SS_EQUATION_SUBTRACT: return source_part - target_part;
    case SS_EQUATION_REVERSE_SUBTRACT: return target_part - source_part;
    case SS_EQUATION_MIN: return fmin(source, target);
    default: return fmax(source, target);
    }
}

/* ---- 10. The colour is stored, as bytes, floats or integers (4.1.8 and 4.2.2) ---- */

/* sRGB spends more of its bytes on dark colours, where the eye sees smaller steps. Alpha is left as it is. */
double ss_reference_decode(uint8_t byte, ss_texel_format format, int channel) {
    return format == SS_SRGB8_ALPHA8 && channel < 3 ? ss_srgb_to_linear(byte / 255.0) : byte / 255.0;
}

uint8_t ss_reference_encode(double value, ss_texel_format format, int channel) {
    value = clamp(value);
    if (format == SS_SRGB8_ALPHA8 && channel < 3) value = ss_linear_to_srgb(value);
    return (uint8_t)lround(255 * value);
}

float ss_reference_round(double value, const ss_surface *surface, int channel) {
    return ss_round_texel(surface->precision, ss_f4_splat((float)value))[channel];
}

/* Bytes hold only 0 to 1, so all that goes into them is clamped. Floats are not, and integers are copied. */
static void store(const ss_state *state, const ss_surface *surface, size_t index, const ss_word output[4]) {
    ss_texel_format format = surface->format;
    void *texel = (uint8_t *)surface->samples + index * ss_texel_size(format);
    uint8_t *bytes = texel;
    ss_word *words = texel;
    bool in_bytes = ss_holds_bytes(format),
         clamps = in_bytes || surface->precision == SS_PRECISION_10_10_10_2;

    colors of;
    for (int i = 0; i < 4; i++) {
        of.source[i] = clamps ? clamp(output[i].f) : output[i].f;
        of.target[i] = in_bytes ? ss_reference_decode(bytes[i], format, i) : words[i].f;
        of.constant[i] = clamps ? clamp(state->blend.constant[i]) : state->blend.constant[i];
    }
    for (int i = 0; i < 4; i++) {
        if ((state->kept_channels | surface->missing_channels) >> i & 1) continue;
        double value = state->blend.enabled ? blend(&state->blend, &of, i) : of.source[i];
        if (in_bytes)
            bytes[i] = ss_reference_encode(value, format, i);
        else
            words[i] =
                ss_holds_integers(format) ? output[i] : (ss_word){.f = ss_reference_round(value, surface, i)};
    }
}

/* ---- Those three, for one sample ---- */

void ss_reference_draw_sample(const context *c, int lane, size_t index, double depth) {
    if (!passes_tests(c, index, (float)clamp(depth))) return;
    for (uint32_t location = 0; location < c->target->color_count; location++) {
        if (!((c->program->output_mask & ~c->draw->state.kept_outputs) >> location & 1)) continue;
        ss_word output[4];
        for (uint32_t i = 0; i < 4; i++) output[i].i = c->fragment.outputs[4 * location + i].i[lane];
        store(&c->draw->state, &c->target->colors[location], index, output);
    }
}
