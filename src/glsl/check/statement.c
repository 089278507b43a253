/* Statements (chapter 6). */
#include "glsl/check/checker.h"
#include "ir/ir.h"

void ss_check_body(ss_checker *checker, ss_statement *body) {
    if (body->kind != SS_STATEMENT_BLOCK) {
        ss_check_statement(checker, body);
        return;
    }
    for (ss_statement *statement = body->body; statement; statement = statement->next)
        ss_check_statement(checker, statement);
}

static void check_in_new_scope(ss_checker *checker, ss_statement *body) {
    ss_enter_scope(checker);
    ss_check_body(checker, body);
    ss_leave_scope(checker);
}

/* ---- switch ---- */

typedef SS_LIST(const ss_statement *) label_list;

static bool same_label(const ss_expression *a, const ss_expression *b) {
    return a && b ? a->value->u == b->value->u : a == b;
}

static void check_label(ss_checker *checker, const ss_statement *label, const ss_type *type,
                        label_list *seen) {
    if (label->expression) {
        ss_check_integer(checker, label->expression, "a case");
        ss_check_fits(checker, label->expression, type, "the switch's value");
        ss_evaluate(checker, label->expression);
    }
    if (seen->count == SS_MAX_CASES)
        ss_reject_limit(checker->unit, label->first, "this switch has more than the limit of %u cases",
                        SS_MAX_CASES);
    for (uint32_t i = 0; i < seen->count; i++)
        if (same_label(seen->items[i]->expression, label->expression))
            ss_reject(checker->unit, label->first, "this label repeats the one on line %u",
                      ss_token_line(seen->items[i]->first));
    SS_PUSH(checker->unit->arena, *seen, label);
}

static void check_switch(ss_checker *checker, const ss_statement *statement) {
    ss_check_value(checker, statement->expression);
    if (!ss_is_integer(statement->expression->type))
        ss_convert(checker, statement->expression, ss_scalar_type(SS_INT), SS_IN_ASSIGNMENT);
    const ss_type *type = statement->expression->type;
    if (!ss_is_integer(type) || !ss_is_scalar(type))
        ss_reject(checker->unit, statement->expression->first, "a switch takes int or uint, but this is %s",
                  ss_type_name(checker->unit, type));

    bool outer_in_switch = checker->in_switch;
    uint32_t loop_breaks = checker->breaks;
    checker->in_switch = true;
    ss_enter_scope(checker);
    label_list seen = {0};
    const ss_statement *last = NULL;
    for (ss_statement *part = statement->body->body; part; part = part->next) {
        if (part->kind == SS_STATEMENT_LABEL)
            check_label(checker, part, type, &seen);
        else if (seen.count == 0)
            ss_reject(checker->unit, part->first, "a switch must start with 'case' or 'default'");
        else
            ss_check_statement(checker, part);
        if (part->kind != SS_STATEMENT_PRECISION) last = part;
    }
    if (last && last->kind == SS_STATEMENT_LABEL)
        ss_reject(checker->unit, last->first, "the last label of a switch needs a statement: add 'break;'");
    ss_leave_scope(checker);
    checker->in_switch = outer_in_switch;
    checker->breaks = loop_breaks;
}

/* ---- Loops ---- */

static void check_loop_condition(ss_checker *checker, const ss_statement *loop) {
    if (loop->expression) ss_check_condition(checker, loop->expression);
    if (!loop->declaration) return;
    ss_check_declaration(checker, loop->declaration);
    const ss_variable *variable = loop->declaration->declarators.items[0].variable;
    if (variable->type != ss_scalar_type(SS_BOOL))
        ss_reject(checker->unit, variable->token, "a condition must be bool, but this is %s",
                  variable->type->name);
}

static bool always_repeats(ss_checker *checker, const ss_statement *loop) {
    if (!loop->expression) return !loop->declaration;
    return loop->expression->constant && ss_evaluate(checker, loop->expression)->u;
}

void ss_check_loop(ss_checker *checker, ss_statement *loop) {
    bool outer_in_loop = checker->in_loop;
    uint32_t outer_breaks = checker->breaks, exits = checker->exits;
    checker->in_loop = true;
    checker->breaks = 0;
    checker->unit->has_loops = true;

    if (loop->kind == SS_STATEMENT_DO) {
        check_in_new_scope(checker, loop->body);
        check_loop_condition(checker, loop);
    } else {
        /* The body shares its scope with the variables of the head. */
        ss_enter_scope(checker);
        if (loop->start) ss_check_statement(checker, loop->start);
        check_loop_condition(checker, loop);
        if (loop->step) ss_check_expression(checker, loop->step);
        ss_check_body(checker, loop->body);
        ss_leave_scope(checker);
    }

    if (checker->breaks == 0 && checker->exits == exits && always_repeats(checker, loop))
        ss_reject_limit(
            checker->unit, loop->first,
            "this loop never ends, so it would pass the limit of %u turns: give it a condition or a 'break'",
            SS_MAX_TURNS);
    checker->in_loop = outer_in_loop;
    checker->breaks = outer_breaks;
}

/* ---- The rest ---- */

static void check_return(ss_checker *checker, const ss_statement *statement) {
    const ss_function *function = checker->function;
    const char *name = function->name->name->text;
    checker->returns++;
    checker->exits++;
    if (function->result->base == SS_VOID) {
        if (statement->expression)
            ss_reject(checker->unit, statement->first, "'%s' is void, so it cannot return a value%s", name,
                      ss_spells(function->name, "main") ? ": assign it to an 'out' variable" : "");
    } else if (!statement->expression) {
        ss_reject(checker->unit, statement->first, "'%s' must return %s", name,
                  ss_type_name(checker->unit, function->result));
    } else {
        ss_check_value(checker, statement->expression);
        ss_check_fits(checker, statement->expression, function->result, "the function's result");
    }
}

static void check_expression_statement(ss_checker *checker, ss_statement *statement) {
    /* A struct's name by itself is an empty declaration, which the parser could not know. */
    const ss_expression *expression = statement->expression;
    const ss_symbol *symbol = expression->token->name->symbol;
    if (statement->last == statement->first + 1 && symbol && symbol->type) {
        statement->kind = SS_STATEMENT_EMPTY;
        return;
    }
    ss_check_expression(checker, statement->expression);
    if (ss_element_type(expression->type)->is_block)
        ss_reject_opaque(checker, statement->first, expression->type, "a statement");
}

static void set_default_precision(const ss_checker *checker, const ss_declaration *declaration) {
    *ss_default_precision(checker, declaration->type.token->name->type) =
        declaration->qualifiers.precision->kind;
}

void ss_check_statement(ss_checker *checker, ss_statement *statement) {
    const ss_unit *unit = checker->unit;
    if (unit->dialect->rules && unit->dialect->rules->check_statement(checker, statement)) return;
    switch (statement->kind) {
    case SS_STATEMENT_BLOCK: check_in_new_scope(checker, statement); break;
    case SS_STATEMENT_DECLARATION: ss_check_declaration(checker, statement->declaration); break;
    case SS_STATEMENT_PRECISION: set_default_precision(checker, statement->declaration); break;
    case SS_STATEMENT_INVARIANT: ss_check_invariant(checker, statement->first + 1); break;
    case SS_STATEMENT_UNIFORM_BLOCK: ss_check_uniform_block(checker, statement); break;
    case SS_STATEMENT_EXPRESSION: check_expression_statement(checker, statement); break;
    case SS_STATEMENT_IF:
        ss_check_condition(checker, statement->expression);
        check_in_new_scope(checker, statement->body);
        if (statement->otherwise) check_in_new_scope(checker, statement->otherwise);
        break;
    case SS_STATEMENT_SWITCH: check_switch(checker, statement); break;
    case SS_STATEMENT_LABEL:
        ss_reject(unit, statement->first, "'%s' must stand directly inside a switch",
                  statement->first->name->text);
    case SS_STATEMENT_LOOP:
    case SS_STATEMENT_DO: ss_check_loop(checker, statement); break;
    case SS_STATEMENT_BREAK:
        if (!checker->in_loop && !checker->in_switch)
            ss_reject(unit, statement->first, "'break' must be inside a loop or a switch");
        checker->breaks++;
        break;
    case SS_STATEMENT_CONTINUE:
        if (!checker->in_loop) ss_reject(unit, statement->first, "'continue' must be inside a loop");
        break;
    case SS_STATEMENT_RETURN: check_return(checker, statement); break;
    case SS_STATEMENT_DISCARD:
        if (unit->stage != SS_STAGE_FRAGMENT)
            ss_reject(unit, statement->first, "'discard' is only for fragment shaders");
        checker->exits++;
        break;
    default: break;
    }
}
