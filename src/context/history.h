/* What a context has recorded: versions of levels, and the events that made them.
 *
 * A version never changes. A pass, or a write, gives its level a new one. A version holds the event that made
 * it, and a pass holds the versions that it reads. So work that is cleared over loses its last hold, and is
 * dropped; a pass is run when one of its versions is asked for; and what lies behind a picture is still there
 * for the inspector.
 *
 * A version's bytes are a cache. A pass that loads a version takes its bytes over, unless something that is
 * yet to run needs them. If they are asked for again, the pass that made them is run again.
 *
 * Past a budget, the oldest passes are forgotten: see history.c. */
#pragma once

#include "context/block.h"
#include "context/image.h"

typedef struct ss_event ss_event;

typedef enum ss_form {
    SS_FORM_SAMPLES, /* as a pass loads them */
    SS_FORM_TEXELS,  /* as a shader reads them: averaged colours, or a window depth a pixel */
    SS_FORM_LIGHT,   /* of sRGB texels: an ss_level's `light` */
    SS_FORM_COUNT,
} ss_form;

/* One plane of one level, at one time. */
typedef struct ss_version {
    ss_context *context;
    ss_image_shape shape;
    ss_plane plane;
    ss_event *made_by;    /* NULL if every sample is `value` */
    ss_clear_color value; /* a depth is a window depth */
    uint32_t number;      /* of the clear that gave it that value, or 0 */

    /* Held and pinned, by a whole level's blit whose bytes have yet to be asked for. It has no original
     * itself. */
    struct ss_version *original;

    uint32_t holds;
    uint32_t pins;              /* those of the holds that are by passes with work to do */
    bool is_current;            /* its image has it */
    uint8_t wanted;             /* a bit for each ss_form that has been asked for */
    uint32_t distance;          /* passes that have drawn into these very bytes */
    uint32_t runs;              /* passes that have sampled it */
    void *bytes[SS_FORM_COUNT]; /* by ss_form. One colour a pixel has only samples, which serve as both */
} ss_version;

/* What a binding's `texture` points at. */
typedef struct ss_view {
    ss_texture texture; /* its texels are set only while its pass is run or recalled */
    uint32_t base_level;
    ss_version *levels[SS_MAX_LEVELS];
    struct ss_view *next;
} ss_view;

static inline const ss_view *ss_view_of(const ss_binding *binding) {
    return (const ss_view *)binding->texture;
}

/* The call behind a draw. A draw's `tag` is the index of both, in their pass. */
typedef struct ss_call_note {
    uint32_t
        number; /* the context counts its draws, clears and blits from 1. One call may give several draws */
    ss_linked *linked; /* NULL for a clear that is scissored or masked */
    ss_draw_mode mode;
    uint32_t first, count, instances,
        index_size; /* as ss_context_draw had them; the last is 0 without indices */
} ss_call_note;

/* What a pass does to one attachment. */
typedef struct ss_pass_part {
    bool is_used;
    ss_image_shape shape;
    uint32_t layer;
    uint32_t
        owner; /* the attachment that has `before` and `after`: another, if both are layers of one level */
    bool is_cleared; /* the layer starts from `value`, and not from `before` */
    ss_clear_color value;
    uint32_t clear_number; /* 0 if that value is what a new level has */
    ss_version *before;    /* NULL if it is cleared, and the level has no other layer */
    ss_version *after;     /* not held: NULL once that is freed */
} ss_pass_part;

typedef struct ss_recorded_pass {
    uint32_t width, height, samples;
    ss_pass_part parts[SS_ATTACHMENT_COUNT];
    ss_draw *draws;
    ss_call_note *notes;
    uint32_t draw_count, draw_capacity;
    ss_view *views;
    struct ss_held_block *blocks;
    struct ss_chunk *chunks; /* what the draws point at */
    uint64_t size;           /* in bytes, of all that */
    uint64_t work;           /* vertices and primitives */

    uint32_t rank; /* the context counts its passes */
    bool has_run;
    bool is_pinning;  /* it has work to do: it has not run, or has stored only what was wanted */
    bool stores_all;  /* earlier passes into its target have had to be run twice */
    bool is_due;      /* run.c has found that it is needed, and has yet to look at its inputs */
    ss_event *waiter; /* the pass that is to run after it */
} ss_recorded_pass;

typedef struct ss_held_block {
    ss_store_bytes *block;
    struct ss_held_block *next;
} ss_held_block;

/* What made a version, which can outlive it. */
typedef struct ss_cause {
    ss_event *event;     /* NULL if every sample was `value`, as in a version */
    uint32_t attachment; /* of a pass: the one that owned the level */
    ss_clear_color value;
    uint32_t number;
} ss_cause;

typedef struct ss_recorded_write {
    ss_write write;   /* with no `source` */
    uint32_t number;  /* of a blit or a copy, as in ss_call_note */
    ss_cause earlier; /* of the texels outside the box; zeros if there are none */
    ss_cause source;
    ss_image_shape source_shape; /* all zeros without a source */
    uint32_t run;                /* writes in a row, up to this one */
    bool is_cut;                 /* after too many of those, `earlier` and `source` are not kept */
} ss_recorded_write;

struct ss_event {
    ss_context *context;
    uint32_t holds;
    uint64_t serial;
    ss_event *older, *newer; /* among all of the context's */
    enum { SS_EVENT_PASS, SS_EVENT_WRITE, SS_EVENT_FORGOTTEN } kind;
    union {
        ss_recorded_pass pass;
        ss_recorded_write write;
    };
};

/* ---- For the inspector ---- */

/* The level as it is now. NULL if it is empty. */
ss_version *ss_image_version(const ss_image *image, uint32_t level, ss_plane plane);

/* It takes no hold on the event. */
ss_cause ss_cause_of(const ss_version *version);

/* NULL if it has been freed. */
ss_event *ss_context_find_event(const ss_context *context, uint64_t serial);

/* Runs what it takes to have them. NULL on failure. They are good until the context next runs a pass. */
const void *ss_version_bytes(ss_version *version, ss_form form);

/* A pass in the form that the rasterizer takes. It points into itself. */
typedef struct ss_staged_pass {
    ss_frame frame;
    ss_pass pass;
    ss_target target;
    ss_texture results[SS_ATTACHMENT_COUNT];
} ss_staged_pass;

/* The frame of one SS_EVENT_PASS, with its target and its textures as they were before it. It is only to be
 * replayed, as ss_raster_pick does, and is good until the context next runs a pass. */
bool ss_event_recall(ss_event *event, ss_staged_pass *staged);

/* ---- picture.c ---- */

/* The picture's bytes for `count` of the drawing buffer's averaged pixels: with straight alpha. */
void ss_picture_bytes(const uint32_t *texels, uint32_t count, bool premultiplied, uint32_t *pixels);
