/* Paints over a picture, as it is drawn or afterwards. */
#include "inspect/easel.h"

enum { PLAIN_PICTURE_SIDE = 700, STRIPE_PERIOD = 8 }; /* pixels */
enum {
    FAULTS = SS_OVERLAY_NAN | SS_OVERLAY_NEGATIVE | SS_OVERLAY_CLIPPED,
    LINES = SS_OVERLAY_WIREFRAME | SS_OVERLAY_NORMALS
};

/* ---- Faults ---- */

/* The opacities along a row, for long enough that a tile can start anywhere in the first period. */
static const float *stripes_create(const ss_easel *easel, bool is_mirrored) {
    const uint32_t period = easel->period, count = period + SS_TILE_WIDTH;
    float *opacities = SS_NEW_RAW(easel->inspector->arena, float, count);
    for (uint32_t i = 0; i < count; i++)
        opacities[i] = (is_mirrored ? period - i % period : i) % period < period / 2 ? 0.85f : 0.2f;
    return opacities;
}

/* A mask of those of four bytes that have the flag. */
SS_INLINE ss_i4 having(const uint8_t *bytes, int32_t flag) {
    int32_t four;
    memcpy(&four, bytes, sizeof four);
    ss_i4 bits = {flag, flag << 8, flag << 16, flag << 24};
    return (ss_i4_splat(four) & bits) == bits;
}

/* Paints those of a row's pixels that have the fault. With no `stripes`, it is solid. */
SS_INLINE void mark_fault(const uint8_t *flags, int32_t fault, const float color[3], const float *stripes,
                          uint32_t *pixels, uint32_t width) {
    SS_ROLLED for (uint32_t block = 0; block < width; block += SS_FLAGS_A_BLOCK) {
        if (!ss_i4_any(ss_i4_load(flags + block) & fault * SS_EACH_BYTE)) continue;
        SS_UNROLL for (uint32_t i = 0; i < SS_FLAGS_A_BLOCK; i += 4) {
            const uint32_t x = block + i;
            if (x >= width) break;
            ss_i4 opacity = stripes ? ss_i4_load(stripes + x) : (ss_i4)ss_f4_splat(1);
            ss_paint_over(pixels + x, width - x, color, (ss_f4)(opacity & having(flags + x, fault)));
        }
    }
}

/* Each fault has its own pattern as well as its own colour: NaN is solid, and the stripes of the other two
 * lean opposite ways, so they can be told apart without colour vision, and where they overlap. */
static void mark_faults(const ss_easel *easel, const ss_surveyed *tile, uint32_t row) {
    static const float magenta[3] = {255, 0, 255}, blue[3] = {0, 140, 255}, red[3] = {255, 48, 32};
    const uint8_t *flags = tile->flags + (size_t)row * SS_SURVEY_STRIDE;
    ss_i4 found = {0};
    SS_UNROLL_ALL for (uint32_t x = 0; x < SS_TILE_WIDTH; x += SS_FLAGS_A_BLOCK) found |=
        ss_i4_load(flags + x);
    found &= (int32_t)easel->survey.only_faults * SS_EACH_BYTE;
    if (!ss_i4_any(found)) return;

    const ss_target *picture = easel->inspector->picture;
    const uint32_t period = easel->period, y = picture->height - 1 - tile->bottom - row, width = tile->width;
    uint32_t *pixels = ss_row_of(easel, tile, row);
    if (ss_i4_any(found & SS_PIXEL_NEGATIVE * SS_EACH_BYTE))
        mark_fault(flags, SS_PIXEL_NEGATIVE, blue,
                   easel->mirrored_stripes + (period - (picture->width + y - tile->left) % period) % period,
                   pixels, width);
    if (ss_i4_any(found & SS_PIXEL_CLIPPED * SS_EACH_BYTE))
        mark_fault(flags, SS_PIXEL_CLIPPED, red, easel->stripes + (tile->left + y) % period, pixels, width);
    if (ss_i4_any(found & SS_PIXEL_NAN * SS_EACH_BYTE))
        mark_fault(flags, SS_PIXEL_NAN, magenta, NULL, pixels, width);
}

/* ---- What is in sight ---- */

static atomic_bool **nothing_seen(const ss_inspector *inspector) {
    atomic_bool **seen = SS_NEW(inspector->arena, atomic_bool *, inspector->composition->coat_count);
    const ss_pass *pass = inspector->frame.passes;
    for (const ss_draw *draw = pass->draws; draw < pass->draws + pass->draw_count; draw++) {
        ss_draw whole = ss_whole_draw(ss_coat_of(inspector->composition, draw), inspector->eye);
        if (!seen[draw->coat])
            seen[draw->coat] = SS_NEW(inspector->arena, atomic_bool, ss_draw_instances(&whole));
    }
    return seen;
}

static void note_seen(void *context, ss_surveyed *tile) {
    const ss_easel *easel = context;
    for (uint32_t place = 0; place < tile->height * SS_SURVEY_STRIDE; place++) {
        if (tile->triangles[place] == SS_NO_TRIANGLE) continue;
        atomic_bool *seen = &easel->seen[ss_draw_at(easel->inspector, &easel->survey, tile, place)->coat]
                                        [ss_instance_at(&easel->survey, tile, place)];
        if (!*seen) *seen = true;
    }
}

void ss_find_seen(ss_easel *easel) {
    ss_survey survey = easel->survey;
    survey.with &= SS_WITH_TRIANGLES | SS_WITH_WHOSE;
    survey.visit = note_seen;
    ss_take_survey(easel->inspector, &survey);
}

/* ---- The picture ---- */

static void paint_tile(void *context, ss_surveyed *tile) {
    const ss_easel *easel = context;
    for (uint32_t y = 0; easel->overlays & FAULTS && y < tile->height; y++) mark_faults(easel, tile, y);
    if (easel->wirer) ss_wire_tile(easel->wirer, tile);
    if (!(easel->overlays & SS_OVERLAY_NORMALS)) return;
    ss_keep_nearness(easel, tile);
    if (easel->survey.with & SS_WITH_INSTANCES) note_seen(context, tile);
}

/* The passes before the last must have been drawn. */
static const ss_easel *easel_create(const ss_inspector *inspector, uint32_t overlays, uint8_t *pixels) {
    const ss_target *picture = inspector->picture;
    if (ss_holds_integers(inspector->format) || inspector->format == SS_DEPTH32F) overlays &= LINES;
    uint32_t with = (overlays & FAULTS ? SS_WITH_FLAGS : 0) |
                    (overlays & LINES ? SS_WITH_DRAWS | SS_WITH_INSTANCES : 0) |
                    (overlays & SS_OVERLAY_WIREFRAME ? SS_WITH_TRIANGLES : 0) |
                    (overlays & SS_OVERLAY_NORMALS ? SS_WITH_NEARNESS : 0);
    ss_easel *easel = SS_NEW(inspector->arena, ss_easel, 1);
    *easel = (ss_easel){inspector,
                        overlays,
                        ss_survey_create(inspector, with, paint_tile, easel),
                        (uint32_t *)pixels,
                        fmaxf(1, (float)ss_min(picture->width, picture->height) / PLAIN_PICTURE_SIDE),
                        .seen = nothing_seen(inspector)};
    easel->survey.only_faults = (overlays & SS_OVERLAY_NAN ? SS_PIXEL_NAN : 0) |
                                (overlays & SS_OVERLAY_NEGATIVE ? SS_PIXEL_NEGATIVE : 0) |
                                (overlays & SS_OVERLAY_CLIPPED ? SS_PIXEL_CLIPPED : 0);
    easel->period = (uint32_t)(STRIPE_PERIOD * easel->scale);
    easel->stripes = stripes_create(easel, false);
    easel->mirrored_stripes = stripes_create(easel, true);
    const ss_pass *pass = inspector->frame.passes;
    for (uint32_t i = 0; pass->draw_count > 1 && i < pass->draw_count; i++)
        easel->has_screen |=
            ss_coat_of(inspector->composition, &pass->draws[i])->mesh->role == SS_MESH_SCREEN;
    bool hairs_ask_whose =
        overlays & SS_OVERLAY_NORMALS && (easel->has_screen || easel->survey.with & SS_WITH_INSTANCES);
    if (overlays & SS_OVERLAY_WIREFRAME && !hairs_ask_whose) easel->survey.with |= SS_WITH_FACES;
    if (overlays & SS_OVERLAY_WIREFRAME) easel->wirer = ss_wirer_create(easel);
    if (overlays & SS_OVERLAY_NORMALS)
        easel->nearness = ss_patchwork_create(
            inspector, SS_NEW_RAW(inspector->arena, float, (size_t)picture->width * picture->height + 3));
    return easel;
}

void ss_inspector_overlay(const ss_inspector *inspector, uint32_t overlays, uint8_t *pixels) {
    const ss_easel *easel = easel_create(inspector, overlays, pixels);
    ss_take_survey(inspector, &easel->survey);
    if (overlays & SS_OVERLAY_NORMALS) ss_draw_hairs(easel);
}

void ss_inspector_draw(const ss_inspector *inspector, uint32_t overlays, ss_destination to) {
    const ss_frame *whole = &inspector->composition->frame,
                   last = {ss_last_pass(whole), 1, whole->premultiplied};
    ss_share *share = &ss_raster_executor(inspector->raster)->share,
             own = ss_share_of(*share, whole->pass_count - 1, whole->pass_count);
    share->size -= own.size;
    ss_inspector_draw_earlier(inspector, true);
    *share = (ss_share){own.start, 0}; /* a survey that the wireframe takes first is no progress */
    const ss_easel *easel = easel_create(inspector, overlays, to.pixels);
    *share = own;

    ss_part_fn *at_the_end = to.bare || overlays & SS_OVERLAY_NORMALS ? to.on_part : NULL;
    if (at_the_end) to.on_part = NULL;
    ss_trap *trap = inspector->arena->trap;
    if (!ss_raster_draw_and_survey(inspector->raster, &last, to, inspector->frame.passes, &easel->survey,
                                   trap->error))
        ss_trap_spring(trap);
    if (overlays & SS_OVERLAY_NORMALS) ss_draw_hairs(easel);
    if (at_the_end) at_the_end(0, inspector->picture->height, easel->pixels);
}
