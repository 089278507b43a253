/* A kernel: one shader stage, compiled, that runs on a batch of vertices or fragments at once. */
#pragma once

#include "base/arena.h"
#include "ir/range.h"
#include "texture/sample.h"

enum {
    SS_MAX_SLOTS = 32,
    SS_MAX_TURNS = 2000000, /* of all loops together, for one vertex or pixel; long bodies count extra */
    SS_FEW_TURNS = 100000,  /* as many as a GPU is given, or a batch that may yet prove endless */
};

/* A kernel works in `row_count` rows that belong to the calling thread: its inputs, then its outputs,
 * then scratch. It reads nothing that an earlier batch left there. */
typedef struct ss_kernel {
    uint32_t input_count, output_count, row_count;
    size_t constants_size; /* bytes that ss_kernel_prepare writes */
    /* It takes derivatives, or reads a texture at an implicit level. Each 4 lanes are then (x, y), (x+1, y),
     * (x, y+1), (x+1, y+1), with y up. */
    bool needs_quads;
    /* It is faster on such quads than on rows of 4 pixels, which cross twice as many cells of a noise's grid.
     * And no lane outside a triangle can meet the limit on turns. */
    bool likes_quads;
    bool has_loops;
    bool joins_quads; /* see ss_kernel_fn */
    uint32_t slots;   /* a bit for each texture that it reads */
    uint32_t length;  /* instructions that a quad goes through, with one turn of each loop; a read is many */
    const struct ss_ir_code *code;
} ss_kernel;

/* Does the work that depends on uniforms alone, once a frame. `constants` is aligned to 16 bytes.
 * `textures` is indexed by slot, and may be NULL if the kernel has no slots. The bindings are copied, and
 * only the textures' sizes are read, so an earlier pass may still be to draw their texels. */
void ss_kernel_prepare(const ss_kernel *kernel, const ss_word *uniforms, const ss_binding *textures,
                       void *constants);

/* Changes prepared constants, so that loops give up after so many turns in place of SS_MAX_TURNS. */
void ss_kernel_limit_turns(const ss_kernel *kernel, uint32_t turns, void *constants);

/* False where `needs_quads` comes only from reads of textures that are filtered alike at every size, as a
 * shadow map is. Such a kernel may be given any lanes. One made for tracing always wants its quads. */
bool ss_kernel_needs_quads(const ss_kernel *kernel, const void *constants);

/* False where the uniforms alone show that this output, a mask, is empty in every lane. */
bool ss_kernel_may_set(const ss_kernel *kernel, const void *constants, uint32_t output);

/* Runs the first `lanes` lanes: a multiple of 4, from 4 to SS_BATCH. Allocates nothing and calls nothing
 * outside the module. Returns 0, or names a loop that took a lane past the limit on turns. */
uint32_t ss_kernel_interpret(const ss_kernel *kernel, const void *constants, ss_row *rows, uint32_t lanes);

/* The line and the file of a loop that was named so. In a stage's own source, its name is its line. */
ss_range ss_kernel_loop_place(const ss_kernel *kernel, uint32_t loop);

/* Where a kernel with loops leaves how many instructions their further turns took, over all quads. */
static inline uint32_t ss_tally_row(const ss_kernel *kernel) { return kernel->row_count - 1; }

/* The same function as machine code. With `joins`, which may be NULL, a quad's outputs are right only in its
 * own lanes. If the kernel `joins_quads`, its leader has them instead, and the inputs may be changed. */
typedef uint32_t ss_kernel_fn(const void *constants, ss_row *rows, uint32_t lanes, const ss_joins *joins);

typedef struct ss_bytes {
    const uint8_t *data;
    size_t size;
} ss_bytes;

/* A WebAssembly module that imports `env.memory` (at most 65536 pages, shared if asked) and exports an
 * ss_kernel_fn named `run`. If it reads textures, it also imports ss_sample_joined as `env.sample`. It gives
 * the interpreter's bits. Empty if the kernel is too large to emit. */
ss_bytes ss_kernel_emit(const ss_kernel *kernel, bool shared_memory, ss_arena *arena);
