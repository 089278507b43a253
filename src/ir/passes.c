/* Plans how emitted code goes through a batch, so as to keep the processor busy.
 *
 * A shader is mostly one long chain of operations, each waiting for the last, and a loop makes it longer. But
 * quads do not wait for each other. So the kernel is cut into short passes, each a loop over the quads with
 * no branch in it, and the processor starts on the next quad while one waits. A pass keeps its uniforms in
 * registers, and what a later pass needs waits in a row.
 *
 * Branches and loops lie between the passes, and the whole batch takes them together. Each keeps a list of
 * the quads that have a lane in it, and its passes and texture reads go through only those. */
#include "ir/passes.h"

enum { MAX_EMITTED_INSTRUCTIONS = 40000 }; /* engines take seconds to optimise more */

/* A RECALL reads an earlier quad's part of a row, so nothing may take that row until its pass is over. */
static void keep_recalled(const ss_ir_code *code, ss_passes *plan, ss_kernel_pass pass) {
    for (const ss_instruction *it = code->instructions + pass.first; it < code->instructions + pass.end; it++)
        if (it->op == SS_CODE_RECALL)
            plan->values[it->operands[0]].last_read = ss_min(pass.end + 1, code->count - 1);
}

bool ss_is_for_emitting(const ss_ir_code *code) {
    return !code->traced && code->count - code->body <= MAX_EMITTED_INSTRUCTIONS;
}

const ss_passes *ss_plan_passes(const ss_ir_code *code, uint32_t first_row, ss_arena *arena) {
    if (!ss_is_for_emitting(code)) return NULL;
    ss_passes *plan = ss_find_lifetimes(code, arena);
    ss_cutter *cutter = ss_start_cutting(code, plan, arena);
    for (uint32_t first = plan->work, depth = 0; first < code->count;) {
        ss_kernel_pass pass = ss_cut_pass(cutter, first);
        uint32_t end = pass.end, op = end < code->count ? code->instructions[end].op : 0;
        SS_PUSH(arena, plan->list, pass);
        keep_recalled(code, plan, pass);
        if (ss_is_batch_wide(op) && op != SS_CODE_SAMPLE && ss_parts_quads(code, plan, end))
            depth = op == SS_CODE_SKIP || op == SS_CODE_LOOP ? depth + 1 : depth - 1;
        plan->deepest = ss_max(plan->deepest, depth);
        first = end + ss_is_batch_wide(op);
    }
    plan->list_row = ss_assign_homes(code, plan, first_row, arena);
    ss_plan_joining(code, plan, arena);
    plan->row_count = plan->list_row + (plan->deepest ? plan->deepest / SS_LISTS_A_ROW + 1 : 0);
    return plan;
}
