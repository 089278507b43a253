/* Finds out why a picture shows nothing, by drawing it again with one obstacle after another taken away. */
#include "inspect/parts.h"

static bool is_nan(const float rgba[4]) {
    return isnan(rgba[0]) || isnan(rgba[1]) || isnan(rgba[2]) || isnan(rgba[3]);
}

/* An alpha of 0 hides a colour only if it is written, or if the blend multiplies by it. */
static bool is_clear(const ss_draw *draw, const float rgba[4]) {
    const ss_state *state = &draw->state;
    bool counts = state->blend.enabled ? state->blend.source_color == SS_FACTOR_SOURCE_ALPHA
                                       : !(state->kept_channels & 8);
    return counts && rgba[3] < 0.5f / 255;
}

/* What holds for some pixel that is covered. */
enum { IS_COVERED = 1, IS_NUMBER = 2, IS_SOLID = 4, IS_UNBLENDED = 8 };

typedef struct witness {
    const ss_inspector *inspector;
    ss_survey survey;
    atomic_uint found;
} witness;

static void look_at_tile(void *context, ss_surveyed *tile) {
    witness *self = context;
    uint32_t found = 0;
    for (uint32_t y = 0; y < tile->height; y++)
        for (uint32_t x = 0, place = y * SS_SURVEY_STRIDE; x < tile->width; x++, place++) {
            if (tile->triangles[place] == SS_NO_TRIANGLE) continue;
            const ss_draw *draw = ss_draw_at(self->inspector, &self->survey, tile, place);
            const float *rgba = tile->values + (size_t)4 * place;
            found |=
                IS_COVERED | (is_nan(rgba) ? 0 : IS_NUMBER) | (is_clear(draw, rgba) ? 0 : IS_SOLID) |
                (self->inspector->composition->objects[draw->coat].blend == SS_BLENDING_NONE ? IS_UNBLENDED
                                                                                             : 0);
        }
    self->found |= found;
}

/* SS_BLANK_NONE unless every covered pixel has the fault. */
static ss_blank judge_colors(uint32_t found) {
    return !(found & IS_NUMBER)      ? SS_BLANK_NAN
           : !(found & IS_SOLID)     ? SS_BLANK_TRANSPARENT
           : !(found & IS_UNBLENDED) ? SS_BLANK_BLENDED
                                     : SS_BLANK_NONE;
}

static bool covers_anything(const ss_inspector *inspector, witness *self) {
    self->inspector = inspector;
    ss_take_survey(inspector, &self->survey);
    return self->found;
}

/* A camera that sees only backs is inside if the surface is also straight behind it: if some triangle there
 * has x = y = 0 among its corners. Those of an open floor or wall are not. */
static bool surrounds_camera(const ss_mesh *mesh, const ss_f4 *clip) {
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        double areas[3], w = 0;
        for (size_t k = 0; k < 3; k++) {
            const uint32_t *corners = &mesh->indices[3 * (size_t)t];
            ss_f4 p = clip[corners[(k + 1) % 3]], q = clip[corners[(k + 2) % 3]];
            areas[k] = (double)p[0] * q[1] - (double)p[1] * q[0];
            w += fabs(areas[k]) * clip[corners[k]][3];
        }
        bool is_hit =
            fmin(areas[0], fmin(areas[1], areas[2])) >= 0 || fmax(areas[0], fmax(areas[1], areas[2])) <= 0;
        if (is_hit && w < 0) return true;
    }
    return false;
}

static float past_near(ss_f4 clip) { return clip[2] + clip[3]; }

/* For a mesh that covers no sample, even with both sides drawn. */
static ss_blank judge_shape(const ss_target *picture, const ss_draw *draw, const ss_f4 *clip) {
    ss_f4 low = ss_f4_splat(INFINITY), high = -low;
    double area = 0;
    bool has_positions = false;
    for (uint32_t t = 0; t < draw->primitive_count; t++) {
        uint32_t room[3];
        const uint32_t *corners = ss_draw_indices(draw, t, 1, room);
        ss_f4 at[3], deepest = {0};
        for (uint32_t k = 0; k < 3; k++) {
            at[k] = clip[corners[k % ss_draw_corners(draw)]];
            has_positions |= isfinite(at[k][0] + at[k][1] + at[k][2] + at[k][3]) && at[k][3] != 0;
            if (past_near(at[k]) > past_near(deepest)) deepest = at[k];
        }
        bool in_front = past_near(deepest) > 0 && deepest[2] <= deepest[3];
        for (int k = 0; k < 3; k++) {
            /* A corner that is too near slides along an edge to the near plane. */
            float past = past_near(at[k]);
            if (past < 0) at[k] += (deepest - at[k]) * (past / (past - past_near(deepest)));
            at[k] = ss_clip_to_picture(picture, at[k]) / at[k][3];
        }
        ss_f4 u = at[1] - at[0], v = at[2] - at[0];
        float twice_area = fabsf(u[0] * v[1] - u[1] * v[0]);
        if (!in_front || !isfinite(twice_area)) continue;
        area += twice_area / 2;
        low = ss_f4_min(low, ss_f4_min(at[0], ss_f4_min(at[1], at[2])));
        high = ss_f4_max(high, ss_f4_max(at[0], ss_f4_max(at[1], at[2])));
    }
    if (!has_positions) return SS_BLANK_NO_POSITION;
    if (high[0] < 0 || high[1] < 0 || low[0] > (float)picture->width || low[1] > (float)picture->height)
        return SS_BLANK_OUT_OF_VIEW;
    float length = hypotf(high[0] - low[0], high[1] - low[1]);
    /* Something as wide as a pixel would have covered a sample, had it been in the picture. */
    if (length < 3) return SS_BLANK_TOO_SMALL;
    return area < 2 * length && draw->primitive == SS_PRIMITIVE_TRIANGLES ? SS_BLANK_EDGE_ON
                                                                          : SS_BLANK_OUT_OF_VIEW;
}

/* Of all the instances of all the objects, the verdict on the one that comes nearest to being seen. */
static ss_blank judge_objects(const ss_inspector *inspector, bool shows_backs) {
    const ss_pass *pass = inspector->frame.passes;
    ss_blank verdict = SS_BLANK_NO_POSITION;
    uint32_t most_vertices = 0;
    for (uint32_t i = 0; i < pass->draw_count; i++)
        most_vertices = ss_max(most_vertices, pass->draws[i].geometry->vertex_count);
    ss_f4 *clip = SS_NEW(inspector->arena, ss_f4, most_vertices);
    for (const ss_draw *draw = pass->draws; draw < pass->draws + pass->draw_count; draw++) {
        if (!ss_starts_object(pass, draw)) continue;
        const ss_object *object = &inspector->composition->objects[draw->coat];
        ss_placer placer = {0};
        ss_placer_take(&placer, inspector, object);
        for (uint32_t instance = 0; instance < ss_draw_instances(draw); instance++) {
            ss_place_vertices(&placer, instance, clip);
            if (shows_backs && draw->primitive == SS_PRIMITIVE_TRIANGLES &&
                surrounds_camera(object->mesh, clip))
                return SS_BLANK_INSIDE;
            if (!shows_backs) verdict = ss_min(verdict, judge_shape(inspector->picture, &placer.draw, clip));
        }
    }
    return shows_backs ? SS_BLANK_BACK_FACES : verdict;
}

/* False if the draw had no such obstacle. */
static bool take_away(ss_blank obstacle, ss_draw *draw, ss_arena *arena) {
    ss_state before = draw->state, *state = &draw->state;
    switch (obstacle) {
    case SS_BLANK_STENCIL_TEST: state->has_stencil = false; return before.has_stencil;
    case SS_BLANK_DEPTH_TEST: state->depth_test = SS_ALWAYS; return before.depth_test != SS_ALWAYS;
    case SS_BLANK_COLOR_MASK: state->kept_channels = 0; return before.kept_channels;
    case SS_BLANK_FRONT_FACES:
    case SS_BLANK_BACK_FACES:
        if (before.cull != (obstacle == SS_BLANK_BACK_FACES ? SS_CULL_BACK : SS_CULL_FRONT)) return false;
        state->cull = SS_CULL_NONE;
        return true;
    default: break;
    }
    state->alpha_to_coverage = false;
    if (!draw->executable->program->can_discard) return before.alpha_to_coverage;
    ss_executable *executable = SS_NEW(arena, ss_executable, 1);
    ss_program *program = SS_NEW(arena, ss_program, 1);
    *executable = *draw->executable;
    *program = *executable->program;
    program->can_discard = false;
    executable->program = program;
    draw->executable = executable;
    return true;
}

static bool shows_something(const ss_pick *pick) {
    const ss_picked_fragment *top = pick->fragments;
    if (!pick->fragment_count || is_nan(top->output)) return false;
    if (!top->source.draw->state.blend.enabled) return !is_clear(top->source.draw, top->output);
    const ss_word *color = pick->samples[__builtin_ctz(top->sample_mask)].color;
    return ss_i4_any(ss_i4_load(color) != ss_i4_load(pick->start.color));
}

ss_blank ss_inspector_explain_blank(const ss_inspector *inspector, uint32_t x, uint32_t y) {
    /* The mask comes last, since an object that only marks the stencil or the depths is meant to be unseen.
     */
    static const ss_blank OBSTACLES[] = {SS_BLANK_STENCIL_TEST, SS_BLANK_DEPTH_TEST, SS_BLANK_DISCARDED,
                                         SS_BLANK_FRONT_FACES,  SS_BLANK_BACK_FACES, SS_BLANK_COLOR_MASK};
    ss_pass pass = *inspector->frame.passes;
    if (!pass.draw_count) return SS_BLANK_TARGETS_ONLY;
    if (shows_something(ss_take_pick(inspector, x, y, NULL, NULL))) return SS_BLANK_NONE;

    witness seen = {0};
    seen.survey =
        ss_survey_create(inspector, SS_WITH_TRIANGLES | SS_WITH_DRAWS | SS_WITH_VALUES, look_at_tile, &seen);
    if (covers_anything(inspector, &seen)) return judge_colors(seen.found);

    ss_draw *draws = SS_NEW(inspector->arena, ss_draw, pass.draw_count);
    pass.draws = memcpy(draws, pass.draws, pass.draw_count * sizeof *draws);
    ss_inspector trial = *inspector;
    trial.frame.passes = &pass;
    for (const ss_blank *obstacle = OBSTACLES; obstacle < OBSTACLES + SS_COUNT(OBSTACLES); obstacle++) {
        bool was_there = false;
        for (uint32_t i = 0; i < pass.draw_count; i++)
            was_there |= take_away(*obstacle, &draws[i], inspector->arena);
        if (was_there && covers_anything(&trial, &seen))
            return *obstacle == SS_BLANK_BACK_FACES ? judge_objects(inspector, true) : *obstacle;
    }
    return judge_objects(inspector, false);
}
