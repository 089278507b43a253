/* What the files of this folder share.
 *
 *   context.c     the sticky state
 *   draw.c        checks a draw, and copies what it reads
 *   primitives.c    turns strips, fans, loops and restarts into lists
 *   clear.c       gives a level one value, or draws a rectangle
 *   pass.c        gathers draws into passes
 *   run.c         runs the passes that a version needs
 *   version.c     the bytes of versions, and their holds
 *   checkpoints.c   which bytes of earlier versions are worth keeping
 *   history.c     events, and the budget for them */
#pragma once

#include "api/shader.h"
#include "context/history.h"

#include <stdlib.h>

struct ss_image {
    ss_belonging belonging;
    ss_context *context;
    uint32_t holds;
    ss_image_shape shapes[SS_MAX_LEVELS];
    ss_version *versions[SS_MAX_LEVELS][2]; /* by ss_plane */
    bool is_reloaded;                       /* samples that a pass had not stored have been needed */
    ss_view *view;                          /* the latest, which is good while `view_pass` is open */
    uint64_t view_pass;
};

typedef struct ss_attachment {
    ss_image *image;
    uint32_t level, layer;
} ss_attachment;

typedef struct ss_slot {
    ss_image *image;
    ss_texture_kind kind;
    uint32_t base_level, level_count;
    ss_sampler sampler;
} ss_slot;

typedef struct ss_attribute_source {
    ss_store *store; /* NULL for a constant */
    uint32_t offset, size;
    ss_stream stream; /* but for its `components` */
} ss_attribute_source;

/* In bytes, from one component to the next: 0 if they are packed in one word. */
static inline uint32_t ss_component_step(ss_number_type type) {
    if (type == SS_I2_10_10_10 || type == SS_U2_10_10_10) return 0;
    return type == SS_I8 || type == SS_U8 ? 1 : type == SS_I16 || type == SS_U16 || type == SS_F16 ? 2 : 4;
}

/* In bytes, of one vertex's value. */
static inline uint32_t ss_attribute_size(const ss_attribute_source *source) {
    uint32_t step = ss_component_step(source->stream.type);
    return step ? step * source->size : 4;
}

struct ss_context {
    ss_renderer *renderer;
    ss_error *error;
    ss_work_fn *tell_of_work; /* or NULL */
    ss_light_encoder *encoder;
    ss_belonging *belongings, *stores, *images;
    ss_build *clearers[3]; /* see clear.c */

    ss_linked *linked;
    ss_slot slots[SS_MAX_SLOTS];
    ss_attachment attachments[SS_ATTACHMENT_COUNT];
    uint32_t draw_buffers;
    ss_state state;
    ss_rectangle viewport, scissor;
    ss_attribute_source attributes[SS_MAX_STREAMS];

    uint64_t last_serial;
    uint32_t last_number, last_rank;
    ss_event *oldest, *newest;
    ss_event *open;     /* the pass that the next draw may join; not held */
    ss_event *recalled; /* the pass whose inputs are being made again, for the inspector */
    ss_event *dying;    /* see ss_event_release */
    bool is_freeing;
    uint32_t pass_count, unrun_count, due_count;
    uint64_t live_bytes; /* that its stores and images have now */
    uint64_t kept_bytes; /* that only events hold */
};

/* ---- context.c ---- */

/* As malloc, but it tells of a failure. */
void *ss_context_alloc(ss_context *context, uint64_t size);
void ss_belonging_join(ss_belonging **list, ss_belonging *belonging, void (*destroy)(ss_belonging *self));

static inline ss_plane ss_plane_of(uint32_t attachment) {
    return attachment == SS_ATTACHMENT_STENCIL ? SS_PLANE_STENCILS : SS_PLANE_TEXELS;
}

/* Those of a set of attachments that have a layer of a fitting format. `shape` gets that of one of them. The
 * set is empty if they do not agree. */
uint32_t ss_usable_attachments(const ss_context *context, uint32_t attachments, ss_image_shape *shape);

/* ---- version.c ---- */

/* With one hold, and no event. */
ss_version *ss_version_create(ss_context *context, const ss_image_shape *shape, ss_plane plane);
/* Takes NULL. */
void ss_version_release(ss_version *version);

/* The form that holds another's bytes, if they are the same. */
ss_form ss_version_form(const ss_version *version, ss_form form);
/* In bytes. */
size_t ss_layer_size(const ss_image_shape *shape, ss_plane plane, ss_form form);
size_t ss_version_size(const ss_version *version, ss_form form);

/* What a blit takes from it. Depths of one sample stay in the rasterizer's form, so that they test as before.
 */
ss_form ss_blitted_form(const ss_version *version);
/* Makes it a copy of `source`, whose bytes it takes when its own are first needed. */
void ss_version_follow(ss_version *version, ss_version *source);
/* The version whose event gives this one its bytes. */
static inline const ss_version *ss_origin_of(const ss_version *version) {
    return version->original ? version->original : version;
}
/* Tells the pass behind it what to store. */
void ss_version_want(ss_version *version, ss_form form);

/* Whether it has that form, or can make it with no pass. */
bool ss_version_is_ready(const ss_version *version, ss_form form);
/* The bytes of one that is ready; for the light, its samples must be there. NULL if there is no memory. */
void *ss_version_derive(ss_version *version, ss_form form);
/* Gives it bytes from malloc, which it frees if it has that form already. Both may be NULL. */
void ss_version_give(ss_version *version, ss_form form, void *bytes);

/* Whether its bytes can be made again. */
bool ss_version_can_return(const ss_version *version);
/* Takes one form, which is there, out of it, and frees the other. */
void *ss_version_take(ss_version *version, ss_form form);
void ss_version_drop_bytes(ss_version *version);

/* Makes it the level's current one, and takes over a hold on it. It may be NULL. */
void ss_image_replace(ss_image *image, uint32_t level, ss_plane plane, ss_version *version);

/* ---- store.c and image.c ---- */

/* The sticky state's holds, which keep an address good, and no bytes. To let go, either may be NULL. */
void ss_store_hold(ss_store *store);
void ss_store_let_go(ss_store *store);
void ss_image_hold(ss_image *image);
void ss_image_let_go(ss_image *image);

/* Learns from a need that the version's pass, having run, did not provide for. */
void ss_image_note_need(ss_image *image, const ss_version *version, ss_form form);

/* Gives its own bytes to each level that has an original. */
bool ss_context_finish_blits(ss_context *context);

/* ---- history.c ---- */

/* With one hold, and zeroed. */
ss_event *ss_event_create(ss_context *context, bool is_pass);
/* Takes NULL. */
void ss_event_release(ss_event *event);

/* From the oldest on, until `visit` gives false. */
bool ss_context_each_pass(ss_context *context, bool (*visit)(ss_event *event));

/* The most that `kept_bytes` should come to. */
uint64_t ss_context_budget(const ss_context *context);
/* Before something is recorded: runs and forgets passes, if there are too many. */
bool ss_context_keep_within_budget(ss_context *context);

/* ---- draw.c ---- */

/* For a draw that is run at once: points the streams at their stores. False if a vertex lies outside one. */
bool ss_borrow_streams(ss_context *context, const ss_draw *draw, ss_geometry *geometry);

/* ---- pass.c ---- */

/* The pass that draws into those usable attachments, with room for one more draw of so much work. The caller
 * has a hold on it. */
ss_event *ss_pass_for(ss_context *context, uint32_t attachments, const ss_image_shape *shape, uint64_t work);

static inline uint64_t ss_draw_work(const ss_draw *draw) {
    /* The rasterizer makes two triangles and four vertices of a point or a line. */
    uint64_t primitives =
        (uint64_t)draw->primitive_count * (draw->primitive == SS_PRIMITIVE_TRIANGLES ? 1 : 6);
    return (draw->vertex_count + primitives) * ss_draw_instances(draw);
}

enum { SS_PASS_WORK = 1 << 22 }; /* vertices and primitives, which the rasterizer keeps until a pass ends */

/* Aligned to 8 bytes, and not set. It lasts as long as the pass. */
void *ss_pass_alloc(ss_event *event, uint64_t size);
/* Keeps that range of the store's bytes as it is. */
bool ss_pass_hold_range(ss_event *event, const ss_store *store, uint32_t start, uint32_t end);
/* Whether its image has all that the sampler takes for granted. */
bool ss_slot_is_texture(const ss_slot *slot);
/* The slot's levels as they are now, or NULL if they are no texture. False if there is no memory. */
bool ss_pass_view(ss_event *event, const ss_slot *slot, const ss_texture **texture);
void ss_pass_add(ss_event *event, const ss_draw *draw, const ss_call_note *note);

/* Calls `visit` for each version that the pass reads, until that gives false. Gives that version, or NULL. */
typedef bool ss_input_fn(ss_version *version, ss_form form);
ss_version *ss_pass_each_input(const ss_event *event, ss_input_fn *visit);
void ss_pass_set_pinning(ss_event *event, bool is_pinning);
/* Lets go of all that it holds. */
void ss_pass_empty(ss_event *event);

/* ---- run.c ---- */

/* Runs every pass that has anything left to store. */
bool ss_context_settle(ss_context *context);

/* ---- checkpoints.c ---- */

/* Whether the pass should leave that input's bytes as they are, though they could be made again. */
bool ss_is_checkpoint(const ss_version *input, const ss_event *event);
/* Once it has run, and if memory is short, drops the bytes of those of its inputs that only history needs. */
void ss_pass_shed_inputs(const ss_event *event);
/* The same for the passes after `last`, or for all if it is NULL: the newest first. */
void ss_context_shed(ss_context *context, const ss_event *last);

/* ---- primitives.c ---- */

typedef struct ss_index_range {
    uint32_t lowest, highest; /* less the index that restarts. With no other, `lowest` is above `highest` */
    bool restarts;
} ss_index_range;

ss_index_range ss_scan_indices(const void *indices, uint32_t count, uint32_t size);

ss_primitive_kind ss_kind_of_mode(ss_draw_mode mode);

/* Writes the vertices of each primitive, and gives the number of primitives, which is at most `count`. With
 * no `indices`, the vertices run from `first`. */
uint32_t ss_list_primitives(ss_draw_mode mode, const void *indices, uint32_t size, uint32_t first,
                            uint32_t count, uint32_t *list);

/* ---- clear.c ---- */

/* Sets them to 0, or 1 for alpha. */
void ss_fill_missing_channels(const ss_image_shape *shape, ss_clear_color *texel);
void ss_release_clearers(ss_context *context);
