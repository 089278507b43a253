#include "ir/formula.h"

ss_value ss_ir_polynomial(ss_ir *ir, ss_value x, const float *c, size_t count) {
    ss_value sum = FLOAT(c[--count]);
    while (count--) sum = ADD(MUL(sum, x), FLOAT(c[count]));
    return sum;
}

ss_value ss_ir_clamp(ss_ir *ir, ss_value x, float low, float high) {
    return OP2(FMIN, OP2(FMAX, x, FLOAT(low)), FLOAT(high));
}

ss_value ss_ir_times_sign_of(ss_ir *ir, ss_value x, ss_value sign) {
    return OP2(XOR, x, OP2(AND, sign, FLOAT(-0.0f)));
}
