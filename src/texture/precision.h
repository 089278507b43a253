/* The numbers that GL's small formats can hold (OpenGL ES 3.0, sections 2.1.2 to 2.1.4 and 2.1.6). */
#pragma once

#include "base/row.h"
#include "base/wide.h"
#include "texture/texture.h"

/* The nearest float with 5 bits of exponent and so many of mantissa; at a tie, the even one. What is too
 * large becomes infinite. */
SS_INLINE ss_f4 ss_round_to_small_floats(ss_f4 value, ss_i4 mantissa_bits) {
    enum { EXPONENT = 0x7f800000 };
    ss_f4 size = ss_f4_abs(value), scale = (ss_f4)((ss_i4)size & EXPONENT);
    /* Beside this, a float has no room for any finer bit. */
    ss_f4 rounder = (ss_f4)((ss_i4)ss_f4_within(scale, 0x1p-14f, 0x1p16f) + ((23 - mantissa_bits) << 23));
    size = size + rounder - rounder;
    size = ss_f4_select(size >= 0x1p16f, ss_f4_splat(INFINITY), size);
    return (ss_f4)((ss_i4)size | ((ss_i4)value & INT32_MIN));
}

SS_INLINE ss_f4 ss_round_to_halves(ss_f4 value) { return ss_round_to_small_floats(value, ss_i4_splat(10)); }

/* A texel's r, g, b and a. */
SS_INLINE ss_f4 ss_round_texel(ss_precision precision, ss_f4 texel) {
    if (precision == SS_PRECISION_FULL) return texel;
    if (precision == SS_PRECISION_HALF) return ss_round_to_halves(texel);
    if (precision == SS_PRECISION_11_11_10) {
        const ss_f4 largest = {65024, 65024, 64512, 65504}; /* which no finite number goes past */
        texel = ss_f4_select(texel <= 0.0f, ss_f4_splat(0), texel);
        texel = ss_f4_select((texel > largest) & (texel < INFINITY), largest, texel);
        return ss_round_to_small_floats(texel, (ss_i4){6, 6, 5, 10});
    }
    const ss_f4 steps = {1023, 1023, 1023, 3};
    return ss_f4_from_int(ss_i4_round_small(ss_f4_within(texel, 0, 1) * steps)) / steps;
}

static inline float ss_float_of_half(uint16_t half) {
    /* A float with the same bits of exponent and mantissa is 2^112 times too small, even below the normals.
     */
    ss_word word = {.u = (uint32_t)(half & 0x7fff) << 13};
    if ((half & 0x7c00) == 0x7c00)
        word.u |= 0x7f800000;
    else
        word.f *= 0x1p112f;
    word.u |= (uint32_t)(half & 0x8000) << 16;
    return word.f;
}
