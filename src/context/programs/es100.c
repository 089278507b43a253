/* What GLSL ES 1.00 lacks, with the limits of its Appendix A (sections 4 and 5), which WebGL makes binding.
 * The tree has been checked as ES 3.00's. */
#include "context/programs/compiled.h"
#include "glsl/check/checker.h"
#include "glsl/dialects/glsl/hosts.h"
#include "glsl/lower/builtin.h"

#include <string.h>

typedef struct rules {
    ss_visitor visitor;
    const ss_unit *unit;
    const ss_expression **steps; /* by id: the step of the loop that a variable is the counter of */
} rules;

static _Noreturn void refuse_later(const ss_unit *unit, const ss_token *at, const char *what) {
    ss_reject(unit, at, "GLSL ES 1.00 has no %s: use '#version 300 es'", what);
}

/* ---- Declarations ---- */

static void check_brackets(const ss_unit *unit, const ss_declaration *declaration) {
    if (declaration->type.brackets.open)
        refuse_later(unit, declaration->type.brackets.open, "'[]' after a type");
    for (uint32_t i = 0; i < declaration->type.members.count; i++)
        check_brackets(unit, declaration->type.members.items[i]);
}

static void check_declaration(const ss_unit *unit, const ss_declaration *declaration) {
    check_brackets(unit, declaration);
    for (uint32_t i = 0; i < declaration->declarators.count; i++) {
        const ss_declarator *declarator = &declaration->declarators.items[i];
        const ss_variable *variable = declarator->variable;
        if (!variable || variable->token->file->is_library) continue;
        if (ss_starts_with(variable->name->text, "gl_"))
            ss_reject(unit, declarator->name, "names that start with 'gl_' are reserved");
        if (declarator->initializer && variable->type->has_array)
            refuse_later(unit, declarator->name, "initializer for an array");
        if (ss_is_interface(variable->storage) && ss_element_type(variable->type)->base != SS_FLOAT)
            refuse_later(unit, declarator->name, "attribute or varying that is not made of floats");
    }
}

/* Whether a built-in function takes these types, as ES 1.00 has it: only comparisons take more than floats.
 */
static bool takes(const ss_builtin *builtin, const ss_type *type) {
    return type->base == SS_FLOAT || !ss_is_among(builtin->name, "abs sign min max clamp mix");
}

static void check_function(const ss_unit *unit, const ss_statement *statement) {
    for (uint32_t i = 0; i < statement->parameters.count; i++)
        check_brackets(unit, statement->parameters.items[i]);
    if (statement->function->result->has_array)
        refuse_later(unit, statement->first, "result that holds an array");
}

/* WebGL 1, "GLSL ES Global Variable Initialization". */
static void check_initializer(ss_visitor *visitor, const ss_expression *part) {
    bool is_refused = part->has_effects ||
                      (part->kind == SS_EXPRESSION_BUILTIN && part->builtin->reads_texture) ||
                      (part->kind == SS_EXPRESSION_VARIABLE && !part->constant &&
                       (ss_is_interface(part->variable->storage) || part->variable->predefined));
    if (is_refused)
        ss_reject(
            ((rules *)visitor)->unit, part->token,
            "a global's first value may use only constants, uniforms and other globals: assign it in main()");
}

static void mark_invariant(const ss_compiled *compiled, const ss_token *name) {
    const ss_unit *unit = compiled->unit;
    bool is_vertex = unit->stage == SS_STAGE_VERTEX;
    if (!is_vertex && ss_is_among(name->name->text, "gl_FragColor gl_FragData")) return;
    const ss_variable *variable = name->name->symbol ? name->name->symbol->variable : NULL;
    if (!variable || !ss_is_varying(unit, variable->storage) ||
        (variable->token ? variable->token->start > name->start
                         : !is_vertex && !ss_is_among(name->name->text, "gl_FragCoord gl_PointCoord")))
        ss_reject(unit, name, "only a varying that is declared above can be invariant");
    compiled->is_invariant[variable->id] = true;
}

/* ---- Loops and indices (Appendix A) ---- */

static bool names(const ss_expression *expression, const ss_variable *variable) {
    return expression->kind == SS_EXPRESSION_VARIABLE && expression->variable == variable;
}

static bool is_comparison(unsigned kind) {
    return kind == '<' || kind == '>' || (kind >= SS_TOKEN_LESS_EQUAL && kind <= SS_TOKEN_NOT_EQUAL);
}

static bool is_step(const ss_expression *step, const ss_variable *counter) {
    if (!step || !step->operands.count || !names(step->operands.items[0], counter)) return false;
    if (step->kind == SS_EXPRESSION_PREFIX || step->kind == SS_EXPRESSION_POSTFIX) return true;
    return (ss_spells(step->token, "+=") || ss_spells(step->token, "-=")) &&
           step->operands.items[1]->constant;
}

static void check_loop(rules *self, const ss_statement *loop) {
    const ss_unit *unit = self->unit;
    if (loop->first->kind != SS_TOKEN_FOR) refuse_later(unit, loop->first, "loop but 'for'");

    const ss_declaration *start =
        loop->start->kind == SS_STATEMENT_DECLARATION ? loop->start->declaration : NULL;
    const ss_declarator *first = start && start->declarators.count == 1 ? start->declarators.items : NULL;
    if (!first || !first->initializer || !first->initializer->constant ||
        !ss_is_scalar(first->variable->type) || !ss_is_numeric(first->variable->type))
        ss_reject(unit, loop->first,
                  "in GLSL ES 1.00, a loop must declare one int or float, with a constant value");

    const ss_variable *counter = first->variable;
    const ss_expression *test = loop->expression;
    if (!test || test->kind != SS_EXPRESSION_BINARY || !is_comparison(test->token->kind) ||
        !names(test->operands.items[0], counter) || !test->operands.items[1]->constant)
        ss_reject(unit, test ? test->first : loop->first,
                  "in GLSL ES 1.00, a loop's condition must compare '%s' with a constant",
                  counter->name->text);
    if (!is_step(loop->step, counter))
        ss_reject(unit, loop->step ? loop->step->first : loop->first,
                  "in GLSL ES 1.00, a loop must add a constant to '%s', or take one from it",
                  counter->name->text);
    self->steps[counter->id] = loop->step;
}

/* A "constant-index-expression". */
static bool is_made_of_counters(const rules *self, const ss_expression *index) {
    if (index->constant) return true;
    if (index->kind == SS_EXPRESSION_VARIABLE) return self->steps[index->variable->id] != NULL;
    if (index->has_effects) return false;
    for (uint32_t i = 0; i < index->operands.count; i++)
        if (!is_made_of_counters(self, index->operands.items[i])) return false;
    return true;
}

static void check_index(const rules *self, const ss_expression *access) {
    const ss_variable *root = ss_root_variable(access);
    bool is_free = self->unit->stage == SS_STAGE_VERTEX && root && root->storage == SS_STORAGE_UNIFORM &&
                   !access->type->samplers;
    if (!is_free && !is_made_of_counters(self, access->operands.items[1]))
        ss_reject(self->unit, access->operands.items[1]->first,
                  "in GLSL ES 1.00, this index may use only constants and the counters of loops");
}

static void check_write(const rules *self, const ss_expression *writer, const ss_expression *target) {
    const ss_variable *variable = ss_root_variable(target);
    const ss_expression *step = variable ? self->steps[variable->id] : NULL;
    if (step && step != writer)
        ss_reject(self->unit, target->first, "in GLSL ES 1.00, a loop's body cannot change its counter '%s'",
                  variable->name->text);
}

/* ---- The tree ---- */

static void check_builtin(const ss_unit *unit, const ss_expression *call) {
    const char *name = call->token->name->text;
    for (uint32_t i = 0; i < call->operands.count; i++) {
        const ss_type *type = call->operands.items[i]->type;
        bool is_wrong_sampler =
            type->samplers && (type->texture_kind == SS_TEXTURE_CUBE) != ss_starts_with(name, "textureCube");
        if (is_wrong_sampler || !takes(call->builtin, type))
            ss_reject(unit, call->token, "in GLSL ES 1.00, '%s' does not take %s", name, type->name);
    }
}

static void check_expression(ss_visitor *visitor, const ss_expression *expression) {
    const rules *self = (const rules *)visitor;
    ss_expression *const *operands = expression->operands.items;
    switch (expression->kind) {
    case SS_EXPRESSION_PREFIX:
    case SS_EXPRESSION_POSTFIX:
    case SS_EXPRESSION_ASSIGNMENT: check_write(self, expression, operands[0]); /* fall through */
    case SS_EXPRESSION_BINARY:
        if (operands[0]->type->has_array)
            refuse_later(self->unit, expression->token, "operator that works on a whole array");
        break;
    case SS_EXPRESSION_CALL:
        for (uint32_t i = 0; i < expression->operands.count; i++)
            if (expression->function->parameters.items[i]->copies_out)
                check_write(self, expression, operands[i]);
        break;
    case SS_EXPRESSION_INDEX: check_index(self, expression); break;
    case SS_EXPRESSION_BUILTIN: check_builtin(self->unit, expression); break;
    case SS_EXPRESSION_LENGTH: refuse_later(self->unit, expression->token, ".length()");
    case SS_EXPRESSION_CONSTRUCTOR:
        if (expression->type->element) refuse_later(self->unit, expression->token, "constructor of an array");
        break;
    default: break;
    }
}

static void check_statement(ss_visitor *visitor, const ss_statement *statement) {
    rules *self = (rules *)visitor;
    if (statement->declaration) check_declaration(self->unit, statement->declaration);
    if (statement->kind == SS_STATEMENT_FUNCTION) check_function(self->unit, statement);
    if (statement->kind == SS_STATEMENT_LOOP || statement->kind == SS_STATEMENT_DO)
        check_loop(self, statement);
}

void ss_check_es100(ss_compiled *compiled) {
    const ss_unit *unit = compiled->unit;
    rules self = {.visitor = {check_statement, check_expression}, .unit = unit};
    self.steps = SS_NEW(unit->arena, const ss_expression *, unit->variables.count);
    for (uint32_t i = 0; i < unit->top_level.count; i++)
        ss_visit_statement(&self.visitor, unit->top_level.items[i]);

    self.visitor.expression = check_initializer;
    for (uint32_t id = 0; id < unit->variables.count; id++)
        ss_visit_expression(&self.visitor, unit->variables.items[id]->initializer);

    compiled->is_invariant = SS_NEW(unit->arena, bool, unit->variables.count);
    memset(compiled->is_invariant, compiled->is_all_invariant && unit->stage == SS_STAGE_VERTEX,
           unit->variables.count);
    for (uint32_t i = 0; i < compiled->invariants.count; i++)
        mark_invariant(compiled, compiled->invariants.items[i]);
}
