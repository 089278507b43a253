/* Code: a flat list of instructions over lanes, which the interpreter and the emitter both read.
 * Each value is given once, by the instruction whose index it is. Index 0 means "none". */
#pragma once

#include "ir/trace.h"

/* An instruction is a primitive, or one of these. Its operands are a, b and c. */
enum {
    SS_CODE_NOTHING = SS_OP_COUNT,
    SS_CODE_CONSTANT, /* `number` is its bits */
    SS_CODE_UNIFORM,  /* `number` says which */
    SS_CODE_TURNS,    /* the limit on turns, times `number` sixteenths */
    SS_CODE_INPUT,
    SS_CODE_COPY,   /* of a. In a table of uniform values, b is the entry before, which keeps them together */
    SS_CODE_LOOKUP, /* the table entry that lies a - `number` after entry b */
    SS_CODE_LOAD,   /* scalar `number` of the array memory, plus a if there is one */
    SS_CODE_PHI,    /* follows a LOOP: a on the first turn, and then the last turn's b */
    SS_CODE_MERGE,  /* follows a JOIN: b in the quads where mask c has a lane, and a in the rest */
    SS_CODE_SIZE,   /* result `number` % 4 of read `number` / 4, which asks for the size at uniform level a */
    SS_CODE_RESULT, /* result `number` of the SAMPLE before it */
    /* A mask that is set where b is, and in any quad whose a may not be that of the quad before. The
     * interpreter sets it everywhere. See cells.c. */
    SS_CODE_CHANGE,
    SS_CODE_RECALL, /* a, as it is in the last quad, up to this one, in which the CHANGE b is set */

    /* Those from here on give no value. */
    SS_CODE_SKIP,     /* to the JOIN at `number`, if mask a is empty */
    SS_CODE_JOIN,     /* ends the SKIP at `number` */
    SS_CODE_ARGUMENT, /* a is argument `number` of the SAMPLE after it */
    SS_CODE_SAMPLE,   /* makes read `number` */
    SS_CODE_LOOP,     /* up to the REPEAT at `number` */
    SS_CODE_REPEAT,   /* from the LOOP at `number`, unless mask a is empty */

    /* Those from here on are kept even if nothing uses them, and so are the loops around them. */
    SS_CODE_LIMIT,      /* gives up, blaming the loop that `number` names, unless mask a is empty */
    SS_CODE_STORE,      /* b under mask c, to where a LOAD would read */
    SS_CODE_CLEAR,      /* as many scalars of the array memory as constant a says, from `number` on */
    SS_CODE_OUTPUT,     /* a is output `number` */
    SS_CODE_WATCH,      /* a is scalar `number` of the next site's value */
    SS_CODE_TRACE,      /* the lanes of mask a have passed site `number` */
    SS_CODE_TRACE_READ, /* the lanes of mask a have just made read `number` */
};

/* Inputs and outputs are numbered below this. */
enum { SS_PORT_COUNT = SS_INPUT_POINT_COORD + 2, SS_OUTPUT_DISCARDED = SS_OUTPUT_DEPTH + 1 };
enum { SS_OUTPUT_MARKS = SS_OUTPUT_DISCARDED + 1 }; /* of doubts, for each location */

enum { SS_LINE_BITS = 21 }; /* a loop is named by its line, and above that by the number of its file */

enum { SS_READ_COST = 100 }; /* a filtered read takes about as long as this many additions */

typedef struct ss_slot_read {
    ss_lookup lookup;
    uint32_t slot;
} ss_slot_read;

/* The constants end with one of these for each read. */
typedef struct ss_bound_read {
    ss_binding binding;
    ss_lookup lookup;
} ss_bound_read;

typedef struct ss_instruction {
    uint32_t op;
    ss_value operands[3];
    uint32_t number;
    uint32_t row;           /* where the value is kept, unless it is uniform */
    uint32_t length_so_far; /* of the body up to here, where a CLEAR counts once for each two scalars */
} ss_instruction;

/* The instructions before `body` give the same value in every lane, and run once a frame: value n is then
 * vector n of the constants. The inputs come next, then the work. */
typedef struct ss_ir_code {
    const ss_instruction *instructions;
    uint32_t body, count;
    uint32_t value_rows;            /* each value's `row` is below this */
    uint32_t array_row, array_size; /* the rows of the array memory, which come after those of the values */
    const ss_slot_read *reads;
    uint32_t read_count;
    bool always_needs_quads;
    bool shares_cells;                 /* of a grid, as cells.c finds them */
    uint32_t result_row, argument_row; /* the first of those that every read uses in its turn */
    const char *const *loop_files;     /* see ss_kernel_loop_place */
    const struct ss_passes *plan;      /* the emitter's, or NULL */
    const struct ss_ir *traced;        /* the script, if it has sites */
} ss_ir_code;

/* Where a read's ss_bound_read lies among the constants, in bytes. */
static inline uint32_t ss_read_offset(const ss_ir_code *code, uint32_t read) {
    return code->body * sizeof(ss_i4) + read * sizeof(ss_bound_read);
}

static inline bool ss_gives_value(uint32_t op) { return op < SS_CODE_SKIP && op != SS_CODE_NOTHING; }

static inline bool ss_is_handed_over(uint32_t op) { return op == SS_CODE_PHI || op == SS_CODE_MERGE; }

static inline uint32_t ss_loop_length(const ss_ir_code *code, const ss_instruction *repeat) {
    return repeat->length_so_far - code->instructions[repeat->number].length_so_far;
}

int ss_operand_count(ss_op op);
ss_word ss_fold(ss_op op, ss_word a, ss_word b, ss_word c);
ss_i4 ss_fold_quad(ss_op op, ss_i4 a, ss_i4 b, ss_i4 c);
