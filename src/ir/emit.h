/* The emitter writes a kernel as a WebAssembly function. Where the interpreter takes each instruction across
 * the batch, this takes a few quads through all the instructions, so that values can stay in registers.
 *
 * A shader is mostly one long chain of operations, each waiting for the last. Several quads are therefore
 * run side by side, as "ways": the processor works on one while another waits. */
#pragma once

#include "ir/code.h"
#include "ir/wasm.h"

enum { SS_MAX_WAYS = 4 };

/* The function's three parameters, then its locals: addresses first, then vectors. */
enum {
    SS_LOCAL_CONSTANTS,
    SS_LOCAL_ROWS,
    SS_LOCAL_LANES,
    SS_LOCAL_LAST_QUAD,
    SS_LOCAL_QUADS, /* for each way, the address of its quad in row 0 */
    SS_LOCAL_TEMPORARY = SS_LOCAL_QUADS + SS_MAX_WAYS,
    SS_LOCAL_VALUES, /* for each row, one for each way; then one for each uniform value that is read */
};

typedef struct ss_emitter {
    ss_wasm *out;
    const ss_ir_code *code;
    uint32_t ways, way;
    uint32_t *uniform_locals; /* by value */
} ss_emitter;

/* ---- emit_values.c. Each works on the present way. ---- */

void ss_emit_get(ss_emitter *e, uint32_t local);
void ss_emit_opcode(ss_emitter *e, ss_op op);
void ss_emit_push(ss_emitter *e, ss_value value);

/* Pops into the local of the instruction's value. */
void ss_emit_set(ss_emitter *e, const ss_instruction *it);

/* Any instruction that is not control flow. */
void ss_emit_work(ss_emitter *e, const ss_instruction *it);
