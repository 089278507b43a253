/* The CPU back end. It executes frames, and never sees GLSL.
 *
 * To learn how, start at reference/reference.h, which goes plainly from vertices to bytes. The functions here
 * are in fast/, which gives the same pictures from tiles, vectors and threads, and which the tests hold to
 * it. */
#pragma once

#include "base/parallel.h"
#include "frame/bookmark.h"
#include "frame/frame.h"

#include <stdatomic.h>

typedef struct ss_raster ss_raster;

/* Gives the calling thread a function for the module, or NULL to use the interpreter. */
typedef ss_kernel_fn *ss_link_fn(uint32_t id, const uint8_t *bytes, size_t size);

/* The shaded batches of a call that was stopped, so that making it again takes up where it left off. Give it
 * to no other call. */
typedef struct ss_memo ss_memo;

/* Readies a memo for another try, with room for about so many more pixels. It takes NULL for a new one. Free
 * it with `free`. With no memory, it frees the old one and gives NULL. */
ss_memo *ss_memo_renew(ss_memo *old, uint32_t pixels);

ss_bookmark *ss_memo_bookmark(ss_memo *memo);

/* A part of some work, as fractions of the whole. */
typedef struct ss_share {
    double start, size;
} ss_share;

/* Part number `index` of so many equal ones. */
static inline ss_share ss_share_of(ss_share whole, uint32_t index, uint32_t count) {
    return (ss_share){whole.start + whole.size * index / count, whole.size / count};
}

/* How kernels are run. It may be changed between frames. */
typedef struct ss_executor {
    ss_thread_pool *pool;
    ss_link_fn *link; /* NULL to interpret them all */
    bool has_budget;
    _Atomic int64_t budget;    /* instructions that they have left, counted once a quad */
    atomic_bool met_long_loop; /* set, and never cleared, where a lane has taken more than SS_FEW_TURNS */
    atomic_bool any_passed;    /* likewise, where a draw that `is_queried` has a sample that is drawn */

    ss_watcher_fn *watch; /* or NULL */
    void *watcher;
    ss_share share;  /* of the picture's work, that the frame in hand is */
    ss_memo *memo;   /* or NULL */
    uint32_t trips;  /* that the call in hand has numbered for the memo */
    uint32_t rank;   /* in a run of frames, a number below 2^31 that rises from pass to pass; otherwise 0 */
    bool can_resume; /* for `watch` to read: whether stopping now would lose little, given a memo */
} ss_executor;

/* Gives the watcher, if there is one, a fraction of the whole work. False if it stops that. */
bool ss_executor_tell(ss_executor *executor, double fraction, ss_error *error);

/* Between two frames of a run, with the `rank` of the second: no pass of a lower rank is drawn again, unless
 * another call takes its textures. False if the watcher stops it. */
bool ss_executor_goes_on(ss_executor *executor, ss_error *error);

/* Borrows the executor. */
ss_raster *ss_raster_create(ss_executor *executor);
void ss_raster_destroy(ss_raster *raster);
ss_executor *ss_raster_executor(const ss_raster *raster);

/* Given each finished part of the picture, on the calling thread, while other threads go on drawing. A part
 * is whole rows, since one long copy is quicker than many short ones. */
typedef void ss_part_fn(uint32_t top, uint32_t height, const uint32_t *pixels);

/* The most that a pass may have, over all of its draws' instances. A point or a line counts as two triangles,
 * and as four more vertices. */
enum { SS_MAX_PASS_VERTICES = 50000000, SS_MAX_PASS_TRIANGLES = 100000000 };

/* `pixels` is RGBA8, top row first. With an `on_part`, it is only room to work in. If it is NULL, there is no
 * picture, and the passes only store their targets. */
bool ss_raster_draw(ss_raster *raster, const ss_frame *frame, uint8_t *pixels, ss_part_fn *on_part,
                    ss_error *error);

/* ---- Looking inside ----
 *
 * These replay the passes into the last target, from the last one that clears it, and store nothing there.
 * The passes into other targets are first drawn in full, as are those before one that clears only some parts.
 * survey.h has more of them.
 */

/* Shades a sparse grid of pixels: a quick way to find a loop that never ends.
 * `work` gets an estimate of the instructions that shading all its pixels would take, if there is a watcher.
 */
bool ss_raster_try(ss_raster *raster, const ss_frame *frame, double *work, ss_error *error);

/* Promises that the next ss_raster_find or ss_raster_pick is of the same frame as the one before it, which is
 * of one pass. If the rasterizer has done nothing else since, it then need not shade or bin the vertices
 * again.
 */
void ss_raster_expect_repeat(ss_raster *raster);

/* The tag of the draw that is uppermost in most of the covered samples of the pixel (x, y), counted from the
 * top left; or -1. It shades no more than coverage needs. */
bool ss_raster_find(ss_raster *raster, const ss_frame *frame, uint32_t x, uint32_t y, int32_t *tag,
                    ss_error *error);

/* Where a fragment comes from. */
typedef struct ss_provenance {
    const ss_draw *draw;
    uint32_t instance, primitive;
    bool front_facing;
} ss_provenance;

/* One primitive's part in one pixel, with all that it takes to run its shaders again. */
typedef struct ss_picked_fragment {
    ss_provenance source;
    uint32_t sample_mask; /* where it is uppermost */
    bool is_wanted;
    uint32_t endless_loop;
    uint32_t vertices[3];                           /* indices into the geometry */
    ss_word vertex_outputs[3][5 + SS_MAX_VARYINGS]; /* the vertex kernel's output rows */
    float barycentrics[3];                          /* perspective-correct, at the pixel's centre */
    float depth;                                    /* window z there, from 0 to 1 */
    ss_word inputs[SS_MAX_VARYINGS + 7][4];  /* the fragment kernel's input rows, for the pixel's quad */
    uint32_t lane;                           /* which of the quad's four lanes is the pixel */
    ss_word outputs[4 * SS_MAX_OUTPUTS + 2]; /* its output rows */
    float output[4];                         /* for the colour that is probed, before the clamp */
    uint8_t bytes[4];                        /* clamped, encoded and rounded */
} ss_picked_fragment;

/* What a sample holds. */
typedef struct ss_stored {
    ss_word color[4]; /* bytes as integers from 0 to 255, or the words themselves */
    float depth;      /* a window depth */
    uint32_t stencil;
} ss_stored;

typedef struct ss_blend_term {
    float value[4], factor[4];
} ss_blend_term;

/* What became of a fragment at one sample. */
typedef struct ss_outcome {
    enum { SS_DISCARDED, SS_FAILED_STENCIL, SS_FAILED_DEPTH, SS_PASSED } result;
    float depth; /* its own, for the test */
    ss_stored before, after;
    bool is_blended;
    ss_blend_term source, target;
    float sum[4];
} ss_outcome;

/* A fragment in a pixel's history. */
typedef struct ss_entry {
    ss_provenance source;
    uint32_t omitted_before; /* fragments between the entry before and this one */
    uint32_t sample_mask;    /* that it covers */
    bool passed_any, is_wanted;
    ss_outcome outcomes[4]; /* by sample */
} ss_entry;

typedef struct ss_fragment_id {
    uint32_t tag, instance, primitive;
    uint32_t pass_after; /* its draw's pass + 1, or 0 for any */
} ss_fragment_id;

typedef struct ss_probe {
    uint32_t x, y;                /* from the top left */
    uint32_t output;              /* which of the target's colours */
    const ss_fragment_id *wanted; /* a fragment to describe, whatever becomes of it; or NULL */
} ss_probe;

enum { SS_MAX_ENTRIES = 64 };

typedef struct ss_pick {
    ss_probe probe;
    uint32_t fragment_count; /* those that are uppermost in some sample, and the one that is wanted */
    ss_picked_fragment fragments[5];

    /* A longer history keeps its first fragments, its last, and each sample's uppermost. Of the rest, it
     * keeps those that passed before those that did not, and the later before the earlier. */
    ss_stored start; /* of the first sample */
    uint32_t entry_count;
    ss_entry entries[SS_MAX_ENTRIES];
    uint8_t order[SS_MAX_ENTRIES]; /* places in `entries`, as they were drawn */

    float sample_positions[4][2]; /* within the pixel, from its top left corner */
    ss_stored samples[4];         /* at the end */
    uint8_t divided[4][4];        /* in a premultiplied frame, their colours as they are averaged */
    uint8_t color[4];             /* the pixel of ss_raster_draw, if the first colour is 8-bit */
} ss_pick;

/* Draws one pixel, and reports on it. */
bool ss_raster_pick(ss_raster *raster, const ss_frame *frame, ss_probe probe, ss_pick *pick, ss_error *error);

typedef struct ss_ledger_line {
    ss_entry entry;
    ss_picked_fragment fragment;
} ss_ledger_line;

/* Every fragment of a pixel, hidden or not. Of more than it has room for, it keeps the first and the last. */
typedef struct ss_ledger {
    ss_ledger_line *lines;
    uint32_t capacity; /* even, and not 0 */
    uint32_t count;    /* of all that there were */
} ss_ledger;

/* Where fragment number `index` is kept, unless a later one takes its place. */
static inline ss_ledger_line *ss_ledger_at(const ss_ledger *ledger, uint32_t index) {
    uint32_t half = ss_max(ledger->capacity / 2, 1);
    return &ledger->lines[index < half ? index : half + index % half];
}

/* As ss_raster_pick, and fills the ledger too, if it is not NULL. */
bool ss_raster_pick_all(ss_raster *raster, const ss_frame *frame, ss_probe probe, ss_pick *pick,
                        ss_ledger *ledger, ss_error *error);

/* ---- reference/ ---- */

/* As ss_raster_draw, slowly. It works in the arena, and does not look out for endless loops. */
void ss_reference_draw(const ss_frame *frame, uint8_t *pixels, ss_arena *arena);
