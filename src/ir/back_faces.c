/* Finds the varyings that turn round with the normal, so that a back face can be lit as a front face is. */
#include "ir/draft.h"

enum { POSITION = 1, NORMAL = 2 };

typedef struct search {
    const ss_draft *draft;
    uint32_t *stamps; /* by value: the search that last met it */
    uint32_t stamp;
    SS_LIST(ss_value) waiting;
} search;

static void reach(search *s, ss_value value) {
    if (ss_draft_at(s->draft, value)->uniform || s->stamps[value] == s->stamp) return;
    s->stamps[value] = s->stamp;
    SS_PUSH(s->draft->arena, s->waiting, value);
}

static void reach_stores(search *s) {
    for (ss_value value = 1; value < s->draft->instructions.count; value++)
        if (ss_draft_at(s->draft, value)->op == SS_CODE_STORE) reach(s, value);
}

static unsigned attribute_of(uint32_t input) {
    return input / 4 == SS_LOCATION_POSITION ? POSITION : input / 4 == SS_LOCATION_NORMAL ? NORMAL : 0;
}

/* Which of the two attributes the values are worked out from. A load may give what any store has left. */
static unsigned sources_of(search *s, const ss_value *values, uint32_t count) {
    unsigned sources = 0;
    bool has_loaded = false;
    s->stamp++;
    for (uint32_t i = 0; i < count; i++) reach(s, values[i]);
    while (s->waiting.count) {
        const ss_draft_instruction *it = ss_draft_at(s->draft, s->waiting.items[--s->waiting.count]);
        for (int i = 0; i < 3; i++) reach(s, it->operands[i]);
        if (it->op == SS_CODE_INPUT) sources |= attribute_of(it->number);
        if (it->op == SS_CODE_LOAD && !has_loaded) reach_stores(s);
        has_loaded |= it->op == SS_CODE_LOAD;
    }
    return sources;
}

void ss_find_reversed_varyings(ss_program *program, const ss_draft *vertex, const ss_value *outputs) {
    if (program->smooth_count + program->flat_count > SS_MAX_REVERSIBLE) return;
    search s = {.draft = vertex, .stamps = SS_NEW(vertex->arena, uint32_t, vertex->instructions.count)};
    bool moves_position = sources_of(&s, outputs, SS_OUTPUT_VARYINGS) & NORMAL;
    /* Where the normal moves the surface, what comes from the position must stay with the surface. */
    unsigned deciding = moves_position ? NORMAL | POSITION : NORMAL;
    for (uint32_t i = 0; i < program->smooth_count + program->flat_count; i++)
        if ((sources_of(&s, &outputs[SS_OUTPUT_VARYINGS + i], 1) & deciding) == NORMAL)
            program->reversed_varyings |= (uint64_t)1 << i;
}
