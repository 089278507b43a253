/* A uniform or an attribute is active if main can reach a use of it. three.js's shaders name many more, in
 * functions that they never call. */
#include "context/programs/compiled.h"

typedef struct search {
    ss_visitor visitor;
    ss_arena *arena;
    bool *is_reached;                 /* by a variable's id */
    SS_LIST(ss_function *) functions; /* that have been reached. Each is marked as `being_searched` */
} search;

static void reach_function(search *self, const ss_function *function) {
    if (function->being_searched) return;
    ss_function *marked = (ss_function *)function;
    marked->being_searched = true;
    SS_PUSH(self->arena, self->functions, marked);
}

static void reach(ss_visitor *visitor, const ss_expression *expression) {
    search *self = (search *)visitor;
    if (expression->kind == SS_EXPRESSION_VARIABLE) self->is_reached[expression->variable->id] = true;
    if (expression->kind == SS_EXPRESSION_CALL) reach_function(self, expression->function);
}

/* It is a constant to the compiler, and here follows depthRange. */
static void make_uniform(ss_variable *depth_range) {
    depth_range->storage = SS_STORAGE_UNIFORM;
    depth_range->value = NULL;
}

void ss_find_activity(ss_compiled *compiled) {
    const ss_unit *unit = compiled->unit;
    uint32_t count = unit->variables.count;
    search self = {.visitor.expression = reach, .arena = unit->arena};
    self.is_reached = SS_NEW(unit->arena, bool, count);

    for (uint32_t id = 0; id < count; id++)
        ss_visit_expression(&self.visitor, unit->variables.items[id]->initializer);
    reach_function(&self, unit->main);
    for (uint32_t i = 0; i < self.functions.count; i++)
        ss_visit_statement(&self.visitor, self.functions.items[i]->body);
    for (uint32_t i = 0; i < self.functions.count; i++) self.functions.items[i]->being_searched = false;

    compiled->is_named = SS_NEW(unit->arena, bool, count);
    for (uint32_t id = 0; id < count; id++) {
        ss_variable *variable = unit->variables.items[id];
        compiled->is_named[id] = variable->first_use != NULL;
        if (variable->predefined == SS_GL_DEPTH_RANGE) make_uniform(variable);
        bool is_attribute = variable->storage == SS_STORAGE_INPUT && unit->stage == SS_STAGE_VERTEX;
        if ((is_attribute || variable->storage == SS_STORAGE_UNIFORM) && !self.is_reached[id])
            variable->first_use = NULL;
    }
}
