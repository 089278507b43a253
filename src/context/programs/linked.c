#include "context/programs/linker.h"

#include <stdlib.h>

/* ---- Offsets. A shader may be in many programs, so each keeps its own, and puts them back to lower it ----
 */

static void clear_placements(ss_compiled *compiled) {
    compiled->placed_for = NULL;
    compiled->unit->used_slots = 0;
    for (uint32_t id = 0; id < compiled->unit->variables.count; id++)
        compiled->unit->variables.items[id]->linked = false;
}

static void keep_placements(ss_linked *linked, ss_stage stage) {
    const ss_unit *unit = linked->stages[stage]->unit;
    ss_placement *kept = SS_NEW(&linked->build.glsl->arena, ss_placement, unit->variables.count);
    for (uint32_t id = 0; id < unit->variables.count; id++) {
        const ss_variable *variable = unit->variables.items[id];
        kept[id] = (ss_placement){variable->offset, variable->first_slot, variable->linked};
    }
    linked->placements[stage] = kept;
    linked->used_slots[stage] = unit->used_slots;
}

void ss_place_variables(ss_linked *linked) {
    for (ss_stage stage = SS_STAGE_VERTEX; stage <= SS_STAGE_FRAGMENT; stage++) {
        ss_compiled *compiled = linked->stages[stage];
        if (compiled->placed_for == linked) continue;
        compiled->placed_for = linked;
        compiled->unit->used_slots = linked->used_slots[stage];
        for (uint32_t id = 0; id < compiled->unit->variables.count; id++) {
            ss_variable *variable = compiled->unit->variables.items[id];
            const ss_placement *kept = &linked->placements[stage][id];
            variable->offset = kept->offset;
            variable->first_slot = kept->first_slot;
            variable->linked = kept->linked;
        }
    }
}

/* ---- Linking ---- */

/* GLSL ES 1.00, section 4.6.4. */
static void check_invariance(const ss_compiled *vertex, const ss_compiled *fragment) {
    const ss_unit *unit = fragment->unit;
    for (uint32_t id = 0; id < unit->variables.count; id++) {
        const ss_variable *input = unit->variables.items[id];
        if (input->storage != SS_STORAGE_INPUT) continue;
        const char *name = input->name->text;
        const char *source = input->predefined == SS_GL_FRAG_COORD    ? "gl_Position"
                             : input->predefined == SS_GL_POINT_COORD ? "gl_PointSize"
                                                                      : name;
        const ss_variable *output =
            ss_find_global(vertex->unit, &(ss_name){.text = source}, SS_STORAGE_OUTPUT);
        if (!output || (input->predefined && !fragment->is_invariant[id])) continue;
        if (fragment->is_invariant[id] != vertex->is_invariant[output->id])
            ss_reject(unit, input->token ? input->token : unit->main->name,
                      "'%s' is invariant in one stage, and must be in both", name);
    }
}

static void link_stages(ss_linked *linked, const char *bindings, const char *captures) {
    ss_glsl *glsl = linked->build.glsl;
    ss_compiled *vertex = linked->stages[SS_STAGE_VERTEX], *fragment = linked->stages[SS_STAGE_FRAGMENT];
    if (vertex->dialect.is_es100 != fragment->dialect.is_es100)
        ss_reject(fragment->unit, fragment->unit->main->name, "the two shaders must have the same #version");
    glsl->dialect = &fragment->dialect;
    glsl->units[SS_STAGE_VERTEX] = vertex->unit;
    glsl->units[SS_STAGE_FRAGMENT] = fragment->unit;
    clear_placements(vertex);
    clear_placements(fragment);

    linked->locations = ss_locate_attributes(vertex, bindings);
    ss_link_varyings(glsl, SS_CONTEXT_VARYING_VECTORS);
    if (vertex->dialect.is_es100) check_invariance(vertex, fragment);
    ss_list_uniforms(linked);
    ss_list_blocks(linked);
    ss_reflect_uniforms(linked);

    keep_placements(linked, SS_STAGE_VERTEX);
    keep_placements(linked, SS_STAGE_FRAGMENT);
    linked->words = SS_NEW(&glsl->arena, ss_word, glsl->reflection.word_count);
    for (uint32_t location = 0; location < SS_MAX_OUTPUTS; location++) {
        const ss_variable *output = fragment->unit->outputs[location];
        if (output)
            glsl->reflection.output_scalars[location] = (ss_scalar)ss_element_type(output->type)->base;
    }
    if (*captures) ss_link_captures(linked, captures);
}

static void set_traps(ss_linked *linked, ss_trap *trap) {
    linked->build.glsl->arena.trap = trap;
    linked->stages[SS_STAGE_VERTEX]->arena.trap = linked->stages[SS_STAGE_FRAGMENT]->arena.trap = trap;
}

static bool try_to_link(ss_linked *linked, const char *bindings, const char *captures, ss_error *error) {
    ss_trap trap = {.error = error};
    set_traps(linked, &trap);
    if (setjmp(trap.jump)) {
        set_traps(linked, NULL);
        return false;
    }
    link_stages(linked, bindings, captures);
    set_traps(linked, NULL);
    return true;
}

static void destroy(ss_belonging *belonging) {
    ss_linked *linked = (ss_linked *)belonging;
    ss_belonging_leave(belonging);
    ss_build_release(&linked->build);
    ss_arena_release(&linked->capturing.arena);
    for (ss_stage stage = SS_STAGE_VERTEX; stage <= SS_STAGE_FRAGMENT; stage++) {
        if (linked->stages[stage]->placed_for == linked) linked->stages[stage]->placed_for = NULL;
        ss_compiled_release(linked->stages[stage]);
    }
    free(linked);
}

ss_linked *ss_linked_create(ss_context *context, ss_compiled *vertex, ss_compiled *fragment,
                            const char *bindings, const char *captures, bool are_separate) {
    ss_error *error = ss_context_error(context);
    ss_linked *linked = calloc(1, sizeof *linked);
    ss_glsl *glsl = linked ? calloc(1, sizeof *glsl) : NULL;
    if (!glsl) {
        free(linked);
        ss_fail_memory(error);
        return NULL;
    }
    *linked = (ss_linked){.holders = 1,
                          .stages = {vertex, fragment},
                          .build.glsl = glsl,
                          .captures.are_separate = are_separate};
    ss_context_adopt(context, &linked->belonging, destroy);
    vertex->holders++;
    fragment->holders++;
    /* Some limits show only in lowering, and they must fail the link. */
    if (try_to_link(linked, bindings, captures, error) &&
        ss_linked_executable(linked, (ss_lower_options){.show_variable = -1}, NULL, error))
        return linked;
    ss_renumber_error(error->stage == SS_STAGE_VERTEX ? vertex : fragment, error);
    ss_linked_release(linked);
    return NULL;
}

/* ---- For draws ---- */

ss_linked *ss_linked_hold(ss_linked *linked) {
    if (linked) linked->holders++;
    return linked;
}

void ss_linked_release(ss_linked *linked) {
    if (linked && --linked->holders == 0) destroy(&linked->belonging);
}

ss_word *ss_linked_words(const ss_linked *linked) { return linked->words; }

uint32_t ss_linked_word_count(const ss_linked *linked) { return linked->build.glsl->reflection.word_count; }

uint32_t ss_linked_locations(const ss_linked *linked) { return linked->locations; }

uint32_t ss_linked_slot_count(const ss_linked *linked) { return linked->build.glsl->samplers.count; }

ss_source ss_linked_text(const ss_linked *linked, ss_stage stage) {
    const ss_file *file = linked->stages[stage]->unit->source;
    return (ss_source){file->text, file->size};
}
