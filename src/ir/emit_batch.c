/* Emits what concerns the whole batch: the loop over its quads, and the instructions that it takes together.
 */
#include "ir/emit.h"

enum { PLACE = sizeof(ss_i4), LOG2_PLACE = 4, ALL_LANES = 15 };

static void push_address(ss_emitter *e, uint32_t base, int32_t offset) {
    ss_emit_get(e, base);
    ss_wasm_i32(e->out, offset);
    ss_wasm_byte(e->out, WASM_I32_ADD);
}

static void set(ss_emitter *e, uint32_t local) { ss_wasm_op(e->out, WASM_LOCAL_SET, local); }

static void with_constant(ss_emitter *e, uint32_t opcode, uint32_t constant) {
    ss_wasm_i32(e->out, (int32_t)constant);
    ss_wasm_byte(e->out, opcode);
}

/* ---- Lists of quads ---- */

static uint32_t last_place(const ss_emitter *e) { return SS_LOCAL_LAST_PLACES + e->depth; }

static uint32_t list_offset(const ss_emitter *e, uint32_t depth) {
    return (e->plan->list_row + depth / SS_LISTS_A_ROW) * sizeof(ss_row) +
           depth % SS_LISTS_A_ROW * sizeof(ss_word);
}

static void push_quad_count(ss_emitter *e) {
    push_address(e, last_place(e), PLACE);
    ss_emit_get(e, SS_LOCAL_ROWS);
    ss_wasm_byte(e->out, WASM_I32_SUB);
    with_constant(e, WASM_I32_SHR_U, LOG2_PLACE);
}

void ss_emit_start(ss_emitter *e) {
    push_address(e, SS_LOCAL_ROWS, -PLACE);
    ss_emit_get(e, SS_LOCAL_LANES);
    with_constant(e, WASM_I32_MUL, sizeof(ss_word));
    ss_wasm_byte(e->out, WASM_I32_ADD);
    set(e, last_place(e));
}

/* The depth of the list that the pass makes, or 0. A loop's is made again, in place, on each turn. */
static uint32_t list_to_make(const ss_emitter *e) {
    uint32_t at = e->pass.end, op = at < e->code->count ? e->code->instructions[at].op : SS_CODE_NOTHING;
    if (op != SS_CODE_SKIP && op != SS_CODE_LOOP && op != SS_CODE_REPEAT) return 0;
    return ss_parts_quads(e->code, e->plan, at) ? e->depth + (op != SS_CODE_REPEAT) : 0;
}

/* Gives PLACE or 0. The mask's four lanes make a number up to 15, and `bias` carries that into the next bit.
 */
static void push_step(ss_emitter *e, ss_value mask, int32_t bias) {
    ss_emit_push(e, mask);
    ss_wasm_simd(e->out, WASM_I32X4_BITMASK);
    with_constant(e, WASM_I32_ADD, (uint32_t)bias);
    with_constant(e, WASM_I32_AND, PLACE);
}

/* Gives PLACE if the quad leads a run, as the first always does, and leaves its leader in the mask's home. */
static void note_leader(ss_emitter *e, ss_value changed) {
    push_step(e, changed, -ALL_LANES);
    ss_emit_get(e, SS_LOCAL_LEADS);
    ss_wasm_byte(e->out, WASM_I32_OR);
    set(e, SS_LOCAL_LEADS);
    ss_emit_get(e, SS_LOCAL_QUAD);
    ss_emit_get(e, SS_LOCAL_QUAD);
    ss_emit_get(e, SS_LOCAL_LEADER);
    ss_emit_get(e, SS_LOCAL_LEADS);
    ss_wasm_byte(e->out, WASM_SELECT);
    ss_wasm_op(e->out, WASM_LOCAL_TEE, SS_LOCAL_LEADER);
    ss_wasm_memory(e->out, WASM_I32_STORE, e->plan->values[changed].home * sizeof(ss_row));
    ss_emit_get(e, SS_LOCAL_LEADS);
    ss_wasm_i32(e->out, 0);
    set(e, SS_LOCAL_LEADS);
}

/* Every quad is written, and the place moves on only past one that has a lane: there is no branch to miss. */
static void add_to_list(ss_emitter *e, uint32_t depth, ss_value mask) {
    ss_emit_get(e, SS_LOCAL_FREE_PLACE);
    ss_emit_get(e, SS_LOCAL_QUAD);
    ss_wasm_memory(e->out, WASM_I32_STORE, list_offset(e, depth));
    if (!mask)
        ss_wasm_i32(e->out, PLACE);
    else if (e->code->instructions[mask].op == SS_CODE_CHANGE)
        note_leader(e, mask);
    else
        push_step(e, mask, ALL_LANES);
    ss_emit_get(e, SS_LOCAL_FREE_PLACE);
    ss_wasm_byte(e->out, WASM_I32_ADD);
    set(e, SS_LOCAL_FREE_PLACE);
}

/* ---- The loop over the quads ---- */

/* What has to be copied to the home of a PHI or a MERGE, or 0. */
static ss_value copied_to(const ss_emitter *e, ss_value taker, int side) {
    ss_value value = e->code->instructions[taker].operands[side];
    return ss_is_common(e, taker) || e->plan->values[value].home == e->plan->values[taker].home ? 0 : value;
}

bool ss_has_duties(const ss_emitter *e) {
    ss_handover handover = ss_handover_at(e->code, e->pass.end);
    for (ss_value taker = handover.first; taker < handover.end; taker++)
        if (copied_to(e, taker, handover.side)) return true;
    return list_to_make(e) != 0;
}

/* place = rows; do { quad = list[place]; ... */
void ss_emit_quad_loop(ss_emitter *e) {
    ss_emit_get(e, SS_LOCAL_ROWS);
    ss_wasm_op(e->out, WASM_LOCAL_TEE, SS_LOCAL_PLACE);
    ss_wasm_op(e->out, WASM_LOCAL_TEE, SS_LOCAL_LEADER);
    set(e, SS_LOCAL_FREE_PLACE);
    ss_wasm_i32(e->out, PLACE);
    set(e, SS_LOCAL_LEADS);
    ss_wasm_op(e->out, WASM_LOOP, WASM_NO_RESULT);
    ss_emit_get(e, SS_LOCAL_PLACE);
    if (e->depth) ss_wasm_memory(e->out, WASM_I32_LOAD, list_offset(e, e->depth));
    set(e, SS_LOCAL_QUAD);
}

/* A PHI that is read after its loop, as `before` is in `before = x; x++;`, must keep its last turn's value.
 */
static bool outlives_loop(const ss_emitter *e, ss_value taker) {
    return e->code->instructions[e->at].op == SS_CODE_REPEAT && e->plan->values[taker].last_read > e->at;
}

static void keep_if_any(ss_emitter *e, ss_value mask, ss_value value, uint32_t row) {
    ss_emit_push(e, mask);
    ss_wasm_simd(e->out, WASM_V128_ANY_TRUE);
    ss_wasm_op(e->out, WASM_IF, WASM_NO_RESULT);
    ss_emit_keep(e, value, row);
    ss_wasm_byte(e->out, WASM_END);
}

/* All is read before anything is written, since one value's home may be another's next. */
static void do_duties(ss_emitter *e) {
    ss_handover handover = ss_handover_at(e->code, e->at);
    uint32_t list = list_to_make(e);
    ss_value mask = handover.first ? e->code->instructions[e->at].operands[0] : 0;
    ss_emit_operand(e, mask);
    for (ss_value taker = handover.first; taker < handover.end; taker++)
        ss_emit_operand(e, copied_to(e, taker, handover.side));
    for (ss_value taker = handover.first; taker < handover.end; taker++) {
        ss_value value = copied_to(e, taker, handover.side);
        uint32_t home = e->plan->values[taker].home;
        if (!value) continue;
        if (outlives_loop(e, taker))
            keep_if_any(e, mask, value, home);
        else
            ss_emit_keep(e, value, home);
    }
    if (list) add_to_list(e, list, mask);
}

/* ... } while (++place <= last); */
static void close_quad_loop(ss_emitter *e) {
    push_address(e, SS_LOCAL_PLACE, PLACE);
    ss_wasm_op(e->out, WASM_LOCAL_TEE, SS_LOCAL_PLACE);
    ss_emit_get(e, last_place(e));
    ss_wasm_byte(e->out, WASM_I32_LE_U);
    ss_wasm_op(e->out, WASM_BR_IF, 0);
    ss_wasm_byte(e->out, WASM_END);
}

void ss_emit_next_quad(ss_emitter *e) {
    do_duties(e);
    close_quad_loop(e);
}

/* ---- Joining ---- */

static void push_field(ss_emitter *e, uint32_t base, size_t offset) {
    ss_emit_get(e, base);
    ss_wasm_memory(e->out, WASM_I32_LOAD, (uint32_t)offset);
}

/* Sets a local to the place of the quad whose number is in a field. */
static void set_place(ss_emitter *e, uint32_t local, uint32_t base, size_t offset) {
    push_field(e, base, offset);
    with_constant(e, WASM_I32_SHL, LOG2_PLACE);
    ss_emit_get(e, SS_LOCAL_ROWS);
    ss_wasm_byte(e->out, WASM_I32_ADD);
    set(e, local);
}

static void push_vector(ss_emitter *e, uint32_t base, size_t offset) {
    ss_emit_get(e, base);
    ss_wasm_simd_memory(e->out, WASM_V128_LOAD, (uint32_t)offset);
}

/* ss_join_lanes, for each follower in each of the plan's rows. Then the batch ends with its last leader. */
void ss_emit_joining(ss_emitter *e) {
    enum {
        FIRST = SS_LOCAL_FREE_PLACE,
        FROM = SS_LOCAL_PLACE,
        TO = SS_LOCAL_LEADER,
        FOLLOWER = SS_LOCAL_LEADS
    };
    ss_emit_get(e, SS_LOCAL_JOINS);
    ss_wasm_op(e->out, WASM_IF, WASM_NO_RESULT);
    set_place(e, FIRST, SS_LOCAL_JOINS, offsetof(ss_joins, leader_count));
    if (e->plan->joined_rows.count) {
        ss_emit_get(e, FIRST);
        set(e, FROM);
        push_address(e, SS_LOCAL_JOINS, offsetof(ss_joins, followers));
        set(e, FOLLOWER);
        ss_wasm_op(e->out, WASM_LOOP, WASM_NO_RESULT);
        set_place(e, TO, FOLLOWER, offsetof(ss_follower, leader));
        push_vector(e, FOLLOWER, offsetof(ss_follower, lanes));
        set(e, e->temporary);
        for (uint32_t i = 0; i < e->plan->joined_rows.count; i++) {
            uint32_t offset = e->plan->joined_rows.items[i] * sizeof(ss_row);
            ss_emit_get(e, TO);
            push_vector(e, FROM, offset);
            push_vector(e, TO, offset);
            ss_emit_get(e, e->temporary);
            ss_emit_opcode(e, SS_OP_SELECT);
            ss_wasm_simd_memory(e->out, WASM_V128_STORE, offset);
        }
        push_address(e, FOLLOWER, sizeof(ss_follower));
        set(e, FOLLOWER);
        close_quad_loop(e);
    }
    push_address(e, FIRST, -PLACE);
    set(e, last_place(e));
    ss_wasm_byte(e->out, WASM_END);
}

/* ---- Batch-wide instructions ---- */

/* Where a read's results are the outputs as they stand, the sampler writes them there. Gives the first row,
 * or 0. */
static uint32_t direct_outputs(const ss_emitter *e) {
    const ss_instruction *all = e->code->instructions;
    const ss_planned_value *results = &e->plan->values[e->at + 1];
    uint32_t first = all[results->output].row;
    if (!first) return 0;
    for (uint32_t i = 0; i < 4; i++)
        if (e->depth || all[e->at + 1 + i].op != SS_CODE_RESULT || results[i].last_read ||
            !results[i].output || all[results[i].output].row != first + i)
            return 0;
    for (uint32_t i = 0; i < 4; i++) e->values[e->at + 1 + i].is_delivered = true;
    return first;
}

/* Arguments and results lie at their quads' places, so the sampler sees only the quads of the list. */
static void sample(ss_emitter *e, uint32_t read) {
    uint32_t bound = ss_read_offset(e->code, read), outputs = direct_outputs(e);
    push_address(e, SS_LOCAL_CONSTANTS, (int32_t)(bound + offsetof(ss_bound_read, binding)));
    push_address(e, SS_LOCAL_CONSTANTS, (int32_t)(bound + offsetof(ss_bound_read, lookup)));
    push_address(e, SS_LOCAL_ROWS, (int32_t)(e->code->argument_row * sizeof(ss_row)));
    push_address(e, SS_LOCAL_ROWS, (int32_t)((outputs ? outputs : e->code->result_row) * sizeof(ss_row)));
    push_quad_count(e);
    with_constant(e, WASM_I32_MUL, 4);
    if (e->plan->values[e->at].is_joinable)
        ss_emit_get(e, SS_LOCAL_JOINS);
    else
        ss_wasm_i32(e->out, 0);
    ss_wasm_op(e->out, WASM_CALL, WASM_IMPORTED_SAMPLE);
}

static void push_common(ss_emitter *e, ss_value value) {
    if (value < e->code->body) ss_emit_fetch(e, value);
    ss_emit_push(e, value);
}

static void set_common_phis(ss_emitter *e) {
    ss_handover handover = ss_handover_at(e->code, e->at);
    for (ss_value phi = handover.first; phi < handover.end; phi++) {
        if (!ss_is_common(e, phi)) continue;
        push_common(e, e->code->instructions[phi].operands[handover.side]);
        ss_emit_set(e, phi);
    }
}

static void if_any_lane(ss_emitter *e, ss_value mask) {
    if (ss_is_common(e, mask)) {
        push_common(e, mask);
        ss_wasm_simd(e->out, WASM_V128_ANY_TRUE);
    } else {
        ss_emit_get(e, SS_LOCAL_FREE_PLACE);
        ss_emit_get(e, SS_LOCAL_ROWS);
        ss_wasm_byte(e->out, WASM_I32_SUB);
    }
    ss_wasm_op(e->out, WASM_IF, WASM_NO_RESULT);
}

static void repeat(ss_emitter *e, const ss_instruction *it) {
    if_any_lane(e, it->operands[0]);
    set_common_phis(e);
    push_quad_count(e);
    with_constant(e, WASM_I32_MUL, ss_loop_length(e->code, it));
    ss_emit_get(e, SS_LOCAL_TALLY);
    ss_wasm_byte(e->out, WASM_I32_ADD);
    set(e, SS_LOCAL_TALLY);
    ss_wasm_op(e->out, WASM_BR, 1);
    ss_wasm_byte(e->out, WASM_END);
}

void ss_emit_batch_wide(ss_emitter *e) {
    const ss_instruction *it = &e->code->instructions[e->at];
    uint32_t list = list_to_make(e);
    if (list) {
        e->depth = list;
        push_address(e, SS_LOCAL_FREE_PLACE, -PLACE);
        set(e, last_place(e));
    }
    switch (it->op) {
    case SS_CODE_SAMPLE: sample(e, it->number); return;
    case SS_CODE_SKIP:
        if_any_lane(e, it->operands[0]);
        e->values[it->operands[0]].is_true = !list;
        return;
    case SS_CODE_LOOP:
        set_common_phis(e);
        ss_wasm_op(e->out, WASM_LOOP, WASM_NO_RESULT);
        return;
    case SS_CODE_JOIN: e->values[e->code->instructions[it->number].operands[0]].is_true = false; break;
    default: repeat(e, it);
    }
    ss_wasm_byte(e->out, WASM_END);
    e->depth -= ss_parts_quads(e->code, e->plan, e->at);
}
