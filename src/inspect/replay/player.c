#include "inspect/replay/player.h"

static bool is_given(const ss_node *node) {
    return node->op == SS_NODE_CONSTANT || node->op == SS_NODE_UNIFORM || node->op == SS_NODE_INPUT;
}

/* Half of a script's nodes have nothing to do as it plays. A scope's end is never passed over. */
static void find_steps(ss_player *player) {
    const ss_ir *script = player->script;
    uint32_t count = script->nodes.count, *next = player->next = SS_NEW(player->arena, uint32_t, count + 1);
    bool *ends_scope = SS_NEW(player->arena, bool, count + 1);
    for (uint32_t at = 1; at < count; at++) {
        const ss_node *node = &script->nodes.items[at];
        if (node->op >= SS_NODE_IF && node->op <= SS_NODE_LOOP) ends_scope[node->number] = true;
        if (node->op == SS_NODE_CONSTANT) player->values[at] = ss_i4_splat((int32_t)node->number);
        if (node->op == SS_NODE_UNIFORM || node->op == SS_NODE_INPUT)
            SS_PUSH(player->arena, player->loaded, at);
    }
    for (uint32_t at = count, step = count; at--;) {
        const ss_node *node = &script->nodes.items[at];
        next[at] = step;
        bool is_idle = is_given(node) || node->op == SS_NODE_RESULT ||
                       (node->op == SS_NODE_TRACE && !player->numbers[node->number]);
        if (!is_idle || ends_scope[at]) step = at;
    }
}

void ss_player_start(ss_player *player) {
    const ss_ir *script = player->script;
    ss_arena *arena = player->arena;
    player->values = SS_NEW(arena, ss_i4, script->nodes.count);
    player->tags = SS_NEW(arena, uint32_t, script->nodes.count);
    player->has_guards = SS_NEW(arena, bool, script->nodes.count);
    player->scopes = SS_NEW(arena, uint32_t, script->deepest + 1);
    player->masks = SS_NEW(arena, ss_i4, script->deepest + 1);
    player->variables = SS_NEW(arena, ss_i4 *, script->variables.count);
    player->variable_tags = SS_NEW(arena, uint32_t *, script->variables.count);
    for (uint32_t i = 0; i < script->variables.count; i++) {
        player->variables[i] = SS_NEW(arena, ss_i4, script->variables.items[i].size);
        player->variable_tags[i] = SS_NEW(arena, uint32_t, script->variables.items[i].size);
    }
    find_steps(player);
}

/* These may be used beyond the branch that they are in. */
void ss_player_load(ss_player *player) {
    for (uint32_t i = 0; i < player->loaded.count; i++) {
        uint32_t at = player->loaded.items[i];
        const ss_node *node = &player->script->nodes.items[at];
        if (node->op == SS_NODE_UNIFORM)
            player->values[at] = ss_i4_splat(player->draw->uniforms[node->number].i);
        if (node->op != SS_NODE_INPUT) continue;
        player->values[at] = player->ports[node->number];
        player->tags[at] = player->port_tags[node->number];
    }
}

static void declare(ss_player *player, uint32_t number) {
    const ss_script_variable *variable = &player->script->variables.items[number];
    for (uint32_t i = 0; i < variable->size; i++) {
        ss_value initial = variable->initial ? variable->initial[i] : 0;
        player->variables[number][i] = player->values[initial];
        player->variable_tags[number][i] = player->tags[initial];
    }
}

static uint32_t cell_of(const ss_player *player, const ss_node *node, int lane) {
    uint32_t room = player->script->variables.items[node->number].size - 1 - node->offset;
    return node->offset + ss_min((uint32_t)player->values[node->operands[0]][lane], room);
}

static void load(ss_player *player, uint32_t at, const ss_node *node) {
    const ss_i4 *cells = player->variables[node->number];
    uint32_t first = node->operands[0] ? cell_of(player, node, 0) : node->offset;
    player->values[at] = cells[first];
    player->tags[at] = player->variable_tags[node->number][first];
    for (int lane = 1; node->operands[0] && lane < 4; lane++)
        player->values[at][lane] = cells[cell_of(player, node, lane)][lane];
}

static void store(ss_player *player, const ss_node *node, ss_i4 active) {
    ss_i4 *cells = player->variables[node->number], value = player->values[node->operands[1]];
    if (!node->operands[0]) cells[node->offset] = ss_i4_select(active, value, cells[node->offset]);
    for (int lane = 0; node->operands[0] && lane < 4; lane++)
        if (active[lane]) cells[cell_of(player, node, lane)][lane] = value[lane];
    if (player->notes_sources && active[0])
        player->variable_tags[node->number][cell_of(player, node, 0)] = player->tags[node->operands[1]];
}

static void read_texture(ss_player *player, uint32_t at, const ss_node *node) {
    const ss_script_read *read = &player->script->reads.items[node->number];
    uint32_t slot = (uint32_t)player->values[node->operands[0]][0];
    bool is_bound = slot < ss_glsl_reflect(player->draw->executable->source)->sampler_count &&
                    player->draw->textures[slot].texture;
    ss_row rows[SS_MAX_LOOKUP_ARGUMENTS];
    for (uint32_t i = 0; i < ss_lookup_argument_count(&read->lookup); i++)
        rows[i].i4[0] = player->values[read->arguments[i]];
    if (is_bound) ss_sample(&player->draw->textures[slot], &read->lookup, rows, rows, 4);
    for (uint32_t i = 0; i < 4; i++) {
        player->values[at + 1 + i] = is_bound ? rows[i].i4[0] : (ss_i4){0};
        player->tags[at + 1 + i] = player->tags[read->arguments[0]];
    }
}

/* Sums and products are most of any shader, and cost less than the call that would fold them. */
static ss_i4 work_out(const ss_node *node, const ss_i4 *values) {
    ss_i4 a = values[node->operands[0]], b = values[node->operands[1]];
    if (node->op == SS_OP_FMUL) return (ss_i4)((ss_f4)a * (ss_f4)b);
    if (node->op == SS_OP_FADD) return (ss_i4)((ss_f4)a + (ss_f4)b);
    if (node->op == SS_OP_FSUB) return (ss_i4)((ss_f4)a - (ss_f4)b);
    return ss_fold_quad(node->op, a, b, values[node->operands[2]]);
}

/* All but control flow. */
static void play(ss_player *player, uint32_t at, const ss_node *node, ss_i4 active) {
    ss_i4 *values = player->values;
    uint32_t *tags = player->tags;
    const ss_value *operands = node->operands;
    switch (node->op) {
    case SS_NODE_DECLARE: declare(player, node->number); break;
    case SS_NODE_LOAD: load(player, at, node); break;
    case SS_NODE_STORE: store(player, node, active); break;
    case SS_NODE_READ: read_texture(player, at, node); break;
    case SS_NODE_TRACE: {
        uint32_t number = player->numbers[node->number];
        if (number && (player->record || player->sites[number - 1].patch))
            ss_pass_site(player, number - 1, at, active);
        break;
    }
    case SS_NODE_DISCARD: player->discarded |= active; break;
    case SS_NODE_DOUBT:
        values[at] = values[operands[0]];
        tags[at] = tags[operands[0]];
        break;
    case SS_NODE_OUTPUT:
        player->outputs[node->number] = values[operands[0]];
        player->output_tags[node->number] = tags[operands[0]];
        if (player->notes_sources && node->number < 4)
            ss_note_source(player, player->output, operands[0], at);
        break;
    default:
        if (node->op >= SS_OP_COUNT) break;
        values[at] = work_out(node, values);
        if (player->notes_sources) tags[at] = tags[operands[0]] ? tags[operands[0]] : tags[operands[1]];
    }
}

bool ss_player_run(ss_player *player, uint32_t *work) {
    const ss_node *nodes = player->script->nodes.items;
    const uint32_t *next = player->next;
    /* `masks` has, for each scope, the lanes that go on after its end. */
    ss_i4 active = ss_i4_splat(-1), *masks = player->masks;
    uint32_t depth = 0, end = player->script->nodes.count;
    player->discarded = (ss_i4){0};
    for (uint32_t at = 1; depth || at < end; --*work) {
        if (!*work) return false;
        if (at == end) {
            uint32_t scope = player->scopes[depth];
            if (nodes[scope].op == SS_NODE_LOOP && ss_i4_any(active)) {
                at = scope + 1;
                continue;
            }
            active = masks[depth--];
            end = depth ? nodes[player->scopes[depth]].number : player->script->nodes.count;
        } else if (nodes[at].op < SS_NODE_IF || nodes[at].op > SS_NODE_LEAVE) {
            play(player, at, &nodes[at], active);
            at = next[at];
            continue;
        } else if (nodes[at].op == SS_NODE_LEAVE) {
            for (uint32_t inner = nodes[at].number + 1; inner <= depth; inner++) masks[inner] &= ~active;
            active = (ss_i4){0};
        } else {
            if (nodes[at].op == SS_NODE_IF && player->notes_sources) ss_note_guards(player, at, depth);
            player->scopes[++depth] = at;
            masks[depth] = active;
            end = nodes[at].number;
            if (nodes[at].op == SS_NODE_IF) active &= player->values[nodes[at].operands[0]];
            at++;
        }
        if (!ss_i4_any(active)) at = end;
    }
    return true;
}
