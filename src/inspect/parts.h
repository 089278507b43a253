/* What the files of the inspector share. */
#pragma once

#include "inspect/inspect.h"
#include "ir/trace.h"
#include "texture/sample.h"

/* A coat's draws come one after another. */
static inline bool ss_starts_object(const ss_pass *pass, const ss_draw *draw) {
    return draw == pass->draws || draw->coat != draw[-1].coat;
}

/* ---- kernels.c ---- */

/* One stage's kernel, ready to run outside the rasterizer. */
typedef struct ss_runner {
    const ss_kernel *kernel;
    void *constants;
    ss_row *rows;
} ss_runner;

ss_runner ss_runner_create(const ss_inspector *inspector, const ss_draw *draw, ss_stage stage);

/* One object's vertex shader, ready to place any of its instances. */
typedef struct ss_placer {
    ss_draw draw; /* of the whole object */
    ss_runner runner;
    ss_kernel_fn *emitted; /* or NULL. It lasts until another module is linked */
} ss_placer;

ss_placer ss_placer_create(const ss_inspector *inspector, const ss_object *object);

/* Where the vertex shader puts each vertex, in clip space. */
void ss_place_vertices(const ss_placer *placer, uint32_t instance, ss_f4 *clip);
/* The same for `count` of them, by number. */
void ss_place_some(const ss_placer *placer, uint32_t instance, const uint32_t *vertices, uint32_t count,
                   ss_f4 *clip);

/* ---- geometry.c ---- */

/* Three components of a vertex's attribute, as the vertex shader gets them. */
void ss_vertex_vector(const ss_object *object, enum ss_attribute_location location, uint32_t vertex,
                      float vector[3]);

/* From the mesh's space to a unit vector in the world's; or to zero. */
void ss_normal_to_world(const ss_object *object, float normal[3]);

/* In pixels from the top left, times w; then w. */
SS_INLINE ss_f4 ss_clip_to_picture(const ss_target *picture, ss_f4 clip) {
    ss_f4 w = SS_SHUFFLE(clip, clip, 3, 3, 3, 3);
    ss_f4 place = (w + clip * (ss_f4){1, -1}) * 0.5f * (ss_f4){(float)picture->width, (float)picture->height};
    return SS_SHUFFLE(place, SS_SHUFFLE(w, ss_f4_splat(0), 0, 4, 4, 4), 0, 1, 4, 5);
}

/* In the world, at a distance of 1 from the camera. */
float ss_pixel_width(const ss_inspector *inspector);

/* ---- values.c ---- */

static inline size_t ss_traced_size(ss_trace_type type) {
    return type.name ? strnlen(type.scalars, SS_MAX_TRACED_SCALARS) : 0;
}

/* Of the numbers that a texel stores. */
static inline int ss_format_letter(ss_texel_format format) {
    return format == SS_RGBA32F || format == SS_DEPTH32F ? 'f' : format == SS_RGBA32I ? 'i' : 'u';
}

/* `letter` is one of an ss_trace_type's. */
void ss_write_scalar(ss_json *json, int letter, ss_word word);
void ss_write_words(ss_json *json, const char *key, int letter, const ss_word *words, uint32_t count);
void ss_write_bytes(ss_json *json, const char *key, const uint8_t bytes[4]);
void ss_write_value(ss_json *json, const char *key, ss_trace_type type, const ss_word *words);
void ss_write_format(ss_json *json, ss_texel_format format);
/* The members of a `FragmentOrigin`, but for the object's name. */
void ss_write_origin(ss_json *json, const ss_provenance *source);

/* In the word that a scene has for it, under the key at `offset`. */
void ss_write_choice(ss_json *json, const char *key, size_t offset, uint32_t value);
static inline void ss_write_test(ss_json *json, ss_comparison test) {
    ss_write_choice(json, "test", SS_KEY(depth.test), test);
}

/* ---- reads.c ---- */

/* The read must have a texture. */
void ss_write_read(ss_json *json, const ss_traced_read *read, uint32_t lane, const char *sampler);

/* ---- runs.c ---- */

/* Lists the varyings that have a scalar among `rows`, which has a flag for each of the program's. */
void ss_write_varying_names(ss_json *json, const char *key, const ss_trace_table *table, const bool *rows);

/* Each runs a shader again, and writes the members of a `Run`, and a back face's `reversed`. */
void ss_write_fragment_steps(ss_json *json, const ss_inspector *inspector,
                             const ss_picked_fragment *fragment);
void ss_write_vertex_steps(ss_json *json, const ss_inspector *inspector, const ss_picked_fragment *fragment,
                           int corner);

/* ---- explain.c ---- */

/* Its program must have been made for tracing. */
void ss_write_fragment(ss_json *json, const char *key, const ss_inspector *inspector,
                       const ss_picked_fragment *fragment);

/* ---- history.c ---- */

/* With culled faces among its entries. `wanted` and `ledger` may be NULL. */
ss_pick *ss_take_pick(const ss_inspector *inspector, uint32_t x, uint32_t y, const ss_fragment_id *wanted,
                      ss_ledger *ledger);

void ss_write_entry(ss_json *json, const char *key, const ss_inspector *inspector, const ss_entry *entry);
void ss_write_stored(ss_json *json, const char *key, ss_texel_format format, const ss_stored *stored);
void ss_write_history(ss_json *json, const char *key, const ss_inspector *inspector, const ss_pick *pick);
/* A sample's `color`, as the bytes of a picture of its target. */
void ss_write_as_shown(ss_json *json, ss_texel_format format, const ss_stored *stored);

/* ---- recollection.c ---- */

/* Whether the signature is that of the passes before the last. If not, it is wiped. */
bool ss_has_drawn_earlier(ss_signature *drawn, const ss_inspector *inspector);
void ss_sign_earlier(ss_signature *drawn, const ss_inspector *inspector);

/* The rasterizer with which to look at one pixel of the pass, at once. */
ss_raster *ss_raster_for_pixel(const ss_inspector *inspector, const ss_pass *pass);

/* ---- survey.c ---- */

enum {
    SS_WITH_DRAWS = 1,
    SS_WITH_DISTANCES = 2,
    SS_WITH_VALUES = 4,
    SS_WITH_TAGS = 8,
    SS_WITH_INSTANCES = 16,
    SS_WITH_FAULTS = 32,
    SS_WITH_TRIANGLES = 64
};

/* In the inspector's room, so there is one at a time. It has no draws where there is only one, no tags where
 * all draws have the same, and no instances where none has several. A vector may be read from just before or
 * after any of its arrays. */
ss_survey ss_survey_create(const ss_inspector *inspector, uint32_t with);
void ss_take_survey(const ss_inspector *inspector, const ss_survey *survey);

/* Fills `spans`, or a new array if that is NULL. */
ss_span *ss_find_spans(const ss_inspector *inspector, const ss_survey *survey, ss_span *spans);

/* Calls `work` for every row of the picture, on all threads, so it must not allocate. */
typedef void ss_row_fn(void *context, uint32_t y, uint32_t thread);
void ss_for_each_row(const ss_inspector *inspector, ss_row_fn *work, void *context);

static inline ss_thread_pool *ss_pool_of(const ss_inspector *inspector) {
    return ss_raster_executor(inspector->raster)->pool;
}

/* Of a pixel that is covered. */
SS_INLINE const ss_draw *ss_draw_at(const ss_inspector *inspector, const ss_survey *survey, size_t pixel) {
    return survey->draws ? survey->draws[pixel] : inspector->frame.passes->draws;
}

/* Those of four pixels in a row, a byte each. */
SS_INLINE uint32_t ss_faults_at(const ss_survey *survey, size_t pixel) {
    uint32_t bytes;
    memcpy(&bytes, survey->faults + pixel, sizeof bytes);
    return bytes;
}

enum { SS_EACH_BYTE = 0x01010101 };

#define SS_LANES ((ss_i4){0, 1, 2, 3})

/* A mask of those among `count` pixels in a row that are covered. */
SS_INLINE ss_i4 ss_covered_at(const ss_survey *survey, size_t pixel, uint32_t count) {
    return ss_i4_opaque(ss_i4_load(survey->triangles + pixel) != SS_NO_TRIANGLE) &
           ss_i4_opaque(SS_LANES < (int32_t)count);
}

/* ---- Overlays ---- */

typedef struct ss_easel {
    const ss_inspector *inspector;
    uint32_t overlays;
    ss_survey survey;
    const ss_span *spans;
    uint8_t *pixels;
    float scale;     /* of line widths and patterns: 1, or more in a large picture */
    bool **seen;     /* by a draw's coat, and then by instance; NULL for a coat of which nothing is */
    bool has_screen; /* among what is seen */
} ss_easel;

/* Pixels are not premultiplied. Over opaque ones alpha rounds to exactly 1, which spares four divisions. */
SS_INLINE ss_i4 ss_mix_over(ss_i4 old, const float color[3], ss_f4 opacity, bool is_opaque) {
    ss_f4 below =
        is_opaque ? 1.0f - opacity : ss_f4_from_int((ss_i4)((ss_u4)old >> 24)) / 255.0f * (1.0f - opacity);
    ss_f4 alpha = opacity + below;
    ss_u4 mixed = (ss_u4)(is_opaque ? ss_i4_splat(255) : ss_i4_round_small(alpha * 255.0f)) << 24;
    SS_UNROLL for (int channel = 0; channel < 3; channel++) {
        ss_f4 sum = color[channel] * opacity + ss_f4_from_int(old >> 8 * channel & 0xff) * below;
        mixed |= (ss_u4)ss_i4_round_small(is_opaque ? sum : (ss_f4)(sum / alpha)) << 8 * channel;
    }
    return (ss_i4)mixed;
}

/* Paints a colour, from 0 to 255, over `count` pixels in a row: up to four, each with its own opacity. */
SS_INLINE void ss_paint_over(const ss_easel *easel, size_t pixel, uint32_t count, const float color[3],
                             ss_f4 opacity) {
    ss_i4 painted = ss_i4_opaque(opacity > 0.0f), old = {0};
    if (!ss_i4_any(painted)) return;
    uint8_t *bytes = easel->pixels + 4 * pixel;
    if (count >= 4)
        old = ss_i4_load(bytes);
    else
        memcpy(&old, bytes, 4 * (size_t)count);
    ss_i4 mixed = ss_i4_any(~old >> 24) ? ss_mix_over(old, color, opacity, false)
                                        : ss_mix_over(old, color, opacity, true);
    ss_i4 result = ss_i4_select(painted, mixed, old);
    if (count >= 4)
        ss_i4_store(bytes, result);
    else
        memcpy(bytes, &result, 4 * (size_t)count);
}

void ss_draw_wireframe(const ss_easel *easel);
void ss_draw_hairs(const ss_easel *easel);

static inline float ss_saturate(float x) { return x > 0 ? x < 1 ? x : 1 : 0; }

/* How much of a pixel a line covers, given how far apart their centres are. */
SS_INLINE ss_f4 ss_line_coverage(ss_f4 distance, float width) {
    return ss_f4_within((width + 1) / 2 - distance, 0, 1);
}
