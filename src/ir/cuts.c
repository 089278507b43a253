/* Chooses where to cut straight code into passes: the cuts with the least time in all, by a model of the
 * processor. A short pass pays for its loads and stores. In a long one, instructions wait for each other, and
 * values and uniforms no longer fit in the registers. No choice of cuts changes a result. */
#include "ir/passes.h"

/* What each costs a quad, in about cycles. These and the slow latencies below were fitted to the times of the
 * race's three tuned shaders and about 100 Shadertoys, on Zen 3. */
static const float PASS = 0.93f, OPERATION = 0.3f, LOAD = 0.66f, STORE = 0.18f;
static const float LOOSE_UNIFORM = 2.8f; /* one that is loaded inside the loop */
static const float SPILL = 0.17f;        /* for each operation, and each register that is lacking */
/* For each cycle that an instruction holds up later quads': until it starts, and until its quad is done. */
static const float WAIT = 0.0029f, STAY = 0.0033f;
static const float FREE_DIVIDING = 0.52f; /* the share of a pass for which the divider can work unnoticed */

/* Of x86's 16 registers, those that the uniforms and the mean number of live values can fill. */
static const float REGISTERS = 11.74f, LIVE_VALUE = 0.92f;

/* A pass that is this much worse than a shorter one seldom gets better by growing. */
static const float HOPELESS = 12;

enum { LOOP_SIZE = 4 };                       /* the instructions that go round to the next quad */
enum { MAX_LENGTH = 100, MAX_UNIFORMS = 14 }; /* of the passes that are tried */

typedef struct step {
    /* As a value, in the pass that is being tried: */
    uint32_t met_by;  /* the first instruction of the last pass to read or give it */
    uint32_t touched; /* the pass's length when it last did */
    float ready;      /* the cycle in which it is known */
    /* As the start of a pass: */
    ss_kernel_pass best;
    float cost; /* of that pass and those after it, up to the next batch-wide instruction */
} step;

struct ss_cutter {
    const ss_ir_code *code;
    const ss_planned_value *values;
    step *steps;
};

/* A pass, as far as it has come. */
typedef struct trial {
    uint32_t first, length;
    float size; /* in machine instructions, without loads and stores */
    float loads, stores, uniforms;
    float waits;   /* the cycles from the start of the pass to that of each instruction, added up */
    float latency; /* of its longest chain */
    float spans;   /* the instructions for which each value is in a register, added up */
    float divider; /* the cycles for which that unit is busy */
} trial;

static bool is_in_pass(const ss_cutter *self, uint32_t at) {
    uint32_t op = self->code->instructions[at].op;
    return !self->values[at].is_common && !ss_is_handed_over(op) && op != SS_CODE_OUTPUT;
}

static float latency_of(uint32_t op) {
    switch (op) {
    case SS_OP_SQRT: return 16;
    case SS_OP_FDIV: return 7;
    case SS_CODE_RECALL:
    case SS_CODE_RESULT: return 0;
    default: return 3;
    }
}

/* Gives the cycle in which the operand is known. */
static float read_operand(ss_cutter *self, trial *pass, ss_value value, uint32_t at) {
    step *it = &self->steps[value];
    bool is_common = self->values[value].is_common;
    if (it->met_by != pass->first) {
        it->met_by = pass->first, it->touched = pass->length - 1, it->ready = 0;
        *(is_common ? &pass->uniforms : &pass->loads) += 1;
    }
    if (is_common) return 0;
    pass->spans += (float)(pass->length - it->touched);
    it->touched = pass->length;
    if (value >= pass->first && self->values[value].last_read == at && is_in_pass(self, value))
        pass->stores--;
    return it->ready;
}

static void extend(ss_cutter *self, trial *pass, uint32_t at) {
    const ss_instruction *it = &self->code->instructions[at];
    float start = 0;
    pass->length++;
    for (int i = 0; i < 3; i++) {
        ss_value value = it->operands[i];
        if (!value || (i && value == it->operands[i - 1])) continue;
        float ready = read_operand(self, pass, value, at);
        if (ready > start) start = ready;
    }
    float size = it->op == SS_OP_SELECT ? 3 : 1;
    pass->size += size;
    pass->waits += size * start;
    pass->divider += it->op == SS_OP_SQRT ? 5 : it->op == SS_OP_FDIV ? 3.5f : 0;
    pass->stores++; /* until its last reader comes */
    step *own = &self->steps[at];
    own->met_by = pass->first, own->touched = pass->length, own->ready = start + latency_of(it->op);
    if (own->ready > pass->latency) pass->latency = own->ready;
}

static float positive(float x) { return x > 0 ? x : 0; }

/* Keeps the pass if it is the best so far to start where it does. Gives what it costs more than the best. */
static float try_end(ss_cutter *self, const trial *pass, uint32_t end, float rest) {
    float room = REGISTERS - pass->spans / (float)(pass->length + 1) * LIVE_VALUE;
    float loose = positive(pass->uniforms - floorf(positive(room + 0.5f)));
    float instructions = pass->size + pass->loads + pass->stores + LOOP_SIZE;
    float time = pass->size * (OPERATION + SPILL * positive(-room)) + LOAD * pass->loads +
                 STORE * pass->stores + LOOSE_UNIFORM * loose + WAIT * pass->waits +
                 STAY * pass->latency * instructions;
    float cost = PASS + time + positive(pass->divider - FREE_DIVIDING * time) + rest;
    step *it = &self->steps[pass->first];
    if (it->best.first && it->cost <= cost) return cost - it->cost;
    it->best = (ss_kernel_pass){pass->first, end, (uint32_t)(pass->uniforms - loose)};
    it->cost = cost;
    return 0;
}

/* The best passes from each later instruction are known. */
static void find_best(ss_cutter *self, uint32_t first, uint32_t end) {
    trial pass = {.first = first};
    for (uint32_t at = first; at < end; at++) {
        if (!is_in_pass(self, at)) continue;
        if (pass.length && try_end(self, &pass, at, self->steps[at].cost) > HOPELESS) return;
        if (pass.length == MAX_LENGTH || pass.uniforms > MAX_UNIFORMS) return;
        extend(self, &pass, at);
    }
    try_end(self, &pass, end, 0);
}

ss_cutter *ss_start_cutting(const ss_ir_code *code, const ss_passes *plan, ss_arena *arena) {
    ss_cutter *self = SS_NEW(arena, ss_cutter, 1);
    *self = (ss_cutter){code, plan->values, SS_NEW(arena, step, code->count)};
    return self;
}

ss_kernel_pass ss_cut_pass(ss_cutter *self, uint32_t first) {
    if (self->steps[first].best.first) return self->steps[first].best;
    uint32_t end = first;
    while (end < self->code->count && !ss_is_batch_wide(self->code->instructions[end].op)) end++;
    for (uint32_t at = end; at-- > first + 1;)
        if (is_in_pass(self, at)) find_best(self, at, end);
    find_best(self, first, end);
    return self->steps[first].best;
}
