/* A draft: code as it is first written, with unused and uniform work still among the rest. */
#pragma once

#include "ir/code.h"

/* Of a value's bits, read as a float: it is NaN or lies from `low` to `high`. The two zeros count as one. */
typedef struct ss_interval {
    float low, high;
    bool may_be_nan;
    bool makes_nan; /* false only for arithmetic, FMIN and FMAX, where a NaN must come from an operand */
} ss_interval;

/* Here each ARGUMENT, SAMPLE, RESULT and TRACE_READ has as its c the part of its read that it follows from.
 */
typedef struct ss_draft_instruction {
    uint32_t op;
    ss_value operands[3];
    uint32_t number;
    uint32_t skip;      /* the innermost SKIP around it, or 0 */
    uint32_t same_hash; /* the instruction before it in its hash bucket */
    ss_interval interval;
    bool uniform; /* the same in every lane, all frame */
    bool live;
} ss_draft_instruction;

typedef struct ss_draft {
    ss_arena *arena;
    SS_LIST(ss_draft_instruction) instructions;
    uint32_t *buckets, bucket_count;
    uint32_t work; /* what its instructions cost each lane, in additions */

    ss_value outputs[SS_PORT_COUNT];
    uint32_t array_size; /* scalars */
    SS_LIST(ss_slot_read) reads;
    SS_LIST(const char *) loop_files;
    bool loops_are_short; /* they are known to end well within the limit on turns */
    const struct ss_ir *traced;
} ss_draft;

/* Every draft starts with these two constants. */
enum { SS_FALSE = 1, SS_TRUE = 2 };

static inline ss_draft_instruction *ss_draft_at(const ss_draft *draft, ss_value value) {
    return &draft->instructions.items[value];
}

/* Uniform values and inputs are at hand everywhere, wherever they were first asked for. */
static inline bool ss_is_global(const ss_draft_instruction *instruction) {
    return instruction->uniform || instruction->op == SS_CODE_INPUT;
}

/* Whether all its bits but the sign's are 0, as in the last step of a sine. */
static inline bool ss_is_sign_bit(const ss_draft *draft, const ss_draft_instruction *it) {
    const ss_draft_instruction *count = ss_draft_at(draft, it->operands[1]);
    return it->op == SS_OP_SHL && count->op == SS_CODE_CONSTANT && count->number == 31;
}

/* ---- draft.c ---- */

/* Empties a draft, whose arena is set, to take about `size` instructions. */
void ss_draft_start(ss_draft *draft, uint32_t size);

ss_value ss_draft_append(ss_draft *draft, uint32_t op, ss_value a, ss_value b, ss_value c, uint32_t number);

/* For an instruction that depends on its operands alone: gives an earlier twin, if there is one. */
ss_value ss_draft_share(ss_draft *draft, uint32_t op, ss_value a, ss_value b, ss_value c, uint32_t number);
ss_value ss_draft_constant(ss_draft *draft, uint32_t bits);

/* To share work again once operands have been changed: forget all, and then ask about each value in order. A
 * value is its own twin unless an earlier one is the same and is sure to have been worked out. */
void ss_draft_forget_twins(ss_draft *draft);
ss_value ss_draft_find_twin(ss_draft *draft, ss_value value);

/* Ends the SKIP at `skip` with a JOIN. The values in between are no longer shared, as they may not exist. */
void ss_draft_join(ss_draft *draft, uint32_t skip);

/* ---- intervals.c ---- */

ss_interval ss_interval_of(const ss_draft *draft, const ss_draft_instruction *it);
ss_interval ss_either_interval(ss_interval x, ss_interval y);

/* True only if y is sure to be NaN wherever x is. */
bool ss_nan_implies_nan(const ss_draft *draft, ss_value x, ss_value y);

/* The operand that is NaN just where the value is, or 0 if none is known to be. */
ss_value ss_source_of_nan(const ss_draft *draft, ss_value value);

/* ---- simplify.c ---- */

/* A primitive, or anything cheaper that gives the same bits (but for which NaN it is). */
ss_value ss_draft_operate(ss_draft *draft, ss_op op, ss_value a, ss_value b, ss_value c);

/* ---- divide.c and extremes.c. Each gives 0 where it has nothing to offer. ---- */

ss_value ss_divide_by_constant(ss_draft *draft, ss_op op, ss_value n, ss_word divisor);

/* For a SELECT that is a `min` or a `max`; and for an FMIN or an FMAX. */
ss_value ss_simplify_pick(ss_draft *draft, ss_value mask, ss_value yes, ss_value no);
ss_value ss_simplify_extreme(ss_draft *draft, ss_op op, ss_value a, ss_value b);

/* Gives x for FMIN(FMIN(infinity, x), y), or the same with FMAX, where y is no NaN. That is FMIN(y, x), but
 * for the sign of a zero. */
ss_value ss_lone_link(const ss_draft *draft, const ss_draft_instruction *it);

/* ---- zeros.c ---- */

/* Works on what is live. False if it changed nothing; otherwise, some of that is no longer needed. */
bool ss_ignore_signs_of_zeros(ss_draft *draft);

/* ---- invariants.c ---- */

/* Fills in, by live value, the outermost LOOP that it can be worked out before. The rest are left as 0. */
void ss_find_invariants(const ss_draft *draft, ss_value *moves);

/* ---- sinking.c ---- */

/* Fills in, for those of the rest that can move into a later branch, its SKIP. `loops` gives, by value, the
 * REPEAT of the innermost loop around it. */
void ss_find_sinkers(const ss_draft *draft, const ss_value *loops, ss_value *moves);

/* ---- flatten.c ---- */

ss_draft *ss_flatten(const ss_ir *script);

/* ---- finish.c ---- */

/* Adds the outputs, in order (0 gives zero), and marks all that they and the side effects need as live.
 * There must be at least one, since the planner takes the code to end with an output. */
void ss_draft_keep(ss_draft *draft, const ss_value *outputs, uint32_t count);

/* `input_rows` gives the row of each live input. */
ss_kernel ss_draft_finish(const ss_draft *draft, const uint8_t *input_rows, uint32_t input_count);

/* ---- back_faces.c ---- */

/* `outputs` holds the position, and then the program's varyings. */
void ss_find_reversed_varyings(ss_program *program, const ss_draft *vertex, const ss_value *outputs);
