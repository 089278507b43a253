/* The emitter's plan for a kernel: where to cut it into loops, and where values wait between them. */
#pragma once

#include "ir/code.h"

/* A loop that takes each quad through the instructions from `first` up to `end`. None of them is batch-wide,
 * but the one at `end` may be. */
typedef struct ss_kernel_pass {
    uint32_t first, end;
    uint32_t held_uniforms; /* how many can stay in registers all through the loop */
} ss_kernel_pass;

typedef struct ss_planned_value {
    /* The last instruction to read it, or the REPEAT of a loop that does. A PHI or a MERGE does its reading
     * at the two ends of its loop or branch. */
    uint32_t last_read;
    uint32_t home;   /* the row in which it waits for a later pass, or 0 if it is an input or need not wait */
    uint32_t output; /* the OUTPUT that is written as soon as the value is known, or 0 */
    bool is_common;  /* all lanes of the batch agree on it, as on a uniform, or on most loops' counters */
    bool is_joinable; /* a SAMPLE that may be given the batch's ss_joins */
} ss_planned_value;

typedef struct ss_passes {
    SS_LIST(ss_kernel_pass) list;
    ss_planned_value *values;
    uint32_t work;                /* the first instruction after the inputs */
    uint32_t deepest;             /* how many lists of quads there are at once */
    uint32_t list_row, row_count; /* the lists come after the homes */
    /* The end of the pass after which only the leaders of an ss_joins go on, or 0; and what they take from
     * their followers there. */
    uint32_t join_at;
    SS_LIST(uint32_t) joined_rows;
} ss_passes;

/* A list of quads takes one word in each vector of a row. */
enum { SS_LISTS_A_ROW = 4 };

/* The batch takes these together, between passes. */
static inline bool ss_is_batch_wide(uint32_t op) {
    return op == SS_CODE_SKIP || op == SS_CODE_JOIN || op == SS_CODE_LOOP || op == SS_CODE_REPEAT ||
           op == SS_CODE_SAMPLE;
}

/* The PHIs or MERGEs from `first` up to `end` each take their operand number `side`. */
typedef struct ss_handover {
    ss_value first, end;
    int side;
} ss_handover;

/* ---- lifetimes.c ---- */

/* What is handed over at an instruction: nothing, unless it is an end of a loop or a branch. */
ss_handover ss_handover_at(const ss_ir_code *code, uint32_t at);

/* Whether quads may part ways at the loop or the branch that has an end here, so that it needs a list. */
bool ss_parts_quads(const ss_ir_code *code, const ss_passes *plan, uint32_t at);

/* Starts a plan, with its `work`, and all of its `values` but the homes. */
ss_passes *ss_find_lifetimes(const ss_ir_code *code, ss_arena *arena);

/* ---- cells.c ---- */

/* Gives the instructions to use in place of `old`, and sets the code's count. */
ss_instruction *ss_share_cells(ss_ir_code *code, ss_instruction *old, ss_arena *arena);

/* ---- cuts.c ---- */

typedef struct ss_cutter ss_cutter;
ss_cutter *ss_start_cutting(const ss_ir_code *code, const ss_passes *plan, ss_arena *arena);

/* The pass that starts at the plan's `work`, or where the last one left off. */
ss_kernel_pass ss_cut_pass(ss_cutter *self, uint32_t first);

/* ---- joining.c ---- */

/* Once the plan has its passes and homes. */
void ss_plan_joining(const ss_ir_code *code, ss_passes *plan, ss_arena *arena);

/* ---- homes.c ---- */

/* Hands out rows from `first_row` on, and gives the first that is left. */
uint32_t ss_assign_homes(const ss_ir_code *code, ss_passes *plan, uint32_t first_row, ss_arena *arena);

/* ---- passes.c ---- */

bool ss_is_for_emitting(const ss_ir_code *code);

/* NULL if the code is not for emitting. The plan uses the rows from `first_row` on. */
const ss_passes *ss_plan_passes(const ss_ir_code *code, uint32_t first_row, ss_arena *arena);
