/* Runs a fragment's shaders again, and writes what they did. */
#include "inspect/record.h"

/* More would be slow to hand over. A pixel has three vertices for each fragment. */
static const uint32_t MOST_STEPS[][2] = {
    [SS_STEPS_LISTED] = {[SS_STAGE_VERTEX] = 2000, [SS_STAGE_FRAGMENT] = 20000},
    [SS_STEPS_PACKED] = {[SS_STAGE_VERTEX] = 20000, [SS_STAGE_FRAGMENT] = 500000},
    [SS_STEPS_NONE] = {0},
};

/* One lane of either stage. The first quad of the runner's rows holds the inputs. */
static void write_run(ss_json *json, const ss_inspector *inspector, const ss_runner *runner,
                      const ss_picked_fragment *fragment, ss_stage stage) {
    const ss_draw *draw = fragment->source.draw;
    uint32_t lane = stage == SS_STAGE_FRAGMENT ? fragment->lane : 0,
             most_steps = MOST_STEPS[inspector->steps][stage];
    const ss_record *record = ss_record_run(runner, draw->uniforms, lane, most_steps, inspector->arena);
    if (inspector->steps == SS_STEPS_PACKED)
        ss_write_packed(json, record, inspector->arena);
    else
        ss_write_steps(json, record, most_steps, inspector->arena);
    ss_write_origins(json, record);

    const ss_sampler_uniform *samplers = ss_glsl_reflect(draw->executable->source)->samplers;
    ss_json_open(json, "reads", '[');
    for (uint32_t i = 0; i < record->reads.count; i++)
        ss_write_read(json, &record->reads.items[i], lane, samplers[record->reads.items[i].slot].name);
    ss_json_close(json, ']');
    ss_json_number(json, "omittedReads", record->omitted_reads);
}

void ss_write_fragment_steps(ss_json *json, const ss_inspector *inspector,
                             const ss_picked_fragment *fragment) {
    ss_runner runner = ss_runner_create(inspector, fragment->source.draw, SS_STAGE_FRAGMENT);
    for (uint32_t input = 0; input < runner.kernel->input_count; input++)
        runner.rows[input].i4[0] = ss_i4_load(fragment->inputs[input]);
    write_run(json, inspector, &runner, fragment, SS_STAGE_FRAGMENT);
}

void ss_write_varying_names(ss_json *json, const char *key, const ss_trace_table *table, const bool *rows) {
    ss_json_open(json, key, '[');
    for (const ss_traced_varying *it = table->varyings; it < table->varyings + table->varying_count; it++) {
        bool is_among = false;
        for (size_t k = 0; it->type.scalars[k]; k++) is_among |= rows[table->rows[it->first + k]];
        if (is_among) ss_json_string(json, NULL, it->name);
    }
    ss_json_close(json, ']');
}

void ss_write_vertex_steps(ss_json *json, const ss_inspector *inspector, const ss_picked_fragment *fragment,
                           int corner) {
    const ss_program *drawn = fragment->source.draw->executable->program,
                     *traced = drawn->trace->vertex_traced;
    ss_draw draw = *fragment->source.draw;
    draw.executable = &(ss_executable){.program = traced};
    ss_runner runner = ss_runner_create(inspector, &draw, SS_STAGE_VERTEX);
    uint32_t lanes =
        ss_draw_fetch_batch(&draw, fragment->source.instance, fragment->vertices[corner], 1, runner.rows);
    write_run(json, inspector, &runner, fragment, SS_STAGE_VERTEX);
    if (fragment->source.front_facing || !ss_draw_turns_normals(fragment->source.draw)) return;

    ss_json_open(json, "reversed", '{');
    bool reversed[SS_MAX_VARYINGS] = {0};
    for (uint32_t i = 0; i < SS_MAX_REVERSIBLE; i++) reversed[i] = drawn->reversed_varyings >> i & 1;
    ss_write_varying_names(json, "outputs", drawn->trace, reversed);
    ss_turn_normals(traced, runner.rows, lanes);
    write_run(json, inspector, &runner, fragment, SS_STAGE_VERTEX);
    ss_json_close(json, '}');
}
