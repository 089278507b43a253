/* The public functions for looking inside a picture. */
#include "inspect/inspect.h"
#include "api/objects.h"
#include "api/replay.h"
#include "mesh/materials.h"

#include <stdlib.h>

/* The arguments of any one of them. Those up to PICK look at single pixels. */
typedef struct request {
    enum { EXPLAIN, HISTORY, SPOTS, REPLAY, PICK, ANALYZE, OVERLAY, DRAW, BLANK, UNDEFINED } task;
    uint32_t x, y, overlays;
    const ss_fragment_id *wanted;
    ss_json *json;
    ss_destination to;
    ss_findings findings;
    int32_t *object;
    ss_blank *cause;
    const float *pixels;
    float *spots;
    uint32_t number; /* of pixels, or of the object to replay */
    const ss_replay_job *job;
} request;

/* The same, with each shader lowered to give marks beside its colours. */
static ss_inspector marking(const ss_inspector *inspector, ss_renderer *renderer) {
    ss_arena *arena = inspector->arena;
    ss_pass *pass = SS_NEW(arena, ss_pass, 1);
    *pass = *inspector->frame.passes;
    ss_draw *draws = SS_NEW(arena, ss_draw, pass->draw_count);
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        draws[i] = pass->draws[i];
        const ss_variant *variant = ss_build_variant(ss_coat_of(inspector->composition, &draws[i])->build,
                                                     (ss_lower_options){.show_variable = -1, .doubts = true},
                                                     renderer, arena->trap->error);
        if (!variant) ss_trap_spring(arena->trap);
        draws[i].executable = &variant->executable;
    }
    pass->draws = draws;
    ss_inspector result = *inspector;
    result.frame.passes = pass;
    return result;
}

static bool shows_variable(const ss_composition *composition) {
    for (const ss_object *coat = composition->objects; coat < composition->objects + composition->coat_count;
         coat++)
        if (coat->executable == &coat->build->shown.executable) return true;
    return false;
}

static bool has_marks(const ss_pass *pass) {
    for (const ss_draw *draw = pass->draws; draw < pass->draws + pass->draw_count; draw++)
        if (draw->executable->program->mark_row) return true;
    return false;
}

/* Marks are those of the colour, so where a variable is shown in its place, they take a survey of their own.
 */
static void analyze(const ss_inspector *inspector, ss_renderer *renderer, ss_findings findings) {
    ss_inspector marked = findings.marks ? marking(inspector, renderer) : *inspector;
    if (!has_marks(marked.frame.passes)) findings.marks = NULL;
    uint32_t *apart = shows_variable(inspector->composition) ? findings.marks : NULL;
    if (apart) findings.marks = NULL;
    ss_inspector_analyze(apart ? inspector : &marked, &findings);
    if (apart) findings.counts->marked = ss_inspector_read_marks(&marked, apart);
}

static bool attempt(ss_inspector *inspector, ss_renderer *renderer, const request *r) {
    if (setjmp(inspector->arena->trap->jump)) return false;
    ss_inspector_start(inspector);
    if (r->task != DRAW) ss_inspector_draw_earlier(inspector, r->task != PICK);
    switch (r->task) {
    case EXPLAIN: ss_inspector_explain(inspector, r->x, r->y, r->wanted, r->json); break;
    case HISTORY: ss_inspector_history(inspector, r->x, r->y, r->json); break;
    case SPOTS: ss_inspector_find_spots(inspector, r->pixels, r->number, r->spots, r->json); break;
    case REPLAY: ss_inspector_replay(inspector, r->number, r->job, r->json); break;
    case PICK: *r->object = ss_inspector_find(inspector, r->x, r->y); break;
    case ANALYZE: analyze(inspector, renderer, r->findings); break;
    case OVERLAY: ss_inspector_overlay(inspector, r->overlays, r->to.pixels); break;
    case DRAW: ss_inspector_draw(inspector, r->overlays, r->to); break;
    case BLANK: *r->cause = ss_inspector_explain_blank(inspector, r->x, r->y); break;
    case UNDEFINED:
        *inspector = marking(inspector, renderer);
        ss_inspector_read_marks(inspector, r->findings.marks);
        break;
    }
    return true;
}

static bool serve(ss_renderer *renderer, const ss_scene *scene, request r, ss_error *error) {
    ss_recollection *recollection = r.task <= PICK ? &renderer->recollection : NULL;
    size_t earlier = renderer->recollection.earlier.size;
    ss_composition composition;
    if (!ss_scene_compose(scene, renderer, r.task == EXPLAIN ? SS_TO_TRACE : SS_TO_SHOW, &composition, error))
        return false;
    const ss_target *picture = ss_last_pass(&composition.frame)->target;
    if (r.x >= picture->width || r.y >= picture->height)
        return ss_fail(error, SS_ERROR_SCENE, "pixel %u,%u is outside the %ux%u picture", r.x, r.y,
                       picture->width, picture->height);
    if (recollection) {
        recollection->is_used = true;
        recollection->earlier.size = earlier; /* the same passes would have been given the same targets */
    }

    ss_trap trap = {.error = error};
    ss_arena arena = {.trap = &trap};
    bool done = attempt(&(ss_inspector){.raster = renderer->raster,
                                        .composition = &composition,
                                        .arena = &arena,
                                        .recollection = recollection,
                                        .steps = renderer->step_form},
                        renderer, &r);
    ss_arena_release(&arena);
    return done;
}

static char *serve_json(ss_renderer *renderer, const ss_scene *scene, request r, ss_error *error) {
    ss_json json = {0};
    r.json = &json;
    if (serve(renderer, scene, r, error)) return ss_json_finish(&json, error);
    free(json.text);
    return NULL;
}

char *ss_inspect(ss_renderer *renderer, const ss_scene *scene, uint32_t x, uint32_t y, ss_error *error) {
    return serve_json(renderer, scene, (request){EXPLAIN, .x = x, .y = y}, error);
}

char *ss_inspect_fragment(ss_renderer *renderer, const ss_scene *scene, uint32_t x, uint32_t y,
                          uint32_t object, uint32_t instance, uint32_t primitive, int32_t pass,
                          ss_error *error) {
    ss_fragment_id wanted = {object, instance, primitive, (uint32_t)pass + 1};
    return serve_json(renderer, scene, (request){EXPLAIN, .x = x, .y = y, .wanted = &wanted}, error);
}

void ss_renderer_set_step_form(ss_renderer *renderer, ss_step_form form) { renderer->step_form = form; }

char *ss_pixel_history(ss_renderer *renderer, const ss_scene *scene, uint32_t x, uint32_t y,
                       ss_error *error) {
    return serve_json(renderer, scene, (request){HISTORY, .x = x, .y = y}, error);
}

char *ss_find_spots(ss_renderer *renderer, const ss_scene *scene, const float *pixels, uint32_t count,
                    float *spots, ss_error *error) {
    return serve_json(renderer, scene, (request){SPOTS, .pixels = pixels, .spots = spots, .number = count},
                      error);
}

char *ss_replay_shader(ss_renderer *renderer, const ss_scene *scene, uint32_t object,
                       const ss_replay_job *job, ss_error *error) {
    return serve_json(renderer, scene, (request){REPLAY, .number = object, .job = job}, error);
}

bool ss_pick_object(ss_renderer *renderer, const ss_scene *scene, uint32_t x, uint32_t y, int32_t *object,
                    ss_error *error) {
    return serve(renderer, scene, (request){PICK, .x = x, .y = y, .object = object}, error);
}

bool ss_analyze(ss_renderer *renderer, const ss_scene *scene, uint8_t *flags, float *values,
                ss_error *error) {
    return ss_analyze_into(renderer, scene, (ss_findings){.flags = flags, .values = values}, error);
}

bool ss_analyze_into(ss_renderer *renderer, const ss_scene *scene, ss_findings findings, ss_error *error) {
    return serve(renderer, scene, (request){ANALYZE, .findings = findings}, error);
}

bool ss_find_undefined(ss_renderer *renderer, const ss_scene *scene, uint32_t *marks, ss_error *error) {
    return serve(renderer, scene, (request){UNDEFINED, .findings.marks = marks}, error);
}

bool ss_draw_overlays(ss_renderer *renderer, const ss_scene *scene, uint32_t overlays, uint8_t *pixels,
                      ss_error *error) {
    return !overlays ||
           serve(renderer, scene, (request){OVERLAY, .overlays = overlays, .to.pixels = pixels}, error);
}

bool ss_render_overlaid_parts(ss_renderer *renderer, const ss_scene *scene, uint32_t overlays,
                              uint8_t *pixels, uint8_t *bare, ss_part_fn *on_part, ss_error *error) {
    if (overlays && scene->shown_sheet == SS_PICTURE_SHEET)
        return serve(renderer, scene, (request){DRAW, .overlays = overlays, .to = {pixels, on_part, bare}},
                     error);
    if (!ss_render(renderer, scene, pixels, error)) return false;
    if (bare) memcpy(bare, pixels, (size_t)4 * ss_scene_get_width(scene) * ss_scene_get_height(scene));
    if (!ss_draw_overlays(renderer, scene, overlays, pixels, error)) return false;
    if (on_part) on_part(0, ss_scene_get_height(scene), (const uint32_t *)pixels);
    return true;
}

bool ss_render_with_overlays(ss_renderer *renderer, const ss_scene *scene, uint32_t overlays, uint8_t *pixels,
                             uint8_t *bare, ss_error *error) {
    return ss_render_overlaid_parts(renderer, scene, overlays, pixels, bare, NULL, error);
}

bool ss_explain_blank(ss_renderer *renderer, const ss_scene *scene, uint32_t x, uint32_t y, ss_blank *cause,
                      ss_error *error) {
    return serve(renderer, scene, (request){BLANK, .x = x, .y = y, .cause = cause}, error);
}

/* ---- Textures ---- */

/* As the first of the object's coats that reads it has it. */
static const ss_texture *texture_of(const ss_composition *composition, uint32_t object, int32_t material,
                                    const char *sampler) {
    for (const ss_object *coat = composition->objects; coat < composition->objects + composition->coat_count;
         coat++) {
        const ss_reflection *reflection = ss_coat_reflection(coat);
        const ss_binding *textures = coat->materials && (uint32_t)material < coat->materials->count
                                         ? coat->dresses[SS_CAMERA][material].textures
                                         : coat->textures[SS_CAMERA];
        for (uint32_t slot = 0; coat->number == object && slot < reflection->sampler_count; slot++)
            if (strcmp(reflection->samplers[slot].name, sampler) == 0 && textures[slot].texture)
                return textures[slot].texture;
    }
    return NULL;
}

bool ss_view_texture(ss_renderer *renderer, const ss_scene *scene, uint32_t object, const char *sampler,
                     uint32_t level, uint32_t layer, uint32_t max_side, uint32_t size[2], uint8_t *pixels,
                     ss_error *error) {
    return ss_view_material_texture(renderer, scene, object, -1, sampler, level, layer, max_side, size,
                                    pixels, error);
}

bool ss_view_material_texture(ss_renderer *renderer, const ss_scene *scene, uint32_t object, int32_t material,
                              const char *sampler, uint32_t level, uint32_t layer, uint32_t max_side,
                              uint32_t size[2], uint8_t *pixels, ss_error *error) {
    /* A traced shader keeps the reads whose results go unused. */
    ss_composition composition;
    if (!ss_scene_compose(scene, renderer, SS_TO_TRACE, &composition, error)) return false;
    const ss_texture *texture = texture_of(&composition, object, material, sampler);
    if (!texture)
        return ss_fail(error, SS_ERROR_SCENE, "Object %u reads no sampler \"%s\".", object, sampler);
    if (level >= texture->level_count || layer >= texture->levels[level].depth || !max_side)
        return ss_fail(error, SS_ERROR_SCENE, "The texture of \"%s\" has no such level, layer or size.",
                       sampler);

    for (uint32_t sheet = 0; sheet < SS_PICTURE_SHEET; sheet++) {
        if (texture != &composition.sheets[sheet].texture) continue;
        composition.shown = sheet;
        if (!ss_compose_frame(&composition, &renderer->room, error) ||
            !ss_raster_draw(renderer->raster, &composition.frame, NULL, NULL, error))
            return false;
    }
    ss_preview_size shrunk = ss_texture_preview_size(texture, level, max_side);
    size[0] = shrunk.width;
    size[1] = shrunk.height;
    ss_texture_preview(texture, level, layer, max_side, pixels);
    return true;
}
