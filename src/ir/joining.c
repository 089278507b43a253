/* Plans what is done once for all the triangles that share a quad (see base/joins.h): each texture read that
 * no derivative depends on, and everything after the last derivative. */
#include "ir/passes.h"

static bool is_implicit_read(const ss_ir_code *code, const ss_instruction *it) {
    return it->op == SS_CODE_SAMPLE && code->reads[it->number].lookup.mode == SS_LOOKUP_IMPLICIT;
}

/* Gives the last instruction that needs whole quads: 0 if there is none, or if nothing can be joined. Without
 * loops or arrays, values flow only forwards and through operands, so one sweep back is enough. */
static uint32_t find_joinable_reads(const ss_ir_code *code, ss_passes *plan, ss_arena *arena) {
    for (uint32_t at = plan->work; at < code->count; at++)
        if (code->instructions[at].op == SS_CODE_LOOP || code->instructions[at].op == SS_CODE_STORE) return 0;

    bool *needs_quads = SS_NEW(arena, bool, code->count);
    bool in_results = false, in_arguments = false; /* whether those of the nearest read do */
    uint32_t lists = 0, last = 0;
    for (uint32_t at = code->count; at-- > plan->work;) {
        const ss_instruction *it = &code->instructions[at];
        bool is_derivative = it->op == SS_OP_DFDX || it->op == SS_OP_DFDY,
             is_implicit = is_implicit_read(code, it);
        if (!last && (is_derivative || is_implicit)) last = at;
        if (it->op == SS_CODE_RESULT) in_results |= needs_quads[at];
        if (it->op == SS_CODE_SAMPLE) {
            /* Inside a list, the quads have other numbers. */
            plan->values[at].is_joinable = is_implicit && !in_results && !lists;
            in_arguments = is_implicit || in_results;
            in_results = false;
        }
        if ((it->op == SS_CODE_JOIN || it->op == SS_CODE_SKIP) && ss_parts_quads(code, plan, at))
            lists += it->op == SS_CODE_JOIN ? 1 : -1;
        if (needs_quads[at] || is_derivative || (it->op == SS_CODE_ARGUMENT && in_arguments))
            for (int i = 0; i < 3; i++) needs_quads[it->operands[i]] = true;
    }
    return last;
}

/* The first end of a pass, from `first` on, that is outside all branches and has nothing half done: it is a
 * read, or comes before plain arithmetic. 0 if there is none. */
static uint32_t find_place(const ss_ir_code *code, const ss_passes *plan, uint32_t first) {
    uint32_t depth = 0;
    for (const ss_kernel_pass *pass = plan->list.items; pass->end < code->count; pass++) {
        uint32_t op = code->instructions[pass->end].op;
        if (!depth && (op == SS_CODE_SAMPLE ? pass->end >= first : pass->end > first && op < SS_OP_COUNT))
            return pass->end;
        depth += (op == SS_CODE_SKIP) - (op == SS_CODE_JOIN);
    }
    return 0;
}

/* Those that are written before `place` and needed after it. False if a quad may be asked for another's. */
static bool list_waiting_rows(const ss_ir_code *code, ss_passes *plan, uint32_t place, ss_arena *arena) {
    for (uint32_t at = code->body; at < place; at++) {
        const ss_instruction *it = &code->instructions[at];
        const ss_planned_value *value = &plan->values[at];
        if (it->op == SS_CODE_CHANGE && value->last_read >= place) return false;
        if (value->output) SS_PUSH(arena, plan->joined_rows, code->instructions[value->output].row);
        if (value->last_read >= place && !value->is_common)
            SS_PUSH(arena, plan->joined_rows, it->op == SS_CODE_INPUT ? it->row : value->home);
    }
    return true;
}

void ss_plan_joining(const ss_ir_code *code, ss_passes *plan, ss_arena *arena) {
    enum { ROW_COST = 6, OUTPUT_ROWS = 4 }; /* in instructions; without this, the caller joins the outputs */
    uint32_t last = find_joinable_reads(code, plan, arena), place = last ? find_place(code, plan, last) : 0;
    if (!place || !list_waiting_rows(code, plan, place, arena) ||
        ROW_COST * plan->joined_rows.count > code->count - place + ROW_COST * OUTPUT_ROWS)
        return;
    plan->join_at = place;
    plan->values[place].is_joinable = true;
}
