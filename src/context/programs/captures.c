/* Transform feedback's part of linking (OpenGL ES 3.0, section 2.12.8). The program that draws has lost the
 * varyings that no fragment reads, so the vertex shader is lowered once more, with those that are captured.
 */
#include "context/programs/linker.h"
#include "glsl/lower/lower.h"

#include <stdlib.h>
#include <string.h>

typedef struct capturer {
    ss_linked *linked;
    const ss_unit *unit;
    ss_ir *reader;   /* an empty fragment shader. It is traced, since a trace keeps all varyings */
    uint32_t placed; /* scalars of the varyings */
    uint32_t total;  /* scalars that are captured */
    bool is_taken[SS_OUTPUT_POINT_SIZE + 1]; /* by the number that ss_ir_output has for each */
} capturer;

static _Noreturn void refuse(const capturer *self, const char *name, const char *why) {
    ss_reject(self->unit, self->unit->main->name, "transform feedback cannot capture '%s': %s", name, why);
}

/* Gives the variable's first output. */
static uint32_t place(capturer *self, ss_variable *variable) {
    if (variable->predefined) return variable->predefined == SS_GL_POSITION ? 0 : SS_OUTPUT_POINT_SIZE;
    if (!variable->linked) {
        if (variable->type->size > SS_MAX_VARYINGS - self->placed)
            refuse(self, variable->name->text, "there are too many numbers");
        variable->linked = true;
        variable->offset = self->placed;
        self->placed += variable->type->size;
        ss_trace_type type =
            ss_describe_type(self->unit, &self->linked->build.glsl->arena, variable->type, NULL);
        ss_ir_trace_varying(self->reader, variable->name->text, type, variable->offset, true);
    }
    return SS_OUTPUT_VARYINGS + variable->offset;
}

static void add_capture(capturer *self, const char *name) {
    ss_arena *arena = &self->linked->build.glsl->arena;
    size_t stem = strcspn(name, "[");
    ss_variable *variable =
        ss_find_global(self->unit, &(ss_name){.text = ss_arena_text(arena, name, stem)}, SS_STORAGE_OUTPUT);
    if (!variable) refuse(self, name, "the vertex shader has no such output");
    if (variable->type->base == SS_STRUCT) refuse(self, name, "it is a struct");

    ss_capture capture = {.name = name, .type = variable->type, .row = place(self, variable)};
    if (name[stem]) {
        unsigned long index = strtoul(name + stem + 1, NULL, 10);
        if (index >= variable->type->count) refuse(self, name, "there is no such element");
        capture.type = variable->type->element;
        capture.row += (uint32_t)index * capture.type->size;
    }
    capture.size = capture.type->size;
    for (uint32_t i = 0; i < capture.size; i++) {
        if (self->is_taken[capture.row + i]) refuse(self, name, "it is named twice");
        self->is_taken[capture.row + i] = true;
    }
    bool are_separate = self->linked->captures.are_separate;
    self->total += capture.size;
    if (self->total > SS_MAX_VARYINGS || (are_separate && capture.size > SS_MAX_SEPARATE_CAPTURE) ||
        (are_separate && self->linked->captures.list.count == SS_MAX_CAPTURE_BUFFERS))
        refuse(self, name, "there are too many numbers");
    SS_PUSH(arena, self->linked->captures.list, capture);
}

void ss_link_captures(ss_linked *linked, const char *names) {
    ss_arena *arena = &linked->build.glsl->arena;
    const ss_unit *unit = linked->stages[SS_STAGE_VERTEX]->unit;
    capturer self = {.linked = linked, .unit = unit, .reader = ss_ir_create(arena, SS_STAGE_FRAGMENT, true)};
    for (uint32_t id = 0; id < unit->variables.count; id++)
        if (unit->variables.items[id]->storage == SS_STORAGE_OUTPUT)
            unit->variables.items[id]->linked = false;
    while (*names) {
        size_t size = strcspn(names, " ");
        add_capture(&self, ss_arena_text(arena, names, size));
        names += size + (names[size] == ' ');
    }

    /* Varyings of one kind keep their order, so only the point size has another row than its number. */
    static const ss_interpolation alike[SS_MAX_VARYINGS];
    const ss_program *program =
        ss_ir_link(ss_lower_unit(unit, (ss_lower_options){.show_variable = -1}, arena), self.reader, alike);
    for (uint32_t i = 0; i < linked->captures.list.count; i++) {
        uint32_t *row = &linked->captures.list.items[i].row;
        if (*row == SS_OUTPUT_POINT_SIZE)
            *row = program->writes_point_size ? program->point_size_row : SS_NO_ROW;
    }
    linked->capturing.executable.program = program;
}

const ss_captures *ss_linked_captures(const ss_linked *linked) { return &linked->captures; }
