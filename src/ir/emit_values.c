/* Emits the instructions that compute, load and store. */
#include "ir/emit.h"

enum { VECTOR = sizeof(ss_i4), LOG2_VECTOR = 4, LANE = sizeof(ss_word) };

void ss_emit_opcode(ss_emitter *e, ss_op op) {
#define OPCODE(name, operand_count, result, opcode) opcode,
    static const uint8_t opcodes[] = {SS_PRIMITIVES(OPCODE)};
#undef OPCODE
    ss_wasm_simd(e->out, opcodes[op]);
}

static uint32_t local_of(const ss_emitter *e, ss_value value) {
    if (ss_is_common(e, value)) return e->values[value].local;
    return e->temporary + 1 + e->code->instructions[value].row;
}

void ss_emit_get(ss_emitter *e, uint32_t local) { ss_wasm_op(e->out, WASM_LOCAL_GET, local); }
void ss_emit_set(ss_emitter *e, ss_value value) { ss_wasm_op(e->out, WASM_LOCAL_SET, local_of(e, value)); }

static void load(ss_emitter *e, uint32_t base, uint32_t offset) {
    ss_emit_get(e, base);
    ss_wasm_simd_memory(e->out, WASM_V128_LOAD, offset);
}

static bool is_zero(ss_emitter *e, ss_value value) {
    return e->code->instructions[value].op == SS_CODE_CONSTANT && e->code->instructions[value].number == 0;
}

void ss_emit_push(ss_emitter *e, ss_value value) {
    if (is_zero(e, value))
        ss_wasm_zeros(e->out);
    else
        ss_emit_get(e, local_of(e, value));
}

static void push_lane(ss_emitter *e, ss_value value, uint32_t lane) {
    ss_emit_push(e, value);
    ss_wasm_simd(e->out, WASM_I32X4_EXTRACT_LANE);
    ss_wasm_byte(e->out, lane);
}

static void push_shuffled(ss_emitter *e, ss_value value, const uint8_t lanes[4]) {
    ss_emit_push(e, value);
    ss_wasm_op(e->out, WASM_LOCAL_TEE, e->temporary);
    ss_emit_get(e, e->temporary);
    ss_wasm_shuffle(e->out, lanes);
}

/* ---- Primitives ---- */

/* WebAssembly shifts all lanes by one count, so counts that may differ are taken a lane at a time. */
static void shift(ss_emitter *e, ss_op op, ss_value a, ss_value count) {
    ss_emit_push(e, a);
    if (ss_is_common(e, count)) {
        const ss_instruction *known = &e->code->instructions[count];
        if (known->op == SS_CODE_CONSTANT)
            ss_wasm_i32(e->out, (int32_t)known->number);
        else
            push_lane(e, count, 0);
        ss_emit_opcode(e, op);
        return;
    }
    for (uint32_t lane = 0; lane < 4; lane++) {
        push_lane(e, a, lane);
        push_lane(e, count, lane);
        ss_wasm_byte(e->out, op == SS_OP_SHL    ? WASM_I32_SHL
                             : op == SS_OP_ISHR ? WASM_I32_SHR_S
                                                : WASM_I32_SHR_U);
        ss_wasm_simd(e->out, WASM_I32X4_REPLACE_LANE);
        ss_wasm_byte(e->out, lane);
    }
}

/* There is no SIMD integer division, and the scalar one traps. A double holds the quotient well enough. */
static void divide(ss_emitter *e, ss_value a, ss_value b, bool is_unsigned) {
    static const uint8_t halves[2][4] = {{0, 1, 2, 3}, {2, 3, 2, 3}}, joined[4] = {0, 1, 4, 5};
    for (int half = 0; half < 2; half++) {
        for (int side = 0; side < 2; side++) {
            push_shuffled(e, side ? b : a, halves[half]);
            ss_wasm_simd(e->out, WASM_F64X2_CONVERT_LOW_I32X4_S + is_unsigned);
        }
        ss_wasm_simd(e->out, WASM_F64X2_DIV);
        ss_wasm_simd(e->out, WASM_I32X4_TRUNC_SAT_F64X2_S_ZERO + is_unsigned);
    }
    ss_wasm_shuffle(e->out, joined);
}

static void multiply_high(ss_emitter *e, ss_value a, ss_value b) {
    static const uint8_t high_words[4] = {1, 3, 5, 7};
    for (uint32_t half = 0; half < 2; half++) {
        ss_emit_push(e, a);
        ss_emit_push(e, b);
        ss_wasm_simd(e->out, WASM_I64X2_EXTMUL_LOW_I32X4_U + half);
    }
    ss_wasm_shuffle(e->out, high_words);
}

static void differentiate(ss_emitter *e, ss_value a, bool along_y) {
    static const uint8_t lanes[2][2][4] = {{{1, 1, 3, 3}, {0, 0, 2, 2}}, {{2, 3, 2, 3}, {0, 1, 0, 1}}};
    push_shuffled(e, a, lanes[along_y][0]);
    push_shuffled(e, a, lanes[along_y][1]);
    ss_emit_opcode(e, SS_OP_FSUB);
}

/* On x86 a select is three instructions, and masking is one. */
static void choose(ss_emitter *e, ss_value mask, ss_value yes, ss_value no) {
    bool masks = is_zero(e, yes) || is_zero(e, no);
    ss_emit_push(e, is_zero(e, yes) ? no : yes);
    if (!masks) ss_emit_push(e, no);
    ss_emit_push(e, mask);
    ss_emit_opcode(e, !masks ? SS_OP_SELECT : is_zero(e, yes) ? SS_OP_AND_NOT : SS_OP_AND);
}

static void primitive(ss_emitter *e, ss_op op, ss_value a, ss_value b, ss_value c) {
    switch (op) {
    case SS_OP_SHL:
    case SS_OP_ISHR:
    case SS_OP_USHR: shift(e, op, a, b); break;
    case SS_OP_IDIV:
    case SS_OP_UDIV: divide(e, a, b, op == SS_OP_UDIV); break;
    case SS_OP_UMUL_HIGH: multiply_high(e, a, b); break;
    case SS_OP_DFDX:
    case SS_OP_DFDY: differentiate(e, a, op == SS_OP_DFDY); break;
    case SS_OP_SELECT: choose(e, a, b, c); break;
    default:
        ss_emit_push(e, a);
        if (b) ss_emit_push(e, b);
        ss_emit_opcode(e, op);
    }
}

/* ---- Tables and arrays ---- */

/* Here a scalar of the array memory takes one vector rather than a row, and each quad has a copy of it all.
 */
static uint32_t array_offset(ss_emitter *e, const ss_instruction *it) {
    return e->code->array_row * sizeof(ss_row) + it->number * VECTOR;
}

/* The address that an offset counts from: the constants', or for the rows that of the copy in hand. */
static void push_base(ss_emitter *e, uint32_t base) {
    ss_emit_get(e, base);
    if (base != SS_LOCAL_ROWS) return;
    ss_emit_get(e, SS_LOCAL_QUAD);
    ss_emit_get(e, SS_LOCAL_ROWS);
    ss_wasm_byte(e->out, WASM_I32_SUB);
    ss_wasm_i32(e->out, (int32_t)e->code->array_size);
    ss_wasm_byte(e->out, WASM_I32_MUL);
    ss_wasm_byte(e->out, WASM_I32_ADD);
}

/* The same, moved on to the vector that one lane of the index names, if there is an index. */
static void push_element(ss_emitter *e, uint32_t base, ss_value index, uint32_t lane) {
    push_base(e, base);
    if (!index) return;
    push_lane(e, index, lane);
    ss_wasm_i32(e->out, LOG2_VECTOR);
    ss_wasm_byte(e->out, WASM_I32_SHL);
    ss_wasm_byte(e->out, WASM_I32_ADD);
}

/* Loads or stores one lane of the temporary, in the vector that the lane's index names. */
static void move_lane(ss_emitter *e, uint32_t opcode, uint32_t base, uint32_t offset, ss_value index,
                      uint32_t lane) {
    push_element(e, base, index, lane);
    ss_emit_get(e, e->temporary);
    ss_wasm_simd_memory(e->out, opcode, offset + lane * LANE);
    ss_wasm_byte(e->out, lane);
}

static void gather(ss_emitter *e, uint32_t base, uint32_t offset, ss_value index) {
    if (ss_is_common(e, index)) {
        push_element(e, base, index, 0);
        ss_wasm_simd_memory(e->out, WASM_V128_LOAD, offset);
        return;
    }
    ss_wasm_zeros(e->out);
    for (uint32_t lane = 0; lane < 4; lane++) {
        ss_wasm_op(e->out, WASM_LOCAL_SET, e->temporary);
        move_lane(e, WASM_V128_LOAD32_LANE, base, offset, index, lane);
    }
}

static void store(ss_emitter *e, uint32_t offset, ss_value index, ss_value value, ss_value mask) {
    if (ss_is_common(e, index)) push_element(e, SS_LOCAL_ROWS, index, 0);
    ss_emit_push(e, value);
    if (e->code->instructions[mask].op != SS_CODE_CONSTANT) { /* a constant mask is always full */
        gather(e, SS_LOCAL_ROWS, offset, index);
        ss_emit_push(e, mask);
        ss_emit_opcode(e, SS_OP_SELECT);
    }
    if (ss_is_common(e, index)) {
        ss_wasm_simd_memory(e->out, WASM_V128_STORE, offset);
        return;
    }
    ss_wasm_op(e->out, WASM_LOCAL_SET, e->temporary);
    for (uint32_t lane = 0; lane < 4; lane++)
        move_lane(e, WASM_V128_STORE32_LANE, SS_LOCAL_ROWS, offset, index, lane);
}

static void clear(ss_emitter *e, uint32_t offset, uint32_t scalars) {
    const uint32_t worth_a_call = 64;
    for (uint32_t i = 0; scalars < worth_a_call && i < scalars; i++) {
        push_base(e, SS_LOCAL_ROWS);
        ss_wasm_zeros(e->out);
        ss_wasm_simd_memory(e->out, WASM_V128_STORE, offset + i * VECTOR);
    }
    if (scalars < worth_a_call) return;
    push_base(e, SS_LOCAL_ROWS);
    ss_wasm_i32(e->out, (int32_t)offset);
    ss_wasm_byte(e->out, WASM_I32_ADD);
    ss_wasm_i32(e->out, 0);
    ss_wasm_i32(e->out, (int32_t)(scalars * VECTOR));
    ss_wasm_memory_fill(e->out);
}

/* Constants come from memory, since V8 builds a literal vector from several scalar moves. */
void ss_emit_fetch(ss_emitter *e, ss_value value) {
    uint32_t row = value < e->plan->work ? e->code->instructions[value].row : e->plan->values[value].home;
    if (is_zero(e, value)) return;
    if (value < e->code->body)
        load(e, SS_LOCAL_CONSTANTS, value * VECTOR);
    else
        load(e, SS_LOCAL_QUAD, row * sizeof(ss_row));
    ss_emit_set(e, value);
}

static void keep(ss_emitter *e, uint32_t base, ss_value value, uint32_t row) {
    ss_emit_get(e, base);
    ss_emit_push(e, value);
    ss_wasm_simd_memory(e->out, WASM_V128_STORE, row * sizeof(ss_row));
}

void ss_emit_keep(ss_emitter *e, ss_value value, uint32_t row) { keep(e, SS_LOCAL_QUAD, value, row); }

/* Only a SKIP tests it, so here the mask is the other way up: set where all the keys are as they were. */
static void compare_key(ss_emitter *e, uint32_t last_key, ss_value key, ss_value others) {
    ss_emit_get(e, last_key);
    ss_emit_push(e, key);
    ss_wasm_op(e->out, WASM_LOCAL_TEE, last_key);
    ss_emit_opcode(e, SS_OP_IEQ);
    if (!others) return;
    ss_emit_push(e, others);
    ss_emit_opcode(e, SS_OP_AND);
}

void ss_emit_work(ss_emitter *e, uint32_t at, const ss_instruction *it) {
    ss_value a = it->operands[0], b = it->operands[1], c = it->operands[2];
    switch (it->op) {
    case SS_CODE_COPY: ss_emit_push(e, a); break;
    case SS_CODE_MERGE: choose(e, c, b, a); break; /* a common one: any other is only a row */
    case SS_CODE_CHANGE: compare_key(e, e->values[at].local, a, b); break;
    case SS_CODE_RECALL: load(e, SS_LOCAL_RECALLED, e->plan->values[a].home * sizeof(ss_row)); break;
    case SS_CODE_OUTPUT: ss_emit_keep(e, a, it->row); break;
    case SS_CODE_LOOKUP: gather(e, SS_LOCAL_CONSTANTS, (b - it->number) * VECTOR, a); break;
    case SS_CODE_LOAD: gather(e, SS_LOCAL_ROWS, array_offset(e, it), a); break;
    case SS_CODE_STORE: store(e, array_offset(e, it), a, b, c); break;
    case SS_CODE_CLEAR: clear(e, array_offset(e, it), e->code->instructions[a].number); break;
    case SS_CODE_ARGUMENT: keep(e, SS_LOCAL_PLACE, a, e->code->argument_row + it->number); break;
    case SS_CODE_RESULT: load(e, SS_LOCAL_PLACE, (e->code->result_row + it->number) * sizeof(ss_row)); break;
    default: primitive(e, it->op, a, b, c);
    }
    if (ss_gives_value(it->op)) ss_emit_set(e, at);
}
