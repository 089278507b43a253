/* Goes through a checked tree, in the order of its text. */
#include "context/programs/compiled.h"

void ss_visit_expression(ss_visitor *visitor, const ss_expression *expression) {
    if (!expression) return;
    if (visitor->expression) visitor->expression(visitor, expression);
    for (uint32_t i = 0; i < expression->operands.count; i++)
        ss_visit_expression(visitor, expression->operands.items[i]);
}

void ss_visit_statement(ss_visitor *visitor, const ss_statement *statement) {
    if (!statement || statement->kind == SS_STATEMENT_EMPTY) return;
    if (visitor->statement) visitor->statement(visitor, statement);
    ss_visit_statement(visitor, statement->start);
    for (uint32_t i = 0; statement->declaration && i < statement->declaration->declarators.count; i++)
        ss_visit_expression(visitor, statement->declaration->declarators.items[i].initializer);
    ss_visit_expression(visitor, statement->expression);
    ss_visit_expression(visitor, statement->step);
    for (const ss_statement *part = statement->body; part; part = part->next)
        ss_visit_statement(visitor, part);
    ss_visit_statement(visitor, statement->otherwise);
}
