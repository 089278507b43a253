/* Emits the passes. */
#include "ir/emit.h"

enum {
    MAX_LOCALS = 20000, /* engines refuse a function with 50,000 */
    UNIFORM_STAY = 16,  /* instructions for which a uniform that was loaded is used again */
};

/* False if there would be too many. */
static bool declare_locals(ss_emitter *e) {
    const ss_ir_code *code = e->code;
    e->temporary = SS_LOCAL_LAST_PLACES + 1 + e->plan->deepest;
    uint32_t count = e->temporary + 1 + code->value_rows;
    for (uint32_t at = code->body; at < code->count; at++) {
        if (code->instructions[at].op == SS_CODE_CHANGE) e->values[at].local = count++;
        for (int i = 0; i < 3; i++) {
            ss_value value = code->instructions[at].operands[i];
            if (value && ss_is_common(e, value) && !e->values[value].local) e->values[value].local = count++;
        }
    }

    const uint32_t kinds = 2;
    ss_wasm_number(e->out, kinds);
    ss_wasm_number(e->out, e->temporary - SS_LOCAL_TALLY);
    ss_wasm_byte(e->out, WASM_I32);
    ss_wasm_number(e->out, count - e->temporary);
    ss_wasm_byte(e->out, WASM_V128);
    return count <= MAX_LOCALS;
}

void ss_emit_operand(ss_emitter *e, ss_value value) {
    uint32_t fetched_at = e->values[value].fetched_at;
    bool is_at_hand = fetched_at >= e->pass.first;
    if (value >= e->code->body) {
        if (is_at_hand || ss_is_common(e, value)) return;
        ss_emit_fetch(e, value);
    } else {
        /* To load a uniform again costs less than to keep it long, and so push another value out. */
        if (!value || (is_at_hand && e->at <= fetched_at + UNIFORM_STAY)) return;
        ss_emit_fetch(e, value);
    }
    e->values[value].fetched_at = e->at;
}

static void give_up_if_any(ss_emitter *e, const ss_instruction *limit) {
    ss_emit_push(e, limit->operands[0]);
    ss_wasm_simd(e->out, WASM_V128_ANY_TRUE);
    ss_wasm_op(e->out, WASM_IF, WASM_NO_RESULT);
    ss_wasm_i32(e->out, (int32_t)limit->number);
    ss_wasm_byte(e->out, WASM_RETURN);
    ss_wasm_byte(e->out, WASM_END);
}

/* The SKIP has left the address of each quad's leader in the home of its mask. */
static void fetch_leader(ss_emitter *e, ss_value changed) {
    if (e->recalled == changed) return;
    e->recalled = changed;
    ss_emit_get(e, SS_LOCAL_QUAD);
    ss_wasm_memory(e->out, WASM_I32_LOAD, e->plan->values[changed].home * sizeof(ss_row));
    ss_wasm_op(e->out, WASM_LOCAL_SET, SS_LOCAL_RECALLED);
}

static void instruction(ss_emitter *e) {
    ss_instruction it = e->code->instructions[e->at];
    const ss_planned_value *planned = &e->plan->values[e->at];
    if (it.op == SS_OP_SELECT && e->values[it.operands[0]].is_true)
        it = (ss_instruction){.op = SS_CODE_COPY, .operands = {it.operands[1]}};
    if (it.op == SS_CODE_RECALL)
        fetch_leader(e, it.operands[1]);
    else
        for (int i = 0; i < 3; i++) ss_emit_operand(e, it.operands[i]);
    if (it.op == SS_CODE_LIMIT) {
        give_up_if_any(e, &it);
        return;
    }
    ss_emit_work(e, e->at, &it);
    e->values[e->at].fetched_at = e->at;
    bool is_tested_at_once = it.op == SS_CODE_CHANGE && e->code->instructions[e->at + 1].op == SS_CODE_SKIP &&
                             e->at + 1 == e->pass.end;
    if (planned->home && !is_tested_at_once) ss_emit_keep(e, e->at, planned->home);
    if (planned->output) ss_emit_keep(e, e->at, e->code->instructions[planned->output].row);
}

/* Whether each quad has to go through the instruction. */
static bool is_for_quads(const ss_emitter *e, uint32_t at) {
    const ss_instruction *it = &e->code->instructions[at];
    if (it->op == SS_CODE_LIMIT) return !ss_is_common(e, it->operands[0]);
    if (it->op == SS_CODE_OUTPUT) return e->plan->values[it->operands[0]].output != at;
    return !ss_is_common(e, at) && !ss_is_handed_over(it->op) && !e->values[at].is_delivered;
}

static void emit_common_work(ss_emitter *e) {
    for (e->at = e->pass.first; e->at < e->pass.end; e->at++) {
        uint32_t op = e->code->instructions[e->at].op;
        if (op == SS_CODE_LIMIT ? !is_for_quads(e, e->at) : ss_is_common(e, e->at) && op != SS_CODE_PHI)
            instruction(e);
    }
}

/* A few uniforms are loaded before the loop, to stay in registers. */
static void hold_uniforms(ss_emitter *e) {
    uint32_t room = e->pass.held_uniforms;
    for (uint32_t at = e->pass.first; at < e->pass.end; at++) {
        for (int i = 0; i < 3; i++) {
            ss_value value = e->code->instructions[at].operands[i];
            if (value < e->code->body) e->values[value].fetched_at = 0;
        }
    }
    for (uint32_t at = e->pass.first; at < e->pass.end; at++) {
        for (int i = 0; i < 3 && room && is_for_quads(e, at); i++) {
            ss_value value = e->code->instructions[at].operands[i];
            if (!value || value >= e->code->body || e->values[value].fetched_at) continue;
            ss_emit_fetch(e, value);
            e->values[value].fetched_at = e->pass.end;
            room--;
        }
    }
}

/* The first quad is taken whatever these hold. Left unset, they would be kept alive round outer loops. */
static void clear_last_keys(ss_emitter *e) {
    for (uint32_t at = e->pass.first; at < e->pass.end; at++) {
        if (e->code->instructions[at].op != SS_CODE_CHANGE) continue;
        ss_wasm_zeros(e->out);
        ss_wasm_op(e->out, WASM_LOCAL_SET, e->values[at].local);
    }
}

static void emit_pass(ss_emitter *e, ss_kernel_pass pass) {
    e->pass = pass;
    emit_common_work(e);
    bool is_needed = ss_has_duties(e);
    for (uint32_t at = pass.first; at < pass.end; at++) is_needed |= is_for_quads(e, at);
    if (!is_needed) return;

    hold_uniforms(e);
    clear_last_keys(e);
    e->recalled = 0;
    ss_emit_quad_loop(e);
    for (e->at = pass.first; e->at < pass.end; e->at++)
        if (is_for_quads(e, e->at)) instruction(e);
    ss_emit_next_quad(e);
}

static void keep_tally(ss_emitter *e, uint32_t row) {
    ss_emit_get(e, SS_LOCAL_ROWS);
    ss_emit_get(e, SS_LOCAL_TALLY);
    ss_wasm_memory(e->out, WASM_I32_STORE, row * sizeof(ss_row));
}

ss_bytes ss_kernel_emit(const ss_kernel *kernel, bool shared_memory, ss_arena *arena) {
    const ss_ir_code *code = kernel->code;
    if (!code->plan) return (ss_bytes){0};

    ss_wasm function = {.arena = arena};
    ss_emitter e = {.out = &function,
                    .code = code,
                    .plan = code->plan,
                    .values = SS_NEW(arena, ss_emitted_value, code->count)};
    if (!declare_locals(&e)) return (ss_bytes){0};
    ss_emit_start(&e);
    for (uint32_t i = 0; i < e.plan->list.count; i++) {
        emit_pass(&e, e.plan->list.items[i]);
        if (e.plan->join_at && e.plan->join_at == e.plan->list.items[i].end) ss_emit_joining(&e);
        if (e.at < code->count && ss_is_batch_wide(code->instructions[e.at].op)) ss_emit_batch_wide(&e);
    }
    if (kernel->has_loops) keep_tally(&e, ss_tally_row(kernel));
    ss_wasm_i32(&function, 0);
    ss_wasm_byte(&function, WASM_END);
    return ss_wasm_module(&function, shared_memory, code->read_count > 0);
}
