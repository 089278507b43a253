/* Expressions (chapter 5), apart from operators' types and calls. */
#include "glsl/check/checker.h"
#include "glsl/check/hint.h"
#include "glsl/lower/lower.h"

#include <string.h>

/* ---- Helpers for the whole checker ---- */

void ss_check_value(ss_checker *checker, ss_expression *expression) {
    ss_check_expression(checker, expression);
    if (expression->type->base == SS_VOID)
        ss_reject(checker->unit, expression->token, "'%s' returns nothing, so it cannot be used as a value",
                  expression->token->name->text);
}

static void check_is_bool(const ss_checker *checker, ss_expression *condition) {
    const ss_expression_rules *rules = checker->unit->dialect->expressions;
    if (rules) rules->fit_scalar(checker, condition, SS_BOOL, "a condition");
    const ss_type *type = condition->type;
    if (type == ss_scalar_type(SS_BOOL)) return;
    const char *hint = condition->kind == SS_EXPRESSION_ASSIGNMENT ? ": '=' assigns, and '==' compares"
                       : type->base == SS_BOOL                     ? ": use any() or all()"
                       : ss_is_scalar(type)                        ? ": compare it with something"
                                                                   : "";
    ss_reject(checker->unit, condition->first, "a condition must be bool, but this is %s%s", type->name,
              hint);
}

void ss_check_condition(ss_checker *checker, ss_expression *expression) {
    ss_check_value(checker, expression);
    check_is_bool(checker, expression);
}

const ss_word *ss_evaluate(ss_checker *checker, ss_expression *expression) {
    if (!checker->evaluator) checker->evaluator = ss_create_evaluator(checker->unit);
    if (!expression->value) expression->value = ss_lower_constant(checker->evaluator, expression);
    return expression->value;
}

static int64_t integer_value(ss_checker *checker, ss_expression *expression) {
    ss_word value = *ss_evaluate(checker, expression);
    return expression->type->base == SS_INT ? (int64_t)value.i : (int64_t)value.u;
}

static void check_is_integer(const ss_checker *checker, ss_expression *expression, const char *what) {
    const ss_expression_rules *rules = checker->unit->dialect->expressions;
    if (rules)
        rules->fit_scalar(checker, expression, expression->type->base == SS_UINT ? SS_UINT : SS_INT, what);
    if (!ss_is_integer(expression->type) || !ss_is_scalar(expression->type))
        ss_reject(checker->unit, expression->first, "%s must be int or uint, but this is %s%s", what,
                  expression->type->name, ss_conversion_hint(checker, expression, ss_scalar_type(SS_INT)));
}

int64_t ss_check_integer(ss_checker *checker, ss_expression *expression, const char *what) {
    ss_check_value(checker, expression);
    check_is_integer(checker, expression, what);
    if (!expression->constant)
        ss_reject(checker->unit, expression->first,
                  "%s must be a constant: use a 'const' variable or #define", what);
    return integer_value(checker, expression);
}

void ss_reject_opaque(const ss_checker *checker, const ss_token *at, const ss_type *type, const char *what) {
    if (!ss_is_opaque(type)) return;
    if (checker->unit->dialect->expressions)
        ss_reject_unsupported(checker->unit, at,
                              "a texture cannot be %s here: pass it to a function, or use 'if'", what);
    ss_reject(checker->unit, at, "GLSL does not let %s be %s",
              !type->samplers                             ? "a uniform block"
              : ss_element_type(type)->base == SS_SAMPLER ? "a sampler"
                                                          : "a struct that holds a sampler",
              what);
}

static bool repeats_component(const ss_expression *swizzle) {
    unsigned seen = 0;
    for (uint32_t i = 0; i < swizzle->type->size; i++) {
        if (seen & 1u << swizzle->components[i]) return true;
        seen |= 1u << swizzle->components[i];
    }
    return false;
}

void ss_check_writable(const ss_checker *checker, const ss_expression *target) {
    for (; ss_is_access(target); target = target->operands.items[0])
        if (target->kind == SS_EXPRESSION_SWIZZLE && repeats_component(target))
            ss_reject(checker->unit, target->token, "'.%s' repeats a component, so it cannot be assigned to",
                      target->token->name->text);
    if (target->kind != SS_EXPRESSION_VARIABLE)
        ss_reject(checker->unit, target->first, "only a variable, or a part of one, can be assigned to%s",
                  target->token->from_macro ? ", and this comes from a macro" : "");

    ss_variable *variable = target->variable;
    variable->is_written = true;
    ss_reject_opaque(checker, target->token, variable->type, "assigned to");
    if (variable->read_only)
        ss_reject(checker->unit, target->token,
                  "'%s' is %s, so it cannot be changed: copy it to a local variable", variable->name->text,
                  variable->storage == SS_STORAGE_UNIFORM ? "a uniform"
                  : variable->storage == SS_STORAGE_INPUT ? "an input"
                                                          : "const");
}

/* ---- Each kind of expression ---- */

static const ss_type *check_variable(const ss_checker *checker, ss_expression *expression) {
    const ss_symbol *symbol = expression->token->name->symbol;
    if (!symbol || !symbol->variable) ss_reject_name(checker, expression->token, "a variable");
    ss_variable *variable = expression->variable = symbol->variable;
    if (!variable->first_use) variable->first_use = expression->token;
    expression->constant = variable->storage == SS_STORAGE_CONST;
    return variable->type;
}

const ss_type *ss_check_index(ss_checker *checker, ss_expression *expression) {
    const ss_expression *base = expression->operands.items[0];
    ss_expression *index = expression->operands.items[1];
    const ss_type *element = ss_indexed_type(base->type);
    if (!element)
        ss_reject(checker->unit, expression->token,
                  "only an array, a vector or a matrix can be indexed, but this is %s",
                  ss_type_name(checker->unit, base->type));
    check_is_integer(checker, index, "an index");

    if (index->constant) {
        int64_t value = integer_value(checker, index), length = base->type->size / element->size;
        if (value < 0 || value >= length)
            ss_reject(checker->unit, index->first, "the index %lld is outside %s, which runs from 0 to %lld",
                      (long long)value, ss_type_name(checker->unit, base->type), (long long)length - 1);
        return element;
    }
    ss_variable *root = ss_root_variable(base);
    if (root) root->dynamically_indexed = true;
    if (element->base == SS_SAMPLER && !checker->unit->dialect->is_es100)
        ss_reject(checker->unit, index->first,
                  "an index that chooses a sampler must be a constant: use 'if', or the layers of a "
                  "sampler2DArray");
    if (element->samplers) checker->unit->chooses_samplers = true;
    if (element->is_block)
        ss_reject(checker->unit, index->first, "an index into an array of uniform blocks must be a constant");
    if (root && root->storage == SS_STORAGE_OUTPUT && checker->unit->stage == SS_STAGE_FRAGMENT &&
        base->type->base == SS_ARRAY)
        ss_reject(checker->unit, index->first, "an index into the fragment outputs must be a constant");
    checker->unit->has_dynamic_indices = true;
    return element;
}

static const ss_type *check_swizzle(const ss_checker *checker, ss_expression *expression,
                                    const ss_type *vector) {
    static const char letters[] = "xyzwrgbastpq";
    const char *text = expression->token->name->text;
    size_t count = strlen(text), first_set = 0;
    if (count > 4 || strspn(text, letters) < count)
        ss_reject(checker->unit, expression->token,
                  "%s has no '.%s': choose up to four components from xyzw, rgba or stpq%s", vector->name,
                  text, ss_spells(expression->token, "length") ? ", or call length(v)" : "");
    for (size_t i = 0; i < count; i++) {
        size_t found = (size_t)(strchr(letters, text[i]) - letters);
        if (i == 0) first_set = found / 4;
        if (found / 4 != first_set)
            ss_reject(checker->unit, expression->token, "'.%s' mixes letters from xyzw, rgba and stpq", text);
        if (found % 4 >= vector->rows)
            ss_reject(checker->unit, expression->token, "%s has no component '%c'", vector->name, text[i]);
        expression->components[i] = found % 4;
    }
    expression->kind = SS_EXPRESSION_SWIZZLE;
    return ss_vector_type(vector->base, (unsigned)count);
}

static const ss_type *check_member(const ss_checker *checker, ss_expression *expression) {
    const ss_type *type = expression->operands.items[0]->type;
    /* GLSL 4.20, section 5.5. */
    bool swizzles_scalar = ss_is_scalar(type) && checker->unit->dialect->host == SS_HOST_DESKTOP;
    if (ss_is_vector(type) || swizzles_scalar) return check_swizzle(checker, expression, type);

    const ss_name *name = expression->token->name;
    if (type->base != SS_STRUCT)
        ss_reject(checker->unit, expression->token, "%s has no '.%s': %s", type->name, name->text,
                  type->base == SS_SAMPLER ? "read it first, as in texture(picture, uv)"
                  : ss_is_scalar(type) ? "a scalar has no components, so make a vector of it, as in vec3(x)"
                  : ss_is_matrix(type) ? "reach its numbers as m[column][row]"
                                       : "index the array first, or call .length()");
    for (uint32_t i = 0; i < type->count; i++) {
        expression->member = &type->members[i];
        if (expression->member->name == name) return expression->member->type;
    }
    ss_nearest nearest = {.wanted = name->text};
    for (uint32_t i = 0; i < type->count; i++) ss_offer_name(&nearest, type->members[i].name->text);
    ss_reject(checker->unit, expression->token, "'%s' has no member '%s'%s", type->name, name->text,
              ss_nearest_hint(checker->unit, &nearest));
}

static const ss_type *check_length(const ss_checker *checker, ss_expression *expression) {
    const ss_type *type = expression->operands.items[0]->type;
    if (type->base != SS_ARRAY)
        ss_reject(checker->unit, expression->token, "only an array has .length(), but this is %s%s",
                  type->name, ss_is_vector(type) ? ": write length(v) for a vector's length" : "");
    expression->constant = !expression->has_effects;
    return ss_scalar_type(SS_INT);
}

static const ss_type *check_assignment(const ss_checker *checker, const ss_expression *expression) {
    ss_expression *target = expression->operands.items[0], *value = expression->operands.items[1];
    ss_check_writable(checker, target);
    if (expression->token->kind == '=') {
        ss_check_fits(checker, value, target->type, "the left side");
        return target->type;
    }
    const ss_type *result = ss_check_binary(checker, expression);
    if (result != target->type)
        ss_reject(checker->unit, expression->token, "%s %s %s gives %s, which does not fit the left side",
                  target->type->name, expression->token->name->text, value->type->name, result->name);
    return result;
}

/* The limits on operands of `?:` and `,` are WebGL2's own. */
static const ss_type *check_conditional(const ss_checker *checker, const ss_expression *expression) {
    ss_expression *const *operands = expression->operands.items;
    check_is_bool(checker, operands[0]);
    ss_reject_opaque(checker, expression->token, operands[1]->type, "chosen with '?:'");
    ss_balance(checker, operands[1], operands[2]);
    ss_check_fits(checker, operands[2], operands[1]->type, "the other side of ':'");
    if (!ss_is_basic(operands[1]->type))
        ss_reject(checker->unit, expression->token, "WebGL2 allows no struct or array in '?:': use 'if'");
    return operands[1]->type;
}

static const ss_type *check_sequence(const ss_checker *checker, ss_expression *expression) {
    const ss_type *left = expression->operands.items[0]->type, *right = expression->operands.items[1]->type;
    ss_reject_opaque(checker, expression->token, ss_is_opaque(left) ? left : right, "an operand of ','");
    if (left->has_array || right->has_array)
        ss_reject(checker->unit, expression->token, "WebGL2 allows no array on either side of ','");
    expression->constant &= checker->unit->dialect->is_es100;
    return right;
}

static const ss_type *check_node(ss_checker *checker, ss_expression *expression) {
    switch (expression->kind) {
    case SS_EXPRESSION_LITERAL: return expression->type;
    case SS_EXPRESSION_VARIABLE: return check_variable(checker, expression);
    case SS_EXPRESSION_UNARY: return ss_check_unary(checker, expression);
    case SS_EXPRESSION_PREFIX:
    case SS_EXPRESSION_POSTFIX:
        expression->has_effects = true;
        ss_check_writable(checker, expression->operands.items[0]);
        return ss_check_unary(checker, expression);
    case SS_EXPRESSION_BINARY: return ss_check_binary(checker, expression);
    case SS_EXPRESSION_ASSIGNMENT:
        expression->has_effects = true;
        return check_assignment(checker, expression);
    case SS_EXPRESSION_CONDITIONAL: return check_conditional(checker, expression);
    case SS_EXPRESSION_SEQUENCE: return check_sequence(checker, expression);
    case SS_EXPRESSION_INDEX: return ss_check_index(checker, expression);
    case SS_EXPRESSION_LENGTH: return check_length(checker, expression);
    case SS_EXPRESSION_MEMBER: return check_member(checker, expression);
    default: return ss_check_call(checker, expression);
    }
}

/* An unknown function is reported before anything in its arguments, since it comes first in the text. */
static void check_callee_exists(const ss_checker *checker, const ss_token *token) {
    const ss_name *name = token->name;
    if (!name->symbol && !name->type && !name->builtin) ss_reject_name(checker, token, "a function");
}

void ss_check_expression(ss_checker *checker, ss_expression *expression) {
    if (expression->kind == SS_EXPRESSION_CALL) check_callee_exists(checker, expression->token);
    expression->constant = true;
    for (uint32_t i = 0; i < expression->operands.count; i++) {
        ss_expression *operand = expression->operands.items[i];
        ss_check_value(checker, operand);
        expression->constant &= operand->constant;
        expression->has_effects |= operand->has_effects;
    }
    const ss_expression_rules *rules = checker->unit->dialect->expressions;
    const ss_type *type = rules ? rules->check(checker, expression) : NULL;
    expression->type = type ? type : check_node(checker, expression);
    if (expression->has_effects) expression->constant = false;
}
