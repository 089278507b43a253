/* Finds the work that follows from a grid's cell alone, as the hashes of a noise do, and does it once for
 * each run of quads that are in the same cells.
 *
 * A value is "steady" if it is a whole number that was rounded from a varying one, or the pixel's row, or
 * follows from those and from common values. Steady work is gathered into a branch:
 *
 *     changed = CHANGE(y, CHANGE(x));  SKIP changed;  h = hash(x, y);  JOIN;  ...  RECALL(h, changed)
 *
 * All that the branch reads and that is not common is a "key", and is compared bit for bit. So a wrong guess
 * at what is steady costs only time. */
#include "ir/passes.h"

/* In instructions. These did best over a sample of Shadertoys. */
enum { SMALL_SIZE = 3, BRANCH_COST = 20, KEY_COST = 3, CHOICE_COST = 12, RESULT_COST = 2 };

/* A group that lies on more grids than this, as a line of bitmap letters does, meets an edge of one of them
 * in nearly every quad. A choice is no grid: most change only a few times in a row of pixels. */
enum { MOST_GRIDS = 16 };

/* How often a value changes along a batch. The middle two are steady. */
typedef enum pace { NEVER, BY_ROW, BY_CELL, BY_PIXEL } pace;

typedef struct value_facts {
    pace pace;
    bool is_member, is_read_outside;
    uint32_t size;          /* of the steady work that leads to it, up to just over SMALL_SIZE */
    uint32_t outside_reads; /* by all but the members of its own group */
    ss_value joined;      /* a member that is nearer to the head of its group, or itself if it is the head */
    ss_value reader;      /* the last member to take it as a key */
    ss_value compared_by; /* the last group to do so, by its head */
    ss_value next_member;
    ss_value completes;    /* a group of which it is the last key, by its head */
    ss_value inner, moved; /* its new places: for its own branch, and for all else */
} value_facts;

/* The members of one branch. They come from one stretch of code that has no branch yet. */
typedef struct group {
    uint32_t ready; /* the instruction by which all its keys are known */
    uint32_t place; /* the first instruction outside it to read a member, before which the branch goes */
    ss_value first_member, last_member, changed;
} group;

typedef struct sharer {
    const ss_instruction *old;
    const ss_planned_value *planned;
    ss_arena *arena;
    value_facts *values;
    group *groups;       /* by head */
    uint32_t first, end; /* of the stretch */
    SS_LIST(ss_instruction) out;
    bool has_cells; /* and not only rows */
} sharer;

static bool is_common(const sharer *s, ss_value value) { return s->planned[value].is_common; }

static bool is_member(const sharer *s, ss_value value) {
    return value >= s->first && s->values[value].is_member;
}

/* ---- What is steady ---- */

/* Whether it may be steady though its operands are not. */
static bool makes_steps(const sharer *s, const ss_instruction *it) {
    const ss_instruction *a = &s->old[it->operands[0]], *b = &s->old[it->operands[1]];
    switch (it->op) {
    case SS_OP_SELECT: /* as of a simplex's corner, or of the nearest cell */
        return s->values[it->operands[0]].pace == BY_PIXEL && s->values[it->operands[1]].pace != BY_PIXEL &&
               s->values[it->operands[2]].pace != BY_PIXEL;
    case SS_OP_FSUB: /* x - fract(x), and x - mod(x, y) */
        return b->op == SS_OP_FSUB && b->operands[0] == it->operands[0];
    case SS_OP_FLOOR:
    case SS_OP_CEIL:
    case SS_OP_TRUNC:
    case SS_OP_ROUND_EVEN:
    case SS_OP_FLOAT_TO_INT:
    case SS_OP_FLOAT_TO_UINT: return a->op != SS_CODE_INPUT || a->number != SS_INPUT_FRAG_COORD;
    default: return false;
    }
}

static void classify(sharer *s, ss_value value) {
    const ss_instruction *it = &s->old[value];
    value_facts *facts = &s->values[value];
    if (is_common(s, value)) return;
    uint32_t size = 1, most = it->op < SS_OP_COUNT || it->op == SS_CODE_LOOKUP ? NEVER : BY_PIXEL;
    for (int i = 0; i < 3; i++) {
        most = ss_max(most, s->values[it->operands[i]].pace);
        size += s->values[it->operands[i]].size;
    }
    if (it->op == SS_CODE_INPUT && it->number == SS_INPUT_FRAG_COORD + 1) {
        facts->pace = BY_ROW;
    } else if (most != BY_CELL && makes_steps(s, it)) {
        facts->pace = BY_CELL;
    } else {
        facts->pace = most;
        facts->is_member = most == BY_ROW || most == BY_CELL;
        facts->size = facts->is_member ? ss_min(size, SMALL_SIZE + 1) : 0;
    }
}

/* To recall a cell's corner or centre would cost more than to work it out. */
static void leave_out_small(sharer *s) {
    for (ss_value value = s->end; value-- > s->first;) {
        value_facts *it = &s->values[value];
        if (it->is_read_outside && it->size <= SMALL_SIZE) it->is_member = false;
        for (int i = 0; i < 3; i++) {
            value_facts *read = &s->values[s->old[value].operands[i]];
            read->is_read_outside |= !it->is_member || it->pace != read->pace;
        }
    }
}

/* ---- Groups ---- */

/* 0 for what is no member. */
static ss_value head_of(sharer *s, ss_value value) {
    if (!is_member(s, value)) return 0;
    for (value_facts *it; (it = &s->values[value])->joined != value;)
        value = it->joined = s->values[it->joined].joined;
    return value;
}

static group *group_of(sharer *s, ss_value value) { return &s->groups[head_of(s, value)]; }

/* The instruction by which a value is known to those outside its group. */
static uint32_t known_by(sharer *s, ss_value value) {
    return is_common(s, value) ? 0 : ss_max(value, group_of(s, value)->place);
}

static void unite(sharer *s, ss_value member, ss_value head) {
    ss_value own = head_of(s, member);
    s->groups[head].ready = ss_max(s->groups[head].ready, s->groups[own].ready);
    s->values[own].joined = head;
}

/* A member unites the groups of its own pace that it reads, or shares a key with, and that have no place yet.
 * They all then join one that has, if their keys are known in time for it. */
static void find_group(sharer *s, ss_value member) {
    const ss_value *operands = s->old[member].operands;
    ss_value placed = 0;
    s->values[member].joined = member;
    for (int i = 0; i < 6; i++) {
        ss_value head = head_of(s, i < 3 ? operands[i] : s->values[operands[i - 3]].reader);
        if (s->values[head].pace != s->values[member].pace) continue;
        if (!s->groups[head].place)
            unite(s, member, head);
        else if (s->groups[head].place > s->groups[placed].place)
            placed = head;
    }
    group *own = group_of(s, member);
    uint32_t ready = own->ready; /* but for the keys that `placed` itself makes */
    for (int i = 0; i < 3; i++) {
        if (head_of(s, operands[i]) == head_of(s, member)) continue;
        own->ready = ss_max(own->ready, known_by(s, operands[i]));
        if (!placed || head_of(s, operands[i]) != placed) ready = ss_max(ready, known_by(s, operands[i]));
    }
    if (ready < s->groups[placed].place) s->values[head_of(s, member)].joined = placed;
    for (int i = 0; i < 3; i++)
        if (!is_common(s, operands[i]) && head_of(s, operands[i]) != head_of(s, member))
            s->values[operands[i]].reader = member;
}

static void find_groups(sharer *s) {
    for (ss_value value = s->first; value < s->end; value++) {
        for (int i = 0; i < 3; i++) {
            ss_value head = head_of(s, s->old[value].operands[i]);
            bool is_outside = !is_member(s, value) || s->values[value].pace != s->values[head].pace;
            if (head && is_outside && !s->groups[head].place) s->groups[head].place = value;
        }
        if (is_member(s, value)) find_group(s, value);
    }
    for (ss_value value = s->first; value < s->end; value++) {
        if (!is_member(s, value)) continue;
        group *it = group_of(s, value);
        *(it->last_member ? &s->values[it->last_member].next_member : &it->first_member) = value;
        it->last_member = value;
    }
}

/* True the first time that a group asks about one of its keys, in a round that has this stamp. */
static bool is_new_key(sharer *s, ss_value head, ss_value value, uint32_t stamp) {
    if (is_common(s, value) || head_of(s, value) == head || s->values[value].compared_by == stamp)
        return false;
    s->values[value].compared_by = stamp;
    return true;
}

static bool pays(sharer *s, ss_value head) {
    int32_t gain = 0, grids = 0;
    for (ss_value member = s->groups[head].first_member; member; member = s->values[member].next_member) {
        gain += 1 - RESULT_COST;
        for (int i = 0; i < 3; i++) {
            ss_value value = s->old[member].operands[i];
            if (is_new_key(s, head, value, head)) {
                bool is_choice = s->old[value].op == SS_OP_SELECT;
                gain -= is_choice ? CHOICE_COST : KEY_COST;
                grids += !is_choice && s->values[value].pace == BY_CELL;
            }
            if (head_of(s, value) == head && !--s->values[value].outside_reads) gain += RESULT_COST;
        }
    }
    return gain >= BRANCH_COST && grids <= MOST_GRIDS;
}

/* 0 if a key comes from another group. */
static ss_value last_key(sharer *s, ss_value head) {
    ss_value last = 0;
    for (ss_value member = s->groups[head].first_member; member; member = s->values[member].next_member) {
        for (int i = 0; i < 3; i++) {
            ss_value value = s->old[member].operands[i];
            if (is_common(s, value) || head_of(s, value) == head) continue;
            if (is_member(s, value)) return 0;
            last = ss_max(last, value);
        }
    }
    return last;
}

/* False if the stretch gets no branch. */
static bool choose_members(sharer *s) {
    for (ss_value value = s->first; value < s->end; value++) classify(s, value);
    leave_out_small(s);
    find_groups(s);
    bool any = false;
    for (ss_value head = s->first; head < s->end; head++) {
        if (head_of(s, head) != head) continue;
        bool stays = pays(s, head);
        for (ss_value it = s->groups[head].first_member; it; it = s->values[it].next_member)
            s->values[it].is_member = stays;
        any |= stays;
    }
    /* A branch that follows its keys at once has the fewest values waiting across it. */
    for (ss_value head = s->first; any && head < s->end; head++)
        if (head_of(s, head) == head) s->values[last_key(s, head)].completes = head;
    return any;
}

/* ---- Writing the code again ---- */

static ss_value append(sharer *s, uint32_t op, ss_value a, ss_value b) {
    SS_PUSH(s->arena, s->out, (ss_instruction){.op = op, .operands = {a, b}});
    return s->out.count - 1;
}

static void recall(sharer *s, ss_value value);

static void write_branch(sharer *s, ss_value head) {
    group *it = &s->groups[head];
    for (ss_value member = it->first_member; member; member = s->values[member].next_member) {
        for (int i = 0; i < 3; i++) {
            ss_value key = s->old[member].operands[i];
            if (!is_new_key(s, head, key, ~head)) continue;
            recall(s, key);
            it->changed = append(s, SS_CODE_CHANGE, s->values[key].moved, it->changed);
        }
    }
    s->has_cells |= s->values[head].pace == BY_CELL;
    ss_value skip = append(s, SS_CODE_SKIP, it->changed, 0);
    for (ss_value member = it->first_member; member; member = s->values[member].next_member) {
        ss_instruction copy = s->old[member];
        for (int i = 0; i < 3; i++) {
            const value_facts *read = &s->values[copy.operands[i]];
            copy.operands[i] = head_of(s, copy.operands[i]) == head ? read->inner : read->moved;
        }
        s->values[member].inner = s->out.count;
        SS_PUSH(s->arena, s->out, copy);
    }
    ss_value join = append(s, SS_CODE_JOIN, 0, 0);
    s->out.items[skip].number = join;
    s->out.items[join].number = skip;
}

static void recall(sharer *s, ss_value value) {
    if (!is_member(s, value) || s->values[value].moved) return;
    group *it = group_of(s, value);
    if (!it->changed) write_branch(s, head_of(s, value));
    s->values[value].moved = append(s, SS_CODE_RECALL, s->values[value].inner, it->changed);
}

static void write_one(sharer *s, ss_value value) {
    ss_instruction copy = s->old[value];
    for (int i = 0; i < 3; i++) copy.operands[i] = s->values[copy.operands[i]].moved;
    s->values[value].moved = s->out.count;
    SS_PUSH(s->arena, s->out, copy);
}

/* Common work goes first, so that no member has to wait for it. */
static void write_stretch(sharer *s) {
    bool has_branch = choose_members(s);
    for (ss_value value = s->first; has_branch && value < s->end; value++)
        if (is_common(s, value)) write_one(s, value);
    for (ss_value value = s->first; value < s->end; value++) {
        if (is_member(s, value) || s->values[value].moved) continue;
        for (int i = 0; i < 3; i++) recall(s, s->old[value].operands[i]);
        write_one(s, value);
        ss_value head = s->values[value].completes;
        if (head && !s->groups[head].changed) write_branch(s, head);
    }
    for (ss_value value = s->first; value < s->end; value++)
        if (s->values[value].outside_reads) recall(s, value);
}

static bool is_in_stretch(uint32_t op) {
    return op == SS_CODE_SAMPLE ||
           !(ss_is_batch_wide(op) || ss_is_handed_over(op) || op == SS_CODE_INPUT || op == SS_CODE_OUTPUT);
}

ss_instruction *ss_share_cells(ss_ir_code *code, ss_instruction *old, ss_arena *arena) {
    uint32_t count = code->count, at;
    if (!ss_is_for_emitting(code)) return old;

    code->instructions = old;
    sharer s = {.old = old,
                .planned = ss_find_lifetimes(code, arena)->values,
                .arena = arena,
                .values = SS_NEW(arena, value_facts, count),
                .groups = SS_NEW(arena, group, count)};
    for (at = code->body; at < count; at++)
        for (int i = 0; i < 3; i++) s.values[old[at].operands[i]].outside_reads++;
    for (at = 0; at < count; at = s.end + 1) {
        s.first = s.end = at;
        while (at >= code->body && is_in_stretch(old[s.end].op)) s.end++;
        write_stretch(&s);
        classify(&s, s.end);
        write_one(&s, s.end);
    }
    for (at = code->body; at < count; at++) {
        ss_instruction *it = &s.out.items[s.values[at].moved];
        if (old[at].op == SS_CODE_PHI) it->operands[1] = s.values[old[at].operands[1]].moved;
        if (ss_is_batch_wide(old[at].op) && old[at].op != SS_CODE_SAMPLE)
            it->number = s.values[old[at].number].moved;
    }
    code->count = s.out.count;
    code->shares_cells = s.has_cells && ss_is_for_emitting(code);
    if (ss_is_for_emitting(code)) return s.out.items;
    code->count = count;
    return old;
}
