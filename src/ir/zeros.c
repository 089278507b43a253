/* Drops the work that changes only the sign of a zero that no result shows, and shares the work that then
 * turns out to be the same.
 *
 * x + 0 is x, but that it turns -0 into 0. Shaders are full of it, as in `hash(cell + vec2(1, 0))` or in
 * `map(p + e.xyy)`, and most of what follows cannot tell the two zeros apart. */
#include "ir/draft.h"

static bool is_constant(const ss_draft *draft, ss_value value, uint32_t bits) {
    return ss_draft_at(draft, value)->op == SS_CODE_CONSTANT && ss_draft_at(draft, value)->number == bits;
}

static bool adds_zero(const ss_draft *draft, const ss_draft_instruction *it) {
    return it->op == SS_OP_FADD && !it->uniform && is_constant(draft, it->operands[1], 0);
}

/* What comes of turning an operand from one zero into the other. */
typedef enum effect { NONE, SIGN_OF_ZERO, ANY } effect;

static effect effect_on_sum(const ss_draft *draft, const ss_draft_instruction *it, int side) {
    const ss_draft_instruction *other = ss_draft_at(draft, it->operands[!side]);
    const ss_draft_instruction *second = ss_draft_at(draft, it->operands[1]);
    bool is_fraction =
        it->op == SS_OP_FSUB && second->op == SS_OP_FLOOR && second->operands[0] == it->operands[0];
    bool adds_number = other->op == SS_CODE_CONSTANT && other->number << 1;
    return is_fraction || adds_number || adds_zero(draft, it) ? NONE : SIGN_OF_ZERO;
}

static effect effect_on(const ss_draft *draft, const ss_draft_instruction *it, int side) {
    switch (it->op) {
    case SS_OP_FEQ:
    case SS_OP_FNE:
    case SS_OP_FLT:
    case SS_OP_FLE:
    case SS_OP_FABS:
    case SS_OP_FLOAT_TO_INT:
    case SS_OP_FLOAT_TO_UINT: return NONE;
    case SS_OP_FADD:
    case SS_OP_FSUB: return effect_on_sum(draft, it, side);
    case SS_OP_FMUL: return it->operands[0] == it->operands[1] ? NONE : SIGN_OF_ZERO;
    case SS_OP_FDIV: return side ? ANY : SIGN_OF_ZERO;
    case SS_OP_XOR:
        return ss_is_sign_bit(draft, ss_draft_at(draft, it->operands[!side])) ? SIGN_OF_ZERO : ANY;
    case SS_OP_FMIN:
    case SS_OP_FMAX:
    case SS_OP_FNEG:
    case SS_OP_SQRT:
    case SS_OP_FLOOR:
    case SS_OP_SELECT:
    case SS_CODE_PHI:
    case SS_CODE_MERGE: return SIGN_OF_ZERO;
    default: return ANY;
    }
}

/* By value: whether the sign of a zero there can show. */
static const bool *find_telling(const ss_draft *draft) {
    bool *tells = SS_NEW(draft->arena, bool, draft->instructions.count);
    SS_LIST(ss_value) unvisited = {0};
    for (ss_value value = 1; value < draft->instructions.count; value++)
        if (ss_draft_at(draft, value)->live) SS_PUSH(draft->arena, unvisited, value);
    while (unvisited.count) {
        ss_value user = unvisited.items[--unvisited.count];
        const ss_draft_instruction *it = ss_draft_at(draft, user);
        for (int side = 0; side < 3; side++) {
            ss_value value = it->operands[side];
            if (!value || tells[value] || effect_on(draft, it, side) < (tells[user] ? SIGN_OF_ZERO : ANY))
                continue;
            tells[value] = true;
            SS_PUSH(draft->arena, unvisited, value);
        }
    }
    return tells;
}

static bool may_be_spared(const ss_draft *draft, const ss_draft_instruction *it) {
    return it->live && (adds_zero(draft, it) || ss_lone_link(draft, it));
}

bool ss_ignore_signs_of_zeros(ss_draft *draft) {
    uint32_t count = draft->instructions.count, first = 1;
    while (first < count && !may_be_spared(draft, ss_draft_at(draft, first))) first++;
    if (first == count) return false;

    const bool *tells = find_telling(draft);
    ss_value *stand_ins = SS_NEW(draft->arena, ss_value, count);
    ss_draft_forget_twins(draft);
    for (ss_value value = 1; value < count; value++) {
        ss_draft_instruction *it = ss_draft_at(draft, value);
        stand_ins[value] = value;
        if (!it->live || it->uniform) continue;
        for (int side = 0; side < 3; side++)
            if (it->operands[side] < value) it->operands[side] = stand_ins[it->operands[side]];
        ss_value link = tells[value] ? 0 : ss_lone_link(draft, it);
        if (link) it->operands[0] = it->operands[1], it->operands[1] = link;
        if (adds_zero(draft, it) && !tells[value] && ss_draft_at(draft, it->operands[0])->op != SS_CODE_PHI)
            stand_ins[value] = it->operands[0];
        else if (it->op < SS_OP_COUNT)
            stand_ins[value] = ss_draft_find_twin(draft, value);
    }
    for (ss_draft_instruction *it = ss_draft_at(draft, 1); it < ss_draft_at(draft, count); it++)
        if (it->op == SS_CODE_PHI) it->operands[1] = stand_ins[it->operands[1]];
    return true;
}
