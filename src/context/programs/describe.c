/* A linked program as JSON, from which TypeScript answers GL's queries. */
#include "context/programs/linker.h"
#include "glsl/link/std140.h"

/* Leaves its object open. */
static void open_variable(ss_json *json, const char *name, const ss_type *type) {
    ss_json_open(json, NULL, '{');
    ss_json_string(json, "name", name);
    ss_json_string(json, "type", ss_element_type(type)->name);
    if (type->element) ss_json_number(json, "length", type->count);
}

static void write_attributes(ss_json *json, const ss_unit *vertex) {
    ss_json_open(json, "attributes", '[');
    for (uint32_t id = 0; id < vertex->variables.count; id++) {
        const ss_variable *variable = vertex->variables.items[id];
        if (variable->storage != SS_STORAGE_INPUT || !variable->first_use) continue;
        int32_t location = variable->predefined ? -1 : (int32_t)(variable->offset / 4);
        open_variable(json, variable->name->text, variable->type);
        ss_json_number(json, "location", location);
        ss_json_close(json, '}');
    }
    ss_json_close(json, ']');
}

static void write_outputs(ss_json *json, const ss_unit *fragment) {
    ss_json_open(json, "outputs", '[');
    for (uint32_t location = 0; location < SS_MAX_OUTPUTS; location++) {
        const ss_variable *output = fragment->outputs[location];
        if (!output || output->declaration->qualifiers.location != location) continue;
        open_variable(json, output->name->text, output->type);
        ss_json_number(json, "location", location);
        ss_json_close(json, '}');
    }
    ss_json_close(json, ']');
}

static void write_uniform(ss_json *json, const ss_active_uniform *uniform) {
    open_variable(json, uniform->name, uniform->type);
    if (uniform->block < 0) {
        ss_json_number(json, "word", uniform->word);
        if (uniform->type->samplers) ss_json_number(json, "slot", uniform->slot);
    } else {
        const ss_type *element = ss_element_type(uniform->type);
        uint32_t stride =
            uniform->type->element ? ss_measure_std140(uniform->type, uniform->by_row).stride : 0;
        ss_json_open(json, "layout", '{');
        ss_json_number(json, "block", uniform->block);
        ss_json_number(json, "offset", 4 * uniform->at);
        ss_json_number(json, "arrayStride", 4 * stride);
        ss_json_number(json, "matrixStride", 4 * ss_measure_std140(element, uniform->by_row).stride);
        ss_json_bool(json, "isRowMajor", uniform->by_row && ss_is_matrix(element));
        ss_json_close(json, '}');
    }
    ss_json_close(json, '}');
}

static void write_block(ss_json *json, const ss_active_block *block) {
    ss_json_open(json, NULL, '{');
    ss_json_string(json, "name", block->name);
    ss_json_number(json, "size", block->size);
    ss_json_number(json, "firstMember", block->first);
    ss_json_number(json, "memberCount", block->count);
    ss_json_bool(json, "isInVertex", block->is_in[SS_STAGE_VERTEX]);
    ss_json_bool(json, "isInFragment", block->is_in[SS_STAGE_FRAGMENT]);
    ss_json_close(json, '}');
}

char *ss_linked_describe(ss_linked *linked, ss_error *error) {
    const ss_unit *vertex = linked->stages[SS_STAGE_VERTEX]->unit,
                  *fragment = linked->stages[SS_STAGE_FRAGMENT]->unit;
    ss_place_variables(linked);
    ss_json json = {0};
    ss_json_open(&json, NULL, '{');
    write_attributes(&json, vertex);
    write_outputs(&json, fragment);
    ss_json_open(&json, "uniforms", '[');
    for (uint32_t i = 0; i < linked->uniforms.count; i++) write_uniform(&json, &linked->uniforms.items[i]);
    ss_json_close(&json, ']');
    ss_json_open(&json, "blocks", '[');
    for (uint32_t i = 0; i < linked->blocks.count; i++) write_block(&json, &linked->blocks.items[i]);
    ss_json_close(&json, ']');
    ss_json_open(&json, "captures", '[');
    for (uint32_t i = 0; i < linked->captures.list.count; i++) {
        open_variable(&json, linked->captures.list.items[i].name, linked->captures.list.items[i].type);
        ss_json_close(&json, '}');
    }
    ss_json_close(&json, ']');
    ss_json_bool(&json, "areSeparate", linked->captures.are_separate);
    ss_json_bool(&json, "readsDepthRange",
                 ss_uses(vertex, SS_GL_DEPTH_RANGE) || ss_uses(fragment, SS_GL_DEPTH_RANGE));
    ss_json_close(&json, '}');
    return ss_json_finish(&json, error);
}
