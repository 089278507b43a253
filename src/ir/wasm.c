#include "ir/wasm.h"

void ss_wasm_byte(ss_wasm *out, uint32_t byte) { SS_PUSH(out->arena, out->bytes, (uint8_t)byte); }

/* LEB128: seven bits a byte, low bits first, with the top bit set while more follow. */
void ss_wasm_number(ss_wasm *out, uint32_t number) {
    for (; number >= 0x80; number >>= 7) ss_wasm_byte(out, number | 0x80);
    ss_wasm_byte(out, number);
}

void ss_wasm_op(ss_wasm *out, uint32_t opcode, uint32_t number) {
    ss_wasm_byte(out, opcode);
    ss_wasm_number(out, number);
}

/* Signed LEB128, where bit 6 of the last byte is the sign. */
void ss_wasm_i32(ss_wasm *out, int32_t constant) {
    ss_wasm_byte(out, WASM_I32_CONST);
    for (; constant < -0x40 || constant >= 0x40; constant >>= 7) ss_wasm_byte(out, (uint32_t)constant | 0x80);
    ss_wasm_byte(out, (uint32_t)constant & 0x7f);
}

void ss_wasm_simd(ss_wasm *out, uint32_t opcode) { ss_wasm_op(out, 0xfd, opcode); }

enum { LOG2_ALIGNMENT = 2 };

void ss_wasm_memory(ss_wasm *out, uint32_t opcode, uint32_t offset) {
    ss_wasm_op(out, opcode, LOG2_ALIGNMENT);
    ss_wasm_number(out, offset);
}

void ss_wasm_simd_memory(ss_wasm *out, uint32_t opcode, uint32_t offset) {
    ss_wasm_simd(out, opcode);
    ss_wasm_op(out, LOG2_ALIGNMENT, offset);
}

void ss_wasm_shuffle(ss_wasm *out, const uint8_t lanes[4]) {
    ss_wasm_simd(out, WASM_I8X16_SHUFFLE);
    for (int i = 0; i < 16; i++) ss_wasm_byte(out, 4 * lanes[i / 4] + i % 4);
}

void ss_wasm_zeros(ss_wasm *out) {
    ss_wasm_simd(out, WASM_V128_CONST);
    for (int i = 0; i < 16; i++) ss_wasm_byte(out, 0);
}

static void append(ss_wasm *out, const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) ss_wasm_byte(out, bytes[i]);
}

#define APPEND(out, ...) append(out, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

void ss_wasm_memory_fill(ss_wasm *out) { APPEND(out, 0xfc, 0x0b, 0); }

ss_bytes ss_wasm_module(const ss_wasm *function, bool shared_memory, bool reads_textures) {
    enum { TYPES = 1, IMPORTS = 2, FUNCTIONS = 3, EXPORTS = 7, CODE = 10 };
    enum { SIGNATURE = 0x60, FUNCTION = 0, MEMORY = 2, HAS_MAXIMUM = 1, SHARED = 2 };

    /* A section is its id, its size in bytes and its number of entries. Imported functions are numbered
     * first, so with the sampler there `run` is function 1. */
    const uint8_t extra = reads_textures;
    ss_wasm out = {.arena = function->arena};
    APPEND(&out, 0, 'a', 's', 'm', 1, 0, 0, 0);
    APPEND(&out, TYPES, 9 + 9 * extra, 1 + extra, SIGNATURE, 4, WASM_I32, WASM_I32, WASM_I32, WASM_I32, 1,
           WASM_I32);
    if (extra) APPEND(&out, SIGNATURE, 6, WASM_I32, WASM_I32, WASM_I32, WASM_I32, WASM_I32, WASM_I32, 0);
    APPEND(&out, IMPORTS, 18 + 13 * extra, 1 + extra, 3, 'e', 'n', 'v', 6, 'm', 'e', 'm', 'o', 'r', 'y',
           MEMORY);
    APPEND(&out, HAS_MAXIMUM | (shared_memory ? SHARED : 0), 0);
    ss_wasm_number(&out, 65536);
    if (extra) APPEND(&out, 3, 'e', 'n', 'v', 6, 's', 'a', 'm', 'p', 'l', 'e', FUNCTION, 1);
    APPEND(&out, FUNCTIONS, 2, 1, 0);
    APPEND(&out, EXPORTS, 7, 1, 3, 'r', 'u', 'n', FUNCTION, extra);

    ss_wasm header = {.arena = function->arena};
    ss_wasm_number(&header, 1);
    ss_wasm_number(&header, function->bytes.count);
    ss_wasm_op(&out, CODE, header.bytes.count + function->bytes.count);
    append(&out, header.bytes.items, header.bytes.count);
    append(&out, function->bytes.items, function->bytes.count);
    return (ss_bytes){out.bytes.items, out.bytes.count};
}
