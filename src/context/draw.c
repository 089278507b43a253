/* Checks a draw, and copies what it reads into its pass. */
#include "context/programs/linked.h"
#include "context/recorder.h"
#include "raster/raster.h"

/* One call's vertices and primitives, over all its instances. More would take minutes. */
enum { MAX_CALL_WORK = 1 << 30 };

/* WebGL lets a draw that reads past a buffer get zeros or be refused ("Enabled Vertex Attributes and Range
 * Checking"). Chromium gives zeros, so programs count on that. These many bytes of them are made for a
 * stream. */
enum { MAX_PADDING = 16 << 20 };

typedef struct request {
    ss_context *context;
    ss_call_note note;
    ss_store *indices;
    uint32_t locations; /* a bit for each that is read from a store */
    uint32_t attachments;
    ss_image_shape shape; /* of the target */
    bool needs_list;
    ss_draw draw; /* with all of the instances. If it needs a list, `primitive_count` is an upper bound */
} request;

/* ---- Checking ---- */

static uint32_t stored_locations(const ss_context *context, const ss_program *program) {
    uint32_t locations = 0;
    for (uint32_t row = 0; row < program->vertex.input_count; row++) {
        uint32_t location = program->vertex_inputs[row] / 4;
        if (location < SS_MAX_STREAMS && context->attributes[location].store) locations |= 1u << location;
    }
    return locations;
}

typedef struct byte_range {
    uint64_t start, end;
} byte_range;

static byte_range range_of(const ss_attribute_source *source, const ss_draw *draw) {
    uint64_t divisor = source->stream.divisor, stride = source->stream.stride;
    uint64_t first = divisor ? 0 : draw->first_vertex;
    uint64_t last = divisor ? (draw->instance_count - 1) / divisor : first + draw->vertex_count - 1;
    return (byte_range){source->offset + first * stride,
                        source->offset + last * stride + ss_attribute_size(source)};
}

/* False if the indices are not within their store. */
static bool find_vertices(request *self) {
    const ss_call_note *note = &self->note;
    ss_draw *draw = &self->draw;
    self->needs_list =
        note->mode != SS_MODE_POINTS && note->mode != SS_MODE_LINES && note->mode != SS_MODE_TRIANGLES;
    draw->first_vertex = note->first;
    draw->vertex_count = note->count;
    if (self->indices) {
        uint32_t size = note->index_size;
        if ((size != 1 && size != 2 && size != 4) || note->first % size ||
            note->first + (uint64_t)note->count * size > ss_store_size(self->indices))
            return false;
        ss_index_range range =
            ss_scan_indices(ss_store_read(self->indices, note->first, 0), note->count, size);
        self->needs_list |= range.restarts;
        draw->first_vertex = range.lowest;
        draw->vertex_count = range.lowest <= range.highest ? range.highest - range.lowest + 1 : 0;
    }
    bool is_list = note->mode == SS_MODE_LINES || note->mode == SS_MODE_TRIANGLES;
    draw->primitive_count = is_list ? note->count / ss_draw_corners(draw) : note->count;
    return (uint64_t)draw->first_vertex + draw->vertex_count <= 1u << 31; /* MAX_ELEMENT_INDEX */
}

/* The most bytes by which a stream reaches past its store. */
static uint64_t overrun_of(const request *self) {
    uint64_t most = 0;
    for (uint32_t left = self->locations; left; left &= left - 1) {
        const ss_attribute_source *source = &self->context->attributes[__builtin_ctz(left)];
        uint64_t end = range_of(source, &self->draw).end, size = ss_store_size(source->store);
        if (end > size + most) most = end - size;
    }
    return most;
}

/* A trace also reads the attributes that the picture does not depend on. */
static void add_traced_locations(request *self) {
    for (uint32_t left = ss_linked_locations(self->note.linked) & ~self->locations; left; left &= left - 1) {
        const ss_attribute_source *source = &self->context->attributes[__builtin_ctz(left)];
        if (source->store && range_of(source, &self->draw).end <= ss_store_size(source->store))
            self->locations |= left & -left;
    }
}

/* Fits the state to what is attached. False if there is nothing to draw into. */
static bool find_target(request *self) {
    const ss_context *context = self->context;
    ss_state *state = &self->draw.state;
    uint32_t wanted = context->draw_buffers;
    if (state->depth_test != SS_ALWAYS || !state->keeps_depth) wanted |= SS_PART_DEPTHS;
    if (state->has_stencil) wanted |= SS_PART_STENCILS;
    self->attachments = ss_usable_attachments(context, wanted, &self->shape);

    state->kept_outputs = ~self->attachments & ((1 << SS_MAX_OUTPUTS) - 1);
    state->has_stencil = self->attachments & SS_PART_STENCILS;
    if (!(self->attachments & SS_PART_DEPTHS)) {
        state->depth_test = SS_ALWAYS;
        state->keeps_depth = true;
    }
    if (self->shape.samples == 1) {
        state->alpha_to_coverage = false;
        state->dropped_samples = 0;
    }
    ss_target target = {.width = self->shape.width, .height = self->shape.height};
    return self->attachments && ss_draw_bounds(&self->draw, &target).width;
}

/* ---- Copying ---- */

/* A copy of the stream's bytes from vertex 0 to `end`. A component that is not all within the store is 0. */
static const uint8_t *pad_stream(ss_event *event, const ss_attribute_source *source, uint64_t end) {
    uint32_t size = ss_store_size(source->store), step = ss_component_step(source->stream.type);
    uint32_t kept = size > source->offset ? size - source->offset : 0;
    kept -= kept % (step ? step : 4);
    uint8_t *copy = ss_pass_alloc(event, end - source->offset);
    if (!copy) return NULL;
    if (kept) memcpy(copy, ss_store_read(source->store, source->offset, kept), kept);
    memset(copy + kept, 0, (size_t)(end - source->offset) - kept);
    return copy;
}

/* Where its vertex 0 is, for as long as the pass lasts if there is one. NULL if there is no memory. */
static const uint8_t *hold_stream(ss_event *event, const ss_attribute_source *source, byte_range range) {
    if (range.end > ss_store_size(source->store)) return pad_stream(event, source, range.end);
    if (event && !ss_pass_hold_range(event, source->store, (uint32_t)range.start, (uint32_t)range.end))
        return NULL;
    return ss_store_read(source->store, source->offset, 0);
}

static bool copy_streams(const request *self, ss_event *event, ss_geometry *geometry) {
    for (uint32_t location = 0; location < SS_MAX_STREAMS; location++) {
        const ss_attribute_source *source = &self->context->attributes[location];
        ss_stream *stream = &geometry->streams[location];
        *stream = source->stream;
        if (!(self->locations >> location & 1)) continue;
        const uint8_t *first = hold_stream(event, source, range_of(source, &self->draw));
        if (!first) return false;
        for (uint32_t i = 0; i < source->size; i++)
            stream->components[i] = first + i * ss_component_step(stream->type);
    }
    return true;
}

bool ss_borrow_streams(ss_context *context, const ss_draw *draw, ss_geometry *geometry) {
    request self = {
        .context = context, .locations = stored_locations(context, draw->executable->program), .draw = *draw};
    return !overrun_of(&self) && copy_streams(&self, NULL, geometry);
}

static bool copy_indices(const request *self, ss_event *event, ss_geometry *geometry, ss_draw *draw) {
    const ss_call_note *note = &self->note;
    const void *indices = self->indices ? ss_store_read(self->indices, note->first, 0) : NULL;
    geometry->indices = indices;
    geometry->index_size = note->index_size;
    geometry->index_count = indices ? note->count : 0;
    if (!self->needs_list)
        return !indices || ss_pass_hold_range(event, self->indices, note->first,
                                              note->first + note->count * note->index_size);

    uint32_t *list =
        ss_pass_alloc(event, sizeof *list * (uint64_t)draw->primitive_count * ss_draw_corners(draw));
    if (!list) return false;
    draw->primitive_count =
        ss_list_primitives(note->mode, indices, note->index_size, note->first, note->count, list);
    geometry->indices = list;
    geometry->index_size = sizeof *list;
    geometry->index_count = draw->primitive_count * ss_draw_corners(draw);
    return true;
}

static bool copy_inputs(const request *self, ss_event *event, ss_draw *draw) {
    const ss_context *context = self->context;
    uint32_t slots = ss_min(ss_linked_slot_count(context->linked), SS_MAX_SLOTS);
    size_t uniforms_size = sizeof(ss_word) * ss_linked_word_count(context->linked);
    ss_geometry *geometry =
        ss_pass_alloc(event, sizeof *geometry + slots * sizeof(ss_binding) + uniforms_size);
    if (!geometry) return false;
    ss_binding *textures = (ss_binding *)(geometry + 1);
    ss_word *uniforms = (ss_word *)(textures + slots);
    if (uniforms_size) memcpy(uniforms, ss_linked_words(context->linked), uniforms_size);
    for (uint32_t slot = 0; slot < slots; slot++) {
        textures[slot].sampler = context->slots[slot].sampler;
        if (!ss_pass_view(event, &context->slots[slot], &textures[slot].texture)) return false;
    }
    geometry->vertex_count = self->draw.first_vertex + self->draw.vertex_count;
    geometry->instance_count = self->draw.instance_count;
    geometry->hash = 0;
    draw->geometry = geometry;
    draw->textures = textures;
    draw->uniforms = uniforms;
    return copy_streams(self, event, geometry) && copy_indices(self, event, geometry, draw);
}

static bool record(const request *self, ss_draw draw) {
    ss_event *event = ss_pass_for(self->context, self->attachments, &self->shape, ss_draw_work(&draw));
    bool is_recorded = event && copy_inputs(self, event, &draw);
    if (is_recorded) ss_pass_add(event, &draw, &self->note);
    ss_event_release(event);
    return is_recorded;
}

/* ---- Splitting what is too much for a pass ---- */

/* Of one instance. Any vertex may be behind any index, so only a draw without them is split. */
static bool record_in_runs(const request *self, ss_draw draw) {
    if (self->indices || self->needs_list || ss_draw_work(&draw) <= SS_PASS_WORK) return record(self, draw);
    const uint32_t total = draw.primitive_count, corners = ss_draw_corners(&draw), most = SS_PASS_WORK / 8;
    for (; draw.first_primitive < total; draw.first_primitive += most, draw.first_vertex += most * corners) {
        draw.primitive_count = ss_min(most, total - draw.first_primitive);
        draw.vertex_count = draw.primitive_count * corners;
        if (!record(self, draw)) return false;
    }
    return true;
}

static bool record_in_batches(const request *self) {
    ss_draw draw = self->draw;
    draw.instance_count = 1;
    uint64_t each = ss_draw_work(&draw);
    const uint32_t total = self->draw.instance_count;
    if (each > MAX_CALL_WORK / total || ((self->indices || self->needs_list) && each > SS_MAX_PASS_VERTICES))
        return ss_fail(self->context->error, SS_ERROR_MEMORY,
                       "The draw has too many vertices or primitives.");
    uint32_t most = ss_max(SS_PASS_WORK / (uint32_t)each, 1);
    for (; draw.first_instance < total; draw.first_instance += most) {
        draw.instance_count = ss_min(most, total - draw.first_instance);
        if (!record_in_runs(self, draw)) return false;
    }
    return true;
}

ss_draw_result ss_context_draw(ss_context *context, ss_draw_mode mode, uint32_t first, uint32_t count,
                               uint32_t instances, ss_store *indices, uint32_t index_size) {
    if (!context->linked || mode > SS_MODE_TRIANGLE_FAN) return SS_DRAW_OUT_OF_RANGE;
    request self = {
        .context = context,
        .note = {++context->last_number, context->linked, mode, first, count, instances,
                 indices ? index_size : 0},
        .indices = indices,
        .draw = {.primitive = ss_kind_of_mode(mode),
                 .instance_count = instances,
                 .viewport = context->viewport,
                 .scissor = context->scissor,
                 .state = context->state},
    };
    self.draw.state.is_like_swiftshader = true;
    if (!count || !instances) return SS_DRAW_RECORDED;
    if (!find_vertices(&self)) return SS_DRAW_OUT_OF_RANGE;
    if (!self.draw.vertex_count) return SS_DRAW_RECORDED;

    self.draw.executable = ss_linked_executable(context->linked, (ss_lower_options){.show_variable = -1},
                                                context->renderer, context->error);
    if (!self.draw.executable) return SS_DRAW_FAILED;
    self.locations = stored_locations(context, self.draw.executable->program);
    uint64_t overrun = overrun_of(&self);
    if (overrun > MAX_PADDING) return SS_DRAW_OUT_OF_RANGE;
    add_traced_locations(&self);
    if (self.draw.primitive_count && find_target(&self) && !record_in_batches(&self)) return SS_DRAW_FAILED;
    return overrun ? SS_DRAW_PADDED : SS_DRAW_RECORDED;
}
