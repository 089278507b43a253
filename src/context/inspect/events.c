/* The entry points, and the events that are not passes. */
#include "context/inspect/parts.h"
#include "context/recorder.h"

void ss_write_texel(ss_json *json, const char *key, ss_texel_format format, const void *texel) {
    ss_word words[4] = {0};
    memcpy(words, texel, ss_texel_size(format));
    if (ss_holds_bytes(format))
        ss_write_bytes(json, key, texel);
    else
        ss_write_words(json, key, ss_format_letter(format), words, 4);
}

void ss_write_cause(ss_json *json, const char *key, const ss_cause *cause, ss_texel_format format) {
    ss_json_open(json, key, '{');
    if (cause->event) {
        ss_json_number(json, "event", (double)cause->event->serial);
        ss_json_number(json, "attachment", cause->attachment);
        ss_json_bool(json, "isUpload",
                     cause->event->kind == SS_EVENT_WRITE &&
                         cause->event->write.write.kind == SS_WRITE_UPLOAD);
    } else {
        ss_json_number(json, "number", cause->number);
        ss_write_texel(json, "value", format, &cause->value);
    }
    ss_json_close(json, '}');
}

static void write_shape(ss_json *json, const ss_image_shape *shape) {
    ss_write_format(json, shape->format);
    ss_json_number(json, "width", shape->width);
    ss_json_number(json, "height", shape->height);
    ss_json_number(json, "sampleCount", shape->samples);
}

/* ---- A write ---- */

/* The source's column or row under the centre of this one. `axis` is 0 for x, and 1 for y. */
static uint32_t map_back(const ss_write *write, uint32_t axis, uint32_t place, uint32_t size) {
    const int32_t *from = write->from + axis, *to = write->to + axis;
    double along = (place + 0.5 - to[0]) / ((double)to[2] - to[0]);
    return (uint32_t)fmin(fmax(floor(from[0] + along * ((double)from[2] - from[0])), 0), size - 1);
}

static void write_source(const ss_question *question, const ss_recorded_write *note) {
    const ss_write *write = &note->write;
    const ss_image_shape *shape = &note->source_shape;
    ss_json *json = question->json;
    ss_json_open(json, "source", '{');
    write_shape(json, shape);
    ss_json_number(json, "x", map_back(write, 0, question->x, shape->width));
    ss_json_number(json, "row", map_back(write, 1, question->y, shape->height));
    /* A mipmap has all of the layers, or half as many slices. */
    ss_json_number(json, "layer",
                   write->kind == SS_WRITE_MIPMAP ? question->layer * shape->depth / write->box.depth
                                                  : write->source_layer);
    ss_write_cause(json, "cause", &note->source, shape->format);
    ss_json_close(json, '}');
}

static void write_write_event(const ss_question *question) {
    static const char *const CALLS[] = {[SS_WRITE_UPLOAD] = "texImage",
                                        [SS_WRITE_COPY] = "copyTexImage",
                                        [SS_WRITE_BLIT] = "blitFramebuffer",
                                        [SS_WRITE_MIPMAP] = "generateMipmap"};
    const ss_recorded_write *note = &question->event->write;
    const ss_image_box *box = &note->write.box;
    ss_json *json = question->json;
    bool touches = question->x - box->x < box->width && question->y - box->y < box->height &&
                   question->layer - box->z < box->depth;
    if (!touches && note->is_cut && !note->earlier.event) {
        ss_json_string(json, "kind", "forgotten");
    } else if (!touches) {
        ss_json_string(json, "kind", "elsewhere");
        ss_write_cause(json, "earlier", &note->earlier, question->format);
    } else {
        ss_json_string(json, "kind", "write");
        ss_json_string(json, "call", CALLS[note->write.kind]);
        if (note->number) ss_json_number(json, "number", note->number);
        if (note->source_shape.width && (note->source.event || !note->is_cut)) write_source(question, note);
    }
}

/* ---- Entry points ---- */

static bool answer(const ss_question *question) {
    if (setjmp(question->arena->trap->jump)) return false;
    ss_json_open(question->json, NULL, '{');
    if (!question->event || question->event->kind == SS_EVENT_FORGOTTEN)
        ss_json_string(question->json, "kind", "forgotten");
    else if (question->event->kind == SS_EVENT_WRITE)
        write_write_event(question);
    else
        ss_write_pass_event(question);
    ss_json_close(question->json, '}');
    return true;
}

SS_API char *ss_context_inspect_event(ss_context *context, double serial, uint32_t attachment,
                                      ss_texel_format format, uint32_t x, uint32_t y, uint32_t layer,
                                      uint32_t budget, double number, double instance, double primitive) {
    ss_trap trap = {.error = context->error};
    ss_arena arena = {.trap = &trap};
    ss_json json = {0};
    bool done = answer(&(ss_question){ss_context_find_event(context, (uint64_t)serial),
                                      attachment,
                                      x,
                                      y,
                                      layer,
                                      format,
                                      {budget, (int64_t)number, (int64_t)instance, (int64_t)primitive},
                                      &arena,
                                      &json});
    ss_arena_release(&arena);
    if (done) return ss_json_finish(&json, context->error);
    free(json.text);
    return NULL;
}

SS_API char *ss_image_inspect_texel(ss_image *image, uint32_t level, uint32_t x, uint32_t y, uint32_t layer,
                                    bool is_divided) {
    ss_error *error = image->context->error;
    ss_image_shape shape = ss_image_shape_of(image, level);
    if (x >= shape.width || y >= shape.height || layer >= shape.depth) {
        ss_fail(error, SS_ERROR_SCENE, "The level has no such pixel.");
        return NULL;
    }
    const uint8_t *texels = ss_image_read_resolved(image, level);
    if (!texels) return NULL;
    size_t index = ((size_t)layer * shape.height + y) * shape.width + x;
    uint32_t stored[4], shown[4];
    memcpy(stored, texels + index * ss_texel_size(shape.format), ss_texel_size(shape.format));
    if (is_divided) ss_picture_bytes(stored, 1, true, shown);

    ss_json json = {0};
    ss_json_open(&json, NULL, '{');
    write_shape(&json, &shape);
    ss_write_texel(&json, "stored", shape.format, stored);
    ss_write_texel(&json, "color", shape.format, is_divided && ss_holds_bytes(shape.format) ? shown : stored);
    ss_cause cause = ss_cause_of(ss_image_version(image, level, SS_PLANE_TEXELS));
    ss_write_cause(&json, "cause", &cause, shape.format);
    ss_json_close(&json, '}');
    return ss_json_finish(&json, error);
}

/* The number of its latest draw, clear or copy. */
SS_API uint32_t ss_context_draw_count(const ss_context *context) { return context->last_number; }
