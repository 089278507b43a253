/* The circular functions and their inverses, in radians. */
#include "ir/formula.h"

#include <float.h>

#define PI 3.14159265f

/* sin(x − kπ) for the k that brings the angle within ±π/2. π is split so that its first two parts times k
 * are exact, up to k = 32768 (Cody and Waite's method). The clamp holds wilder angles to a sine's range. */
static ss_value reduced_sine(ss_ir *ir, ss_value x, ss_value k) {
    static const float pi_parts[] = {0x1.92p+1f, 0x1.fcp-11f, -0x1.5777a6p-20f};
    for (size_t i = 0; i < SS_COUNT(pi_parts); i++) x = SUB(x, MUL(k, FLOAT(pi_parts[i])));
    ss_value square = MUL(x, x);
    ss_value rest = POLYNOMIAL(square, -0.166666597f, 0.00833306182f, -0.000198092588f, 2.60588e-06f);
    return ss_ir_clamp(ir, ADD(x, MUL(MUL(x, square), rest)), -1, 1);
}

/* sin x = (−1)ⁿ · sin(x − (n + offset) · π) when the offset is 0, and that is cos x when it is −½. */
static ss_value wave(ss_ir *ir, ss_value x, float offset) {
    ss_value rounded = ADD(SUB(MUL(x, FLOAT(1 / PI)), FLOAT(offset)), FLOAT(SS_ROUNDER));
    ss_value k = SUB(SUB(rounded, FLOAT(SS_ROUNDER)), FLOAT(0 - offset));
    return OP2(XOR, reduced_sine(ir, x, k), OP2(SHL, rounded, INT(31)));
}

ss_value ss_ir_sin(ss_ir *ir, ss_value x) { return wave(ir, x, 0); }
ss_value ss_ir_cos(ss_ir *ir, ss_value x) { return wave(ir, x, -0.5f); }
ss_value ss_ir_tan(ss_ir *ir, ss_value x) { return DIV(ss_ir_sin(ir, x), ss_ir_cos(ir, x)); }

/* Finds the angle within the first eighth of the circle, and reflects it into place. */
ss_value ss_ir_atan2(ss_ir *ir, ss_value y, ss_value x) {
    ss_value up = OP1(FABS, y), across = OP1(FABS, x), steep = LESS(across, up);
    ss_value longer = OP2(FMAX, SELECT(steep, up, across), FLOAT(FLT_TRUE_MIN)); /* so (0, 0) gives 0 */
    ss_value t = DIV(SELECT(steep, across, up), longer), square = MUL(t, t);
    ss_value rest = POLYNOMIAL(square, -0.333331525f, 0.199937731f, -0.142110541f, 0.106660008f,
                               -0.0755220503f, 0.0432117544f, -0.016367862f, 0.00292067579f);
    ss_value angle = ADD(t, MUL(MUL(t, square), rest));

    angle = SELECT(steep, SUB(FLOAT(PI / 2), angle), angle);
    angle = SELECT(LESS(x, FLOAT(0)), SUB(FLOAT(PI), angle), angle);
    return ss_ir_times_sign_of(ir, angle, y);
}

ss_value ss_ir_atan(ss_ir *ir, ss_value x) { return ss_ir_atan2(ir, x, FLOAT(1)); }

/* √(1 − x²), factored so that it keeps its digits near ±1. */
static ss_value other_side(ss_ir *ir, ss_value x) {
    return OP1(SQRT, MUL(SUB(FLOAT(1), x), ADD(FLOAT(1), x)));
}

ss_value ss_ir_asin(ss_ir *ir, ss_value x) { return ss_ir_atan2(ir, x, other_side(ir, x)); }
ss_value ss_ir_acos(ss_ir *ir, ss_value x) { return ss_ir_atan2(ir, other_side(ir, x), x); }
