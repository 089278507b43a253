/* Gathers draws into passes, with all that they read. */
#include "context/programs/linked.h"
#include "context/recorder.h"

typedef struct ss_chunk {
    struct ss_chunk *next;
    size_t used, size;
    uint64_t bytes[];
} ss_chunk;

enum { SMALLEST_CHUNK = 2 << 10, LARGEST_CHUNK = 128 << 10 };

static void count_bytes(ss_event *event, uint64_t size) {
    event->pass.size += size;
    event->context->kept_bytes += size;
}

/* An ss_arena would need a setjmp for each draw, which in WebAssembly is a call through JavaScript. */
void *ss_pass_alloc(ss_event *event, uint64_t size) {
    ss_chunk *chunk = event->pass.chunks;
    size = (size + 7) & ~(uint64_t)7;
    if (!chunk || size > chunk->size - chunk->used) {
        uint64_t room = chunk ? ss_min(2 * (uint32_t)chunk->size, LARGEST_CHUNK) : SMALLEST_CHUNK;
        if (room < size) room = size;
        chunk = ss_context_alloc(event->context, sizeof *chunk + room);
        if (!chunk) return NULL;
        *chunk = (ss_chunk){event->pass.chunks, 0, (size_t)room};
        event->pass.chunks = chunk;
        count_bytes(event, room);
    }
    chunk->used += (size_t)size;
    return (uint8_t *)chunk->bytes + chunk->used - size;
}

/* ---- What it reads ---- */

ss_version *ss_pass_each_input(const ss_event *event, ss_input_fn *visit) {
    for (uint32_t i = 0; i < SS_ATTACHMENT_COUNT; i++) {
        ss_version *before = event->pass.parts[i].before;
        if (before && !visit(before, SS_FORM_SAMPLES)) return before;
    }
    for (const ss_view *view = event->pass.views; view; view = view->next)
        for (uint32_t i = 0; i < view->texture.level_count; i++)
            if (!visit(view->levels[i], SS_FORM_TEXELS)) return view->levels[i];
    return NULL;
}

static bool pin(ss_version *version, ss_form form) {
    version->pins++;
    ss_version_want(version, form);
    return true;
}

static bool unpin(ss_version *version, ss_form form) {
    (void)form;
    version->pins--;
    return true;
}

static bool release(ss_version *version, ss_form form) {
    (void)form;
    ss_version_release(version);
    return true;
}

void ss_pass_set_pinning(ss_event *event, bool is_pinning) {
    if (event->pass.is_pinning != is_pinning) ss_pass_each_input(event, is_pinning ? pin : unpin);
    event->pass.is_pinning = is_pinning;
}

static ss_version *hold_input(ss_image *image, ss_version *version, ss_form form) {
    ss_image_note_need(image, version, form);
    version->holds++;
    pin(version, form);
    return version;
}

bool ss_pass_hold_range(ss_event *event, const ss_store *store, uint32_t start, uint32_t end) {
    ss_store_bytes *block = ss_store_block(store);
    bool is_first = block->holds == 1;
    if (block->last_pass != event->serial) {
        ss_held_block *held = ss_pass_alloc(event, sizeof *held);
        if (!held) return false;
        *held = (ss_held_block){block, event->pass.blocks};
        event->pass.blocks = held;
        block->holds++;
        block->last_pass = event->serial;
    }
    block->read_start = is_first ? start : ss_min(block->read_start, start);
    block->read_end = is_first ? end : ss_max(block->read_end, end);
    return true;
}

static bool shows_slot(const ss_view *view, const ss_slot *slot) {
    if (view->texture.kind != slot->kind || view->base_level != slot->base_level ||
        view->texture.level_count != slot->level_count)
        return false;
    for (uint32_t i = 0; i < slot->level_count; i++)
        if (view->levels[i] != slot->image->versions[slot->base_level + i][SS_PLANE_TEXELS]) return false;
    return true;
}

bool ss_slot_is_texture(const ss_slot *slot) {
    ss_image_shape next = ss_image_shape_of(slot->image, slot->base_level);
    if (!slot->level_count || (slot->kind == SS_TEXTURE_2D && next.depth != 1) ||
        (slot->kind == SS_TEXTURE_CUBE && (next.depth != 6 || next.width != next.height)))
        return false;
    for (uint32_t i = 0; i < slot->level_count; i++) {
        ss_image_shape own = ss_image_shape_of(slot->image, slot->base_level + i);
        if (!ss_image_version(slot->image, slot->base_level + i, SS_PLANE_TEXELS) || own.samples != 1 ||
            own.format != next.format || own.width != next.width || own.height != next.height ||
            own.depth != next.depth)
            return false;
        next.width = ss_max(next.width / 2, 1);
        next.height = ss_max(next.height / 2, 1);
        if (slot->kind == SS_TEXTURE_3D) next.depth = ss_max(next.depth / 2, 1);
    }
    return true;
}

static bool is_drawn_by(const ss_event *event, const ss_slot *slot) {
    for (uint32_t i = 0; i < slot->level_count; i++)
        if (slot->image->versions[slot->base_level + i][SS_PLANE_TEXELS]->made_by == event) return true;
    return false;
}

bool ss_pass_view(ss_event *event, const ss_slot *slot, const ss_texture **texture) {
    ss_image *image = slot->image;
    *texture = NULL;
    if (!image) return true;
    if (image->view_pass != event->serial || !shows_slot(image->view, slot)) {
        /* A loop from a target back to itself is an error in WebGL, which has been raised before now. */
        if (!ss_slot_is_texture(slot) || is_drawn_by(event, slot)) return true;
        ss_view *view = ss_pass_alloc(event, sizeof *view);
        if (!view) return false;
        *view = (ss_view){{slot->kind, image->shapes[slot->base_level].format, slot->level_count, {{0}}, 0},
                          slot->base_level,
                          {0},
                          event->pass.views};
        for (uint32_t i = 0; i < slot->level_count; i++) {
            ss_version *version = image->versions[slot->base_level + i][SS_PLANE_TEXELS];
            view->levels[i] = hold_input(image, version, SS_FORM_TEXELS);
            view->texture.levels[i] = (ss_level){.width = version->shape.width,
                                                 .height = version->shape.height,
                                                 .depth = version->shape.depth};
        }
        event->pass.views = image->view = view;
        image->view_pass = event->serial;
    }
    *texture = &image->view->texture;
    return true;
}

/* ---- Its target ---- */

static ss_version *attached_version(const ss_context *context, uint32_t attachment) {
    const ss_attachment *own = &context->attachments[attachment];
    return own->image->versions[own->level][ss_plane_of(attachment)];
}

/* An attachment joins a pass at the first draw that uses it. So depths that a program never tests are neither
 * loaded nor stored, and keep no earlier frame alive. */
static bool use_attachment(ss_event *event, uint32_t attachment) {
    ss_context *context = event->context;
    const ss_attachment *own = &context->attachments[attachment];
    ss_version *before = attached_version(context, attachment);
    ss_pass_part part = {.is_used = true, .shape = before->shape, .layer = own->layer, .owner = attachment};
    if (before->made_by == event) {
        part.owner = 0;
        while (event->pass.parts[part.owner].after != before) part.owner++;
        event->pass.parts[attachment] = part;
        return true;
    }

    part.after = ss_version_create(context, &before->shape, before->plane);
    if (!part.after) return false;
    part.after->made_by = event;
    event->holds++;
    part.is_cleared = !before->made_by;
    part.value = before->value;
    part.clear_number = before->number;
    if (!part.is_cleared || part.shape.depth > 1)
        part.before = hold_input(own->image, before, SS_FORM_SAMPLES);
    event->pass.parts[attachment] = part;
    event->pass.stores_all |= own->image->is_reloaded;
    ss_image_replace(own->image, own->level, before->plane, part.after);
    return true;
}

static bool can_join(const ss_event *event, const ss_image_shape *shape, uint64_t work) {
    const ss_recorded_pass *pass = &event->pass;
    if (pass->width != shape->width || pass->height != shape->height || pass->samples != shape->samples ||
        (pass->draw_count && pass->work + work > SS_PASS_WORK))
        return false;
    for (uint32_t i = 0; i < SS_ATTACHMENT_COUNT; i++) {
        if (!pass->parts[i].is_used) continue;
        const ss_version *after = pass->parts[pass->parts[i].owner].after;
        if (!after || !after->is_current) return false;
    }
    return true;
}

static bool make_room(ss_event *event) {
    ss_recorded_pass *pass = &event->pass;
    if (pass->draw_count < pass->draw_capacity) return true;
    uint32_t capacity = ss_max(2 * pass->draw_capacity, 2);
    ss_draw *draws = realloc(pass->draws, capacity * sizeof *draws);
    if (draws) pass->draws = draws;
    ss_call_note *notes = draws ? realloc(pass->notes, capacity * sizeof *notes) : NULL;
    if (!notes) return ss_fail_memory(event->context->error);
    pass->notes = notes;
    count_bytes(event, (uint64_t)(capacity - pass->draw_capacity) * (sizeof *draws + sizeof *notes));
    pass->draw_capacity = capacity;
    return true;
}

ss_event *ss_pass_for(ss_context *context, uint32_t attachments, const ss_image_shape *shape, uint64_t work) {
    if (!ss_context_keep_within_budget(context)) return NULL;
    ss_event *event = context->open;
    if (event && can_join(event, shape, work)) {
        event->holds++;
    } else {
        context->open = event = ss_event_create(context, true);
        if (!event) return NULL;
        event->pass = (ss_recorded_pass){.width = shape->width,
                                         .height = shape->height,
                                         .samples = shape->samples,
                                         .rank = ++context->last_rank,
                                         .is_pinning = true};
        if (context->tell_of_work) context->tell_of_work((double)shape->width * shape->height);
    }
    bool is_ready = make_room(event);
    for (uint32_t i = 0; is_ready && i < SS_ATTACHMENT_COUNT; i++)
        if (attachments >> i & 1 && !event->pass.parts[i].is_used) is_ready = use_attachment(event, i);
    if (!is_ready) {
        ss_event_release(event);
        return NULL;
    }
    event->pass.work += work;
    return event;
}

void ss_pass_add(ss_event *event, const ss_draw *draw, const ss_call_note *note) {
    uint32_t index = event->pass.draw_count++;
    event->pass.draws[index] = *draw;
    event->pass.draws[index].tag = index;
    event->pass.draws[index].pass = -1;
    event->pass.notes[index] = *note;
    ss_linked_hold(note->linked);
}

void ss_pass_empty(ss_event *event) {
    ss_recorded_pass *pass = &event->pass;
    ss_pass_set_pinning(event, false);
    ss_pass_each_input(event, release);
    for (const ss_held_block *held = pass->blocks; held; held = held->next)
        ss_store_bytes_release(held->block);
    for (uint32_t i = 0; i < pass->draw_count; i++) ss_linked_release(pass->notes[i].linked);
    while (pass->chunks) {
        ss_chunk *next = pass->chunks->next;
        free(pass->chunks);
        pass->chunks = next;
    }
    free(pass->draws);
    free(pass->notes);
    event->context->kept_bytes -= pass->size;
    *pass = (ss_recorded_pass){0};
}
