/* Runs code one instruction at a time, each over a whole batch, so that the dispatch is shared by many
 * lanes. Folding a constant and preparing a frame are the same thing with a batch of one quad. */
#include "ir/code.h"
#include "ir/script.h"
#include "texture/anisotropy.h"

/* A value in each quad of a batch. A uniform one has a step of 0. */
typedef struct operand {
    const ss_i4 *quads;
    size_t step;
} operand;

SS_INLINE ss_i4 quad_of(operand x, size_t quad) { return x.quads[quad * x.step]; }

/* These give what the emitted code's division in double precision gives. */
static ss_i4 divide_ints(ss_i4 a, ss_i4 b) {
    for (int i = 0; i < 4; i++) {
        if (b[i] == 0)
            a[i] = a[i] > 0 ? INT32_MAX : a[i] < 0 ? INT32_MIN : 0;
        else
            a[i] = a[i] == INT32_MIN && b[i] == -1 ? INT32_MAX : a[i] / b[i];
    }
    return a;
}

static ss_u4 divide_uints(ss_u4 a, ss_u4 b) {
    for (int i = 0; i < 4; i++) a[i] = b[i] ? a[i] / b[i] : a[i] ? UINT32_MAX : 0;
    return a;
}

static ss_u4 multiply_high(ss_u4 a, ss_u4 b) {
    for (int i = 0; i < 4; i++) a[i] = (uint32_t)((uint64_t)a[i] * b[i] >> 32);
    return a;
}

static void run_primitive(ss_op op, ss_i4 *to, operand x, operand y, operand z, size_t quads) {
    switch (op) {
#define RUN(name, operand_count, result, opcode)                                                             \
    case SS_OP_##name:                                                                                       \
        SS_ROLLED for (size_t quad = 0; quad < quads; quad++) {                                              \
            __attribute__((unused)) const ss_i4 a = quad_of(x, quad), b = quad_of(y, quad),                  \
                                                c = quad_of(z, quad);                                        \
            __attribute__((unused)) const ss_f4 fa = (ss_f4)a, fb = (ss_f4)b;                                \
            __attribute__((unused)) const ss_u4 ua = (ss_u4)a, ub = (ss_u4)b;                                \
            to[quad] = (ss_i4)(result);                                                                      \
        }                                                                                                    \
        break;
        SS_PRIMITIVES(RUN) /* NOLINT(clang-analyzer-deadcode.DeadStores): each uses only some of the names */
#undef RUN
    case SS_OP_COUNT: break;
    }
}

int ss_operand_count(ss_op op) {
#define COUNT(name, operand_count, result, opcode) operand_count,
    static const uint8_t counts[] = {SS_PRIMITIVES(COUNT)};
#undef COUNT
    return counts[op];
}

ss_i4 ss_fold_quad(ss_op op, ss_i4 a, ss_i4 b, ss_i4 c) {
    ss_i4 result = {0};
    run_primitive(op, &result, (operand){&a, 0}, (operand){&b, 0}, (operand){&c, 0}, 1);
    return result;
}

ss_word ss_fold(ss_op op, ss_word a, ss_word b, ss_word c) {
    return (ss_word){.i = ss_fold_quad(op, ss_i4_splat(a.i), ss_i4_splat(b.i), ss_i4_splat(c.i))[0]};
}

static ss_bound_read *bound_reads(const ss_ir_code *code, const void *constants) {
    return (ss_bound_read *)((char *)constants + ss_read_offset(code, 0));
}

static ss_i4 size_of(const ss_bound_read *read, ss_i4 level, uint32_t axis) {
    ss_row rows[4];
    rows[0].i4[0] = level;
    ss_sample(&read->binding, &read->lookup, rows, rows, 4);
    return rows[axis].i4[0];
}

void ss_kernel_prepare(const ss_kernel *kernel, const ss_word *uniforms, const ss_binding *textures,
                       void *constants) {
    ss_bound_read *reads = bound_reads(kernel->code, constants);
    for (uint32_t i = 0; i < kernel->code->read_count; i++)
        reads[i] = (ss_bound_read){textures[kernel->code->reads[i].slot], kernel->code->reads[i].lookup};

    ss_i4 *values = constants;
    values[0] = ss_i4_splat(0);
    const ss_instruction *it = kernel->code->instructions + 1;
    for (ss_value value = 1, end = kernel->code->body; value < end; value++, it++) {
        const ss_i4 *a = &values[it->operands[0]], *b = &values[it->operands[1]],
                    *c = &values[it->operands[2]];
        /* Products of matrices are most of this work, which a scene of many objects does for each. */
        if (it->op == SS_OP_FMUL || it->op == SS_OP_FADD) {
            values[value] = (ss_i4)(it->op == SS_OP_FMUL ? (ss_f4)*a * (ss_f4)*b : (ss_f4)*a + (ss_f4)*b);
            continue;
        }
        switch (it->op) {
        case SS_CODE_CONSTANT: values[value] = ss_i4_splat((int32_t)it->number); break;
        case SS_CODE_UNIFORM: values[value] = ss_i4_splat(uniforms[it->number].i); break;
        case SS_CODE_TURNS: values[value] = ss_i4_splat((int32_t)(SS_MAX_TURNS / 16 * it->number)); break;
        case SS_CODE_COPY: values[value] = *a; break;
        case SS_CODE_LOOKUP: values[value] = (b - it->number)[(*a)[0]]; break;
        case SS_CODE_SIZE: values[value] = size_of(&reads[it->number / 4], *a, it->number % 4); break;
        default: run_primitive(it->op, &values[value], (operand){a, 0}, (operand){b, 0}, (operand){c, 0}, 1);
        }
    }
}

void ss_kernel_limit_turns(const ss_kernel *kernel, uint32_t turns, void *constants) {
    for (ss_value value = 1; value < kernel->code->body; value++) {
        const ss_instruction *it = &kernel->code->instructions[value];
        if (it->op == SS_CODE_TURNS)
            ((ss_i4 *)constants)[value] = ss_i4_splat((int32_t)(turns / 16 * it->number));
    }
}

ss_range ss_kernel_loop_place(const ss_kernel *kernel, uint32_t loop) {
    uint32_t file = loop >> SS_LINE_BITS;
    return (ss_range){file ? kernel->code->loop_files[file - 1] : NULL, .line = loop - (file << SS_LINE_BITS),
                      .column = 1};
}

bool ss_kernel_needs_quads(const ss_kernel *kernel, const void *constants) {
    if (!kernel->needs_quads || kernel->code->always_needs_quads) return kernel->needs_quads;
    const ss_bound_read *reads = bound_reads(kernel->code, constants);
    for (const ss_bound_read *it = reads; it < reads + kernel->code->read_count; it++) {
        const ss_sampler *sampler = &it->binding.sampler;
        bool has_levels = it->binding.texture && it->binding.texture->level_count > 1;
        if (it->lookup.mode == SS_LOOKUP_IMPLICIT && ((sampler->mips != SS_MIPS_NONE && has_levels) ||
                                                      sampler->linear_magnify != sampler->linear_minify ||
                                                      ss_is_anisotropic(&it->binding, &it->lookup)))
            return true;
    }
    return false;
}

/* ---- A batch ---- */

typedef struct machine {
    const ss_ir_code *code;
    const ss_i4 *constants;
    ss_row *rows;
    size_t quads;
} machine;

typedef struct tracer {
    uint32_t lane;
    ss_trace_fn *report;
    ss_trace_read_fn *report_read;
    void *user;
    ss_word values[SS_MAX_TRACED_SCALARS];
} tracer;

SS_INLINE operand operand_of(const machine *m, ss_value value) {
    return value < m->code->body ? (operand){&m->constants[value], 0}
                                 : (operand){m->rows[m->code->instructions[value].row].i4, 1};
}

static bool any_lane(const machine *m, operand mask) {
    ss_i4 all = {0};
    for (size_t quad = 0; quad < m->quads; quad++) all |= quad_of(mask, quad);
    return ss_i4_any(all);
}

static void copy(const machine *m, ss_i4 *to, operand from) {
    for (size_t quad = 0; quad < m->quads; quad++) to[quad] = quad_of(from, quad);
}

/* Quad by quad, as the emitted code skips: even a derivative that GLSL leaves undefined then agrees. */
static void merge(const machine *m, ss_i4 *to, operand skipped, operand ran, operand mask) {
    for (size_t quad = 0; quad < m->quads; quad++)
        to[quad] = quad_of(ss_i4_any(quad_of(mask, quad)) ? ran : skipped, quad);
}

static void look_up(const machine *m, ss_i4 *to, const ss_i4 *table, operand index) {
    for (size_t quad = 0; quad < m->quads; quad++) {
        ss_i4 at = quad_of(index, quad);
        to[quad] = (ss_i4){table[at[0]][0], table[at[1]][0], table[at[2]][0], table[at[3]][0]};
    }
}

static void load(const machine *m, ss_i4 *to, const ss_row *array, operand index) {
    for (size_t quad = 0; quad < m->quads; quad++) {
        ss_i4 at = quad_of(index, quad);
        to[quad] = (ss_i4){array[at[0]].i4[quad][0], array[at[1]].i4[quad][1], array[at[2]].i4[quad][2],
                           array[at[3]].i4[quad][3]};
    }
}

static void store(const machine *m, ss_row *array, operand index, operand from, operand mask) {
    for (size_t quad = 0; quad < m->quads; quad++) {
        ss_i4 at = quad_of(index, quad), value = quad_of(from, quad), active = quad_of(mask, quad);
        for (size_t i = 0; i < 4; i++)
            if (active[i]) array[at[i]].i[4 * quad + i] = value[i];
    }
}

/* Starts another turn, and gives the last instruction before the body. */
static const ss_instruction *repeat(const machine *m, const ss_instruction *loop) {
    while (loop[1].op == SS_CODE_PHI) {
        loop++;
        copy(m, m->rows[loop->row].i4, operand_of(m, loop->operands[1]));
    }
    return loop;
}

static void sample(const machine *m, uint32_t number) {
    const ss_bound_read *read = &bound_reads(m->code, m->constants)[number];
    ss_sample(&read->binding, &read->lookup, m->rows + m->code->argument_row, m->rows + m->code->result_row,
              4 * (uint32_t)m->quads);
}

static void trace_read(const machine *m, const tracer *t, uint32_t number) {
    const ss_bound_read *read = &bound_reads(m->code, m->constants)[number];
    ss_traced_read traced = {
        .slot = m->code->reads[number].slot, .binding = &read->binding, .lookup = &read->lookup};
    for (uint32_t i = 0; i < ss_lookup_argument_count(&read->lookup); i++)
        ss_i4_store(traced.arguments[i], m->rows[m->code->argument_row + i].i4[0]);
    t->report_read(t->user, &traced);
}

static void trace(const machine *m, tracer *t, const ss_instruction *it, operand x) {
    int32_t value = x.quads[0][t->lane];
    if (it->op == SS_CODE_WATCH) {
        t->values[it->number].i = value;
    } else if (it->op == SS_CODE_TRACE_READ) {
        if (value && t->report_read) trace_read(m, t, it->number);
    } else if (value) {
        const ss_script_site *site = &m->code->traced->sites.items[it->number];
        t->report(t->user, &site->site, site->level, t->values);
    }
}

static uint32_t run(const machine *m, tracer *t, uint32_t *tally) {
    const ss_instruction *all = m->code->instructions;
    ss_row *memory = m->rows + m->code->array_row;
    for (const ss_instruction *it = all + m->code->body; it < all + m->code->count; it++) {
        ss_i4 *to = m->rows[it->row].i4;
        operand a = operand_of(m, it->operands[0]), b = operand_of(m, it->operands[1]);
        operand c = operand_of(m, it->operands[2]);
        switch (it->op) {
        case SS_CODE_INPUT:
        case SS_CODE_JOIN:
        case SS_CODE_LOOP: break;
        case SS_CODE_CHANGE: memset(to, 0xff, m->quads * sizeof *to); break;
        case SS_CODE_RECALL:
        case SS_CODE_COPY:
        case SS_CODE_PHI:
        case SS_CODE_OUTPUT: copy(m, to, a); break;
        case SS_CODE_MERGE: merge(m, to, a, b, c); break;
        case SS_CODE_LOOKUP: look_up(m, to, b.quads - it->number, a); break;
        case SS_CODE_LOAD: load(m, to, memory + it->number, a); break;
        case SS_CODE_STORE: store(m, memory + it->number, a, b, c); break;
        case SS_CODE_CLEAR: memset(memory + it->number, 0, (size_t)a.quads[0][0] * sizeof *memory); break;
        case SS_CODE_ARGUMENT: copy(m, m->rows[m->code->argument_row + it->number].i4, a); break;
        case SS_CODE_SAMPLE: sample(m, it->number); break;
        case SS_CODE_RESULT: copy(m, to, (operand){m->rows[m->code->result_row + it->number].i4, 1}); break;
        case SS_CODE_SKIP:
            if (!any_lane(m, a)) it = all + it->number;
            break;
        case SS_CODE_REPEAT:
            if (!any_lane(m, a)) break;
            *tally += ss_loop_length(m->code, it) * (uint32_t)m->quads;
            it = repeat(m, all + it->number);
            break;
        case SS_CODE_LIMIT:
            if (any_lane(m, a)) return it->number;
            break;
        case SS_CODE_WATCH:
        case SS_CODE_TRACE:
        case SS_CODE_TRACE_READ:
            if (t) trace(m, t, it, a);
            break;
        default: run_primitive(it->op, to, a, b, c, m->quads);
        }
    }
    return 0;
}

uint32_t ss_kernel_interpret(const ss_kernel *kernel, const void *constants, ss_row *rows, uint32_t lanes) {
    uint32_t tally = 0, line = run(&(machine){kernel->code, constants, rows, lanes / 4}, NULL, &tally);
    if (kernel->has_loops) rows[ss_tally_row(kernel)].i[0] = (int32_t)tally;
    return line;
}

uint32_t ss_kernel_trace(const ss_kernel *kernel, const void *constants, ss_row *rows, uint32_t lane,
                         ss_trace_fn *report, ss_trace_read_fn *report_read, void *user) {
    uint32_t tally = 0;
    return run(&(machine){kernel->code, constants, rows, 1},
               &(tracer){lane, report, report_read, user, {{0}}}, &tally);
}
