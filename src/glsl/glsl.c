/* The front end's entry points, which run its passes in order. */
#include "glsl/check/checker.h"
#include "glsl/dialects/glsl/hosts.h"
#include "glsl/lower/lower.h"
#include "glsl/preprocess/preprocess.h"
#include "glsl/print/printer.h"

#include "default_vertex_shader.h"

#include <stdlib.h>
#include <string.h>

static void add_stage(ss_glsl *glsl, const ss_glsl_input *input, ss_stage stage) {
    ss_unit *unit = glsl->units[stage] = ss_unit_create(&glsl->arena, input, stage, &glsl->notes);
    ss_preprocess(unit);
    if (input->dialect->host || (input->binding_count && !input->dialect->rules)) ss_adapt_tokens(glsl, unit);
    if (stage == SS_STAGE_VERTEX) unit->next = glsl->units[SS_STAGE_FRAGMENT];
    ss_check_unit(unit);
    ss_link_blocks(glsl, unit);
    ss_link_uniforms(glsl, unit);
    ss_read_heading(unit, &glsl->heading);
}

static void number_shown_variables(ss_glsl *glsl) {
    const ss_unit *fragment = glsl->units[SS_STAGE_FRAGMENT];
    for (uint32_t id = 0; id < fragment->variables.count; id++) {
        ss_variable *variable = fragment->variables.items[id];
        if (variable->token && !variable->token->file->is_library && variable->type->columns == 1 &&
            variable->storage != SS_STORAGE_UNIFORM)
            variable->shown = (int32_t)glsl->reflection.variable_count++;
    }
}

/* A copy that lasts as long as the units do. */
static ss_glsl_input *keep_input(ss_glsl *glsl, const ss_glsl_input *given) {
    ss_glsl_input *input = memcpy(SS_NEW(&glsl->arena, ss_glsl_input, 1), given, sizeof *given);
    if (input->dialect->host) ss_add_own_includes(&glsl->arena, input);
    if (input->dialect->host == SS_HOST_THREE) ss_add_chunks(&glsl->arena, input);
    return input;
}

/* Gives the input a default vertex shader, unless it has its own. The fragment shader has been checked. */
static void settle_vertex(ss_glsl *glsl, ss_glsl_input *input) {
    ss_source standard = {ss_default_vertex_shader, sizeof ss_default_vertex_shader - 1};
    ss_stage_input *stage = &input->stages[SS_STAGE_VERTEX];
    ss_source vertex = stage->count ? ss_own_piece(stage)->source : standard;
    /* A saved scene or a link spells it out. */
    glsl->has_default_vertex =
        vertex.size == standard.size && memcmp(vertex.text, standard.text, vertex.size) == 0;
    size_t heading = (size_t)(strstr(standard.text, "\n\n") - standard.text);
    glsl->vertex_began_as_default =
        vertex.size >= heading && memcmp(vertex.text, standard.text, heading) == 0;
    if (!glsl->has_default_vertex) return;

    ss_piece *piece = SS_NEW(&glsl->arena, ss_piece, 1);
    if (input->dialect->host) piece->source = ss_write_vertex_shader(glsl);
    glsl->has_written_vertex = piece->source.text != NULL;
    glsl->has_default_vertex = !glsl->has_written_vertex;
    if (glsl->has_default_vertex) piece->source = standard;
    *stage = (ss_stage_input){.pieces = piece, .count = 1};
}

/* The default shader has none, and must not wait for the code that knows them. */
static bool may_read_materials(const ss_glsl *glsl) {
    static const char START[] = "material";
    for (uint32_t i = 0; i < glsl->uniforms.count + glsl->samplers.count; i++) {
        const char *name = i < glsl->uniforms.count ? glsl->uniforms.items[i].name
                                                    : glsl->samplers.items[i - glsl->uniforms.count].name;
        if (strncmp(name, START, sizeof START - 1) == 0) return true;
    }
    return false;
}

/* Most shaders of our own dialect give every parameter a comment, and need no more. */
static void bind_uniforms(ss_glsl *glsl, const ss_glsl_input *input) {
    ss_reflection *reflection = &glsl->reflection;
    bool has_questions = input->dialect->host || input->binding_count;
    for (uint32_t i = 0; i < glsl->uniforms.count; i++)
        has_questions |= !glsl->uniforms.items[i].role && !glsl->parameters.items[i].annotation.is_given;
    if (may_read_materials(glsl)) ss_link_material(glsl);
    if (has_questions) ss_bind_uniforms(glsl, input);
    for (uint32_t i = 0; i < glsl->uniforms.count; i++) {
        ss_scene_uniform role = glsl->uniforms.items[i].role;
        if (!glsl->parameters.items[i].variable->first_use) continue;
        reflection->is_animated |=
            role == SS_UNIFORM_TIME || role == SS_UNIFORM_FRAME || role == SS_UNIFORM_DATE;
        reflection->reads_mouse |= role == SS_UNIFORM_MOUSE || role == SS_UNIFORM_MOUSE_FRACTION;
        reflection->reads_picture_sizes |= role == SS_UNIFORM_PICTURE_SIZE;
    }
}

static void compile(ss_glsl *glsl, const void *given) {
    ss_glsl_input *input = keep_input(glsl, given);
    bool is_vertex_call = input->is_call && !input->stages[SS_STAGE_FRAGMENT].count;
    add_stage(glsl, input, is_vertex_call ? SS_STAGE_VERTEX : SS_STAGE_FRAGMENT);
    if (input->is_call) return;
    settle_vertex(glsl, input);
    add_stage(glsl, input, SS_STAGE_VERTEX);
    ss_link_attributes(glsl);
    ss_link_varyings(glsl, SS_MAX_VARYING_VECTORS);
    if (!input->dialect->rules) bind_uniforms(glsl, input);
    ss_link_shadow(glsl);

    for (uint32_t location = 0; location < SS_MAX_OUTPUTS; location++) {
        const ss_variable *output = glsl->units[SS_STAGE_FRAGMENT]->outputs[location];
        if (output)
            glsl->reflection.output_scalars[location] = (ss_scalar)ss_element_type(output->type)->base;
    }
    number_shown_variables(glsl);
    glsl->reflection.color_space = glsl->heading.color_space;
    glsl->reflection.blend = glsl->heading.blend;
    glsl->reflection.is_hlsl = glsl->units[SS_STAGE_FRAGMENT] && glsl->units[SS_STAGE_FRAGMENT]->hlsl;
    glsl->reflection.notes = glsl->notes.items;
    glsl->reflection.note_count = glsl->notes.count;
}

/* Lowering finds the limits on inlining. */
static void check_alone(ss_glsl *glsl, const void *with_one_stage) {
    const ss_glsl_input *input = keep_input(glsl, with_one_stage);
    ss_stage stage = input->stages[SS_STAGE_VERTEX].count ? SS_STAGE_VERTEX : SS_STAGE_FRAGMENT;
    add_stage(glsl, input, stage);
    ss_lower_unit(glsl->units[stage], (ss_lower_options){.show_variable = -1}, &glsl->arena);
}

/* Runs passes that may jump out. */
static bool attempt(void (*passes)(ss_glsl *, const void *), ss_glsl *glsl, const void *input,
                    ss_error *error) {
    ss_trap trap = {.error = error};
    glsl->arena.trap = &trap;
    bool succeeded = false;
    if (setjmp(trap.jump) == 0) {
        passes(glsl, input);
        succeeded = true;
    }
    glsl->arena.trap = NULL;
    return succeeded;
}

static bool compile_in_dialect(const ss_glsl_input *input, void *result, ss_error *error) {
    ss_glsl *glsl = calloc(1, sizeof *glsl);
    if (!glsl) return ss_fail_memory(error);
    glsl->dialect = input->dialect;
    if (attempt(compile, glsl, input, error)) return (*(ss_glsl **)result = glsl) != NULL;
    ss_glsl_destroy(glsl);
    return false;
}

static bool starts_as_es300(const ss_glsl_input *input) {
    static const char line[] = "#version 300 es";
    const ss_stage_input *fragment = &input->stages[SS_STAGE_FRAGMENT];
    return fragment->count == 1 && fragment->pieces->source.size >= sizeof line &&
           memcmp(fragment->pieces->source.text, line, sizeof line - 1) == 0;
}

/* What is valid as es300 is es300, and needs nothing of the other dialects. */
static bool in_some_dialect(const ss_glsl_input *given, ss_attempt *run, void *result, ss_error *error) {
    if (given->dialect) return run(given, result, error);
    ss_glsl_input input = *given;
    input.dialect = starts_as_es300(given) ? &ss_es300 : NULL;
    if (input.dialect && run(&input, result, error)) return true;
    return (!input.dialect || error->status == SS_ERROR_SHADER) &&
           ss_try_dialects(&input, run, result, error);
}

ss_glsl *ss_glsl_compile_input(const ss_glsl_input *input, ss_error *error) {
    ss_glsl *glsl = NULL;
    in_some_dialect(input, compile_in_dialect, &glsl, error);
    return glsl;
}

ss_glsl *ss_glsl_compile_dialect(const ss_dialect *dialect, ss_source vertex, ss_source fragment,
                                 ss_error *error) {
    const ss_piece pieces[2] = {{.source = vertex}, {.source = fragment}};
    ss_glsl_input input = {.dialect = dialect};
    input.stages[SS_STAGE_VERTEX] = (ss_stage_input){.pieces = pieces, .count = vertex.text != NULL};
    input.stages[SS_STAGE_FRAGMENT] = (ss_stage_input){.pieces = pieces + 1, .count = 1};
    return ss_glsl_compile_input(&input, error);
}

ss_glsl *ss_glsl_compile(ss_source vertex, ss_source fragment, ss_error *error) {
    return ss_glsl_compile_dialect(&ss_es300, vertex, fragment, error);
}

void ss_glsl_destroy(ss_glsl *glsl) {
    if (!glsl) return;
    ss_arena_release(&glsl->arena);
    free(glsl);
}

static bool check_in_dialect(const ss_glsl_input *input, void *unused, ss_error *error) {
    (void)unused;
    ss_glsl glsl = {.dialect = input->dialect};
    bool valid = attempt(check_alone, &glsl, input, error);
    ss_arena_release(&glsl.arena);
    return valid;
}

bool ss_glsl_check_input(const ss_glsl_input *input, ss_error *error) {
    return in_some_dialect(input, check_in_dialect, NULL, error);
}

bool ss_glsl_check(ss_stage stage, ss_source source, ss_error *error) {
    const ss_piece piece = {.source = source.text ? source : (ss_source){"", 0}};
    ss_glsl_input input = {.dialect = &ss_es300};
    input.stages[stage] = (ss_stage_input){.pieces = &piece, .count = 1};
    return ss_glsl_check_input(&input, error);
}

const ss_reflection *ss_glsl_reflect(const ss_glsl *glsl) { return &glsl->reflection; }

void ss_glsl_make_opaque(ss_glsl *glsl) { glsl->units[SS_STAGE_FRAGMENT]->is_opaque = true; }

static void name_varyings(const ss_glsl *glsl, ss_ir *fragment, ss_arena *arena) {
    const ss_unit *vertex = glsl->units[SS_STAGE_VERTEX];
    for (uint32_t id = 0; id < vertex->variables.count; id++) {
        const ss_variable *output = vertex->variables.items[id];
        if (output->storage != SS_STORAGE_OUTPUT || !output->linked) continue;
        bool is_input =
            ss_find_global(glsl->units[SS_STAGE_FRAGMENT], output->name, SS_STORAGE_INPUT) != NULL;
        ss_ir_trace_varying(fragment, output->name->text,
                            ss_describe_type(vertex, arena, output->type, ss_type_word(output->declaration)),
                            output->offset, is_input);
    }
}

const ss_program *ss_glsl_lower(const ss_glsl *glsl, ss_lower_options options, ss_arena *arena) {
    ss_ir *vertex = ss_lower_unit(glsl->units[SS_STAGE_VERTEX],
                                  (ss_lower_options){.show_variable = -1, .doubts = options.doubts}, arena);
    ss_ir *fragment = ss_lower_unit(glsl->units[SS_STAGE_FRAGMENT], options, arena);
    if (options.trace) name_varyings(glsl, fragment, arena);
    ss_program *program = ss_ir_link(vertex, fragment, glsl->interpolations);
    if (options.trace)
        ss_ir_link_vertex_trace(program, ss_lower_unit(glsl->units[SS_STAGE_VERTEX], options, arena));
    /* A shader that asks which side it is on sees to its back faces itself. */
    if (glsl->dialect->keeps_normals || ss_uses(glsl->units[SS_STAGE_FRAGMENT], SS_GL_FRONT_FACING))
        program->reversed_varyings = 0;
    return program;
}

const ss_ir *ss_glsl_script(const ss_glsl *glsl, ss_stage stage, ss_arena *arena) {
    return ss_lower_unit(glsl->units[stage],
                         (ss_lower_options){.show_variable = -1, .trace = true, .holds = true}, arena);
}

static void print(ss_glsl *glsl, const void *lowered) {
    const ss_program *program = lowered;
    uint64_t reversed = 0;
    for (uint32_t i = 0; i < SS_MAX_REVERSIBLE; i++)
        reversed |= (program->reversed_varyings >> i & 1) << program->varyings[i];

    for (ss_stage stage = SS_STAGE_VERTEX; stage <= SS_STAGE_FRAGMENT; stage++) {
        const ss_unit *unit = glsl->units[stage];
        unsigned matters = (reversed ? SS_TEXT_TWO_SIDED : 0) |
                           (stage == SS_STAGE_FRAGMENT && unit->has_loops ? SS_TEXT_REPORT : 0) |
                           (ss_uses(unit, SS_GL_POINT_COORD) ? SS_TEXT_POINTS : 0);
        const char **texts = glsl->gpu_texts[stage];
        for (unsigned variant = 0; variant < SS_TEXT_VARIANTS; variant++)
            texts[variant] =
                variant & ~matters ? texts[variant & matters] : ss_print_unit(glsl, stage, variant, reversed);
    }
}

bool ss_glsl_print(ss_glsl *glsl, const ss_program *program, ss_error *error) {
    return attempt(print, glsl, program, error);
}

const char *ss_glsl_gpu_text(const ss_glsl *glsl, ss_stage stage, unsigned variant) {
    return glsl->gpu_texts[stage][variant];
}

bool ss_glsl_has_loops(const ss_glsl *glsl, ss_stage stage) { return glsl->units[stage]->has_loops; }
