/* Transform feedback (OpenGL ES 3.0, section 2.15.2). Unlike a draw it is carried out at once, since a
 * buffer's bytes are never pending. */
#include "api/objects.h"
#include "context/programs/captures.h"
#include "context/recorder.h"

typedef struct run {
    ss_context *context;
    ss_draw draw;
    ss_outlet *outlets;
    ss_texture textures[SS_MAX_SLOTS];
    ss_binding bindings[SS_MAX_SLOTS];
} run;

static bool has_room(const run *self) {
    const ss_captures *captures = ss_linked_captures(self->context->linked);
    uint64_t needs[SS_MAX_CAPTURE_BUFFERS] = {0};
    for (uint32_t i = 0; i < captures->list.count; i++)
        needs[captures->are_separate ? i : 0] += sizeof(ss_word) * captures->list.items[i].size;
    uint64_t vertices = (uint64_t)self->draw.vertex_count * self->draw.instance_count;
    for (uint32_t i = 0; i < SS_MAX_CAPTURE_BUFFERS; i++)
        if (needs[i] && vertices > self->outlets[i].room / needs[i]) return false;
    return true;
}

static bool bind_texture(run *self, uint32_t index) {
    const ss_slot *slot = &self->context->slots[index];
    if (!slot->image || !ss_slot_is_texture(slot)) return true;
    ss_texture *texture = &self->textures[index];
    *texture = (ss_texture){.kind = slot->kind, .level_count = slot->level_count};
    for (uint32_t i = 0; i < slot->level_count; i++) {
        ss_version *version = ss_image_version(slot->image, slot->base_level + i, SS_PLANE_TEXELS);
        void *texels = (void *)ss_version_bytes(version, SS_FORM_TEXELS);
        if (!texels) return false;
        texture->format = version->shape.format;
        texture->levels[i] =
            (ss_level){version->shape.width, version->shape.height, version->shape.depth, texels, NULL};
    }
    self->bindings[index] = (ss_binding){texture, slot->sampler};
    return true;
}

/* Texels last only until the next pass is run. The first round runs all that are needed. */
static bool bind_textures(run *self) {
    for (int round = 0; round < 2; round++)
        for (uint32_t left = self->draw.executable->program->vertex.slots; left; left &= left - 1)
            if (!bind_texture(self, (uint32_t)__builtin_ctz(left))) return false;
    return true;
}

static void write_vertex(const run *self, const ss_row *outputs, uint32_t lane) {
    const ss_captures *captures = ss_linked_captures(self->context->linked);
    for (uint32_t i = 0; i < captures->list.count; i++) {
        const ss_capture *capture = &captures->list.items[i];
        ss_outlet *outlet = &self->outlets[captures->are_separate ? i : 0];
        for (uint32_t k = 0; k < capture->size; k++, outlet->next += sizeof(ss_word)) {
            int32_t word = capture->row == SS_NO_ROW ? 0 : outputs[capture->row + k].i[lane];
            memcpy(outlet->next, &word, sizeof word);
        }
    }
}

static bool refuse_loop(const run *self, uint32_t loop) {
    ss_error *error = self->context->error;
    ss_fail(error, SS_ERROR_SHADER_LIMIT,
            "this loop may never end: it ran past the limit on turns for one %s", "vertex");
    ss_place_error(error, SS_STAGE_VERTEX,
                   ss_kernel_loop_place(&self->draw.executable->program->vertex, loop));
    return false;
}

static bool shade(const run *self, ss_row *rows, void *constants) {
    const ss_draw *draw = &self->draw;
    const ss_kernel *kernel = &draw->executable->program->vertex;
    ss_module module = draw->executable->modules[SS_STAGE_VERTEX];
    ss_kernel_fn *emitted =
        module.bytes.size
            ? self->context->renderer->executor.link(module.id, module.bytes.data, module.bytes.size)
            : NULL;
    ss_kernel_prepare(kernel, ss_linked_words(self->context->linked), self->bindings, constants);
    /* The first batch is one quad, so that an endless loop is soon found out. */
    uint32_t batch = 4;
    for (uint32_t instance = 0; instance < draw->instance_count; instance++) {
        for (uint32_t done = 0, count; done < draw->vertex_count; done += count, batch = SS_BATCH) {
            count = ss_min(draw->vertex_count - done, batch);
            uint32_t lanes = ss_draw_fetch_batch(draw, instance, draw->first_vertex + done, count, rows);
            uint32_t loop = emitted ? emitted(constants, rows, lanes, NULL)
                                    : ss_kernel_interpret(kernel, constants, rows, lanes);
            if (loop) return refuse_loop(self, loop);
            for (uint32_t lane = 0; lane < count; lane++)
                write_vertex(self, rows + kernel->input_count, lane);
        }
    }
    return true;
}

ss_draw_result ss_context_capture(ss_context *context, uint32_t first, uint32_t count, uint32_t instances,
                                  ss_outlet *outlets) {
    if (!context->linked || !ss_linked_captures(context->linked)->list.count || count > UINT32_MAX - first)
        return SS_DRAW_OUT_OF_RANGE;
    if (!count || !instances) return SS_DRAW_RECORDED;
    ss_geometry geometry = {0};
    run self = {.context = context, .outlets = outlets};
    self.draw =
        (ss_draw){.executable = ss_linked_capturer(context->linked, context->renderer, context->error),
                  .geometry = &geometry,
                  .first_vertex = first,
                  .vertex_count = count,
                  .instance_count = instances};
    if (!self.draw.executable || !bind_textures(&self)) return SS_DRAW_FAILED;
    /* The draw that follows may read other attributes, and must not fail once the buffers are written. */
    ss_draw drawn = self.draw;
    drawn.executable =
        ss_linked_executable(context->linked, (ss_lower_options){.show_variable = -1}, NULL, context->error);
    if (!has_room(&self) || !ss_borrow_streams(context, &drawn, &(ss_geometry){0}) ||
        !ss_borrow_streams(context, &self.draw, &geometry))
        return SS_DRAW_OUT_OF_RANGE;

    const ss_kernel *kernel = &self.draw.executable->program->vertex;
    ss_row *rows = aligned_alloc(16, kernel->row_count * sizeof *rows + kernel->constants_size);
    bool succeeded = rows ? shade(&self, rows, rows + kernel->row_count) : ss_fail_memory(context->error);
    free(rows);
    return succeeded ? SS_DRAW_RECORDED : SS_DRAW_FAILED;
}
