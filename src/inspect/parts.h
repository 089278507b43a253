/* What the files of the inspector share. */
#pragma once

#include "inspect/inspect.h"
#include "ir/trace.h"
#include "raster/survey.h"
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

/* Start it zeroed. Objects with the same shader that it takes one after another share its memory. */
void ss_placer_take(ss_placer *placer, const ss_inspector *inspector, const ss_object *object);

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

enum { SS_WITH_WHOSE = SS_WITH_DRAWS | SS_WITH_TAGS | SS_WITH_INSTANCES };

/* It has no draws where there is only one, no tags where all draws have the same, and no instances where none
 * has several. If it has any of them, it has triangles. */
ss_survey ss_survey_create(const ss_inspector *inspector, uint32_t with, ss_visit_fn *visit, void *context);
void ss_take_survey(const ss_inspector *inspector, const ss_survey *survey);

static inline ss_thread_pool *ss_pool_of(const ss_inspector *inspector) {
    return ss_raster_executor(inspector->raster)->pool;
}

static inline uint32_t ss_thread_count(const ss_inspector *inspector) {
    return ss_thread_pool_size(ss_pool_of(inspector));
}

/* These two are of a pixel that is covered. */
SS_INLINE const ss_draw *ss_draw_at(const ss_inspector *inspector, const ss_survey *survey,
                                    const ss_surveyed *tile, uint32_t place) {
    return survey->with & SS_WITH_DRAWS ? tile->draws[place] : inspector->frame.passes->draws;
}
SS_INLINE uint32_t ss_instance_at(const ss_survey *survey, const ss_surveyed *tile, uint32_t place) {
    return survey->with & SS_WITH_INSTANCES ? tile->instances[place] : 0;
}

enum { SS_EACH_BYTE = 0x01010101, SS_FLAGS_A_BLOCK = sizeof(ss_i4) };

/* Pixels of a row, from `left` up to `right`. Both are 0 for none. */
typedef struct ss_span {
    uint32_t left, right;
} ss_span;

/* A word for each pixel of the picture, top row first, that only some tiles fill. The rest is zeroed only
 * when it is needed. */
typedef struct ss_patchwork {
    void *words;
    uint32_t width, height;
    bool *is_filled; /* by tile */
} ss_patchwork;

ss_patchwork ss_patchwork_create(const ss_inspector *inspector, void *words);
/* That the tile has filled its part. */
void ss_patchwork_note(const ss_patchwork *self, const ss_surveyed *tile);
/* Zeroes the tiles that have not, as far as they meet the pixels from (left, top) up to (right, bottom). */
void ss_patchwork_mend(const ss_patchwork *self, uint32_t left, uint32_t top, uint32_t right,
                       uint32_t bottom);

/* ---- courier.c ---- */

typedef struct ss_courier ss_courier;
ss_courier *ss_courier_create(const ss_inspector *inspector, const ss_findings *findings);
/* For each tile that is visited, with its flags and values. Its rows have no covered pixel outside their
 * spans, which are of whole blocks. */
void ss_send_values(const ss_courier *self, ss_surveyed *tile, const ss_span *covered);
/* After the last. */
void ss_send_the_rest(const ss_courier *self);

/* ---- edges.c ---- */

/* Adds SS_PIXEL_EDGE to a picture's flags, from a survey of triangles and nearness, and whatever else is in
 * `with`. */
typedef struct ss_edge_finder ss_edge_finder;
ss_edge_finder *ss_edge_finder_create(const ss_inspector *inspector, uint32_t with, uint8_t *flags);
/* For each tile that is visited. Its rows have no covered pixel outside their spans. */
void ss_flag_edges_in(const ss_edge_finder *self, const ss_surveyed *tile, const ss_span *covered);
/* After the last. */
void ss_flag_edges_between(const ss_edge_finder *self);

static inline float ss_saturate(float x) { return x > 0 ? x < 1 ? x : 1 : 0; }
