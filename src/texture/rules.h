/* The rules of OpenGL ES 3.0, section 3.8.10, for four lanes. The general steps and the shortcut are both
 * made of these, which is why they give the same bits. */
#pragma once

#include "base/wide.h"
#include "texture/texture.h"

SS_INLINE ss_f4 ss_f4_where(ss_i4 mask, ss_f4 x) { return (ss_f4)(mask & (ss_i4)x); }

/* ---- Weights ---- */

/* Weights are whole multiples of 2^-15 for bytes, which lets them be summed in integers, and of 2^-22 for
 * floats. So they add up to exactly 1. Adding one of these to a weight leaves no room for anything finer. */
#define SS_BYTE_ROUNDER 0x1.8p8f
#define SS_FLOAT_ROUNDER 0x1.8p1f

SS_INLINE ss_f4 ss_round_weight(ss_f4 weight, ss_f4 rounder) { return weight + rounder - rounder; }

/* Shares `total` among four texels. Each weight is split in two, so that no rounding changes their sum. */
SS_INLINE void ss_weigh(ss_f4 total, ss_f4 right, ss_f4 up, ss_f4 rounder, ss_f4 weights[4]) {
    ss_f4 top = ss_round_weight(total * up, rounder), bottom = total - top;
    weights[1] = ss_round_weight(bottom * right, rounder);
    weights[0] = bottom - weights[1];
    weights[3] = ss_round_weight(top * right, rounder);
    weights[2] = top - weights[3];
}

/* ---- Levels ---- */

/* Exact at powers of two, and else within 2e-6. The mantissa m is brought near 1, where the series for
 * log((1 + z) / (1 − z)) in z = (m − 1) / (m + 1) is short. 0 gives −127, and infinity 128. */
SS_INLINE ss_f4 ss_log2(ss_f4 x) {
    const int32_t root_half = 0x3f3504f3;
    ss_i4 bits = ((ss_i4)x & INT32_MAX) - root_half;
    ss_f4 m = (ss_f4)((bits & 0x7fffff) + root_half), z = (m - 1.0f) / (m + 1.0f), z2 = z * z;
    return ss_f4_from_int(bits >> 23) + z * (2.88539008f + z2 * (0.961796694f + z2 * 0.577078016f));
}

/* Equations 3.23 to 3.25: gives the lower level, and the weight of the one after. A lambda that is NaN
 * magnifies. */
SS_INLINE ss_i4 ss_choose_level(ss_f4 lambda, float last, bool blends, ss_f4 rounder, ss_f4 *upper_weight) {
    ss_f4 level = ss_f4_within(lambda, 0, last),
          lower = blends ? ss_f4_floor(level) : ss_f4_ceil(level - 0.5f);
    *upper_weight = blends ? ss_round_weight(level - lower, rounder) : (ss_f4){0};
    return ss_i4_round_small(lower);
}

/* ---- Texels along one axis ---- */

/* Brings any float to where it is safe to work on. */
SS_INLINE ss_f4 ss_first_period(ss_f4 x, ss_wrap wrap) {
    if (wrap == SS_WRAP_REPEAT) return ss_f4_within(x - ss_f4_floor(x), 0, 0x1.fffffep-1f);
    if (wrap == SS_WRAP_MIRROR) return ss_f4_within(x - 2.0f * ss_f4_floor(0.5f * x), 0, 0x1.fffffep0f);
    return ss_f4_within(x, -INT8_MAX - 1, INT8_MAX + 2); /* no offset leads back from further out */
}

/* Two texels, and how far the place is from the first to the second. */
typedef struct ss_texel_span {
    ss_i4 low, high;
    ss_f4 fraction;
} ss_texel_span;

/* In texels, from the first one's centre; or outside the mask `linear`, from its edge. */
SS_INLINE ss_f4 ss_in_texels(ss_f4 coordinate, ss_i4 linear, ss_f4 size) {
    return coordinate * size - ss_f4_where(linear, ss_f4_splat(0.5f));
}

/* Not yet wrapped. Outside the mask `linear`, `low` is the nearest texel and there is no fraction. */
SS_INLINE ss_texel_span ss_span_in(ss_f4 coordinate, ss_i4 linear, ss_f4 size, int32_t offset) {
    ss_f4 at = ss_in_texels(coordinate, linear, size), whole = ss_f4_floor(at);
    ss_i4 low = ss_i4_round_small(whole) + offset;
    return (ss_texel_span){low, low + 1, ss_f4_where(linear, at - whole)};
}

SS_INLINE ss_texel_span ss_span_at(ss_f4 coordinate, ss_i4 linear, ss_i4 size, int32_t offset) {
    return ss_span_in(coordinate, linear, ss_f4_from_int(size), offset);
}

/* Table 3.22. With no offset, `low` is from −1 up to the end of the first period. */
SS_INLINE ss_texel_span ss_wrap_span(ss_texel_span it, ss_wrap wrap, ss_i4 size, bool has_offset) {
    if (wrap == SS_WRAP_CLAMP) {
        it.low = ss_i4_max(ss_i4_min(it.low, size - 1), (ss_i4){0});
        it.high = ss_i4_max(ss_i4_min(it.high, size - 1), (ss_i4){0});
        it.fraction = ss_f4_where(it.low != it.high, it.fraction);
        return it;
    }
    ss_i4 period = size + (size & -(wrap == SS_WRAP_MIRROR)), last = period - 1;
    if (has_offset)
        it.low -= period * ss_i4_round_small(ss_f4_floor(ss_f4_from_int(it.low) / ss_f4_from_int(period)));
    it.low = (ss_i4)ss_u4_min((ss_u4)it.low, (ss_u4)last);
    it.high = (it.low + 1) & ss_i4_opaque(it.low < last);
    if (wrap == SS_WRAP_MIRROR) {
        it.low = ss_i4_min(it.low, last - it.low);
        it.high = ss_i4_min(it.high, last - it.high);
    }
    return it;
}

/* ---- Sums of bytes, in integers ---- */

/* A weight in 32768ths, in the low half of each lane. It is negated, since a short lane can hold −32768 and
 * not 32768. */
SS_INLINE ss_u4 ss_short_weight(ss_f4 weight) { return (ss_u4)(SS_BYTE_ROUNDER - weight); }

/* From a negated sum of bytes, or of light, to a number from 0 to 1. */
SS_INLINE ss_f4 ss_finish_bytes(ss_i4 sum, bool is_light) {
    ss_i4 base = ss_i4_opaque(ss_i4_splat(is_light ? 32768 * 32768 : 0)); /* x86 has no negation */
    return ss_f4_from_int(base - sum) / (32768.0f * (is_light ? 65535.0f : 255.0f));
}

/* ---- Depths ---- */

/* A mask of the lanes where "a COMPARISON b" holds. */
SS_INLINE ss_i4 ss_compare(ss_comparison comparison, ss_f4 a, ss_f4 b) {
    switch (comparison) {
    case SS_LESS_EQUAL: return a <= b;
    case SS_LESS: return a < b;
    case SS_EQUAL: return a == b;
    case SS_GREATER_EQUAL: return a >= b;
    case SS_GREATER: return a > b;
    case SS_NOT_EQUAL: return a != b;
    default: return ss_i4_splat(comparison == SS_ALWAYS ? -1 : 0);
    }
}
