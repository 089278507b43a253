/* The parts of WebAssembly's binary format that the emitter writes (WebAssembly Core Specification 2.0, §5).
 */
#pragma once

#include "ir/kernel.h"

enum {
    WASM_LOOP = 0x03,
    WASM_IF = 0x04,
    WASM_END = 0x0b,
    WASM_BR = 0x0c,
    WASM_BR_IF = 0x0d,
    WASM_RETURN = 0x0f,
    WASM_CALL = 0x10,
    WASM_SELECT = 0x1b,
    WASM_LOCAL_GET = 0x20,
    WASM_LOCAL_SET = 0x21,
    WASM_LOCAL_TEE = 0x22,
    WASM_I32_LOAD = 0x28,
    WASM_I32_STORE = 0x36,
    WASM_NO_RESULT = 0x40,
    WASM_I32_CONST = 0x41,
    WASM_I32_LE_U = 0x4d,
    WASM_I32_ADD = 0x6a,
    WASM_I32_SUB = 0x6b,
    WASM_I32_MUL = 0x6c,
    WASM_I32_AND = 0x71,
    WASM_I32_OR = 0x72,
    WASM_I32_SHL = 0x74,
    WASM_I32_SHR_S = 0x75,
    WASM_I32_SHR_U = 0x76,
    WASM_V128 = 0x7b,
    WASM_I32 = 0x7f,
};

/* SIMD instructions, besides those in ops.h. */
enum {
    WASM_V128_LOAD = 0x00,
    WASM_V128_STORE = 0x0b,
    WASM_V128_CONST = 0x0c,
    WASM_I8X16_SHUFFLE = 0x0d,
    WASM_I32X4_EXTRACT_LANE = 0x1b,
    WASM_I32X4_REPLACE_LANE = 0x1c,
    WASM_V128_ANY_TRUE = 0x53,
    WASM_V128_LOAD32_LANE = 0x56,
    WASM_V128_STORE32_LANE = 0x5a,
    WASM_I32X4_BITMASK = 0xa4,
    WASM_I64X2_EXTMUL_LOW_I32X4_U = 0xde, /* and next, that of the high lanes */
    WASM_F64X2_DIV = 0xf3,
    WASM_I32X4_TRUNC_SAT_F64X2_S_ZERO = 0xfc, /* each of these two is followed by its unsigned twin */
    WASM_F64X2_CONVERT_LOW_I32X4_S = 0xfe,
};

enum { WASM_IMPORTED_SAMPLE = 0 }; /* the function's index, in a module that reads textures */

typedef struct ss_wasm {
    ss_arena *arena;
    SS_LIST(uint8_t) bytes;
} ss_wasm;

void ss_wasm_byte(ss_wasm *out, uint32_t byte);
void ss_wasm_number(ss_wasm *out, uint32_t number);

/* An instruction with one number after it. */
void ss_wasm_op(ss_wasm *out, uint32_t opcode, uint32_t number);
void ss_wasm_i32(ss_wasm *out, int32_t constant);
void ss_wasm_simd(ss_wasm *out, uint32_t opcode);
void ss_wasm_memory(ss_wasm *out, uint32_t opcode, uint32_t offset);
void ss_wasm_simd_memory(ss_wasm *out, uint32_t opcode, uint32_t offset);

/* Picks four of the eight 32-bit lanes of two vectors. */
void ss_wasm_shuffle(ss_wasm *out, const uint8_t lanes[4]);
void ss_wasm_zeros(ss_wasm *out);

/* Takes an address, a byte and a size. */
void ss_wasm_memory_fill(ss_wasm *out);

/* The module of ss_kernel_emit, around a function's locals and instructions. */
ss_bytes ss_wasm_module(const ss_wasm *function, bool shared_memory, bool reads_textures);
