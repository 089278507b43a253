/* The integer expressions of `#if` and `#line`. Unlike C, GLSL has no `?:` here, and an undefined name is a
 * fault rather than 0, unless the dialect allows them. Arithmetic wraps at 32 bits. */
#include "glsl/preprocess/preprocess.h"

/* `next` is at `defined`. Returns the last token of the operator. */
static const ss_token *replace_defined(ss_unit *unit, const ss_token *next, ss_token *result) {
    bool bracketed = next[1].kind == '(';
    const ss_token *name = next + 1 + bracketed;
    if (!ss_token_is_word(name)) ss_reject(unit, name, "expected the name of a macro after 'defined'");
    if (bracketed && name[1].kind != ')') ss_reject(unit, name + 1, "expected ')' after the macro's name");
    result->kind = SS_TOKEN_NUMBER;
    result->name = ss_intern_text(unit, name->name->macro ? "1" : "0");
    return name + bracketed;
}

const ss_token *ss_expand_condition(ss_preprocessor *preprocessor, const ss_token *line, uint32_t count) {
    ss_unit *unit = preprocessor->unit;
    ss_token_list tested = {0}, expanded = {0};
    for (const ss_token *next = line; next <= line + count; next++) {
        ss_token token = *next;
        if (ss_spells(next, "defined")) next = replace_defined(unit, next, &token);
        SS_PUSH(unit->arena, tested, token);
    }
    preprocessor->keeps_tested_names = ss_allows(unit, SS_ALLOWS_C_CONDITIONS);
    ss_expand(preprocessor, tested.items, tested.count, &expanded);
    preprocessor->keeps_tested_names = false;
    return expanded.items;
}

typedef struct evaluator {
    ss_unit *unit;
    const ss_token *next;
    uint32_t depth;
    uint32_t unevaluated; /* how many `&&` and `||` around this point are already decided */
} evaluator;

static uint32_t binary(evaluator *e, unsigned least_precedence);

static uint32_t operand(evaluator *e) {
    const ss_token *token = e->next++;
    switch (token->kind) {
    case '+':
    case '-':
    case '~':
    case '!': {
        uint32_t value = binary(e, UINT32_MAX);
        return token->kind == '-'   ? 0 - value
               : token->kind == '~' ? ~value
               : token->kind == '!' ? !value
                                    : value;
    }
    case '(': {
        uint32_t value = binary(e, 1);
        if (e->next->kind != ')') ss_reject(e->unit, e->next, "expected ')'");
        e->next++;
        return value;
    }
    case SS_TOKEN_NUMBER: {
        ss_word value;
        if (!ss_is_integer(ss_number_value(e->unit, token, &value)))
            ss_reject(e->unit, token, "the preprocessor works only with integers");
        return value.u;
    }
    default:
        if (!ss_token_is_word(token)) ss_reject(e->unit, token, "expected an integer expression");
        if (ss_allows(e->unit, SS_ALLOWS_C_CONDITIONS)) {
            if (ss_spells(token, "true")) return 1;
            if (ss_spells(token, "defined")) {
                ss_token answer;
                e->next = replace_defined(e->unit, token, &answer) + 1;
                return ss_spells(&answer, "1");
            }
        }
        if (e->unevaluated || ss_allows(e->unit, SS_ALLOWS_UNDEFINED_NAMES)) return 0;
        ss_reject(e->unit, token, "'%s' is not a macro, and GLSL does not take it as 0: test it with #ifdef",
                  token->name->text);
    }
}

static uint32_t apply(const evaluator *e, const ss_token *token, uint32_t a, uint32_t b) {
    int64_t left = (int32_t)a, right = (int32_t)b;
    switch (token->kind) {
    case '/':
    case '%':
        if (b == 0) ss_reject(e->unit, token, "division by zero");
        return (uint32_t)(token->kind == '/' ? left / right : left % right);
    case SS_TOKEN_SHIFT_LEFT:
    case SS_TOKEN_SHIFT_RIGHT:
        if (b > 31) ss_reject(e->unit, token, "a shift must be by 0 to 31 bits");
        return token->kind == SS_TOKEN_SHIFT_LEFT ? a << b : a >> b;
    case '*': return a * b;
    case '+': return a + b;
    case '-': return a - b;
    case '<': return left < right;
    case '>': return left > right;
    case SS_TOKEN_LESS_EQUAL: return left <= right;
    case SS_TOKEN_GREATER_EQUAL: return left >= right;
    case SS_TOKEN_EQUAL: return a == b;
    case SS_TOKEN_NOT_EQUAL: return a != b;
    case '&': return a & b;
    case '^': return a ^ b;
    case '|': return a | b;
    case SS_TOKEN_AND: return a && b;
    default: return a || b;
    }
}

/* From the `?` on. */
static uint32_t choice(evaluator *e, bool condition) {
    uint32_t chosen = 0;
    for (int side = 1; side >= 0; side--) {
        if (side == 0 && e->next->kind != ':') ss_reject(e->unit, e->next, "expected ':'");
        e->next++;
        e->unevaluated += side != condition;
        uint32_t value = binary(e, 1);
        e->unevaluated -= side != condition;
        if (side == condition) chosen = value;
    }
    return chosen;
}

static uint32_t binary(evaluator *e, unsigned least_precedence) {
    if (++e->depth > SS_MAX_NESTING)
        ss_reject_limit(e->unit, e->next, "this condition is nested past the limit of %u levels",
                        SS_MAX_NESTING);
    uint32_t left = operand(e);
    while (ss_precedence(e->next->kind) >= least_precedence && e->next->kind != SS_TOKEN_XOR) {
        const ss_token *token = e->next++;
        bool decided = token->kind == (left ? SS_TOKEN_OR : SS_TOKEN_AND);
        e->unevaluated += decided;
        uint32_t right = binary(e, ss_precedence(token->kind) + 1);
        e->unevaluated -= decided;
        if (!e->unevaluated) left = apply(e, token, left, right);
    }
    if (least_precedence == 1 && e->next->kind == '?' && ss_allows(e->unit, SS_ALLOWS_C_CONDITIONS))
        left = choice(e, left);
    e->depth--;
    return left;
}

int32_t ss_evaluate_condition(ss_preprocessor *preprocessor, const ss_token **next) {
    evaluator e = {.unit = preprocessor->unit, .next = *next};
    uint32_t value = binary(&e, 1);
    *next = e.next;
    return (int32_t)value;
}

const ss_token *ss_renumber(ss_preprocessor *preprocessor, const ss_token *tokens, uint32_t count,
                            uint32_t following_line) {
    const ss_token *next = ss_expand_condition(preprocessor, tokens, count);
    preprocessor->line_shift = (uint32_t)ss_evaluate_condition(preprocessor, &next) - following_line;
    if (!ss_ends_line(next) && next->kind != SS_TOKEN_STRING)
        preprocessor->file = (uint32_t)ss_evaluate_condition(preprocessor, &next);
    SS_PUSH(preprocessor->unit->arena, preprocessor->unit->renumberings,
            (ss_renumbering){following_line, preprocessor->line_shift, preprocessor->file});
    return next;
}
