/* Turns what one lane reports into steps. An expression reports after its operands, and a step after its
 * expression, so each waits on a stack until the site around it arrives. */
#include "inspect/parts.h"

/* For one fragment. More than this would be of no use to read, and slow to hand over. */
enum { MAX_STEPS = 20000, MAX_TEXT_SIZE = 24 << 20 };

typedef struct expression {
    const ss_site *site;
    uint32_t level;
    uint32_t first_inside; /* it and all that lies inside it fill the stack from here */
    uint32_t first_word;
} expression;

typedef struct recorder {
    ss_json *json;
    ss_arena *arena;
    SS_LIST(expression) stack;
    SS_LIST(ss_word) words;
    size_t text_limit;
    uint32_t listed, omitted;
} recorder;

static const char *const KIND_NAMES[] = {
    [SS_SITE_VARIABLE] = "variable",       [SS_SITE_LITERAL] = "literal",
    [SS_SITE_OPERATOR] = "operator",       [SS_SITE_CALL] = "call",
    [SS_SITE_CONSTRUCTOR] = "constructor", [SS_SITE_ACCESS] = "access",
    [SS_SITE_DECLARATION] = "declaration", [SS_SITE_ASSIGNMENT] = "assignment",
    [SS_SITE_EXPRESSION] = "expression",   [SS_SITE_CONDITION] = "condition",
    [SS_SITE_RETURN] = "return",           [SS_SITE_BREAK] = "break",
    [SS_SITE_CONTINUE] = "continue",       [SS_SITE_DISCARD] = "discard",
};

static size_t traced_size(ss_trace_type type) {
    return type.name ? strnlen(type.scalars, SS_MAX_TRACED_SCALARS) : 0;
}

void ss_write_scalar(ss_json *json, char letter, ss_word word) {
    switch (letter) {
    case 'f': ss_json_float(json, NULL, word.f); break;
    case 'i': ss_json_number(json, NULL, word.i); break;
    case 'u': ss_json_number(json, NULL, word.u); break;
    default: ss_json_bool(json, NULL, word.u != 0);
    }
}

void ss_write_value(ss_json *json, const char *key, ss_trace_type type, const ss_word *words) {
    ss_json_open(json, key, '{');
    ss_json_string(json, "type", type.name ? type.name : "void");
    ss_json_open(json, "values", '[');
    for (size_t i = 0, size = traced_size(type); i < size; i++)
        ss_write_scalar(json, type.scalars[i], words[i]);
    ss_json_close(json, ']');
    ss_json_close(json, '}');
}

/* The members that steps and expressions have in common. */
static void write_site(ss_json *json, const ss_site *site) {
    ss_json_string(json, "kind", KIND_NAMES[site->kind]);
    ss_json_open(json, "range", '{');
    ss_json_number(json, "start", site->start);
    ss_json_number(json, "end", site->end);
    ss_json_number(json, "line", site->line);
    ss_json_number(json, "column", site->column);
    ss_json_close(json, '}');
    if (site->variable >= 0) ss_json_number(json, "variable", site->variable);
}

static void write_expression(const recorder *r, const char *key, uint32_t index) {
    const expression *all = r->stack.items, *it = &all[index];
    ss_json_open(r->json, key, '{');
    write_site(r->json, it->site);
    ss_write_value(r->json, "value", it->site->type, r->words.items + it->first_word);
    ss_json_open(r->json, "operands", '[');
    for (uint32_t inside = it->first_inside; inside < index; inside++)
        if (all[inside].level == it->level + 1) write_expression(r, NULL, inside);
    ss_json_close(r->json, ']');
    ss_json_close(r->json, '}');
}

static void write_step(const recorder *r, const ss_site *site, const ss_word *values, bool has_expression) {
    ss_json *json = r->json;
    ss_json_open(json, NULL, '{');
    write_site(json, site);
    ss_json_text(json, "text", site->text, site->text_size);
    ss_json_string(json, "function", site->function);
    ss_json_number(json, "depth", site->depth);
    if (site->name) ss_json_text(json, "name", site->name, site->name_size);
    if (site->type.name) ss_write_value(json, "value", site->type, values);
    if (has_expression) write_expression(r, "expression", r->stack.count - 1);
    ss_json_close(json, '}');
}

static void record(void *user, const ss_site *site, uint32_t level, const ss_word *values) {
    recorder *r = user;
    bool is_step = site->kind >= SS_SITE_DECLARATION;
    if (r->listed == MAX_STEPS || r->json->size > r->text_limit) {
        r->omitted += is_step;
        return;
    }

    uint32_t first = r->stack.count;
    while (first && r->stack.items[first - 1].level > level) first = r->stack.items[first - 1].first_inside;
    if (!is_step) {
        SS_PUSH(r->arena, r->stack, (expression){site, level, first, r->words.count});
        for (size_t i = 0, size = traced_size(site->type); i < size; i++)
            SS_PUSH(r->arena, r->words, values[i]);
        return;
    }
    write_step(r, site, values, first < r->stack.count);
    r->listed++;
    if (first < r->stack.count) r->words.count = r->stack.items[first].first_word;
    r->stack.count = first;
}

void ss_write_steps(ss_json *json, const ss_runner *runner, const ss_picked_fragment *fragment,
                    ss_arena *arena) {
    for (uint32_t input = 0; input < runner->kernel->input_count; input++)
        runner->rows[input].i4[0] = ss_i4_load(fragment->inputs[input]);

    recorder r = {.json = json, .arena = arena, .text_limit = json->size + MAX_TEXT_SIZE};
    SS_PUSH(arena, r.words, (ss_word){0}); /* so that even an expression with no value has a place */
    ss_json_open(json, "steps", '[');
    ss_kernel_trace(runner->kernel, runner->constants, runner->rows, fragment->lane, record, &r);
    ss_json_close(json, ']');
    ss_json_number(json, "omittedSteps", r.omitted);
}
