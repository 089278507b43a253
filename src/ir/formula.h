/* Short names for writing formulas against a builder called `ir`. */
#pragma once

#include "ir/math.h"

#define OP1(name, a) ss_ir_unary(ir, SS_OP_##name, a)
#define OP2(name, a, b) ss_ir_binary(ir, SS_OP_##name, a, b)
#define ADD(a, b) OP2(FADD, a, b)
#define SUB(a, b) OP2(FSUB, a, b)
#define MUL(a, b) OP2(FMUL, a, b)
#define DIV(a, b) OP2(FDIV, a, b)
#define LESS(a, b) OP2(FLT, a, b)
#define SELECT(condition, a, b) ss_ir_select(ir, condition, a, b)
#define FLOAT(x) ss_ir_float(ir, x)
#define INT(x) ss_ir_int(ir, x)

/* Adding this to a float below 2²² rounds it to a whole number, which the sum holds in its low bits. */
#define SS_ROUNDER 0x1.8p23f

/* c[0] + c[1]·x + c[2]·x² + …, by Horner's rule. Unless they are said to be Taylor's, the coefficients
 * were fitted to make the greatest relative error least. */
#define POLYNOMIAL(x, ...)                                                                                   \
    ss_ir_polynomial(ir, x, (const float[]){__VA_ARGS__},                                                    \
                     sizeof((const float[]){__VA_ARGS__}) / sizeof(float))
ss_value ss_ir_polynomial(ss_ir *ir, ss_value x, const float *c, size_t count);

/* These keep a NaN in x. */
ss_value ss_ir_clamp(ss_ir *ir, ss_value x, float low, float high);
ss_value ss_ir_times_sign_of(ss_ir *ir, ss_value x, ss_value sign);

/* x, or NaN where the condition holds. A true mask's bits are a NaN. */
static inline ss_value ss_ir_nan_if(ss_ir *ir, ss_value condition, ss_value x) {
    return OP2(OR, x, condition);
}
