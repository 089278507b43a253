/* Runs the passes that a version needs. */
#include "api/objects.h"
#include "context/recorder.h"

enum {
    /* Out of their order, passes may each need a copy of a target. So more than this are run in order. */
    MAX_UNORDERED = 32,
    RUNS_BEFORE_LIGHT = 4,
    MOST_FIRST_LIGHT = 2 << 20, /* bytes of one level's, as is the next */
    MOST_LIGHT = 32 << 20,
};

/* ---- One pass ---- */

/* For each attachment that owns any: the whole level's bytes, by ss_form. */
typedef struct storage {
    uint8_t *bytes[SS_ATTACHMENT_COUNT][2];
    uint32_t distances[SS_ATTACHMENT_COUNT];
} storage;

static void stage_part(ss_staged_pass *staged, uint32_t attachment, const ss_pass_part *part,
                       const storage *room) {
    uint8_t *samples = room->bytes[part->owner][SS_FORM_SAMPLES],
            *texels = room->bytes[part->owner][SS_FORM_TEXELS];
    const ss_image_shape *shape = &part->shape;
    if (samples) samples += part->layer * ss_layer_size(shape, ss_plane_of(attachment), SS_FORM_SAMPLES);
    staged->results[attachment] = (ss_texture){
        .format = shape->format,
        .level_count = 1,
        .levels = {{.width = shape->width, .height = shape->height, .depth = 1, .texels = texels}}};
    ss_surface surface = {
        .format = shape->format, .samples = samples, .texture = texels ? &staged->results[attachment] : NULL};

    ss_pass *pass = &staged->pass;
    pass->load |= !part->is_cleared;
    pass->cleared_parts |= part->is_cleared << attachment;
    if (attachment == SS_ATTACHMENT_STENCIL) {
        staged->target.stencils = samples;
        pass->clear_stencil = part->value.bytes[0];
    } else if (attachment == SS_ATTACHMENT_DEPTH) {
        staged->target.depth = surface;
        pass->clear_depth = part->value.words->f;
        pass->has_clear_depth = part->is_cleared && pass->clear_depth != 1;
    } else {
        surface.missing_channels = shape->missing_channels;
        surface.precision = shape->precision;
        staged->target.colors[attachment] = surface;
        staged->target.color_count = attachment + 1;
        pass->clear_colors[attachment] = part->value;
    }
}

static void stage(const ss_recorded_pass *pass, const storage *room, bool has_colors,
                  ss_staged_pass *staged) {
    *staged = (ss_staged_pass){
        .frame = {.passes = &staged->pass, .pass_count = 1},
        .pass = {.target = &staged->target, .draws = pass->draws, .draw_count = pass->draw_count},
        .target = {.width = pass->width, .height = pass->height, .samples = pass->samples},
    };
    for (uint32_t i = has_colors ? 0 : SS_ATTACHMENT_DEPTH; i < SS_ATTACHMENT_COUNT; i++)
        if (pass->parts[i].is_used) stage_part(staged, i, &pass->parts[i], room);
}

static bool derive(ss_version *version, ss_form form) { return ss_version_derive(version, form); }

/* Making a large level's light takes longer than it saves in one picture. */
static void fill_view(ss_view *view) {
    bool has_light = view->texture.format == SS_SRGB8_ALPHA8;
    for (uint32_t i = view->texture.level_count; i--;) {
        ss_version *version = view->levels[i];
        ss_level *level = &view->texture.levels[i];
        level->texels = ss_version_derive(version, SS_FORM_TEXELS);
        size_t size = ss_version_size(version, SS_FORM_LIGHT);
        has_light &= ++version->runs > RUNS_BEFORE_LIGHT ? size <= MOST_LIGHT : size <= MOST_FIRST_LIGHT;
        level->light = has_light ? ss_version_derive(version, SS_FORM_LIGHT) : NULL;
        has_light = level->light;
    }
}

/* Given that its inputs are ready. */
static bool prepare_draws(ss_event *event) {
    if (ss_pass_each_input(event, derive)) return false;
    for (ss_view *view = event->pass.views; view; view = view->next) fill_view(view);
    return true;
}

static bool is_wanted_as(const ss_version *version, ss_form form) {
    return version && version->wanted >> form & 1;
}

/* Storing 4 samples costs more than drawing a simple frame does, and nothing reads a shadow map's colours. So
 * a pass that starts afresh stores at first only what has been asked for, and is run again if that was too
 * little. Gives whether it is to be such a run, and whether that has colours. */
static bool is_sparing(const ss_recorded_pass *pass, bool *has_colors) {
    bool wants_color = false, wants_depth = false;
    *has_colors = true;
    for (uint32_t i = 0; i < SS_ATTACHMENT_COUNT; i++) {
        const ss_pass_part *part = &pass->parts[i];
        if (part->before && (!part->is_cleared || i < SS_ATTACHMENT_DEPTH)) return false;
        if (part->after && part->after->wanted)
            *(i < SS_ATTACHMENT_DEPTH ? &wants_color : &wants_depth) = true;
    }
    if (pass->has_run || pass->stores_all) return false;
    *has_colors = wants_color || !wants_depth;
    return pass->samples > 1 || !*has_colors;
}

/* The bytes that a pass draws over: those of the version before, if it can spare them. */
static uint8_t *carry_over(const ss_event *event, ss_version *before, uint32_t *distance) {
    ss_context *context = event->context;
    if (before->pins == 1 && ss_version_can_return(before) && !ss_is_checkpoint(before, event)) {
        *distance = before->distance + 1;
        return ss_version_take(before, SS_FORM_SAMPLES);
    }
    size_t size = ss_version_size(before, SS_FORM_SAMPLES);
    void *copy = ss_context_alloc(context, size);
    return copy ? memcpy(copy, before->bytes[SS_FORM_SAMPLES], size) : NULL;
}

static bool allot(const ss_event *event, uint32_t attachment, bool spares, storage *room) {
    const ss_pass_part *part = &event->pass.parts[attachment];
    const ss_version *after = part->after;
    uint8_t **bytes = room->bytes[attachment];
    if (part->before) {
        bytes[SS_FORM_SAMPLES] = carry_over(event, part->before, &room->distances[attachment]);
        return bytes[SS_FORM_SAMPLES];
    }
    if (!after) return true;

    bool is_color = attachment < SS_ATTACHMENT_DEPTH;
    bool has_texels = ss_version_form(after, SS_FORM_TEXELS) == SS_FORM_TEXELS;
    bool wants[2] = {
        [SS_FORM_SAMPLES] = !spares || is_wanted_as(after, SS_FORM_SAMPLES),
        [SS_FORM_TEXELS] = has_texels && (is_wanted_as(after, SS_FORM_TEXELS) || (is_color && spares)),
    };
    for (ss_form form = SS_FORM_SAMPLES; form <= SS_FORM_TEXELS; form++) {
        if (!wants[form] || after->bytes[form]) continue;
        bytes[form] = ss_context_alloc(event->context, ss_version_size(after, form));
        if (!bytes[form]) return false;
    }
    return true;
}

/* One bad draw must not spoil the target for good, so it is left out from now on. If the rasterizer does not
 * say which it was, it had too much to draw. */
static void drop_culprit(ss_recorded_pass *pass, const ss_error *error) {
    if (!pass->draw_count || pass->has_run) return;
    ss_draw *culprit = pass->draws;
    if (error->status == SS_ERROR_SHADER_LIMIT)
        culprit += error->object;
    else
        for (ss_draw *draw = pass->draws; draw < pass->draws + pass->draw_count; draw++)
            if (ss_draw_work(draw) > ss_draw_work(culprit)) culprit = draw;
    culprit->primitive_count = culprit->vertex_count = 0;
}

static bool lacks_samples(const ss_recorded_pass *pass) {
    for (uint32_t i = 0; i < SS_ATTACHMENT_COUNT; i++) {
        const ss_version *after = pass->parts[i].after;
        if (after && (after->is_current || after->pins) && !after->bytes[SS_FORM_SAMPLES]) return true;
    }
    return false;
}

static bool run_alone(ss_event *event) {
    ss_context *context = event->context;
    ss_recorded_pass *pass = &event->pass;
    bool has_colors, spares = is_sparing(pass, &has_colors), done = prepare_draws(event);
    storage room = {0};
    for (uint32_t i = has_colors ? 0 : SS_ATTACHMENT_DEPTH; done && i < SS_ATTACHMENT_COUNT; i++)
        done = allot(event, i, spares, &room);
    if (done) {
        if (context->tell_of_work) context->tell_of_work((double)pass->work);
        ss_staged_pass staged;
        stage(pass, &room, has_colors, &staged);
        ss_executor *executor = &context->renderer->executor;
        bool any_passed = executor->any_passed;
        done = ss_raster_draw(context->renderer->raster, &staged.frame, NULL, NULL, context->error);
        if (pass->has_run) executor->any_passed = any_passed; /* its queries were answered the first time */
        if (!done) drop_culprit(pass, context->error);
        if (!done && context->error->status == SS_ERROR_SHADER_LIMIT) context->error->object = 0;
    }
    for (uint32_t i = 0; i < SS_ATTACHMENT_COUNT; i++) {
        ss_version *after = done ? pass->parts[i].after : NULL;
        if (after) after->distance = room.distances[i];
        for (ss_form form = SS_FORM_SAMPLES; form <= SS_FORM_TEXELS; form++)
            ss_version_give(after, form, room.bytes[i][form]);
    }
    if (!done) return false;
    context->unrun_count -= !pass->has_run;
    pass->has_run = true;
    ss_pass_set_pinning(event, lacks_samples(pass));
    ss_pass_shed_inputs(event);
    return true;
}

/* ---- Those before it ---- */

/* Marks the pass that an input waits for. False if that has been forgotten. */
static bool call_for(ss_version *version, ss_form form) {
    if (ss_version_is_ready(version, form)) return true;
    const ss_version *origin = ss_origin_of(version);
    if (!ss_version_can_return(origin)) return false;
    version->context->due_count += !origin->made_by->pass.is_due;
    origin->made_by->pass.is_due = true;
    return true;
}

static bool fail_forgotten(const ss_context *context) {
    return ss_fail(context->error, SS_ERROR_SCENE, "Those texels have been forgotten.");
}

/* All that are needed are found first, and pin what they read, so that none has to be run twice. */
static bool run_inputs(ss_event *last) {
    ss_context *context = last->context;
    context->open = NULL;
    last->pass.is_due = true;
    context->due_count = 1;
    ss_event *first = NULL;
    bool is_possible = true;
    for (ss_event *event = last; context->due_count; event = event->older) {
        if (event->kind != SS_EVENT_PASS || !event->pass.is_due) continue;
        event->pass.is_due = false;
        context->due_count--;
        event->pass.waiter = first;
        first = event;
        ss_pass_set_pinning(event, true);
        is_possible &= !ss_pass_each_input(event, call_for);
    }
    if (!is_possible) return fail_forgotten(context);
    for (; first != last; first = first->pass.waiter)
        if (!run_alone(first)) return false;
    return true;
}

static bool run(ss_event *event) { return run_inputs(event) && run_alone(event); }

static bool run_once(ss_event *event) { return event->pass.has_run || run(event); }

bool ss_context_flush(ss_context *context) {
    return !context->unrun_count || ss_context_each_pass(context, run_once);
}

static bool finish(ss_event *event) {
    if (lacks_samples(&event->pass)) {
        event->pass.stores_all = true;
        if (!run(event)) return false;
    }
    ss_pass_set_pinning(event, false);
    return true;
}

bool ss_context_settle(ss_context *context) {
    context->open = NULL;
    return ss_context_finish_blits(context) && ss_context_each_pass(context, finish);
}

const void *ss_version_bytes(ss_version *version, ss_form form) {
    ss_context *context = version->context;
    ss_version_want(version, form);
    if (!ss_version_is_ready(version, form) && context->unrun_count > MAX_UNORDERED &&
        !ss_context_flush(context))
        return NULL;
    const ss_version *origin = ss_origin_of(version);
    bool is_there = ss_version_is_ready(version, form) ||
                    (ss_version_can_return(origin) ? run(origin->made_by) : fail_forgotten(context));
    return is_there ? ss_version_derive(version, form) : NULL;
}

bool ss_event_recall(ss_event *event, ss_staged_pass *staged) {
    ss_recorded_pass *pass = &event->pass;
    bool was_pinning = pass->is_pinning;
    event->context->recalled = event;
    bool is_recalled = run_inputs(event) && prepare_draws(event);
    event->context->recalled = NULL;
    ss_context_shed(event->context, event);
    ss_pass_set_pinning(event, was_pinning);
    if (!is_recalled) return false;
    storage room = {0};
    for (uint32_t i = 0; i < SS_ATTACHMENT_COUNT; i++)
        if (pass->parts[i].before)
            room.bytes[i][SS_FORM_SAMPLES] = pass->parts[i].before->bytes[SS_FORM_SAMPLES];
    stage(pass, &room, true, staged);
    return true;
}
