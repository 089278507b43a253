/* A context's life, and its sticky state. */
#include "context/programs/linked.h"
#include "context/recorder.h"

static const ss_rectangle EVERYWHERE = {0, 0, INT32_MAX, INT32_MAX};

ss_context *ss_context_create(ss_renderer *renderer, ss_error *error) {
    ss_context *context = calloc(1, sizeof *context);
    if (!context) {
        ss_fail_memory(error);
        return NULL;
    }
    context->renderer = renderer;
    context->error = error;
    context->draw_buffers = (1 << SS_MAX_OUTPUTS) - 1;
    context->scissor = EVERYWHERE;
    for (uint32_t i = 0; i < SS_MAX_STREAMS; i++) context->attributes[i].stream.constant[3] = 1;
    return context;
}

void ss_context_destroy(ss_context *context) {
    if (!context) return;
    /* Every event goes with the images, and with the events, every hold on a program. */
    while (context->images) context->images->destroy(context->images);
    ss_linked_release(context->linked);
    while (context->belongings) context->belongings->destroy(context->belongings);
    while (context->stores) context->stores->destroy(context->stores);
    ss_release_clearers(context);
    free(context->encoder);
    free(context);
}

void ss_belonging_join(ss_belonging **list, ss_belonging *belonging, void (*destroy)(ss_belonging *self)) {
    *belonging = (ss_belonging){*list, list, destroy};
    if (*list) (*list)->link = &belonging->next;
    *list = belonging;
}

void ss_context_adopt(ss_context *context, ss_belonging *belonging, void (*destroy)(ss_belonging *self)) {
    ss_belonging_join(&context->belongings, belonging, destroy);
}

void ss_belonging_leave(ss_belonging *belonging) {
    if (!belonging->link) return;
    *belonging->link = belonging->next;
    if (belonging->next) belonging->next->link = belonging->link;
    belonging->link = NULL;
}

ss_error *ss_context_error(const ss_context *context) { return context->error; }
ss_renderer *ss_context_renderer(const ss_context *context) { return context->renderer; }

double ss_context_live_bytes(const ss_context *context) { return (double)context->live_bytes; }

void ss_context_tell_of_work(ss_context *context, ss_work_fn *tell) { context->tell_of_work = tell; }

void *ss_context_alloc(ss_context *context, uint64_t size) {
    void *memory = size <= INT32_MAX ? malloc((size_t)size) : NULL;
    if (!memory) ss_fail_memory(context->error);
    return memory;
}

const ss_light_encoder *ss_context_encoder(ss_context *context) {
    if (context->encoder) return context->encoder;
    context->encoder = ss_context_alloc(context, sizeof *context->encoder);
    if (context->encoder) ss_light_encoder_init(context->encoder);
    return context->encoder;
}

/* ---- The program and its textures ---- */

void ss_context_set_program(ss_context *context, ss_linked *linked) {
    ss_linked_hold(linked);
    ss_linked_release(context->linked);
    context->linked = linked;
}

static ss_image *rebind(ss_image *previous, ss_image *next) {
    if (next) ss_image_hold(next);
    ss_image_let_go(previous);
    return next;
}

void ss_context_set_texture(ss_context *context, uint32_t slot, ss_image *image, ss_texture_kind kind,
                            uint32_t base_level, uint32_t level_count) {
    if (slot >= SS_MAX_SLOTS) return;
    ss_slot *own = &context->slots[slot];
    *own = (ss_slot){rebind(own->image, image), kind, base_level, level_count, own->sampler};
}

ss_sampler *ss_context_sampler(ss_context *context, uint32_t slot) {
    return &context->slots[slot % SS_MAX_SLOTS].sampler;
}

/* ---- The target ---- */

void ss_context_set_attachment(ss_context *context, uint32_t attachment, ss_image *image, uint32_t level,
                               uint32_t layer) {
    if (attachment >= SS_ATTACHMENT_COUNT) return;
    ss_attachment *own = &context->attachments[attachment];
    if (own->image == image && (!image || (own->level == level && own->layer == layer))) return;
    *own = (ss_attachment){rebind(own->image, image), level, layer};
    context->open = NULL;
}

void ss_context_set_draw_buffers(ss_context *context, uint32_t colors) {
    context->draw_buffers = colors & ((1 << SS_MAX_OUTPUTS) - 1);
}

uint32_t ss_usable_attachments(const ss_context *context, uint32_t attachments, ss_image_shape *shape) {
    uint32_t usable = 0;
    for (uint32_t i = 0; i < SS_ATTACHMENT_COUNT; i++) {
        const ss_attachment *each = &context->attachments[i];
        if (!(attachments >> i & 1) || !each->image ||
            !ss_image_version(each->image, each->level, ss_plane_of(i)))
            continue;
        const ss_image_shape *own = &each->image->shapes[each->level];
        if (each->layer >= own->depth || (own->format == SS_DEPTH32F) != (i >= SS_ATTACHMENT_DEPTH) ||
            ss_max(own->width, own->height) > SS_MAX_IMAGE_SIDE)
            continue;
        if (usable &&
            (own->width != shape->width || own->height != shape->height || own->samples != shape->samples))
            return 0;
        *shape = *own;
        usable |= 1 << i;
    }
    return usable;
}

/* ---- The pipeline ---- */

ss_state *ss_context_state(ss_context *context) { return &context->state; }

void ss_context_set_viewport(ss_context *context, int32_t left, int32_t bottom, uint32_t width,
                             uint32_t height) {
    context->viewport =
        (ss_rectangle){left, bottom, ss_min(width, SS_MAX_IMAGE_SIDE), ss_min(height, SS_MAX_IMAGE_SIDE)};
}

void ss_context_set_scissor(ss_context *context, bool is_enabled, int32_t left, int32_t bottom,
                            uint32_t width, uint32_t height) {
    context->scissor = is_enabled ? (ss_rectangle){left, bottom, width, height} : EVERYWHERE;
}

/* ---- Vertices ---- */

static void set_attribute(ss_context *context, uint32_t location, const ss_attribute_source *source) {
    if (location >= SS_MAX_STREAMS) return;
    if (source->store) ss_store_hold(source->store);
    ss_store_let_go(context->attributes[location].store);
    context->attributes[location] = *source;
}

void ss_context_set_stream(ss_context *context, uint32_t location, ss_store *store, uint32_t offset,
                           uint32_t stride, uint32_t size, ss_number_type type, bool normalized,
                           bool is_integer, uint32_t divisor) {
    ss_attribute_source source = {
        store,
        offset,
        ss_min(size, 4),
        {.type = type, .normalized = normalized, .is_integer = is_integer, .divisor = divisor}};
    source.stream.stride = stride ? stride : ss_attribute_size(&source);
    source.stream.constant[3] = is_integer ? (ss_word){.i = 1}.f : 1;
    set_attribute(context, location, &source);
}

void ss_context_set_constant(ss_context *context, uint32_t location, bool is_integer, uint32_t x, uint32_t y,
                             uint32_t z, uint32_t w) {
    ss_stream stream = {.is_integer = is_integer};
    memcpy(stream.constant, (uint32_t[]){x, y, z, w}, sizeof stream.constant);
    set_attribute(context, location, &(ss_attribute_source){.stream = stream});
}
