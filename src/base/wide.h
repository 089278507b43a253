/* Four lanes at a time. This is the only file with SIMD intrinsics.
 *
 * The types are the compiler's vectors, so + - * / & | ^ << >> and comparisons work on them as written.
 * A comparison gives a mask: all bits set in the lanes where it holds. A cast between them keeps the bits.
 * Most functions are one WebAssembly instruction, and the portable twin gives the same bits. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef float ss_f4 __attribute__((vector_size(16), may_alias));
typedef int32_t ss_i4 __attribute__((vector_size(16), may_alias));
typedef uint32_t ss_u4 __attribute__((vector_size(16), may_alias));
typedef int16_t ss_s8 __attribute__((vector_size(16), may_alias)); /* eight short lanes */

#define SS_INLINE static inline __attribute__((always_inline))

/* Before a short loop over vectors, so that they stay in registers. */
#define SS_UNROLL _Pragma("GCC unroll 4")
/* Before a longer loop of a fixed length, to leave no loop at all. */
#define SS_UNROLL_ALL _Pragma("GCC unroll 64")
/* Before a loop that is long already, or turns only a few times, where unrolling would just add branches. */
#define SS_ROLLED _Pragma("GCC unroll 1")

SS_INLINE uint32_t ss_min(uint32_t a, uint32_t b) { return a < b ? a : b; }
SS_INLINE uint32_t ss_max(uint32_t a, uint32_t b) { return a > b ? a : b; }

/* SS_SHUFFLE picks four of the eight lanes of a and b, by constant index. */
#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#define SS_SHUFFLE(a, b, i, j, k, l) ((__typeof__(a))wasm_i32x4_shuffle((v128_t)(a), (v128_t)(b), i, j, k, l))
#define SS_WIDE(type, instruction, lane) return (type)(instruction)
#else
#define SS_SHUFFLE(a, b, i, j, k, l) ((__typeof__(a))__builtin_shufflevector(a, b, i, j, k, l))
#define SS_WIDE(type, instruction, lane)                                                                     \
    type result = {0};                                                                                       \
    for (int i = 0; i < 4; i++) result[i] = (lane);                                                          \
    return result
#endif

SS_INLINE ss_f4 ss_f4_splat(float x) { return (ss_f4){x, x, x, x}; }
SS_INLINE ss_i4 ss_i4_splat(int32_t x) { return (ss_i4){x, x, x, x}; }

/* Loads and stores at any alignment. */
SS_INLINE ss_f4 ss_f4_load(const void *from) {
    ss_f4 a;
    memcpy(&a, from, sizeof a);
    return a;
}
SS_INLINE ss_i4 ss_i4_load(const void *from) { return (ss_i4)ss_f4_load(from); }
SS_INLINE void ss_f4_store(void *to, ss_f4 a) { memcpy(to, &a, sizeof a); }
SS_INLINE void ss_i4_store(void *to, ss_i4 a) { memcpy(to, &a, sizeof a); }

/* Gives its argument, but hides where that came from. Clang otherwise rewrites some vector code into forms
 * that are shorter in WebAssembly and slower on a processor. */
SS_INLINE ss_i4 ss_i4_opaque(ss_i4 a) {
#ifdef __wasm_simd128__
    a = wasm_i32x4_shuffle(a, a, 0, 1, 2, 3); /* which engines drop */
#endif
    return a;
}

/* Has `a` worked out before the loads that follow. V8 otherwise does all of a loop's loads first, runs out of
 * registers, and parks values on the stack. It keeps stores in their place, so this is one that nobody reads.
 */
SS_INLINE void ss_f4_settle(ss_f4 a) {
#ifdef __wasm_simd128__
    volatile ss_f4 unread = a;
    (void)&unread;
#else
    (void)a;
#endif
}

/* One word from memory into all four lanes. */
SS_INLINE ss_i4 ss_i4_broadcast(const volatile int32_t *from) { return ss_i4_opaque(ss_i4_splat(*from)); }
SS_INLINE ss_f4 ss_f4_broadcast(const volatile float *from) {
    return (ss_f4)ss_i4_opaque((ss_i4)ss_f4_splat(*from));
}

SS_INLINE ss_f4 ss_f4_lane(const ss_f4 *vector, uint32_t lane) {
    return ss_f4_broadcast((const float *)vector + lane);
}

SS_INLINE ss_i4 ss_i4_select(ss_i4 mask, ss_i4 a, ss_i4 b) {
    SS_WIDE(ss_i4, wasm_v128_bitselect(a, b, mask), (a[i] & mask[i]) | (b[i] & ~mask[i]));
}
SS_INLINE ss_f4 ss_f4_select(ss_i4 mask, ss_f4 a, ss_f4 b) {
    return (ss_f4)ss_i4_select(mask, (ss_i4)a, (ss_i4)b);
}

/* These two give `a` when either side is NaN. */
SS_INLINE ss_f4 ss_f4_min(ss_f4 a, ss_f4 b) {
    SS_WIDE(ss_f4, wasm_f32x4_pmin((v128_t)a, (v128_t)b), b[i] < a[i] ? b[i] : a[i]);
}
SS_INLINE ss_f4 ss_f4_max(ss_f4 a, ss_f4 b) {
    SS_WIDE(ss_f4, wasm_f32x4_pmax((v128_t)a, (v128_t)b), a[i] < b[i] ? b[i] : a[i]);
}

/* NaN gives `low`. */
SS_INLINE ss_f4 ss_f4_within(ss_f4 x, float low, float high) {
    return ss_f4_min(ss_f4_splat(high), ss_f4_max(ss_f4_splat(low), x));
}

SS_INLINE ss_f4 ss_f4_abs(ss_f4 a) { SS_WIDE(ss_f4, wasm_f32x4_abs((v128_t)a), fabsf(a[i])); }
SS_INLINE ss_f4 ss_f4_sqrt(ss_f4 a) { SS_WIDE(ss_f4, wasm_f32x4_sqrt((v128_t)a), sqrtf(a[i])); }
SS_INLINE ss_f4 ss_f4_floor(ss_f4 a) { SS_WIDE(ss_f4, wasm_f32x4_floor((v128_t)a), floorf(a[i])); }
SS_INLINE ss_f4 ss_f4_ceil(ss_f4 a) { SS_WIDE(ss_f4, wasm_f32x4_ceil((v128_t)a), ceilf(a[i])); }
SS_INLINE ss_f4 ss_f4_trunc(ss_f4 a) { SS_WIDE(ss_f4, wasm_f32x4_trunc((v128_t)a), truncf(a[i])); }
/* Ties go to even. */
SS_INLINE ss_f4 ss_f4_nearest(ss_f4 a) { SS_WIDE(ss_f4, wasm_f32x4_nearest((v128_t)a), nearbyintf(a[i])); }

SS_INLINE ss_i4 ss_i4_abs(ss_i4 a) { SS_WIDE(ss_i4, wasm_i32x4_abs(a), a[i] < 0 ? -a[i] : a[i]); }
SS_INLINE ss_i4 ss_i4_min(ss_i4 a, ss_i4 b) {
    SS_WIDE(ss_i4, wasm_i32x4_min(a, b), a[i] < b[i] ? a[i] : b[i]);
}
SS_INLINE ss_i4 ss_i4_max(ss_i4 a, ss_i4 b) {
    SS_WIDE(ss_i4, wasm_i32x4_max(a, b), a[i] > b[i] ? a[i] : b[i]);
}
SS_INLINE ss_u4 ss_u4_min(ss_u4 a, ss_u4 b) {
    SS_WIDE(ss_u4, wasm_u32x4_min((v128_t)a, (v128_t)b), a[i] < b[i] ? a[i] : b[i]);
}
SS_INLINE ss_u4 ss_u4_max(ss_u4 a, ss_u4 b) {
    SS_WIDE(ss_u4, wasm_u32x4_max((v128_t)a, (v128_t)b), a[i] > b[i] ? a[i] : b[i]);
}

SS_INLINE ss_f4 ss_f4_from_int(ss_i4 a) { return __builtin_convertvector(a, ss_f4); }
SS_INLINE ss_f4 ss_f4_from_uint(ss_u4 a) { return __builtin_convertvector(a, ss_f4); }

/* Towards zero, saturating, and 0 for NaN. */
SS_INLINE ss_i4 ss_i4_from_float(ss_f4 a) {
    SS_WIDE(ss_i4, wasm_i32x4_trunc_sat_f32x4((v128_t)a),
            isnan(a[i])        ? 0
            : a[i] >= 0x1p31f  ? INT32_MAX
            : a[i] <= -0x1p31f ? INT32_MIN
                               : (int32_t)a[i]);
}
SS_INLINE ss_u4 ss_u4_from_float(ss_f4 a) {
    SS_WIDE(ss_u4, wasm_u32x4_trunc_sat_f32x4((v128_t)a),
            a[i] >= 0x1p32f ? UINT32_MAX
            : a[i] > 0      ? (uint32_t)a[i]
                            : 0);
}

/* To the nearest, ties to even, for sizes under 2^22. Adding 1.5 × 2^23 leaves no room for a fraction, so the
 * float's low bits are the answer. That is quicker than a conversion, which must look out for overflow. */
SS_INLINE ss_i4 ss_i4_round_small(ss_f4 a) { return (ss_i4)((ss_u4)(a + 0x1.8p23f) - 0x4b400000u); }

/* Bit i is the sign bit of lane i. */
SS_INLINE uint32_t ss_i4_signs(ss_i4 a) {
#ifdef __wasm_simd128__
    return wasm_i32x4_bitmask(a);
#else
    return (uint32_t)((a[0] < 0) | (a[1] < 0) << 1 | (a[2] < 0) << 2 | (a[3] < 0) << 3);
#endif
}

SS_INLINE bool ss_i4_any(ss_i4 a) {
#ifdef __wasm_simd128__
    return wasm_v128_any_true(a);
#else
    return (a[0] | a[1] | a[2] | a[3]) != 0;
#endif
}

/* The lanes of a and then of b, which must fit. */
SS_INLINE ss_s8 ss_s8_join(ss_i4 a, ss_i4 b) {
#ifdef __wasm_simd128__
    return (ss_s8)wasm_i16x8_narrow_i32x4(a, b);
#else
    return __builtin_convertvector(__builtin_shufflevector(a, b, 0, 1, 2, 3, 4, 5, 6, 7), ss_s8);
#endif
}

/* Each lane, which must be from 0 to 127, as a byte: lane 0 lowest. */
SS_INLINE uint32_t ss_i4_bytes(ss_i4 a) {
#ifdef __wasm_simd128__
    v128_t shorts = wasm_i16x8_narrow_i32x4(a, a);
    return (uint32_t)wasm_i32x4_extract_lane(wasm_i8x16_narrow_i16x8(shorts, shorts), 0);
#else
    return (uint32_t)(a[0] | a[1] << 8 | a[2] << 16 | a[3] << 24);
#endif
}

/* The sign bits of a's lanes, and above them those of b's. */
SS_INLINE uint32_t ss_s8_signs(ss_s8 a, ss_s8 b) {
#ifdef __wasm_simd128__
    return wasm_i8x16_bitmask(wasm_i8x16_narrow_i16x8((v128_t)a, (v128_t)b));
#else
    uint32_t signs = 0;
    for (int i = 0; i < 8; i++) signs |= (uint32_t)((a[i] < 0) << i | (b[i] < 0) << (8 + i));
    return signs;
#endif
}

/* The bytes of a that `indices` name. One with its top bit set gives 0, and no other may be above 15. */
SS_INLINE ss_i4 ss_i4_pick_bytes(ss_i4 a, ss_i4 indices) {
#ifdef __wasm_simd128__
    return wasm_i8x16_swizzle(a, indices);
#else
    typedef int8_t bytes __attribute__((vector_size(16)));
    bytes result = {0}, which = (bytes)indices;
    for (int i = 0; i < 16; i++) result[i] = (int8_t)(which[i] < 0 ? 0 : ((bytes)a)[which[i]]);
    return (ss_i4)result;
#endif
}

/* Each lane of a, across a vector of its own. */
SS_INLINE void ss_f4_spread(ss_f4 a, ss_f4 lanes[4]) {
    lanes[0] = SS_SHUFFLE(a, a, 0, 0, 0, 0);
    lanes[1] = SS_SHUFFLE(a, a, 1, 1, 1, 1);
    lanes[2] = SS_SHUFFLE(a, a, 2, 2, 2, 2);
    lanes[3] = SS_SHUFFLE(a, a, 3, 3, 3, 3);
}

/* Turns four records of four numbers into four vectors of one number each, or back. */
SS_INLINE void ss_f4_transpose(ss_f4 m[4]) {
    ss_f4 low01 = SS_SHUFFLE(m[0], m[1], 0, 4, 1, 5), high01 = SS_SHUFFLE(m[0], m[1], 2, 6, 3, 7);
    ss_f4 low23 = SS_SHUFFLE(m[2], m[3], 0, 4, 1, 5), high23 = SS_SHUFFLE(m[2], m[3], 2, 6, 3, 7);
    m[0] = SS_SHUFFLE(low01, low23, 0, 1, 4, 5);
    m[1] = SS_SHUFFLE(low01, low23, 2, 3, 6, 7);
    m[2] = SS_SHUFFLE(high01, high23, 0, 1, 4, 5);
    m[3] = SS_SHUFFLE(high01, high23, 2, 3, 6, 7);
}

/* ---- Two doubles ---- */

typedef double ss_d2 __attribute__((vector_size(16), may_alias));

/* The low two lanes. */
SS_INLINE ss_d2 ss_d2_from_floats(ss_f4 a) {
#ifdef __wasm_simd128__
    return (ss_d2)wasm_f64x2_promote_low_f32x4((v128_t)a);
#else
    return (ss_d2){a[0], a[1]};
#endif
}

SS_INLINE ss_f4 ss_f4_from_doubles(ss_d2 low, ss_d2 high) {
#ifdef __wasm_simd128__
    return (ss_f4)SS_SHUFFLE(wasm_f32x4_demote_f64x2_zero((v128_t)low),
                             wasm_f32x4_demote_f64x2_zero((v128_t)high), 0, 1, 4, 5);
#else
    return (ss_f4){(float)low[0], (float)low[1], (float)high[0], (float)high[1]};
#endif
}

SS_INLINE ss_d2 ss_d2_sqrt(ss_d2 a) {
#ifdef __wasm_simd128__
    return (ss_d2)wasm_f64x2_sqrt((v128_t)a);
#else
    return (ss_d2){sqrt(a[0]), sqrt(a[1])};
#endif
}

/* ---- Texels ---- */

/* Eight bytes from memory, each in a lane of its own. */
SS_INLINE ss_s8 ss_s8_load_bytes(const void *from) {
#ifdef __wasm_simd128__
    return (ss_s8)wasm_u16x8_load8x8(from);
#else
    ss_s8 result = {0};
    for (int i = 0; i < 8; i++) result[i] = ((const uint8_t *)from)[i];
    return result;
#endif
}

/* Four or eight bytes from memory, and zeros above them. */
SS_INLINE ss_i4 ss_i4_load_low(const void *from, size_t size) {
#ifdef __wasm_simd128__
    return size == 4 ? wasm_v128_load32_zero(from) : wasm_v128_load64_zero(from);
#else
    ss_i4 result = {0};
    memcpy(&result, from, size);
    return result;
#endif
}

/* Eight bytes from each of two places. */
SS_INLINE ss_i4 ss_i4_load_halves(const void *low, const void *high) {
    typedef uint64_t halves __attribute__((vector_size(16)));
    uint64_t first, second;
    memcpy(&first, low, sizeof first);
    memcpy(&second, high, sizeof second);
    return (ss_i4)(halves){first, second};
}

/* Two words from memory, and the same two again. */
SS_INLINE ss_i4 ss_i4_broadcast_half(const int32_t *from) {
#ifdef __wasm_simd128__
    return ss_i4_opaque(wasm_i64x2_splat(*(const volatile int64_t __attribute__((may_alias)) *)from));
#else
    return ss_i4_load_halves(from, from);
#endif
}

/* The low eight bytes, each in a lane of its own. */
SS_INLINE ss_s8 ss_s8_widen(ss_i4 a) {
#ifdef __wasm_simd128__
    return (ss_s8)wasm_u16x8_extend_low_u8x16(a);
#else
    return ss_s8_load_bytes(&a);
#endif
}

/* The lanes of a and then of b, which must be from 0 to 255, as sixteen bytes. */
SS_INLINE ss_i4 ss_s8_to_bytes(ss_s8 a, ss_s8 b) {
#ifdef __wasm_simd128__
    return wasm_u8x16_narrow_i16x8((v128_t)a, (v128_t)b);
#else
    uint8_t bytes[16];
    for (int i = 0; i < 8; i++) bytes[i] = (uint8_t)a[i], bytes[8 + i] = (uint8_t)b[i];
    return ss_i4_load(bytes);
#endif
}

/* The low four lanes of a and b, taking turns. */
SS_INLINE ss_s8 ss_s8_zip(ss_s8 a, ss_s8 b) {
#ifdef __wasm_simd128__
    return (ss_s8)wasm_i16x8_shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
#else
    return __builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
#endif
}

/* The low halves of a's lanes and of b's, taking turns. */
SS_INLINE ss_s8 ss_s8_pair(ss_u4 a, ss_u4 b) {
#ifdef __wasm_simd128__
    return (ss_s8)wasm_i16x8_shuffle(a, b << 16, 0, 9, 2, 11, 4, 13, 6, 15);
#else
    return (ss_s8)((a & 0xffff) | b << 16);
#endif
}

/* Multiplies lane by lane, and adds each pair. No sum may overflow. */
SS_INLINE ss_i4 ss_i4_dot(ss_s8 a, ss_s8 b) {
    SS_WIDE(ss_i4, wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b),
            a[2 * i] * b[2 * i] + a[2 * i + 1] * b[2 * i + 1]);
}
