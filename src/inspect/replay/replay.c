/* Takes each trial through both stages, at each spot. */
#include "base/color.h"
#include "inspect/record.h"
#include "inspect/replay/player.h"

enum {
    MOST_SITES = 4000,
    RUN_WORK = 200000,   /* nodes, in one run of one stage: a patch may make a loop endless */
    JOB_WORK = 40000000, /* about a third of a second */
};

static const float COLOR_TOLERANCE = 1.0f / 255;
static const float POSITION_TOLERANCE = 2e-4f; /* of w: a hundredth of a pixel, in a checked picture */

typedef struct replayer {
    const ss_inspector *inspector;
    const ss_replay_job *job;
    ss_player stages[2];
    SS_LIST(ss_replay_site) sites;
    uint32_t vertex_sites, vertex_scalars, scalars, work;
    bool is_vertex_plain; /* the vertex stage's outputs are those of this row, with no patch */
} replayer;

static void list_sites(replayer *r, ss_stage stage, const ss_glsl *source) {
    ss_arena *arena = r->inspector->arena;
    const ss_ir *script = ss_glsl_script(source, stage, arena);
    ss_player *player = &r->stages[stage];
    *player = (ss_player){script, arena, .numbers = SS_NEW(arena, uint32_t, script->sites.count)};
    for (uint32_t i = 0; i < script->sites.count; i++) {
        const ss_script_site *it = &script->sites.items[i];
        if (it->site.is_library || it->site.kind >= SS_SITE_ECHO) continue;
        bool is_held = it->site.rows && !it->site.is_sampler && it->site.kind < SS_SITE_DECLARATION;
        uint32_t size = is_held ? it->value_count : 0;
        SS_PUSH(arena, r->sites, (ss_replay_site){it, size, .offset = r->scalars});
        player->numbers[i] = r->sites.count;
        r->scalars += size;
    }
    ss_player_start(player);
}

static void start(replayer *r, const ss_glsl *source) {
    list_sites(r, SS_STAGE_VERTEX, source);
    r->vertex_sites = r->sites.count;
    r->vertex_scalars = r->scalars;
    list_sites(r, SS_STAGE_FRAGMENT, source);
    SS_PUSH(r->inspector->arena, r->sites, (ss_replay_site){0});
    for (ss_player *player = r->stages; player < r->stages + 2; player++) {
        player->sites = r->sites.items;
        player->output = r->sites.count - 1;
    }
}

/* ---- One run ---- */

/* The first vertex takes two lanes. */
static void fetch_vertices(ss_player *player) {
    const float *spot = player->row;
    uint32_t instance = (uint32_t)spot[SS_SPOT_INSTANCE];
    player->ports[SS_INPUT_INSTANCE_ID] = ss_i4_splat((int32_t)instance);
    for (int lane = 0; lane < 4; lane++) {
        uint32_t vertex = (uint32_t)spot[SS_SPOT_VERTICES + lane - (lane > 0)];
        player->ports[SS_INPUT_VERTEX_ID][lane] = (int32_t)vertex;
        for (uint32_t input = 0; input < 4 * SS_MAX_STREAMS; input++) {
            const ss_stream *stream = &player->draw->geometry->streams[input / 4];
            ss_word word;
            ss_stream_read(stream, input % 4, stream->divisor ? instance / stream->divisor : vertex, 1,
                           &word.f);
            player->ports[input][lane] = word.i;
        }
    }
    ss_player_load(player);
}

static void interpolate(const ss_player *vertex, ss_player *fragment) {
    const float *spot = vertex->row;
    const ss_program *program = vertex->draw->executable->program;
    const ss_i4 *varyings = vertex->outputs + SS_OUTPUT_VARYINGS;
    /* Only scenes are replayed, and they have no more. */
    for (uint32_t n = 0; n < SS_MAX_REVERSIBLE; n++) {
        fragment->ports[n] = (ss_i4)ss_blend_corners(spot, (ss_f4)varyings[n]);
        fragment->port_tags[n] = vertex->output_tags[SS_OUTPUT_VARYINGS + n];
    }
    bool is_front = spot[SS_SPOT_IS_FRONT] != 0, turns = !is_front && ss_draw_turns_normals(vertex->draw);
    for (uint32_t i = 0; i < program->smooth_count + program->flat_count; i++) {
        ss_i4 *port = &fragment->ports[program->varyings[i]];
        if (i >= program->smooth_count) *port = ss_i4_splat(varyings[program->varyings[i]][3]);
        /* A picture runs the stage again with the normal reversed, which comes to this for a direction. */
        if (turns && program->reversed_varyings >> i & 1) *port = (ss_i4)(-(ss_f4)*port);
    }
    static const ss_f4 STEPS[4] = {{0, 1, 0, 1}, {0, 0, 1, 1}};
    for (int i = 0; i < 4; i++)
        fragment->ports[SS_INPUT_FRAG_COORD + i] = (ss_i4)(STEPS[i] + spot[SS_SPOT_WINDOW + i]);
    fragment->ports[SS_INPUT_FRONT_FACING] = ss_i4_splat(-(int32_t)is_front);
    ss_player_load(fragment);
}

static bool run_stage(replayer *r, ss_player *player) {
    uint32_t work = RUN_WORK;
    bool ends = ss_player_run(player, &work);
    r->work += RUN_WORK - work;
    return ends;
}

static void write_outcome(const replayer *r, float *outcome) {
    const ss_player *vertex = r->stages, *fragment = r->stages + 1;
    for (int i = 0; i < 4; i++) {
        float color = ss_saturate(((ss_f4)fragment->outputs[i])[0]);
        if (i < 3 && r->inspector->format == SS_SRGB8_ALPHA8) color = (float)ss_linear_to_srgb(color);
        outcome[SS_OUTCOME_COLOR + i] = fragment->discarded[0] ? -1 : color;
        for (int k = 0; k < 3; k++)
            outcome[SS_OUTCOME_POSITIONS + 4 * k + i] = ((ss_f4)vertex->outputs[i])[k + 1];
    }
}

static bool is_wanted(const float *outcome, const float *wanted) {
    for (int i = 0; i < SS_OUTCOME_SIZE; i++) {
        float tolerance =
            i < SS_OUTCOME_POSITIONS ? COLOR_TOLERANCE : POSITION_TOLERANCE * fabsf(wanted[i | 3]);
        if (!(fabsf(outcome[i] - wanted[i]) <= tolerance)) return false;
    }
    return true;
}

/* `result` is NULL unless values are wanted. */
static bool run_trial(replayer *r, const float *trial, float *result) {
    ss_player *vertex = r->stages, *fragment = r->stages + 1;
    const ss_patch *first = (const ss_patch *)(trial + 1), *end = first + (size_t)*trial;
    bool is_plain = !result, ends = true;
    for (const ss_patch *patch = first; patch < end; patch++) {
        r->sites.items[(size_t)patch->site].patch = patch;
        is_plain &= patch->site >= (float)r->vertex_sites;
    }
    for (uint32_t i = 0; result && i < r->scalars; i++) vertex->record[i] = ss_f4_splat(SS_ABSENT);
    if (!is_plain || !r->is_vertex_plain) {
        ends = run_stage(r, vertex);
        interpolate(vertex, fragment);
    }
    r->is_vertex_plain = is_plain && ends;
    ends = ends && run_stage(r, fragment);
    for (const ss_patch *patch = first; patch < end; patch++)
        r->sites.items[(size_t)patch->site].patch = NULL;

    float outcome[SS_OUTCOME_SIZE];
    write_outcome(r, outcome);
    bool passes = ends && is_wanted(outcome, vertex->row + SS_SPOT_SIZE);
    if (!result) return passes;
    for (ss_f4 *it = vertex->record; it < vertex->record + r->vertex_scalars; it++) {
        bool is_whole = !ss_i4_any((ss_i4)(*it == SS_ABSENT)), is_even = !ss_i4_any((ss_i4)(*it != (*it)[0]));
        if (!is_even) (*it)[0] = is_whole ? ss_blend_corners(vertex->row, *it)[0] : SS_ABSENT;
    }
    if (!ends) r->work = JOB_WORK;
    result[0] = passes;
    memcpy(result + 1, outcome, sizeof outcome);
    memcpy(result + 1 + SS_OUTCOME_SIZE, vertex->record, r->scalars * sizeof(ss_f4));
    return passes;
}

static bool run_row(replayer *r, uint32_t index, const ss_glsl *source) {
    const ss_replay_job *job = r->job;
    const float *row = job->rows + (size_t)index * job->row_size, *trial = job->trials;
    const ss_draw *draw =
        ss_find_draw(r->inspector->frame.passes, (uint32_t)row[SS_SPOT_OBJECT], job->pass, row);
    if (!draw || draw->executable->source != source) return false;
    for (int k = 0; k < 3; k++)
        if (row[SS_SPOT_VERTICES + k] >= (float)draw->geometry->vertex_count) return false;
    for (ss_player *player = r->stages; player < r->stages + 2; player++) {
        player->draw = draw;
        player->row = row;
    }
    fetch_vertices(r->stages);
    r->is_vertex_plain = false;
    for (size_t i = 0; i < job->trial_count && r->work < JOB_WORK; i++) {
        if (job->width)
            run_trial(r, trial, job->results + (i * job->row_count + index) * job->width);
        else if (!index || job->results[i] != 0)
            job->results[i] = run_trial(r, trial, NULL);
        trial += 1 + (size_t)*trial * sizeof(ss_patch) / sizeof(float);
    }
    return r->work < JOB_WORK;
}

/* ---- What is written ---- */

static void write_sites(const replayer *r, ss_json *json) {
    ss_json_open(json, "sites", '[');
    for (uint32_t i = 0; i + 1 < r->sites.count; i++) {
        const ss_replay_site *it = &r->sites.items[i];
        ss_json_open(json, NULL, '{');
        ss_write_site(json, &it->site->site);
        ss_json_string(json, "stage", i < r->vertex_sites ? "vertex" : "fragment");
        ss_json_number(json, "level", it->site->level);
        ss_json_number(json, "size", it->size);
        ss_json_close(json, '}');
    }
    ss_json_close(json, ']');
}

static void write_flow(const replayer *r, ss_json *json) {
    ss_json_open(json, "sources", '[');
    for (const ss_replay_site *it = r->sites.items; it < r->sites.items + r->sites.count; it++) {
        ss_json_open(json, NULL, '[');
        for (uint32_t i = 0; i < it->sources.count; i++) ss_json_number(json, NULL, it->sources.items[i]);
        ss_json_close(json, ']');
    }
    ss_json_close(json, ']');
    ss_json_open(json, "repeating", '[');
    for (uint32_t i = 0; i < r->sites.count; i++)
        if (r->sites.items[i].repeats) ss_json_number(json, NULL, i);
    ss_json_close(json, ']');
}

static bool run_job(replayer *r, uint32_t object) {
    const ss_replay_job *job = r->job;
    const ss_draw *draw = ss_find_draw(r->inspector->frame.passes, object, job->pass, NULL);
    if (!draw) return false;
    start(r, draw->executable->source);
    if (r->sites.count > MOST_SITES) return false;
    if (job->row_count && job->site_count + 1 != r->sites.count) return false;
    if (job->width) {
        if (job->width != 1 + SS_OUTCOME_SIZE + 4 * r->scalars) return false;
        r->stages[0].record = r->stages[1].record = SS_NEW(r->inspector->arena, ss_f4, r->scalars + 1);
        r->stages[0].notes_sources = r->stages[1].notes_sources = job->trial_count && job->trials[0] == 0;
    }
    for (uint32_t i = 0; i < job->row_count; i++)
        if (!run_row(r, i, draw->executable->source)) return false;
    return true;
}

void ss_inspector_replay(const ss_inspector *inspector, uint32_t object, const ss_replay_job *job,
                         ss_json *json) {
    replayer *r = SS_NEW(inspector->arena, replayer, 1);
    *r = (replayer){inspector, .job = job};
    if (!run_job(r, object)) {
        ss_json_null(json, NULL);
        return;
    }
    ss_json_open(json, NULL, '{');
    if (!job->row_count) write_sites(r, json);
    if (r->stages[0].notes_sources) write_flow(r, json);
    ss_json_number(json, "work", r->work);
    ss_json_close(json, '}');
}
