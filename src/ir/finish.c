/* From a draft to a kernel: drops what is unused, moves uniform work to the front, and hands out rows. */
#include "ir/draft.h"
#include "ir/passes.h"

typedef SS_LIST(uint32_t) number_list;

/* ---- What is live ---- */

static void mark(ss_draft *draft, number_list *unvisited, ss_value value) {
    if (!value || ss_draft_at(draft, value)->live) return;
    ss_draft_at(draft, value)->live = true;
    SS_PUSH(draft->arena, *unvisited, value);
}

/* By value: the REPEAT of the innermost loop around it, or 0. */
static const ss_value *find_loops(const ss_draft *draft) {
    ss_value *loops = SS_NEW(draft->arena, ss_value, draft->instructions.count), repeat = 0;
    for (ss_value value = draft->instructions.count - 1; value; value--) {
        const ss_draft_instruction *it = ss_draft_at(draft, value);
        if (!ss_is_global(it)) loops[value] = repeat;
        if (it->op == SS_CODE_REPEAT) repeat = value;
        if (it->op == SS_CODE_LOOP) repeat = loops[repeat];
    }
    return loops;
}

static void mark_live(ss_draft *draft, const ss_value *loops) {
    number_list unvisited = {0};
    for (ss_value value = 1; value < draft->instructions.count; value++) {
        ss_draft_instruction *it = ss_draft_at(draft, value);
        it->live = false;
        if (it->op >= SS_CODE_LIMIT && !(it->op == SS_CODE_LIMIT && draft->loops_are_short))
            mark(draft, &unvisited, value);
    }
    while (unvisited.count) {
        ss_value value = unvisited.items[--unvisited.count];
        const ss_draft_instruction *needed = ss_draft_at(draft, value);
        for (int i = 0; i < 3; i++) mark(draft, &unvisited, needed->operands[i]);
        mark(draft, &unvisited, needed->skip);
        mark(draft, &unvisited, loops[value]);
        if (needed->op == SS_CODE_SKIP || needed->op == SS_CODE_REPEAT)
            mark(draft, &unvisited, needed->number);
    }
}

/* V8 makes the sign's mask again for each of these two, which takes three instructions in place of one. */
static void use_masks_for_signs(ss_draft *draft, ss_value sign, ss_value size) {
    for (ss_value value = 1; value < draft->instructions.count; value++) {
        ss_draft_instruction *it = ss_draft_at(draft, value);
        if (!it->live || it->uniform || (it->op != SS_OP_FABS && it->op != SS_OP_FNEG)) continue;
        it->operands[1] = it->op == SS_OP_FABS ? size : sign;
        it->op = it->op == SS_OP_FABS ? SS_OP_AND : SS_OP_XOR;
        ss_draft_at(draft, it->operands[1])->live = true;
    }
}

void ss_draft_keep(ss_draft *draft, const ss_value *outputs, uint32_t count) {
    ss_value sign = ss_draft_constant(draft, 0x80000000), size = ss_draft_constant(draft, 0x7fffffff);
    for (uint32_t i = 0; i < count; i++)
        ss_draft_append(draft, SS_CODE_OUTPUT, outputs[i] ? outputs[i] : SS_FALSE, 0, 0, i);
    const ss_value *loops = find_loops(draft);
    mark_live(draft, loops);
    if (ss_ignore_signs_of_zeros(draft)) mark_live(draft, loops);
    use_masks_for_signs(draft, sign, size);
}

/* ---- Order ---- */

enum { PART_UNIFORM, PART_INPUTS, PART_WORK, PART_COUNT };

static int part_of(const ss_draft_instruction *instruction) {
    return instruction->uniform ? PART_UNIFORM : instruction->op == SS_CODE_INPUT ? PART_INPUTS : PART_WORK;
}

static bool has_live_loop(const ss_draft *draft) {
    for (ss_value value = 1; value < draft->instructions.count; value++)
        if (ss_draft_at(draft, value)->live && ss_draft_at(draft, value)->op == SS_CODE_LOOP) return true;
    return false;
}

/* By live value: its place in the code. Each LOOP leaves room before it for the work that moves out of it,
 * and each SKIP after it for the work that moves in. */
static const uint32_t *find_places(const ss_draft *draft, ss_ir_code *code) {
    uint32_t count = draft->instructions.count;
    uint32_t *places = SS_NEW(draft->arena, uint32_t, count), *room = SS_NEW(draft->arena, uint32_t, count);
    ss_value *moves = SS_NEW(draft->arena, ss_value, count);
    if (has_live_loop(draft)) ss_find_invariants(draft, moves);
    ss_find_sinkers(draft, find_loops(draft), moves);
    for (ss_value value = 1; value < count; value++) room[moves[value]]++;

    code->count = 1;
    for (int part = 0; part < PART_COUNT; part++) {
        if (part == PART_INPUTS) code->body = code->count;
        for (ss_value value = 1; value < count; value++) {
            if (!ss_draft_at(draft, value)->live || part_of(ss_draft_at(draft, value)) != part) continue;
            if (moves[value]) continue;
            bool is_skip = ss_draft_at(draft, value)->op == SS_CODE_SKIP;
            places[value] = code->count + (is_skip ? 0 : room[value]);
            uint32_t first = code->count + is_skip;
            code->count += 1 + room[value];
            room[value] = first;
        }
    }
    for (ss_value value = 1; value < count; value++)
        if (moves[value]) places[value] = room[moves[value]]++;
    return places;
}

static ss_instruction *gather_live(const ss_draft *draft, ss_ir_code *code) {
    const uint32_t *moved = find_places(draft, code);
    ss_instruction *instructions = SS_NEW(draft->arena, ss_instruction, code->count);
    for (ss_value value = 0; value < draft->instructions.count; value++) {
        const ss_draft_instruction *from = ss_draft_at(draft, value);
        if (value && !from->live) continue;
        bool jumps = from->op == SS_CODE_SKIP || from->op == SS_CODE_JOIN || from->op == SS_CODE_REPEAT;
        bool is_of_read = from->op == SS_CODE_ARGUMENT || from->op == SS_CODE_SAMPLE ||
                          from->op == SS_CODE_RESULT || from->op == SS_CODE_TRACE_READ;
        instructions[moved[value]] = (ss_instruction){
            .op = from->op,
            .operands = {moved[from->operands[0]], moved[from->operands[1]],
                         is_of_read ? 0 : moved[from->operands[2]]},
            .number = jumps ? moved[from->number] : from->number,
        };
        if (from->op == SS_CODE_REPEAT) instructions[moved[from->number]].number = moved[value];
    }
    return instructions;
}

/* ---- Reads ---- */

/* Keeps the live reads, numbered in their order. Gives the most arguments of any. */
static uint32_t gather_reads(const ss_draft *draft, ss_instruction *instructions, ss_ir_code *code) {
    ss_slot_read *reads = SS_NEW(draft->arena, ss_slot_read, 4 * (size_t)draft->reads.count);
    uint32_t most = 0;
    for (ss_instruction *it = instructions + 1; it < instructions + code->count; it++) {
        if (it->op == SS_CODE_SIZE) {
            reads[code->read_count] = draft->reads.items[it->number / 4];
            it->number = 4 * code->read_count++ + it->number % 4;
        } else if (it->op == SS_CODE_SAMPLE) {
            reads[code->read_count] = draft->reads.items[it->number];
            it->number = code->read_count++;
        }
        if (it->op == SS_CODE_TRACE_READ) it->number = code->read_count - 1;
        if (it->op == SS_CODE_ARGUMENT) most = ss_max(most, it->number + 1);
    }
    code->reads = reads;
    return most;
}

/* ---- Rows ---- */

/* For each value, the last instruction that may read it. One that a loop reads from outside lasts until
 * the loop's end. Going backwards, `loops` holds the REPEATs around this point, outermost first. */
static uint32_t *find_last_uses(ss_arena *arena, const ss_instruction *instructions, const ss_ir_code *code) {
    uint32_t *last_use = SS_NEW(arena, uint32_t, code->count);
    number_list loops = {0};
    for (uint32_t at = code->count - 1; at >= code->body; at--) {
        const ss_instruction *user = &instructions[at];
        if (user->op == SS_CODE_REPEAT) SS_PUSH(arena, loops, at);
        if (user->op == SS_CODE_LOOP && loops.count) loops.count--;

        ss_value used[] = {user->operands[0], user->operands[1], user->operands[2]};
        uint32_t until = at;
        if (user->op == SS_CODE_PHI && loops.count) { /* the REPEAT reads its b, and writes to it */
            until = loops.items[loops.count - 1];
            used[2] = at;
        }
        for (int i = 0; i < 3; i++) {
            uint32_t loop = 0;
            while (loop < loops.count && instructions[loops.items[loop]].number < used[i]) loop++;
            uint32_t end = loop < loops.count ? loops.items[loop] : until;
            if (end > last_use[used[i]]) last_use[used[i]] = end;
        }
    }
    return last_use;
}

/* Rows are reused as soon as they can be, to stay in the cache. Gives the number of rows in all. */
static uint32_t assign_rows(ss_arena *arena, ss_instruction *instructions, const ss_ir_code *code,
                            uint32_t row_count) {
    const uint32_t *last_use = find_last_uses(arena, instructions, code);
    uint32_t *first_to_end = SS_NEW(arena, uint32_t, code->count); /* lists of values, by last use */
    uint32_t *next_to_end = SS_NEW(arena, uint32_t, code->count);
    number_list free_rows = {0};

    for (uint32_t at = code->body; at < code->count; at++) {
        for (ss_value ended = first_to_end[at]; ended; ended = next_to_end[ended])
            SS_PUSH(arena, free_rows, instructions[ended].row);
        if (!ss_gives_value(instructions[at].op) || instructions[at].op == SS_CODE_INPUT) continue;
        instructions[at].row = free_rows.count ? free_rows.items[--free_rows.count] : row_count++;
        next_to_end[at] = first_to_end[last_use[at]];
        first_to_end[last_use[at]] = at;
    }
    return row_count;
}

ss_kernel ss_draft_finish(const ss_draft *draft, const uint8_t *input_rows, uint32_t input_count) {
    ss_ir_code *code = SS_NEW(draft->arena, ss_ir_code, 1);
    code->traced = draft->traced;
    ss_instruction *instructions = ss_share_cells(code, gather_live(draft, code), draft->arena);
    uint32_t argument_count = gather_reads(draft, instructions, code);
    ss_kernel kernel = {.input_count = input_count,
                        .constants_size = (ss_read_offset(code, code->read_count) + 15) & ~15u,
                        .code = code};
    for (uint32_t i = 0; i < code->read_count; i++) {
        kernel.slots |= 1u << code->reads[i].slot;
        kernel.needs_quads |= code->reads[i].lookup.mode == SS_LOOKUP_IMPLICIT;
    }

    bool takes_derivatives = false;
    for (ss_instruction *at = instructions + code->body; at < instructions + code->count; at++) {
        if (at->op == SS_CODE_INPUT) at->row = input_rows[at->number];
        if (at->op == SS_CODE_OUTPUT) at->row = input_count + kernel.output_count++;
        takes_derivatives |= at->op == SS_OP_DFDX || at->op == SS_OP_DFDY;
        kernel.has_loops |= at->op == SS_CODE_LOOP;
        kernel.length += 1 + (at->op == SS_CODE_CLEAR ? instructions[at->operands[0]].number / 2 : 0);
        if (at->op == SS_CODE_SAMPLE) kernel.length += SS_READ_COST;
        at->length_so_far = kernel.length;
    }
    code->always_needs_quads = takes_derivatives || (kernel.needs_quads && draft->traced);
    kernel.needs_quads |= takes_derivatives;
    kernel.likes_quads = code->shares_cells && draft->loops_are_short;
    code->instructions = instructions;
    code->loop_files = draft->loop_files.items;
    code->result_row = input_count + kernel.output_count;
    code->argument_row = code->result_row + (argument_count ? 4 : 0);
    uint32_t scratch_row = code->argument_row + argument_count;
    code->value_rows = assign_rows(draft->arena, instructions, code, scratch_row);
    code->plan = ss_plan_passes(code, scratch_row, draft->arena);
    kernel.joins_quads = code->plan && code->plan->join_at;
    code->array_row = ss_max(code->value_rows, code->plan ? code->plan->row_count : 0);
    code->array_size = draft->array_size;
    kernel.row_count = code->array_row + code->array_size + kernel.has_loops; /* see ss_tally_row */
    return kernel;
}
