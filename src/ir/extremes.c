/* Chains of `min`, or of `max`, such as distance fields are made of.
 *
 * A NaN gives way to a number, which makes one `min` five instructions on x86. But FMIN passes over a NaN in
 * its second operand, so a chain that starts from infinity takes one FMIN for each operand. It is wrong only
 * if all are NaN, and then so is the AND of their bits, provided that each has the quiet bit. */
#include "ir/draft.h"

#define OP(op, a, b) ss_draft_operate(draft, op, a, b, 0)

/* The least or the greatest of some operands. Where all are NaN, `extreme` is infinite and `bits` is NaN. */
typedef struct chain {
    ss_value extreme, bits;
} chain;

static ss_op opposite(ss_op op) { return op == SS_OP_FMIN ? SS_OP_FMAX : SS_OP_FMIN; }

static uint32_t start_bits(ss_op op) { return (ss_word){.f = op == SS_OP_FMIN ? INFINITY : -INFINITY}.u; }
static ss_value start_of(ss_draft *draft, ss_op op) { return ss_draft_constant(draft, start_bits(op)); }

/* Arithmetic makes only quiet NaNs, but an input or intBitsToFloat may give any. */
static bool is_quiet(const ss_draft *draft, ss_value value, int depth) {
    const ss_draft_instruction *it = ss_draft_at(draft, value);
    const ss_value *operands = it->operands;
    switch (depth ? it->op : SS_CODE_NOTHING) {
    case SS_OP_FADD:
    case SS_OP_FSUB:
    case SS_OP_FMUL:
    case SS_OP_FDIV:
    case SS_OP_SQRT: return true;
    case SS_OP_FMIN: /* these two give their first operand's NaN, and no other */
    case SS_OP_FMAX: return it->number /* it ends a chain */ || is_quiet(draft, operands[0], depth - 1);
    case SS_OP_FABS:
    case SS_OP_FNEG: return is_quiet(draft, operands[0], depth - 1);
    case SS_OP_SELECT:
        return is_quiet(draft, operands[1], depth - 1) && is_quiet(draft, operands[2], depth - 1);
    default: return false;
    }
}

/* A quiet NaN if the value is any NaN, and otherwise a number. A true mask is such a NaN. */
static ss_value bits_of(ss_draft *draft, ss_value value) {
    const int depth = 4, steps_back = 3; /* as from `abs(p - centre) - size` to p */
    /* Many values have one source, as the boxes around one point do, and can then share their test. */
    for (int i = 0; i < steps_back; i++) {
        ss_value source = ss_source_of_nan(draft, value);
        if (!is_quiet(draft, source, depth)) break;
        value = source;
    }
    return is_quiet(draft, value, depth) ? value : OP(SS_OP_FNE, value, value);
}

/* Whether a SELECT's operands are those that ss_ir_pick_number gives it. */
static bool picks_number(const ss_draft *draft, const ss_value operands[3], ss_op op) {
    const ss_draft_instruction *test = ss_draft_at(draft, operands[0]),
                               *pick = ss_draft_at(draft, operands[1]);
    return pick->op == op && pick->operands[1] == operands[2] && test->op == SS_OP_FEQ &&
           test->operands[0] == pick->operands[0] && test->operands[1] == pick->operands[0];
}

/* Zeros if the value is no chain. */
static chain chain_of(ss_draft *draft, ss_op op, ss_value value) {
    ss_draft_instruction it = *ss_draft_at(draft, value);
    if (it.uniform) return (chain){0};
    if (it.op == SS_OP_SELECT && picks_number(draft, it.operands, op)) {
        ss_value x = ss_draft_at(draft, it.operands[1])->operands[0], y = it.operands[2];
        ss_value first = ss_draft_share(draft, op, start_of(draft, op), x, 0, 0);
        ss_value x_bits = bits_of(draft, x), y_bits = bits_of(draft, y);
        return (chain){ss_draft_share(draft, op, first, y, 0, 0), OP(SS_OP_AND, x_bits, y_bits)};
    }
    return it.op == op && it.number ? (chain){it.operands[1], ss_draft_at(draft, it.operands[0])->operands[0]}
                                    : (chain){0};
}

static ss_interval interval_of(const ss_draft *draft, ss_value value) {
    return ss_draft_at(draft, value)->interval;
}

ss_value ss_simplify_pick(ss_draft *draft, ss_value mask, ss_value yes, ss_value no) {
    ss_op op = ss_draft_at(draft, yes)->op;
    if ((op != SS_OP_FMIN && op != SS_OP_FMAX) || !picks_number(draft, (ss_value[]){mask, yes, no}, op))
        return 0;
    ss_value x = ss_draft_at(draft, yes)->operands[0], start = start_of(draft, op);
    chain left = chain_of(draft, op, x), right = chain_of(draft, op, no);
    bool left_decides = ss_nan_implies_nan(draft, left.bits ? left.bits : x, no);
    if (!interval_of(draft, no).may_be_nan) return OP(op, left.bits ? left.extreme : OP(op, start, x), no);
    if (!left.bits && !right.bits) return left_decides ? yes : 0;
    if (!left.bits) left = (chain){OP(op, start, x), bits_of(draft, x)};
    if (!right.bits) right = (chain){no, bits_of(draft, no)};
    ss_value bits = left_decides ? left.bits : OP(SS_OP_AND, left.bits, right.bits);
    ss_value start_or_nan = ss_draft_share(draft, opposite(op), bits, start, 0, 0);
    const uint32_t ends_chain = 1;
    ss_value end =
        ss_draft_share(draft, op, start_or_nan, OP(op, left.extreme, right.extreme), 0, ends_chain);
    /* The infinity that it starts from is never the result. */
    ss_draft_at(draft, end)->interval = ss_either_interval(interval_of(draft, x), interval_of(draft, no));
    return end;
}

ss_value ss_simplify_extreme(ss_draft *draft, ss_op op, ss_value a, ss_value b) {
    ss_interval x = interval_of(draft, a), y = interval_of(draft, b);
    if (op == SS_OP_FMIN ? x.high <= y.low : x.low >= y.high) return a;
    if (x.may_be_nan) return 0;
    if (!y.may_be_nan) return (op == SS_OP_FMIN ? y.high < x.low : y.low > x.high) ? b : 0;
    ss_value extreme = chain_of(draft, op, b).extreme;
    return extreme ? ss_draft_share(draft, op, a, extreme, 0, 0) : 0;
}

ss_value ss_lone_link(const ss_draft *draft, const ss_draft_instruction *it) {
    if ((it->op != SS_OP_FMIN && it->op != SS_OP_FMAX) || it->uniform) return 0;
    const ss_draft_instruction *left = ss_draft_at(draft, it->operands[0]);
    const ss_draft_instruction *start = ss_draft_at(draft, left->operands[0]);
    bool is_lone = left->op == it->op && start->op == SS_CODE_CONSTANT && start->number == start_bits(it->op);
    return is_lone && !interval_of(draft, it->operands[1]).may_be_nan ? left->operands[1] : 0;
}
