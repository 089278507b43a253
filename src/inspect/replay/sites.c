/* What happens as a player passes a site: its value is patched and recorded, and its sources are noted. */
#include "inspect/replay/player.h"

#include <math.h>

enum { DISCARD = UINT32_MAX, MOST_SCALARS = 16 }; /* the first stands for a variable */

/* ---- Sources ---- */

static void add_source(ss_player *player, uint32_t site, uint32_t tag) {
    if (!tag) return;
    ss_replay_site *own = &player->sites[site];
    for (uint32_t i = 0; i < own->sources.count; i++)
        if (own->sources.items[i] + 1 == tag) return;
    SS_PUSH(player->arena, own->sources, tag - 1);
}

void ss_note_source(ss_player *player, uint32_t site, ss_value value, uint32_t at) {
    const ss_node *node = &player->script->nodes.items[value];
    add_source(player, site, player->tags[value]);
    if (node->op != SS_NODE_LOAD && site != player->output) return;
    for (const ss_guard *it = player->guards.items; it < player->guards.items + player->guards.count; it++) {
        bool decides = it->variable == DISCARD ? site == player->output
                                               : node->op == SS_NODE_LOAD && node->number == it->variable;
        if (decides && it->end <= at) add_source(player, site, it->test);
    }
}

static void add_guard(ss_player *player, ss_guard guard) {
    for (uint32_t i = player->guards.count; i-- && player->guards.items[i].test == guard.test;)
        if (player->guards.items[i].variable == guard.variable) return;
    SS_PUSH(player->arena, player->guards, guard);
}

/* A test decides on all that its branch writes, taken or not, and on all that a jump in it passes over. */
void ss_note_guards(ss_player *player, uint32_t at, uint32_t depth) {
    const ss_node *nodes = player->script->nodes.items;
    uint32_t test = player->tags[nodes[at].operands[0]], first = at, end = nodes[at].number;
    if (!test || player->has_guards[at]) return;
    player->has_guards[at] = true;
    for (const ss_node *it = nodes + at; it < nodes + nodes[at].number; it++) {
        if (it->op != SS_NODE_LEAVE || it->number > depth) continue;
        uint32_t scope = player->scopes[it->number];
        end = ss_max(end, nodes[scope].number);
        if (nodes[scope].op == SS_NODE_LOOP) first = ss_min(first, scope);
    }
    for (const ss_node *it = nodes + first; it < nodes + end; it++)
        if (it->op == SS_NODE_STORE || it->op == SS_NODE_DISCARD)
            add_guard(player, (ss_guard){it->op == SS_NODE_STORE ? it->number : DISCARD, test,
                                         first < at ? first : end});
}

/* ---- Patches ---- */

/* As a number, with 1 for true. */
static ss_f4 scalar_of(const ss_player *player, const ss_script_site *site, uint32_t index) {
    ss_i4 value = player->values[site->values[index]];
    char letter = site->site.type.scalars[index];
    if (letter == 'f') return (ss_f4)value;
    if (letter == 'b') value &= 1;
    return ss_f4_from_int(value);
}

/* Where a table lacks the neighbours of a fragment, they keep their differences from `own`. */
static ss_f4 term_of(const ss_player *player, ss_term term, uint32_t index, ss_f4 own) {
    ss_term_kind kind = (ss_term_kind)term.kind;
    if (kind == SS_TERM_NUMBER) return ss_f4_splat(term.at);
    if (kind == SS_TERM_AXIS)
        return ss_f4_splat(fabsf(term.at) == (float)index + 1 ? copysignf(1, term.at) : 0);
    if (kind == SS_TERM_SWIZZLE)
        return scalar_of(player, player->sites[(size_t)term.at].site, (uint32_t)term.size >> 2 * index & 3);
    if (term.size == 1) index = 0;
    if ((float)index >= term.size) return ss_f4_splat(SS_ABSENT);
    if (kind == SS_TERM_SITE) return scalar_of(player, player->sites[(size_t)term.at].site, index);
    ss_f4 value =
        ss_f4_load(player->row + SS_SPOT_SIZE + SS_OUTCOME_SIZE + (size_t)term.at + 4 * (size_t)index);
    if (value[0] == SS_ABSENT) return value;
    if (player->script->stage == SS_STAGE_VERTEX)
        return kind == SS_TERM_VERTEX ? SS_SHUFFLE(value, value, 1, 1, 2, 3) : ss_f4_splat(value[0]);
    if (kind == SS_TERM_VERTEX) return ss_blend_corners(player->row, value);
    if (value[1] != SS_ABSENT) return value;
    if (!isfinite(own[0])) return ss_f4_splat(value[0]);
    return own - own[0] + value[0];
}

static ss_f4 combine(ss_patch_op op, ss_f4 a, ss_f4 b) {
    switch (op) {
    case SS_PATCH_ADD: return a + b;
    case SS_PATCH_SUBTRACT: return a - b;
    case SS_PATCH_MULTIPLY: return a * b;
    case SS_PATCH_DIVIDE: return a / b;
    case SS_PATCH_MIN: return ss_f4_min(a, b);
    case SS_PATCH_MAX: return ss_f4_max(a, b);
    case SS_PATCH_POWER:
        for (int lane = 0; lane < 4; lane++) a[lane] = powf(a[lane], b[lane]);
        return a;
    default: return a;
    }
}

static void apply_patch(ss_player *player, const ss_replay_site *own) {
    const ss_script_site *site = own->site;
    ss_patch_op op = (ss_patch_op)own->patch->op;
    ss_f4 results[MOST_SCALARS], squares = {0};
    for (uint32_t i = 0; i < own->size; i++) {
        ss_f4 before = scalar_of(player, site, i), kept = op == SS_PATCH_SET ? before : (ss_f4){0};
        ss_f4 a = term_of(player, own->patch->terms[0], i, kept);
        ss_f4 b = term_of(player, own->patch->terms[1], i, kept);
        results[i] = a[0] == SS_ABSENT || b[0] == SS_ABSENT ? before : combine(op, a, b);
        if (i < 3) squares += results[i] * results[i];
    }
    for (uint32_t i = 0; i < own->size; i++) {
        ss_f4 result = results[i];
        if (op == SS_PATCH_NORMALIZE) result /= ss_f4_sqrt(squares);
        char letter = site->site.type.scalars[i];
        player->values[site->values[i]] = letter == 'f'   ? (ss_i4)result
                                          : letter == 'b' ? (ss_i4)(result > 0.5f)
                                                          : ss_i4_from_float(result);
    }
}

void ss_pass_site(ss_player *player, uint32_t site, uint32_t at, ss_i4 active) {
    ss_replay_site *own = &player->sites[site];
    if (own->patch) apply_patch(player, own);
    if (!player->record || !own->size) return;
    ss_f4 *kept = &player->record[own->offset];
    own->repeats |= active[0] && kept[0][0] != SS_ABSENT;
    for (uint32_t i = 0; i < own->size; i++)
        kept[i] = (ss_f4)ss_i4_select(active, (ss_i4)scalar_of(player, own->site, i), (ss_i4)kept[i]);
    for (uint32_t i = 0; player->notes_sources && i < own->size; i++) {
        ss_value held = own->site->values[i];
        if (active[0]) ss_note_source(player, site, player->script->nodes.items[held].operands[0], at);
        player->tags[held] = site + 1;
    }
}
