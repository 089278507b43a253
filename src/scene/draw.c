#include "scene/draw.h"

/* Meshes are stored right-handed with Y up. A Z-up file is stood upright by (x, y, z) → (x, z, −y). Under
 * left-handed axes z is negated, and the view matrix negates it back, so the picture is never mirrored. */
void ss_draw_fetch(const ss_draw *draw, uint32_t channel, uint32_t first, uint32_t count, float *to) {
    bool negate = false;
    if (channel < SS_CHANNEL_TEXCOORD) {
        uint32_t axis = channel % 3;
        negate = axis == 2 && draw->orientation.z_up != draw->orientation.left_handed;
        if (draw->orientation.z_up && axis > 0) channel += axis == 1 ? 1 : -1;
    }
    const float *from = draw->mesh->channels[channel];
    if (!from) {
        for (uint32_t i = 0; i < count; i++) to[i] = channel >= SS_CHANNEL_COLOR ? 1.0f : 0.0f;
        return;
    }
    from += first;
    /* Adding 0 turns the −0 that negating can make back into 0. */
    float sign = negate ? -1.0f : 1.0f;
    if (count == SS_BATCH) {
        SS_UNROLL_ALL for (uint32_t i = 0; i < SS_BATCH; i += 4)
            ss_f4_store(to + i, ss_f4_load(from + i) * sign + 0.0f);
    } else {
        for (uint32_t i = 0; i < count; i++) to[i] = from[i] * sign + 0.0f;
    }
}
