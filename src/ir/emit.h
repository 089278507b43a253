/* The emitter writes a kernel as a WebAssembly function. Where the interpreter takes each instruction across
 * the batch, this takes each quad through many instructions, so that values can stay in registers.
 * passes.c plans the loops. */
#pragma once

#include "ir/passes.h"
#include "ir/wasm.h"

/* The function's four parameters, then its locals. A quad is known by its address in row 0, and a place in a
 * list of quads likewise. Outside all lists, each quad is in its own place. */
enum {
    SS_LOCAL_CONSTANTS,
    SS_LOCAL_ROWS,
    SS_LOCAL_LANES,
    SS_LOCAL_JOINS,
    SS_LOCAL_TALLY,      /* see ss_tally_row */
    SS_LOCAL_FREE_PLACE, /* in the list that is being made */
    SS_LOCAL_LEADS,      /* not 0 if the quad in hand starts a run with other keys */
    SS_LOCAL_LEADER,     /* the last that did */
    SS_LOCAL_PLACE,
    SS_LOCAL_QUAD,
    SS_LOCAL_RECALLED,    /* the leader that a RECALL reads from */
    SS_LOCAL_LAST_PLACES, /* of the whole batch, and then of each list */
    /* Vectors follow: a temporary, one for each row, and one for each CHANGE and each common value that is
     * read. */
};

typedef struct ss_emitted_value {
    uint32_t local;      /* if it is common. That of a CHANGE holds the last quad's key */
    uint32_t fetched_at; /* the instruction at which its local was last filled */
    bool is_true;        /* it is the common mask of a branch around this point */
    bool is_delivered;   /* it is a RESULT that the sampler has written to its output */
} ss_emitted_value;

typedef struct ss_emitter {
    ss_wasm *out;
    const ss_ir_code *code;
    const ss_passes *plan;
    ss_emitted_value *values;
    uint32_t temporary; /* the first local that is a vector */
    ss_kernel_pass pass;
    uint32_t at;
    ss_value recalled; /* the CHANGE whose leader the pass has in SS_LOCAL_RECALLED, or 0 */
    uint32_t depth;    /* how many lists there are at this point */
} ss_emitter;

static inline bool ss_is_common(const ss_emitter *e, ss_value value) {
    return e->plan->values[value].is_common;
}

/* ---- emit.c ---- */

/* Brings a value into its local, unless the pass has it there already. */
void ss_emit_operand(ss_emitter *e, ss_value value);

/* ---- emit_batch.c ---- */

void ss_emit_start(ss_emitter *e);

/* Whether the batch-wide instruction that ends the pass has anything for it to do. */
bool ss_has_duties(const ss_emitter *e);

/* These two open and close the pass's loop over the quads. The second does those duties. */
void ss_emit_quad_loop(ss_emitter *e);
void ss_emit_next_quad(ss_emitter *e);

void ss_emit_batch_wide(ss_emitter *e);

/* At the plan's `join_at`. */
void ss_emit_joining(ss_emitter *e);

/* ---- emit_values.c ---- */

void ss_emit_get(ss_emitter *e, uint32_t local);
void ss_emit_opcode(ss_emitter *e, ss_op op);
void ss_emit_push(ss_emitter *e, ss_value value);

/* Pops into the value's local. */
void ss_emit_set(ss_emitter *e, ss_value value);

/* Loads a value into its local from where it waits, or stores one in a row. */
void ss_emit_fetch(ss_emitter *e, ss_value value);
void ss_emit_keep(ss_emitter *e, ss_value value, uint32_t row);

/* Any instruction that is not control flow. */
void ss_emit_work(ss_emitter *e, uint32_t at, const ss_instruction *it);
