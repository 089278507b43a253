/* The way of an ordered draw's fragments. They are queued as 2×2 quads, in the order of their triangles, and
 * shaded a batch at a time. Each is then tested, and painted by blend.c.
 *
 * The tests come before the queue where the shader cannot change their outcome, so that what fails them is
 * never shaded. The depths are scan.c's, as an opaque draw's are, so the two kinds compare equal. */
#include "raster/fast/ordered.h"

/* ---- The tests ---- */

static ss_outcomes outcomes_of(ss_comparison comparison) {
    static const uint8_t outcomes[] = {
        [SS_LESS] = 1,      [SS_EQUAL] = 2,         [SS_LESS_EQUAL] = 3, [SS_GREATER] = 4,
        [SS_NOT_EQUAL] = 5, [SS_GREATER_EQUAL] = 6, [SS_ALWAYS] = 7,     [SS_NEVER] = 0};
    ss_i4 bits = ss_i4_splat(outcomes[comparison]);
    return (ss_outcomes){(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0};
}

SS_INLINE ss_i4 compare(ss_outcomes test, ss_f4 a, ss_f4 b) {
    return (ss_i4_opaque(a < b) & test.less) | (ss_i4_opaque(a == b) & test.equal) |
           (ss_i4_opaque(a > b) & test.greater);
}

SS_INLINE ss_f4 keep(ss_f4 depths, ss_i4 mask) { return (ss_f4)((ss_i4)depths | ~mask); }

/* An opaque draw comes here only to be watched, and cover.c does not clamp. */
static ss_depth_rule depth_rule_of(const ss_job *job) {
    const ss_state *state = &job->draw->state;
    return (ss_depth_rule){outcomes_of(state->depth_test), !state->keeps_depth,
                           .limit = ss_f4_splat(job->is_ordered ? 1 : INFINITY)};
}

SS_INLINE ss_f4 test_depths(const ss_depth_rule *rule, ss_f4 depths, float *first, uint32_t v,
                            uint32_t samples) {
    ss_f4 stored = (ss_f4)ss_load_quad(first, v, samples), high = rule->limit, low = -high;
    depths = ss_f4_min(ss_f4_max(depths, low), high);
    if (rule->is_usual) return keep(depths, depths <= ss_f4_max(stored, low));
    ss_i4 passed = compare(rule->test, depths, ss_f4_min(ss_f4_max(stored, low), high));
    if (rule->writes) ss_store_quad(first, v, samples, (ss_i4)ss_f4_select(passed, depths, stored));
    return keep(depths, passed);
}

static ss_i4 changed_stencils(ss_stencil_op op, ss_i4 stored, int32_t reference) {
    switch (op) {
    case SS_STENCIL_KEEP: break;
    case SS_STENCIL_ZERO: return ss_i4_splat(0);
    case SS_STENCIL_REPLACE: return ss_i4_splat(reference);
    case SS_STENCIL_INCREMENT: return ss_i4_min(stored + 1, ss_i4_splat(255));
    case SS_STENCIL_DECREMENT: return ss_i4_max(stored - 1, ss_i4_splat(0));
    case SS_STENCIL_INVERT: return ~stored; /* the write mask cuts these three to 8 bits */
    case SS_STENCIL_INCREMENT_WRAP: return stored + 1;
    case SS_STENCIL_DECREMENT_WRAP: return stored - 1;
    }
    return stored;
}

/* Both tests, and all that they write. Gives a bit for each of the quad's samples that got past the stencil.
 */
static uint32_t test_quad(ss_worker *worker, const ss_depth_rule *rule, ss_spot quad, ss_f4 *depths) {
    const ss_state *state = &worker->job->draw->state;
    const ss_stencil_face *face =
        &state->stencil[(worker->triangles[quad.triangle].source & SS_BACK_FACING) != 0];
    uint32_t samples = worker->samples, first = ss_spot_index(quad, samples), bits = 0;
    for (uint32_t v = 0; v < samples; v++) {
        ss_i4 live = ss_is_live(depths[v]), passed = live, stored = {0};
        if (state->has_stencil) {
            stored = ss_load_quad(worker->stencils + first, v, samples);
            passed &=
                compare(outcomes_of(face->test), ss_f4_splat((float)(face->reference & face->read_mask)),
                        ss_f4_from_int(stored & face->read_mask));
        }
        bits |= ss_i4_signs(passed) << 4 * v;
        depths[v] = test_depths(rule, keep(depths[v], passed), worker->depths + first, v, samples);
        if (!state->has_stencil) continue;

        ss_i4 changed = ss_i4_select(passed, changed_stencils(face->depth_fail, stored, face->reference),
                                     changed_stencils(face->fail, stored, face->reference));
        changed = ss_i4_select(ss_is_live(depths[v]), changed_stencils(face->pass, stored, face->reference),
                               changed);
        ss_change_quad(worker->stencils + first, v, samples, live & face->write_mask, changed);
    }
    return bits;
}

/* ---- After the queue ---- */

/* A row's lanes for a quad's vector number `v`. */
SS_INLINE ss_f4 for_samples(const ss_row *row, uint32_t quad, uint32_t v, uint32_t samples) {
    return samples == 1 ? row->f4[quad] : (ss_f4)ss_i4_splat(row->i[4 * quad + v]);
}

/* With one sample, gl_FragCoord.z is that sample's own depth but for rounding. A shader that gives it back
 * keeps scan.c's, and so compares equal with one that writes none. */
static void take_shader_depths(const ss_worker *worker, uint32_t quad, ss_f4 *depths) {
    const ss_program *program = worker->program;
    if (!program->writes_depth) return;
    for (uint32_t v = 0; v < worker->samples; v++) {
        ss_f4 given = for_samples(ss_fragment_outputs(worker) + program->depth_row, quad, v, worker->samples);
        ss_i4 moves = ss_is_live(depths[v]);
        if (worker->samples == 1 && program->uses_frag_coord_zw)
            moves &= given != worker->rows[program->smooth_count + program->flat_count + 2].f4[quad];
        depths[v] = ss_f4_select(moves, ss_clamp(given) * 2.0f - 1.0f, depths[v]);
    }
}

static void drop_discarded(const ss_worker *worker, uint32_t quad, ss_f4 *depths) {
    const ss_row *row = ss_fragment_outputs(worker) + worker->program->discard_row;
    if (!worker->job->can_discard) return;
    for (uint32_t v = 0; v < worker->samples; v++)
        depths[v] = keep(depths[v], ~(ss_i4)for_samples(row, quad, v, worker->samples));
}

static void thin_samples(const ss_worker *worker, uint32_t quad, ss_f4 *depths) {
    const ss_state *state = &worker->job->draw->state;
    if (!ss_thins_samples(state) || worker->samples == 1) return;
    for (uint32_t v = 0; v < 4; v++) {
        ss_i4 kept = ((ss_i4){1, 2, 4, 8} & state->dropped_samples) == 0;
        if (state->alpha_to_coverage)
            kept &= for_samples(ss_fragment_outputs(worker) + 3, quad, v, 4) >=
                    (state->is_like_swiftshader ? (ss_f4){0.2f, 0.4f, 0.6f, 0.8f}
                                                : (ss_f4){0.125f, 0.375f, 0.625f, 0.875f});
        depths[v] = keep(depths[v], kept);
    }
}

static uint32_t live_bits(const ss_f4 *depths, uint32_t samples) {
    uint32_t bits = 0;
    for (uint32_t v = 0; v < samples; v++) bits |= ss_i4_signs(ss_is_live(depths[v])) << 4 * v;
    return bits;
}

static void take_ownership(ss_worker *worker) {
    uint32_t samples = worker->samples;
    for (uint32_t i = 0; i < worker->quad_count * samples; i++) {
        ss_spot quad = worker->spots[i / samples];
        ss_change_quad(worker->owners + ss_spot_index(quad, samples), i % samples, samples,
                       ss_is_live(worker->quad_depths[i]), ss_i4_splat((int32_t)quad.triangle));
    }
}

/* Drops the quads that have no sample left. */
static void test_before_shading(ss_worker *worker, const ss_depth_rule *rule) {
    uint32_t samples = worker->samples, kept = 0;
    for (uint32_t i = 0; i < worker->quad_count; i++) {
        ss_f4 *depths = memmove(&worker->quad_depths[kept * samples], &worker->quad_depths[i * samples],
                                samples * sizeof(ss_f4));
        test_quad(worker, rule, worker->spots[kept] = worker->spots[i], depths);
        kept += live_bits(depths, samples) != 0;
    }
    worker->quad_count = kept;
}

/* The fate is the watched pixel's, whose quad comes alone and has no other samples. */
static void test_after_shading(ss_worker *worker, const ss_depth_rule *rule, uint32_t quad, ss_fate *fate) {
    const ss_watch *watch = worker->watch;
    uint32_t samples = worker->samples,
             skipped = watch ? ss_quad_lane(ss_spot_at(0, watch->x, watch->y)) * samples : 0;
    ss_f4 *depths = &worker->quad_depths[quad * samples];
    take_shader_depths(worker, quad, depths);
    if (watch) {
        ss_f4_store(fate->depths, ss_window_depths(ss_f4_load((const float *)depths + skipped)));
        fate->covered = live_bits(depths, samples) >> skipped;
    }
    drop_discarded(worker, quad, depths);
    thin_samples(worker, quad, depths);
    if (watch) fate->kept = live_bits(depths, samples) >> skipped;
    fate->past_stencil = test_quad(worker, rule, worker->spots[quad], depths) >> skipped;
    if (watch) fate->past_depth = live_bits(depths, samples) >> skipped;
    if (worker->job->draw->state.is_queried && live_bits(depths, samples))
        worker->trip->executor->any_passed = true;
}

void ss_settle_quads(ss_worker *worker) {
    ss_depth_rule rule = depth_rule_of(worker->job);
    bool after_shading = ss_tests_last(worker), paints = worker->job->outputs && !worker->only_covers;
    if (!after_shading && worker->job->draw->state.has_stencil) test_before_shading(worker, &rule);
    if (!worker->quad_count) return;

    ss_fate fate;
    if (paints || (after_shading && worker->job->is_shaded))
        ss_shade_quads(worker, worker->spots, worker->quad_count);
    for (uint32_t i = 0; i < worker->quad_count && after_shading; i++)
        test_after_shading(worker, &rule, i, &fate);
    if (paints) ss_paint_quads(worker);
    if (worker->only_covers) take_ownership(worker);
    worker->quad_count = 0;

    const ss_watch *watch = worker->watch;
    if (watch)
        watch->report(worker, ss_spot_at(worker->spots->triangle, watch->x, watch->y), &fate, watch->context);
}

/* ---- Before the queue ---- */

/* Fragments that are still waiting may yet write depths, but under any test save one, that only makes it
 * harder to pass. */
ss_depth_rule ss_early_depth_rule(const ss_worker *worker) {
    const ss_state *state = &worker->job->draw->state;
    ss_depth_rule rule = depth_rule_of(worker->job);
    bool waits = worker->watch || worker->program->writes_depth || state->has_stencil ||
                 (ss_tests_last(worker) && state->depth_test == SS_NOT_EQUAL);
    if (waits) rule.test = outcomes_of(SS_ALWAYS);
    rule.writes &= !ss_tests_last(worker) && !state->has_stencil;
    rule.is_usual = !waits && !rule.writes && state->depth_test == SS_LESS_EQUAL;
    rule.is_off = !waits && state->keeps_depth && state->depth_test == SS_ALWAYS;
    return rule;
}

/* Quads are whole, and scan.c's vectors run over, so both may reach pixels that are not to be drawn. */
static void fence_off(ss_worker *worker, ss_box quads) {
    ss_box fence = worker->fence;
    if (ss_box_holds(fence, quads)) return;
    for (int32_t y = quads.bottom; y <= quads.top; y++)
        for (int32_t x = quads.left; x <= quads.right; x++)
            if (!ss_box_holds(fence, (ss_box){x, y, x, y}))
                memset(&worker->fresh_depths[ss_sample_index(worker, (uint32_t)x, (uint32_t)y)], 0xff,
                       worker->samples * sizeof(float));
}

/* Takes `count` quads along a row, for which the queue has room. */
SS_INLINE void take_quads(ss_worker *worker, ss_depth_rule rule, ss_spot quad, uint32_t count,
                          uint32_t samples, bool is_usual) {
    uint32_t *owners = worker->owners + ss_spot_index(quad, samples);
    ss_spot *to = worker->spots + worker->quad_count;
    ss_f4 *depths = worker->quad_depths + worker->quad_count * samples;
    rule.is_usual = is_usual;
    SS_ROLLED for (; count; count--, quad.place += 2, owners += 2 * samples) {
        ss_i4 live = {0};
        SS_UNROLL for (uint32_t v = 0; v < samples; v++) {
            ss_f4 z = (ss_f4)ss_load_quad(ss_fresh_depth_beside(owners), v, samples);
            ss_store_quad(ss_fresh_depth_beside(owners), v, samples, ss_i4_splat(-1));
            live |= ss_is_live(depths[v] = test_depths(&rule, z, ss_depth_beside(owners), v, samples));
        }
        if (!ss_i4_any(live)) continue;
        *to++ = quad;
        depths += samples;
    }
    worker->quad_count = (uint32_t)(to - worker->spots);
}

void ss_queue_quads(ss_worker *worker, const ss_depth_rule *rule, uint32_t triangle, ss_box box) {
    ss_box quads = ss_whole_quads(box);
    fence_off(worker, quads);
    uint32_t batch = worker->watch ? 1 : SS_BATCH / 4, end = (uint32_t)quads.right + 1;
    for (uint32_t y = (uint32_t)quads.bottom; y < (uint32_t)quads.top; y += 2)
        for (uint32_t x = (uint32_t)quads.left, count; x < end; x += 2 * count) {
            count = ss_min((end - x) / 2, batch - worker->quad_count);
            ss_spot first = ss_spot_at(triangle, x, y);
            if (worker->samples > 1)
                take_quads(worker, *rule, first, count, 4, rule->is_usual);
            else if (rule->is_usual)
                take_quads(worker, *rule, first, count, 1, true);
            else
                take_quads(worker, *rule, first, count, 1, false);
            if (worker->quad_count == batch) ss_settle_quads(worker);
        }
}
