/* Floats as bits. A float has 1 sign, 8 exponent and 23 mantissa bits; a half has 1, 5 and 10. */
#include "ir/formula.h"

enum {
    CANONICAL_NAN = 0x7fc00000,
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7c00,
    HALF_NAN = 0x7e00,
    DROPPED_BITS = 23 - 10,
    REBIAS = (127 - 15) << 23,
};

#define SMALLEST_NORMAL_HALF 0x1p-14f

ss_value ss_ir_float_bits(ss_ir *ir, ss_value x) { return SELECT(OP2(FEQ, x, x), x, INT(CANONICAL_NAN)); }

ss_value ss_ir_pack_half(ss_ir *ir, ss_value x) {
    ss_value size = OP1(FABS, x);

    /* Adding just under half of the last place, and the last bit itself, rounds to even. */
    ss_value odd = OP2(AND, OP2(USHR, size, INT(DROPPED_BITS)), INT(1));
    ss_value rounded = OP2(IADD, OP2(IADD, size, odd), INT((1 << (DROPPED_BITS - 1)) - 1 - REBIAS));
    ss_value normal = OP2(UMIN, OP2(USHR, rounded, INT(DROPPED_BITS)), INT(HALF_INFINITY));

    /* The last place of 0.5 is 2⁻²⁴, a subnormal half's unit, so the sum's low bits are the answer. */
    ss_value subnormal = OP2(ISUB, ADD(size, FLOAT(0.5f)), FLOAT(0.5f));

    ss_value half = SELECT(LESS(size, FLOAT(SMALLEST_NORMAL_HALF)), subnormal, normal);
    half = OP2(OR, half, OP2(AND, OP2(USHR, x, INT(16)), INT(HALF_SIGN)));
    return SELECT(OP2(FEQ, x, x), half, INT(HALF_NAN));
}

ss_value ss_ir_unpack_half(ss_ir *ir, ss_value half) {
    ss_value size = OP2(AND, half, INT(HALF_SIGN - 1));
    ss_value normal = OP2(IADD, OP2(SHL, size, INT(DROPPED_BITS)), INT(REBIAS));
    ss_value subnormal = MUL(OP1(INT_TO_FLOAT, size), FLOAT(0x1p-24f));

    ss_value x = SELECT(LESS(subnormal, FLOAT(SMALLEST_NORMAL_HALF)), subnormal, normal);
    x = SELECT(OP2(ILT, size, INT(HALF_INFINITY)), x, OP2(OR, normal, FLOAT(INFINITY)));
    return ss_ir_times_sign_of(ir, x, OP2(SHL, half, INT(16)));
}
