/* Writes a kernel as a WebAssembly function. Where the interpreter takes each instruction across the batch,
 * this takes each quad through all the instructions, so that the engine can keep values in registers. */
#include "ir/code.h"
#include "ir/wasm.h"

/* Engines take seconds to optimise more than this, and refuse a function with 50,000 locals. */
enum { MAX_EMITTED_INSTRUCTIONS = 40000 };

/* The function's three parameters, then its locals. A value lives in the local for its row. */
enum { CONSTANTS, ROWS, LANES, QUAD, QUADS_END, TEMPORARY, FIRST_ROW };

enum { VECTOR = sizeof(ss_i4), LOG2_VECTOR = 4, LANE = sizeof(ss_word) };

typedef struct emitter {
    ss_wasm *out;
    const ss_ir_code *code;
} emitter;

static void simd(const emitter *e, ss_op op) {
#define OPCODE(name, operand_count, result, opcode) opcode,
    static const uint8_t opcodes[] = {SS_PRIMITIVES(OPCODE)};
#undef OPCODE
    ss_wasm_simd(e->out, opcodes[op]);
}

static void get(const emitter *e, uint32_t local) { ss_wasm_op(e->out, WASM_LOCAL_GET, local); }
static void set(const emitter *e, const ss_instruction *it) {
    ss_wasm_op(e->out, WASM_LOCAL_SET, FIRST_ROW + it->row);
}

static void load(const emitter *e, uint32_t base, uint32_t offset) {
    get(e, base);
    ss_wasm_simd_memory(e->out, WASM_V128_LOAD, offset);
}

static bool is_zero(const emitter *e, ss_value value) {
    return e->code->instructions[value].op == SS_CODE_CONSTANT && e->code->instructions[value].number == 0;
}

/* Constants are loaded at each use. V8 builds a literal vector from several scalar moves, and a value
 * loaded once outside the loop would only be spilled and loaded again. */
static void push(const emitter *e, ss_value value) {
    const ss_instruction *it = &e->code->instructions[value];
    if (is_zero(e, value))
        ss_wasm_zeros(e->out);
    else if (value < e->code->body)
        load(e, CONSTANTS, value * VECTOR);
    else if (it->op == SS_CODE_INPUT)
        load(e, QUAD, it->row * sizeof(ss_row));
    else
        get(e, FIRST_ROW + it->row);
}

static void push_lane(const emitter *e, ss_value value, uint32_t lane) {
    push(e, value);
    ss_wasm_simd(e->out, WASM_I32X4_EXTRACT_LANE);
    ss_wasm_byte(e->out, lane);
}

static void push_shuffled(const emitter *e, ss_value value, const uint8_t lanes[4]) {
    push(e, value);
    ss_wasm_op(e->out, WASM_LOCAL_TEE, TEMPORARY);
    get(e, TEMPORARY);
    ss_wasm_shuffle(e->out, lanes);
}

/* ---- Primitives ---- */

/* WebAssembly shifts all lanes by one count, so counts that may differ are taken a lane at a time. */
static void shift(const emitter *e, ss_op op, ss_value a, ss_value count) {
    push(e, a);
    if (count < e->code->body) {
        const ss_instruction *known = &e->code->instructions[count];
        if (known->op == SS_CODE_CONSTANT)
            ss_wasm_i32(e->out, (int32_t)known->number);
        else
            push_lane(e, count, 0);
        simd(e, op);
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
static void divide(const emitter *e, ss_value a, ss_value b, bool is_unsigned) {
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

static void differentiate(const emitter *e, ss_value a, bool along_y) {
    static const uint8_t lanes[2][2][4] = {{{1, 1, 3, 3}, {0, 0, 2, 2}}, {{2, 3, 2, 3}, {0, 1, 0, 1}}};
    push_shuffled(e, a, lanes[along_y][0]);
    push_shuffled(e, a, lanes[along_y][1]);
    simd(e, SS_OP_FSUB);
}

/* On x86 a select is three instructions, and masking is one. */
static void choose(const emitter *e, ss_value mask, ss_value yes, ss_value no) {
    bool masks = is_zero(e, yes) || is_zero(e, no);
    push(e, is_zero(e, yes) ? no : yes);
    if (!masks) push(e, no);
    push(e, mask);
    simd(e, !masks ? SS_OP_SELECT : is_zero(e, yes) ? SS_OP_AND_NOT : SS_OP_AND);
}

static void primitive(const emitter *e, ss_op op, ss_value a, ss_value b, ss_value c) {
    switch (op) {
    case SS_OP_SHL:
    case SS_OP_ISHR:
    case SS_OP_USHR: shift(e, op, a, b); break;
    case SS_OP_IDIV:
    case SS_OP_UDIV: divide(e, a, b, op == SS_OP_UDIV); break;
    case SS_OP_DFDX:
    case SS_OP_DFDY: differentiate(e, a, op == SS_OP_DFDY); break;
    case SS_OP_SELECT: choose(e, a, b, c); break;
    default:
        push(e, a);
        if (b) push(e, b);
        simd(e, op);
    }
}

/* ---- Tables and arrays ---- */

/* Only one quad is under way, so here a scalar of the array memory takes one vector rather than a row. */
static uint32_t array_offset(const emitter *e, const ss_instruction *it) {
    return e->code->array_row * sizeof(ss_row) + it->number * VECTOR;
}

/* Loads or stores one lane of the temporary, in the vector that the lane's index names. */
static void move_lane(const emitter *e, uint32_t opcode, uint32_t base, uint32_t offset, ss_value index,
                      uint32_t lane) {
    get(e, base);
    push_lane(e, index, lane);
    ss_wasm_i32(e->out, LOG2_VECTOR);
    ss_wasm_byte(e->out, WASM_I32_SHL);
    ss_wasm_byte(e->out, WASM_I32_ADD);
    get(e, TEMPORARY);
    ss_wasm_simd_memory(e->out, opcode, offset + lane * LANE);
    ss_wasm_byte(e->out, lane);
}

static void gather(const emitter *e, uint32_t base, uint32_t offset, ss_value index) {
    if (!index) {
        load(e, base, offset);
        return;
    }
    ss_wasm_zeros(e->out);
    for (uint32_t lane = 0; lane < 4; lane++) {
        ss_wasm_op(e->out, WASM_LOCAL_SET, TEMPORARY);
        move_lane(e, WASM_V128_LOAD32_LANE, base, offset, index, lane);
    }
}

static void store(const emitter *e, uint32_t offset, ss_value index, ss_value value, ss_value mask) {
    if (!index) get(e, ROWS);
    push(e, value);
    if (e->code->instructions[mask].op != SS_CODE_CONSTANT) { /* a constant mask is always full */
        gather(e, ROWS, offset, index);
        push(e, mask);
        simd(e, SS_OP_SELECT);
    }
    if (!index) {
        ss_wasm_simd_memory(e->out, WASM_V128_STORE, offset);
        return;
    }
    ss_wasm_op(e->out, WASM_LOCAL_SET, TEMPORARY);
    for (uint32_t lane = 0; lane < 4; lane++) move_lane(e, WASM_V128_STORE32_LANE, ROWS, offset, index, lane);
}

static void clear(const emitter *e, uint32_t offset, uint32_t scalars) {
    const uint32_t worth_a_call = 64;
    for (uint32_t i = 0; scalars < worth_a_call && i < scalars; i++) {
        get(e, ROWS);
        ss_wasm_zeros(e->out);
        ss_wasm_simd_memory(e->out, WASM_V128_STORE, offset + i * VECTOR);
    }
    if (scalars < worth_a_call) return;
    get(e, ROWS);
    ss_wasm_i32(e->out, (int32_t)offset);
    ss_wasm_byte(e->out, WASM_I32_ADD);
    ss_wasm_i32(e->out, 0);
    ss_wasm_i32(e->out, (int32_t)(scalars * VECTOR));
    ss_wasm_memory_fill(e->out);
}

/* ---- Control flow ---- */

static void if_any(const emitter *e, ss_value mask) {
    push(e, mask);
    ss_wasm_simd(e->out, WASM_V128_ANY_TRUE);
    ss_wasm_op(e->out, WASM_IF, WASM_NO_RESULT);
}

/* Sets each of the PHIs or MERGEs that follow an instruction to one of its operands. */
static void set_followers(const emitter *e, const ss_instruction *it, uint32_t op, int operand) {
    for (it++; it->op == op; it++) {
        push(e, it->operands[operand]);
        set(e, it);
    }
}

static void control(const emitter *e, const ss_instruction *it) {
    switch (it->op) {
    case SS_CODE_SKIP: if_any(e, it->operands[0]); return;
    case SS_CODE_LOOP:
        set_followers(e, it, SS_CODE_PHI, 0);
        ss_wasm_op(e->out, WASM_LOOP, WASM_NO_RESULT);
        return;
    case SS_CODE_JOIN:
        set_followers(e, it, SS_CODE_MERGE, 1);
        ss_wasm_byte(e->out, WASM_ELSE);
        set_followers(e, it, SS_CODE_MERGE, 0);
        break;
    case SS_CODE_REPEAT:
        if_any(e, it->operands[0]);
        set_followers(e, &e->code->instructions[it->number], SS_CODE_PHI, 1);
        ss_wasm_op(e->out, WASM_BR, 1);
        ss_wasm_byte(e->out, WASM_END);
        break;
    case SS_CODE_LIMIT:
        if_any(e, it->operands[0]);
        ss_wasm_i32(e->out, (int32_t)it->number);
        ss_wasm_byte(e->out, WASM_RETURN);
        break;
    default: return; /* tracing is the interpreter's job */
    }
    ss_wasm_byte(e->out, WASM_END);
}

static void instruction(const emitter *e, const ss_instruction *it) {
    ss_value a = it->operands[0], b = it->operands[1], c = it->operands[2];
    switch (it->op) {
    case SS_CODE_INPUT:
    case SS_CODE_PHI:
    case SS_CODE_MERGE: return;
    case SS_CODE_COPY: push(e, a); break;
    case SS_CODE_LOOKUP: gather(e, CONSTANTS, (b - it->number) * VECTOR, a); break;
    case SS_CODE_LOAD: gather(e, ROWS, array_offset(e, it), a); break;
    case SS_CODE_STORE: store(e, array_offset(e, it), a, b, c); break;
    case SS_CODE_CLEAR: clear(e, array_offset(e, it), e->code->instructions[a].number); break;
    case SS_CODE_OUTPUT:
        get(e, QUAD);
        push(e, a);
        ss_wasm_simd_memory(e->out, WASM_V128_STORE, it->row * sizeof(ss_row));
        break;
    default:
        if (it->op < SS_OP_COUNT)
            primitive(e, it->op, a, b, c);
        else
            control(e, it);
    }
    if (ss_gives_value(it->op)) set(e, it);
}

static void declare_locals(const emitter *e) {
    const uint32_t kinds = 2;
    ss_wasm_number(e->out, kinds);
    ss_wasm_number(e->out, TEMPORARY - QUAD);
    ss_wasm_byte(e->out, WASM_I32);
    ss_wasm_number(e->out, FIRST_ROW - TEMPORARY + e->code->array_row);
    ss_wasm_byte(e->out, WASM_V128);
}

/* quad = rows; end = quad + lanes × 4 bytes; do { ... */
static void open_quad_loop(const emitter *e) {
    get(e, ROWS);
    ss_wasm_op(e->out, WASM_LOCAL_TEE, QUAD);
    get(e, LANES);
    ss_wasm_i32(e->out, 2);
    ss_wasm_byte(e->out, WASM_I32_SHL);
    ss_wasm_byte(e->out, WASM_I32_ADD);
    ss_wasm_op(e->out, WASM_LOCAL_SET, QUADS_END);
    ss_wasm_op(e->out, WASM_LOOP, WASM_NO_RESULT);
}

/* ... } while ((quad += 16 bytes) != end); */
static void close_quad_loop(const emitter *e) {
    get(e, QUAD);
    ss_wasm_i32(e->out, VECTOR);
    ss_wasm_byte(e->out, WASM_I32_ADD);
    ss_wasm_op(e->out, WASM_LOCAL_TEE, QUAD);
    get(e, QUADS_END);
    ss_wasm_byte(e->out, WASM_I32_NE);
    ss_wasm_op(e->out, WASM_BR_IF, 0);
    ss_wasm_byte(e->out, WASM_END);
}

ss_bytes ss_kernel_emit(const ss_kernel *kernel, bool shared_memory, ss_arena *arena) {
    const ss_ir_code *code = kernel->code;
    if (code->count - code->body > MAX_EMITTED_INSTRUCTIONS) return (ss_bytes){0};

    ss_wasm function = {.arena = arena};
    const emitter e = {&function, code};
    declare_locals(&e);
    open_quad_loop(&e);
    for (uint32_t at = code->body; at < code->count; at++) instruction(&e, &code->instructions[at]);
    close_quad_loop(&e);
    ss_wasm_i32(&function, 0);
    ss_wasm_byte(&function, WASM_END);
    return ss_wasm_module(&function, shared_memory);
}
