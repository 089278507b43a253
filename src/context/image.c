#include "context/recorder.h"

/* A level that is updated piece by piece would otherwise keep a note of every piece. */
enum { MAX_WRITES_IN_A_ROW = 64 };

static void empty(ss_image *image) {
    for (uint32_t level = 0; level < SS_MAX_LEVELS; level++)
        for (ss_plane plane = SS_PLANE_TEXELS; plane <= SS_PLANE_STENCILS; plane++)
            ss_image_replace(image, level, plane, NULL);
}

static void destroy(ss_belonging *belonging) {
    ss_belonging_leave(belonging);
    empty((ss_image *)belonging);
    free(belonging);
}

ss_image *ss_image_create(ss_context *context) {
    ss_image *image = ss_context_alloc(context, sizeof *image);
    if (!image) return NULL;
    *image = (ss_image){.context = context, .holds = 1};
    ss_belonging_join(&context->images, &image->belonging, destroy);
    return image;
}

void ss_image_hold(ss_image *image) { image->holds++; }

void ss_image_let_go(ss_image *image) {
    if (image && !--image->holds) destroy(&image->belonging);
}

void ss_image_release(ss_image *image) {
    if (image) empty(image);
    ss_image_let_go(image);
}

ss_context *ss_image_context(const ss_image *image) { return image->context; }

ss_image_shape ss_image_shape_of(const ss_image *image, uint32_t level) {
    return level < SS_MAX_LEVELS ? image->shapes[level] : (ss_image_shape){0};
}

ss_version *ss_image_version(const ss_image *image, uint32_t level, ss_plane plane) {
    return level < SS_MAX_LEVELS && plane <= SS_PLANE_STENCILS ? image->versions[level][plane] : NULL;
}

bool ss_image_define(ss_image *image, uint32_t level, ss_texel_format format, uint32_t width, uint32_t height,
                     uint32_t depth, uint32_t samples, uint32_t missing_channels, ss_precision precision) {
    ss_context *context = image->context;
    ss_image_shape shape = {format,   width, height, depth, samples > 1 ? 4 : 1, missing_channels & 0xf,
                            precision};
    double size = (double)width * height * depth * shape.samples * ss_texel_size(format);
    if (level >= SS_MAX_LEVELS || size > SS_MAX_LEVEL_BYTES) return ss_fail_memory(context->error);

    bool has_stencils = size && format == SS_DEPTH32F;
    ss_version *texels = size ? ss_version_create(context, &shape, SS_PLANE_TEXELS) : NULL;
    ss_version *stencils = has_stencils ? ss_version_create(context, &shape, SS_PLANE_STENCILS) : NULL;
    if ((size && !texels) || (has_stencils && !stencils)) {
        ss_version_release(texels);
        ss_version_release(stencils);
        return false;
    }
    if (texels && has_stencils)
        texels->value.words->f = 1;
    else if (texels)
        ss_fill_missing_channels(&shape, &texels->value);
    image->shapes[level] = shape;
    ss_image_replace(image, level, SS_PLANE_TEXELS, texels);
    ss_image_replace(image, level, SS_PLANE_STENCILS, stencils);
    return true;
}

/* ---- Texels ---- */

static ss_version *version_with_texels(const ss_image *image, uint32_t level, ss_plane plane) {
    ss_version *version = ss_image_version(image, level, plane);
    if (!version) ss_fail(image->context->error, SS_ERROR_SCENE, "The level has no texels.");
    return version;
}

/* Every sample of a colour or a stencil, or the window depths. */
static ss_form outward_form(const ss_version *version) {
    return ss_version_form(version, version->shape.format == SS_DEPTH32F ? SS_FORM_TEXELS : SS_FORM_SAMPLES);
}

void ss_image_note_need(ss_image *image, const ss_version *version, ss_form form) {
    const ss_event *event = ss_origin_of(version)->made_by;
    if (!ss_version_is_ready(version, form) && event->pass.has_run) image->is_reloaded = true;
}

static const void *read_as(ss_image *image, ss_version *version, ss_form form) {
    ss_image_note_need(image, version, form);
    return ss_version_bytes(version, form);
}

const void *ss_image_read(ss_image *image, uint32_t level, ss_plane plane) {
    ss_version *version = version_with_texels(image, level, plane);
    return version ? read_as(image, version, outward_form(version)) : NULL;
}

const void *ss_image_read_resolved(ss_image *image, uint32_t level) {
    ss_version *version = version_with_texels(image, level, SS_PLANE_TEXELS);
    return version ? read_as(image, version, SS_FORM_TEXELS) : NULL;
}

void ss_image_expect_read(ss_image *image, uint32_t level, ss_plane plane) {
    ss_version *version = ss_image_version(image, level, plane);
    if (version) ss_version_want(version, ss_blitted_form(version));
}

static ss_version *source_of(const ss_write *write, ss_plane plane) {
    return version_with_texels(write->source, write->source_level, plane);
}

const void *ss_image_read_source(const ss_write *write, ss_plane plane) {
    ss_version *version = source_of(write, plane);
    return version ? read_as(write->source, version, ss_blitted_form(version)) : NULL;
}

static ss_cause hold_cause(ss_recorded_write *note, const ss_version *version) {
    ss_cause cause = version ? ss_cause_of(version) : (ss_cause){0};
    ss_event *event = cause.event;
    if (!event) return cause;
    if (event->kind == SS_EVENT_WRITE) {
        note->is_cut |= event->write.run >= MAX_WRITES_IN_A_ROW;
        if (event->write.run >= MAX_WRITES_IN_A_ROW) return (ss_cause){0};
        note->run = ss_max(note->run, event->write.run + 1);
    }
    event->holds++;
    return cause;
}

static void note_write(ss_event *event, const ss_write *write, const ss_version *old, ss_plane plane) {
    ss_recorded_write *note = &event->write;
    note->write = *write;
    note->write.source = NULL;
    if (write->kind == SS_WRITE_BLIT || write->kind == SS_WRITE_COPY)
        note->number = ++event->context->last_number;
    note->earlier = hold_cause(note, old);
    if (!write->source) return;
    note->source = hold_cause(note, ss_image_version(write->source, write->source_level, plane));
    note->source_shape = ss_image_shape_of(write->source, write->source_level);
}

/* The bytes that a write starts from: the old version's own if it can spare them. */
static void *carry_over(ss_image *image, ss_version *old, ss_form form) {
    const void *bytes = read_as(image, old, form);
    if (!bytes) return NULL;
    if (old->holds == 1 || (!old->pins && ss_version_can_return(old))) return ss_version_take(old, form);
    size_t size = ss_version_size(old, form);
    void *copy = ss_context_alloc(image->context, size);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

void *ss_image_write(ss_image *image, uint32_t level, ss_plane plane, const ss_write *write) {
    ss_context *context = image->context;
    ss_version *old = version_with_texels(image, level, plane);
    if (!old || !ss_context_keep_within_budget(context)) return NULL;
    if (old->shape.samples > 1) {
        ss_fail(context->error, SS_ERROR_SCENE, "Only a draw can write 4 samples.");
        return NULL;
    }
    const ss_image_box *box = &write->box;
    const ss_image_shape *shape = &old->shape;
    bool is_whole = box->width == shape->width && box->height == shape->height && box->depth == shape->depth;
    const ss_version *source = write->kind == SS_WRITE_BLIT ? source_of(write, plane) : NULL;
    ss_form form = source ? ss_version_form(old, ss_blitted_form(source)) : outward_form(old);

    ss_version *version = ss_version_create(context, shape, plane);
    if (version) version->made_by = ss_event_create(context, false);
    void *bytes = !version || !version->made_by ? NULL
                  : is_whole                    ? ss_context_alloc(context, ss_version_size(old, form))
                                                : carry_over(image, old, form);
    if (!bytes) {
        ss_version_release(version);
        return NULL;
    }
    note_write(version->made_by, write, is_whole ? NULL : old, plane);
    ss_version_give(version, form, bytes);
    ss_image_replace(image, level, plane, version);
    return bytes;
}

/* ---- Blits that are put off ---- */

bool ss_image_blit_whole(ss_image *image, uint32_t level, ss_plane plane, const ss_write *write) {
    ss_context *context = image->context;
    ss_version *old = version_with_texels(image, level, plane), *source = source_of(write, plane);
    if (!old || !source || !ss_context_keep_within_budget(context)) return false;
    ss_version *version = ss_version_create(context, &old->shape, plane);
    if (version) version->made_by = ss_event_create(context, false);
    if (!version || !version->made_by) {
        ss_version_release(version);
        return false;
    }
    context->open = NULL; /* or later draws would join the source */
    note_write(version->made_by, write, NULL, plane);
    ss_version_follow(version, source);
    ss_image_replace(image, level, plane, version);
    return true;
}

bool ss_context_finish_blits(ss_context *context) {
    for (ss_belonging *image = context->images; image; image = image->next)
        for (uint32_t i = 0; i < 2 * SS_MAX_LEVELS; i++) {
            ss_version *version = ((ss_image *)image)->versions[i / 2][i % 2];
            if (version && version->original && !ss_version_bytes(version, SS_FORM_TEXELS)) return false;
        }
    return true;
}
