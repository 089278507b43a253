/* The bytes behind a WebGL2 context. web/webgl is the state machine, and this records its draws as the passes
 * of a frame, which the CPU back end runs once their pixels are needed.
 *
 * The setters here are sticky: a draw or a clear takes what was last set. What it reads stays as it was at
 * that call, whatever is written or released later. A store or an image that is released while it is set is
 * empty.
 *
 * A call that gives false or NULL has filled in the context's error, and left the context usable. */
#pragma once

#include "frame/frame.h"
#include "texture/texel.h"

typedef struct ss_context ss_context;
typedef struct ss_store ss_store;   /* store.h */
typedef struct ss_image ss_image;   /* image.h */
typedef struct ss_linked ss_linked; /* programs/linked.h */

/* Borrows the renderer, which any number of contexts may share, and `error`, where all failures are told. */
SS_API ss_context *ss_context_create(ss_renderer *renderer, ss_error *error);
/* Frees its belongings, stores and images too, whoever holds them: a canvas may be collected as garbage. */
SS_API void ss_context_destroy(ss_context *context);

/* A member of some other object, such as a shader, that is not to outlive the context. The newest go first.
 */
typedef struct ss_belonging {
    struct ss_belonging *next, **link;
    void (*destroy)(struct ss_belonging *self); /* which must call ss_belonging_leave */
} ss_belonging;

void ss_context_adopt(ss_context *context, ss_belonging *belonging, void (*destroy)(ss_belonging *self));
/* For when it is freed. It need not have been adopted, if it is zeroed. */
void ss_belonging_leave(ss_belonging *belonging);

ss_error *ss_context_error(const ss_context *context);
ss_renderer *ss_context_renderer(const ss_context *context);
/* Made at the first call. NULL if there is no memory. */
const ss_light_encoder *ss_context_encoder(ss_context *context);

/* Told of each pass, in pixels and in vertices, before it is run: a host can start its threads as they pay.
 */
typedef void ss_work_fn(double work);
void ss_context_tell_of_work(ss_context *context, ss_work_fn *tell);

/* That its stores and images have now. */
SS_API double ss_context_live_bytes(const ss_context *context);

/* Runs all that has been recorded, and has not been cleared over. */
SS_API bool ss_context_flush(ss_context *context);

/* ---- The program and its textures ---- */

/* Each draw copies the program's uniforms as they then are. */
SS_API void ss_context_set_program(ss_context *context, ss_linked *linked);

/* The sampler with that slot reads `level_count` of the image's levels from `base_level` on. If the image is
 * NULL, or they are not as ss_texture needs them at a draw, it reads (0, 0, 0, 1). */
SS_API void ss_context_set_texture(ss_context *context, uint32_t slot, ss_image *image, ss_texture_kind kind,
                                   uint32_t base_level, uint32_t level_count);
/* To be changed in place. */
ss_sampler *ss_context_sampler(ss_context *context, uint32_t slot);

/* ---- The target ---- */

/* Colour i is attachment i. In a set of them, attachment i is bit i, as in `cleared_parts`. */
enum { SS_ATTACHMENT_DEPTH = SS_MAX_OUTPUTS, SS_ATTACHMENT_STENCIL, SS_ATTACHMENT_COUNT };

/* `image` may be NULL. `layer` counts a cube's faces too. Those that are attached at a draw or a clear must
 * agree in size and samples. Without a depth or a stencil attachment, that test passes. */
SS_API void ss_context_set_attachment(ss_context *context, uint32_t attachment, ss_image *image,
                                      uint32_t level, uint32_t layer);
/* A bit for each colour that draws write. At first, all. */
SS_API void ss_context_set_draw_buffers(ss_context *context, uint32_t colors);

/* ---- The pipeline ---- */

/* To be changed in place. `kept_outputs` is not read: see ss_context_set_draw_buffers. */
ss_state *ss_context_state(ss_context *context);

SS_API void ss_context_set_viewport(ss_context *context, int32_t left, int32_t bottom, uint32_t width,
                                    uint32_t height);
SS_API void ss_context_set_scissor(ss_context *context, bool is_enabled, int32_t left, int32_t bottom,
                                   uint32_t width, uint32_t height);

/* ---- Vertices ---- */

/* `size` is from 1 to 4 components. A `stride` of 0 means tightly packed. */
SS_API void ss_context_set_stream(ss_context *context, uint32_t location, ss_store *store, uint32_t offset,
                                  uint32_t stride, uint32_t size, ss_number_type type, bool normalized,
                                  bool is_integer, uint32_t divisor);
/* In place of a stream: the bits of four floats, or four integers. */
SS_API void ss_context_set_constant(ss_context *context, uint32_t location, bool is_integer, uint32_t x,
                                    uint32_t y, uint32_t z, uint32_t w);

/* ---- Drawing ---- */

/* With GL's own numbers. */
typedef enum ss_draw_mode {
    SS_MODE_POINTS,
    SS_MODE_LINES,
    SS_MODE_LINE_LOOP,
    SS_MODE_LINE_STRIP,
    SS_MODE_TRIANGLES,
    SS_MODE_TRIANGLE_STRIP,
    SS_MODE_TRIANGLE_FAN,
} ss_draw_mode;

typedef enum ss_draw_result {
    SS_DRAW_FAILED, /* see the context's error */
    SS_DRAW_RECORDED,
    SS_DRAW_OUT_OF_RANGE, /* an index lies outside its store, or a vertex that the program reads far outside
                           */
    SS_DRAW_PADDED,       /* recorded, with zeros for the components that lie past the end of a store */
} ss_draw_result;

/* Without `indices`, it draws `count` vertices from number `first` on. With them, `first` is the offset in
 * bytes of `count` indices of `index_size` bytes, and the largest index restarts the primitive. It checks
 * every range. 0 instances draw nothing. */
SS_API ss_draw_result ss_context_draw(ss_context *context, ss_draw_mode mode, uint32_t first, uint32_t count,
                                      uint32_t instances, ss_store *indices, uint32_t index_size);

/* Clears a set of attachments, whatever the draw buffers are, within the scissor. A colour is converted to
 * each one's format: as light, or as a whole number. `kept_channels` is as in ss_state. Only the stencil's
 * bits in `stencil_mask` change. Leave out the depth if it is masked. */
SS_API bool ss_context_clear(ss_context *context, uint32_t attachments, double red, double green, double blue,
                             double alpha, uint32_t kept_channels, float depth, uint32_t stencil,
                             uint32_t stencil_mask);
