/* A whole stage: its globals, then main, then its outputs. */
#include "glsl/link/link.h"
#include "glsl/lower/lower.h"
#include "ir/formula.h"

/* ---- Limits ---- */

/* The trap to spring is that of the lowering's arena, which may not be the unit's. */
static _Noreturn void refuse(const ss_lowering *lowering, const char *format, unsigned limit) {
    ss_unit unit = *lowering->unit;
    unit.arena = lowering->arena;
    ss_reject_limit(&unit, lowering->at, format, limit);
}

/* The IR counts its operations, but some work makes none, such as copying values or passing empty blocks. */
void ss_count_work(ss_lowering *lowering, uint32_t amount) {
    /* A trace reads more, and a shader that can be drawn must not be too large to inspect. */
    uint32_t limit = lowering->doubts ? 8 * SS_MAX_INLINED_SIZE : SS_MAX_INLINED_SIZE;
    lowering->size += amount;
    if (lowering->size > limit)
        refuse(lowering, "the shader is too large: with its calls inlined, it passes the limit of %u values",
               SS_MAX_INLINED_SIZE);
}

ss_value *ss_new_values(ss_lowering *lowering, uint32_t count) {
    ss_count_work(lowering, count);
    return SS_NEW(lowering->arena, ss_value, count);
}

void ss_nest(ss_lowering *lowering) {
    ss_count_work(lowering, 1);
    /* A trace goes into the parts of constants, which are otherwise one level. */
    if (++lowering->nesting > SS_MAX_INLINED_NESTING + (lowering->doubts ? SS_MAX_NESTING : 0u))
        refuse(lowering, "with its calls inlined, this is nested past the limit of %u levels",
               SS_MAX_INLINED_NESTING);
}

void ss_locate(ss_lowering *lowering, const ss_token *at) {
    lowering->at = at;
    ss_ir_locate(lowering->ir, ss_token_blame(at));
}

/* ---- Constants ---- */

ss_lowering *ss_create_evaluator(const ss_unit *unit) {
    ss_lowering *evaluator = SS_NEW(unit->arena, ss_lowering, 1);
    *evaluator = (ss_lowering){
        .unit = unit, .arena = unit->arena, .ir = ss_ir_create(unit->arena, unit->stage, false)};
    return evaluator;
}

const ss_word *ss_lower_constant(ss_lowering *evaluator, const ss_expression *expression) {
    ss_locate(evaluator, expression->first);
    const ss_value *values = ss_lower_expression(evaluator, expression);
    ss_word *words = SS_NEW(evaluator->arena, ss_word, expression->type->size);
    for (uint32_t i = 0; i < expression->type->size; i++)
        ss_ir_is_constant(evaluator->ir, values[i], &words[i]);
    return words;
}

/* ---- Inputs ---- */

static ss_value read_uniform(ss_ir *ir, const ss_variable *variable, uint32_t index, uint32_t *next_slot) {
    ss_base base = ss_base_at(variable->type, index);
    if (base == SS_SAMPLER) return INT((int32_t)(*next_slot)++);
    ss_value word = ss_ir_uniform(ir, variable->offset + index);
    return base == SS_BOOL ? OP2(INE, word, INT(0)) : word;
}

static ss_value read_input(ss_ir *ir, ss_stage stage, const ss_variable *variable, uint32_t index) {
    switch (variable->predefined) {
    case SS_GL_VERTEX_ID: return ss_ir_input(ir, SS_INPUT_VERTEX_ID);
    case SS_GL_INSTANCE_ID: return ss_ir_input(ir, SS_INPUT_INSTANCE_ID);
    case SS_GL_POINT_COORD: return ss_ir_input(ir, SS_INPUT_POINT_COORD + index);
    case SS_GL_FRAG_COORD: return ss_ir_input(ir, SS_INPUT_FRAG_COORD + index);
    case SS_GL_FRONT_FACING: return ss_ir_input(ir, SS_INPUT_FRONT_FACING);
    default: break;
    }
    /* GL fills out an attribute that is declared wider than its data with (0, 0, 0, 1). */
    if (variable->attribute && index >= ss_channel_count(variable->attribute->location))
        return FLOAT(index == 3 ? 1 : 0);
    /* Each column of an attribute has a location of its own. */
    if (stage == SS_STAGE_VERTEX && ss_is_matrix(variable->type))
        index = index / variable->type->rows * 4 + index % variable->type->rows;
    return variable->linked ? ss_ir_input(ir, variable->offset + index) : INT(0);
}

/* What is read-only needs no place in the IR, unless it is indexed at run time. Then it gets one here, rather
 * than each time that control passes its declaration. */
static void define_read_only(ss_lowering *lowering, const ss_variable *variable) {
    bool needs_place = variable->dynamically_indexed;
    if (variable->value && !needs_place && variable != lowering->shown) return;

    ss_value *values = ss_new_values(lowering, variable->type->size);
    uint32_t slot = variable->first_slot;
    for (uint32_t i = 0; i < variable->type->size; i++)
        values[i] = variable->value ? ss_ir_constant(lowering->ir, variable->value[i])
                    : variable->storage == SS_STORAGE_UNIFORM
                        ? read_uniform(lowering->ir, variable, i, &slot)
                        : read_input(lowering->ir, lowering->unit->stage, variable, i);
    ss_reference *reference = &lowering->variables[variable->id];
    if (needs_place) *reference = ss_new_temporary(lowering, variable->type, values);
    reference->values = values;
}

/* The depth and the point size are given only by a shader that names them. */
static bool is_optional(const ss_variable *output) {
    return output->predefined == SS_GL_FRAG_DEPTH || output->predefined == SS_GL_POINT_SIZE;
}

static bool is_given(const ss_variable *variable) {
    return variable->storage == SS_STORAGE_OUTPUT && (variable->first_use || !is_optional(variable));
}

static void define_before_main(ss_lowering *lowering, const ss_variable *variable) {
    ss_ir *ir = lowering->ir;
    bool is_used = variable->first_use, is_shown = variable == lowering->shown;
    if (!is_used && !is_shown && !is_given(variable)) return;
    if (variable->token) ss_locate(lowering, variable->token);

    if (variable->read_only && variable->storage != SS_STORAGE_PARAMETER &&
        variable->storage != SS_STORAGE_PLAIN) {
        define_read_only(lowering, variable);
    } else if (is_optional(variable)) {
        ss_value first =
            variable->predefined == SS_GL_FRAG_DEPTH ? ss_ir_input(ir, SS_INPUT_FRAG_COORD + 2) : FLOAT(1);
        ss_define_variable(lowering, variable, &first);
    } else if (!variable->function || is_shown) {
        ss_reference first = {.words = variable->value};
        ss_define_variable(lowering, variable,
                           first.words ? ss_read(lowering, &first, variable->type) : NULL);
    }
}

/* A trace shows it as a step at the start of main. */
static void start_global(ss_lowering *lowering, const ss_variable *variable) {
    ss_locate(lowering, variable->token);
    ss_begin_site(lowering);
    const ss_value *values = ss_lower_expression(lowering, variable->initializer);
    ss_define_variable(lowering, variable, values);
    ss_end_step_site(lowering, (ss_step){.kind = SS_SITE_DECLARATION,
                                         .first = variable->token,
                                         .last = variable->initializer->last,
                                         .name_first = variable->token,
                                         .name_last = variable->token,
                                         .variable = variable,
                                         .type = variable->type,
                                         .values = values});
}

void ss_start_globals(ss_lowering *lowering, const ss_function *entry) {
    const ss_unit *unit = lowering->unit;
    ss_locate(lowering, entry->name);
    for (uint32_t id = 0; id < unit->variables.count; id++)
        define_before_main(lowering, unit->variables.items[id]);
    lowering->inlining.function = entry;
    for (uint32_t id = 0; id < unit->variables.count; id++)
        if (unit->variables.items[id]->initializer) start_global(lowering, unit->variables.items[id]);
}

/* ---- Outputs ---- */

static const ss_value *last_value(ss_lowering *lowering, const ss_variable *variable) {
    return ss_read(lowering, &lowering->variables[variable->id], variable->type);
}

/* All but a fragment's colours. */
static void output_variables(ss_lowering *lowering) {
    for (uint32_t id = 0; id < lowering->unit->variables.count; id++) {
        const ss_variable *variable = lowering->unit->variables.items[id];
        if (!is_given(variable) || !(variable->predefined || variable->linked)) continue;
        const ss_value *values = last_value(lowering, variable);
        uint32_t first = variable->predefined == SS_GL_POSITION     ? 0
                         : variable->predefined == SS_GL_POINT_SIZE ? SS_OUTPUT_POINT_SIZE
                         : variable->predefined == SS_GL_FRAG_DEPTH ? SS_OUTPUT_DEPTH
                                                                    : SS_OUTPUT_VARYINGS + variable->offset;
        for (uint32_t i = 0; i < variable->type->size; i++) ss_ir_output(lowering->ir, first + i, values[i]);
    }
}

/* In place of every colour. A scalar is grey, and anything is opaque. */
static void output_shown(ss_lowering *lowering) {
    ss_ir *ir = lowering->ir;
    const ss_variable *part = lowering->shown_part;
    const ss_type *type = part->type;
    const ss_value *values = last_value(lowering, lowering->shown) + (part->whole ? part->offset : 0);
    for (uint32_t channel = 0; channel < 3; channel++) {
        uint32_t index = ss_is_scalar(type) ? 0 : channel;
        ss_ir_output(ir, channel,
                     index < type->size ? ss_convert_scalar(ir, values[index], type->base, SS_FLOAT)
                                        : FLOAT(0));
    }
    ss_ir_output(ir, 3, FLOAT(1));
}

/* Channels that an output lacks come from (0, 0, 0, 1). */
static void output_colors(ss_lowering *lowering) {
    ss_ir *ir = lowering->ir;
    for (uint32_t location = 0; location < SS_MAX_OUTPUTS; location++) {
        const ss_variable *output = lowering->unit->outputs[location];
        if (!output) continue;
        const ss_type *type = ss_element_type(output->type);
        const ss_value *values = last_value(lowering, output);
        values += (size_t)(location - output->declaration->qualifiers.location) * type->size;
        uint32_t given = ss_min(type->size, lowering->unit->is_opaque && location == 0 ? 3 : 4);
        for (uint32_t channel = 0; channel < 4; channel++)
            ss_ir_output(ir, 4 * location + channel,
                         channel < given ? values[channel]
                                         : ss_convert_scalar(ir, INT(channel == 3), SS_INT, type->base));
    }
}

ss_ir *ss_lower_unit(const ss_unit *unit, ss_lower_options options, ss_arena *arena) {
    ss_lowering lowering = {
        .unit = unit,
        .arena = arena,
        .ir = ss_ir_create(arena, unit->stage, options.trace),
        .variables = SS_NEW(arena, ss_reference, unit->variables.count),
        .tracing = options.trace,
        .holds = options.holds,
        .doubts = (options.trace && !options.holds) || options.doubts,
    };
    if (lowering.doubts) ss_ir_expect_doubts(lowering.ir);
    for (uint32_t id = 0; options.show_variable >= 0 && id < unit->variables.count; id++) {
        const ss_variable *variable = unit->variables.items[id];
        if (variable->shown < 0 || variable->shown != options.show_variable) continue;
        lowering.shown_part = variable;
        lowering.shown = variable->whole ? variable->whole : variable;
    }
    ss_start_globals(&lowering, unit->main);
    /* The function that a wrapper calls is at depth 0. */
    ss_inline_function(&lowering, unit->main, unit->main->is_wrapper ? UINT32_MAX : 0);
    output_variables(&lowering);
    if (lowering.shown)
        output_shown(&lowering);
    else
        output_colors(&lowering);
    return options.doubts ? ss_ir_spread_doubts(lowering.ir) : lowering.ir;
}
