/* The active uniforms (OpenGL ES 3.0, section 2.12.6): their words, their slots and their names. */
#include "context/programs/linker.h"
#include "glsl/link/std140.h"

#include <string.h>

const char *ss_join(ss_arena *arena, const char *first, const char *second, const char *third) {
    size_t sizes[] = {strlen(first), strlen(second), strlen(third)};
    char *text = SS_NEW(arena, char, sizes[0] + sizes[1] + sizes[2] + 1);
    memcpy(text, first, sizes[0]);
    memcpy(text + sizes[0], second, sizes[1]);
    memcpy(text + sizes[0] + sizes[1], third, sizes[2] + 1);
    return text;
}

/* ---- Taking a variable apart ---- */

/* A trace names the sampler of each read. */
static void name_slots(ss_glsl *glsl, const ss_active_uniform *uniform) {
    const ss_type *element = ss_element_type(uniform->type);
    for (uint32_t i = 0; i < uniform->type->samplers; i++) {
        const char *index = uniform->type->element ? ss_format(&glsl->arena, "[%u]", i) : "";
        SS_PUSH(&glsl->arena, glsl->samplers,
                (ss_sampler_uniform){.name = ss_join(&glsl->arena, uniform->name, index, ""),
                                     .type = element->name,
                                     .kind = element->texture_kind,
                                     .scalar = element->texel,
                                     .is_shadow = element->is_shadow});
    }
}

void ss_add_active_uniform(ss_linked *linked, ss_active_uniform whole) {
    ss_arena *arena = &linked->build.glsl->arena;
    const ss_type *type = whole.type;
    if (ss_element_type(type)->base != SS_STRUCT) {
        SS_PUSH(arena, linked->uniforms, whole);
        name_slots(linked->build.glsl, &whole);
        return;
    }
    ss_active_uniform part = whole;
    for (uint32_t i = 0, end = 0; i < type->count; i++) {
        part.type = type->element ? type->element : type->members[i].type;
        part.name = type->element ? ss_join(arena, whole.name, ss_format(arena, "[%u]", i), "")
                                  : ss_join(arena, whole.name, ".", type->members[i].name->text);
        if (whole.block >= 0) part.at = whole.at + ss_place_std140(part.type, whole.by_row, &end);
        ss_add_active_uniform(linked, part);
        if (part.word != SS_NO_WORD) part.word += (int32_t)part.type->size;
        part.slot += part.type->samplers;
    }
}

/* ---- The uniforms outside blocks ---- */

void ss_allot_words(ss_linked *linked, ss_variable *variable, ss_variable *twin) {
    ss_glsl *glsl = linked->build.glsl;
    if (!twin) twin = variable;
    variable->offset = twin->offset = glsl->reflection.word_count;
    variable->first_slot = twin->first_slot = glsl->samplers.count;
    variable->linked = twin->linked = true;
    glsl->reflection.word_count += variable->type->size;
}

static void check_twins_agree(const ss_linked *linked, const ss_variable *variable, const ss_variable *twin) {
    const ss_compiled *vertex = linked->stages[SS_STAGE_VERTEX],
                      *fragment = linked->stages[SS_STAGE_FRAGMENT];
    const char *name = twin->name->text;
    if (variable->block || twin->block) {
        if (variable->block && twin->block && ss_spells(twin->block->name, variable->block->type->name))
            return;
        ss_reject(fragment->unit, twin->token, "the uniform '%s' is not in the same block in both stages",
                  name);
    }
    if (!ss_types_link(variable->type, twin->type, false))
        ss_reject(fragment->unit, twin->token, "the uniform '%s' has another type in the vertex shader",
                  name);
    if (vertex->is_named[variable->id] && fragment->is_named[twin->id] &&
        (variable->precision != twin->precision || !ss_types_link(variable->type, twin->type, true)))
        ss_reject(fragment->unit, twin->token, "the uniform '%s' has another precision in the vertex shader",
                  name);
}

/* A block's instance name is its own stage's affair. */
static bool is_shared_by_name(const ss_variable *variable) {
    return variable && ss_is_declared_as(variable, SS_STORAGE_UNIFORM) &&
           !(variable->block && variable->block->instance);
}

static ss_variable *find_twin(const ss_linked *linked, const ss_unit *unit, const ss_variable *variable) {
    if (unit->stage == SS_STAGE_FRAGMENT) return NULL;
    ss_variable *twin =
        ss_find_global(linked->stages[SS_STAGE_FRAGMENT]->unit, variable->name, SS_STORAGE_UNIFORM);
    if (!is_shared_by_name(twin)) return NULL;
    check_twins_agree(linked, variable, twin);
    return twin;
}

static void check_limits(const ss_unit *unit) {
    ss_packing packing = {0};
    for (uint32_t id = 0; id < unit->variables.count; id++) {
        const ss_variable *variable = unit->variables.items[id];
        if (!ss_is_declared_as(variable, SS_STORAGE_UNIFORM) || variable->block || !variable->first_use)
            continue;
        if (ss_pack(&packing, variable->type) > SS_CONTEXT_UNIFORM_VECTORS)
            ss_reject_limit(unit, variable->token, "the uniforms in use pass the limit of %u vectors",
                            SS_CONTEXT_UNIFORM_VECTORS);
    }
}

static void list_stage(ss_linked *linked, ss_unit *unit) {
    check_limits(unit);
    for (uint32_t id = 0; id < unit->variables.count; id++) {
        ss_variable *variable = unit->variables.items[id];
        if (!is_shared_by_name(variable)) continue;
        ss_variable *twin = find_twin(linked, unit, variable);
        if (variable->block || !variable->first_use) continue;
        if (!variable->linked) {
            if (linked->build.glsl->samplers.count + variable->type->samplers > SS_MAX_SLOTS)
                ss_reject_limit(unit, variable->token,
                                "the two stages use more than the limit of %u samplers", SS_MAX_SLOTS);
            ss_allot_words(linked, variable, twin);
            ss_add_active_uniform(linked, (ss_active_uniform){.name = variable->name->text,
                                                              .type = variable->type,
                                                              .word = (int32_t)variable->offset,
                                                              .slot = variable->first_slot,
                                                              .block = -1});
        }
        for (uint32_t i = 0; i < variable->type->samplers; i++)
            unit->used_slots |= 1u << (variable->first_slot + i);
    }
}

/* It is listed once, though it has no location. */
static void list_depth_range(ss_linked *linked) {
    for (ss_stage stage = SS_STAGE_VERTEX; stage <= SS_STAGE_FRAGMENT; stage++) {
        const ss_name name = {.text = "gl_DepthRange"};
        const ss_variable *range = ss_find_global(linked->stages[stage]->unit, &name, SS_STORAGE_UNIFORM);
        if (!range->first_use) continue;
        ss_add_active_uniform(linked,
                              (ss_active_uniform){.name = name.text, .type = range->type, .block = -1});
        return;
    }
}

void ss_list_uniforms(ss_linked *linked) {
    ss_glsl *glsl = linked->build.glsl;
    glsl->reflection.word_count = SS_DEPTH_RANGE_WORDS;
    for (ss_stage stage = SS_STAGE_VERTEX; stage <= SS_STAGE_FRAGMENT; stage++)
        list_stage(linked, glsl->units[stage]);
    list_depth_range(linked);
}

/* ---- For the inspector ---- */

static void reflect(ss_glsl *glsl, const ss_active_uniform *uniform, const char *name, uint32_t shift) {
    const ss_type *element = ss_element_type(uniform->type);
    if (uniform->word == SS_NO_WORD || element->samplers) return;
    SS_PUSH(&glsl->arena, glsl->uniforms,
            (ss_uniform){.name = name,
                         .type = uniform->type->name,
                         .scalar = (ss_scalar)element->base,
                         .rows = element->rows,
                         .columns = element->columns,
                         .length = uniform->type->size / element->size,
                         .offset = (uint32_t)uniform->word + shift});
}

void ss_reflect_uniforms(ss_linked *linked) {
    ss_glsl *glsl = linked->build.glsl;
    const ss_active_uniform *uniforms = linked->uniforms.items;
    for (uint32_t i = 0; i < linked->uniforms.count && uniforms[i].block < 0; i++)
        reflect(glsl, &uniforms[i], uniforms[i].name, 0);
    for (uint32_t k = 0; k < linked->blocks.count; k++) {
        const ss_active_block *block = &linked->blocks.items[k];
        /* GL has one `Lights.color` for all of an array of blocks, and a trace has `Lights[1].color`. */
        size_t stem = strcspn(block->name, "[");
        for (uint32_t i = block->first; i < block->first + block->count; i++) {
            const char *name = uniforms[i].name;
            if (block->name[stem]) name = ss_join(&glsl->arena, block->name, name + stem, "");
            reflect(glsl, &uniforms[i], name, block->shift);
        }
    }
    glsl->reflection.uniforms = glsl->uniforms.items;
    glsl->reflection.uniform_count = glsl->uniforms.count;
    glsl->reflection.samplers = glsl->samplers.items;
    glsl->reflection.sampler_count = glsl->samplers.count;
}
