/* One pixel, in full. It is watched while the ordered way draws it, so its history is what really happens. */
#include "raster/fast/probe.h"
#include "raster/fast/words.h"

typedef struct picker {
    ss_watch watch;
    ss_pick *pick;
    ss_ledger *ledger;        /* or NULL */
    uint32_t last_writers[4]; /* of each sample, as places in `entries` */
} picker;

static bool is_same_source(const ss_provenance *a, const ss_provenance *b) {
    return a->draw == b->draw && a->instance == b->instance && a->primitive == b->primitive;
}

/* ---- What a sample holds ---- */

static ss_stored read_sample(ss_worker *worker, const picker *self, uint32_t sample) {
    const ss_target *target = worker->trip->target;
    uint32_t output = self->pick->probe.output,
             index = ss_sample_index(worker, self->watch.x, self->watch.y) + sample;
    ss_stored stored = {.depth = ss_window_depths(ss_f4_splat(worker->depths[index]))[0],
                        .stencil = worker->trip->has_stencils ? worker->stencils[index] : 0};
    if (!target->color_count) return stored;
    uint32_t x = self->watch.x, y = self->watch.y;
    if (ss_holds_bytes(target->colors[output].format))
        for (uint32_t i = 0; i < 4; i++)
            stored.color[i].u = ss_color_at(worker, output, x, y)[sample] >> 8 * i & 0xff;
    else
        memcpy(stored.color, ss_words_at(worker, output, x, y, sample), sizeof stored.color);
    return stored;
}

/* The same sum again, for its terms. The rows hold the fragment's quad. */
static void explain_blend(const ss_worker *worker, uint32_t output, uint32_t lane, ss_outcome *outcome) {
    const ss_blend_state *blend = &worker->job->draw->state.blend;
    ss_texel_format format = worker->trip->target->colors[output].format;
    outcome->is_blended = blend->enabled && worker->job->outputs >> output & 1 && !ss_holds_integers(format);
    if (!outcome->is_blended) return;

    ss_f4 source[4], target[4];
    uint32_t bytes = 0;
    for (uint32_t i = 0; i < 4; i++) {
        source[i] = ss_f4_splat(ss_fragment_outputs(worker)[4 * output + i].f[lane]);
        target[i] = ss_f4_splat(outcome->before.color[i].f);
        bytes |= outcome->before.color[i].u << 8 * i;
    }
    if (ss_holds_bytes(format)) ss_decode(ss_srgb_for(worker->trip, output), (ss_u4){bytes}, target);
    ss_blend_terms terms;
    bool clamps =
        ss_holds_bytes(format) || worker->trip->target->colors[output].precision == SS_PRECISION_10_10_10_2;
    ss_blend_colors(blend, clamps, source, target, &terms);
    for (int i = 0; i < 4; i++) {
        outcome->source.value[i] = terms.source[i][0];
        outcome->source.factor[i] = terms.source_factor[i][0];
        outcome->target.value[i] = target[i][0];
        outcome->target.factor[i] = terms.target_factor[i][0];
        outcome->sum[i] = terms.result[i][0];
    }
}

/* ---- The history ---- */

/* How much is lost by leaving an entry out. */
static int worth_of(const picker *self, uint32_t place) {
    for (int s = 0; s < 4; s++)
        if (self->last_writers[s] == place) return 3;
    const ss_entry *entry = &self->pick->entries[place];
    return entry->is_wanted ? 3 : entry->passed_any;
}

/* Leaves out the earliest of those that matter least, short of the first few and the last. Gives its place.
 */
static uint32_t make_room(picker *self) {
    enum { FIRST_FEW = SS_MAX_ENTRIES / 4 };
    uint8_t *order = self->pick->order, *least = order + FIRST_FEW, *last = order + SS_MAX_ENTRIES - 1;
    for (uint8_t *each = least + 1; each < last && worth_of(self, *least); each++)
        if (worth_of(self, *each) < worth_of(self, *least)) least = each;

    uint8_t place = *least;
    self->pick->entries[least[1]].omitted_before += self->pick->entries[place].omitted_before + 1;
    memmove(least, least + 1, (size_t)(last - least));
    self->pick->entry_count--;
    return place;
}

/* The triangles of one point, one line or one clipped triangle share an entry. */
static uint32_t entry_for(picker *self, const ss_provenance *source, uint32_t covered) {
    ss_pick *pick = self->pick;
    if (pick->entry_count) {
        uint32_t last = pick->order[pick->entry_count - 1];
        if (is_same_source(&pick->entries[last].source, source) &&
            !(pick->entries[last].sample_mask & covered))
            return last;
    }
    uint32_t place = pick->entry_count < SS_MAX_ENTRIES ? pick->entry_count : make_room(self);
    pick->order[pick->entry_count++] = (uint8_t)place;
    pick->entries[place] = (ss_entry){.source = *source};
    return place;
}

static void add_to_history(ss_worker *worker, picker *self, ss_spot spot, const ss_fate *fate,
                           bool is_wanted) {
    ss_pick *pick = self->pick;
    ss_provenance source = ss_provenance_at(worker, spot);
    uint32_t place = entry_for(self, &source, fate->covered);
    ss_entry *entry = &pick->entries[place];
    entry->sample_mask |= fate->covered;
    entry->passed_any |= fate->past_depth != 0;
    entry->is_wanted = is_wanted;
    for (uint32_t left = fate->covered; left; left &= left - 1) {
        uint32_t s = (uint32_t)__builtin_ctz(left);
        ss_outcome *outcome = &entry->outcomes[s];
        outcome->result = (fate->kept >> s & 1) + (fate->past_stencil >> s & 1) + (fate->past_depth >> s & 1);
        outcome->depth = fate->depths[s];
        outcome->before = pick->samples[s];
        outcome->after = pick->samples[s] = read_sample(worker, self, s);
        if (outcome->result != SS_PASSED || !ss_job_shows(worker, pick->probe.output)) continue;
        explain_blend(worker, pick->probe.output, ss_quad_lane(spot), outcome);
        self->last_writers[s] = place;
    }
}

/* ---- A fragment, for tracing ---- */

/* How much of the fragment's own vertex number `k` is in one that was drawn. */
static float share_of(const ss_worker *worker, const ss_picked_fragment *fragment, const ss_vertex *drawn,
                      uint32_t k) {
    const ss_vertex *front =
        (const ss_vertex *)((const uint8_t *)drawn -
                            (fragment->source.front_facing ? 0 : worker->job->back_offset));
    const ss_trip *trip = worker->trip;
    if ((uintptr_t)front - (uintptr_t)trip->clipped < trip->clipped_capacity * sizeof(ss_f4))
        return ss_weights_of(front)->corners[k];
    return front == ss_vertex_at(worker->job, fragment->source.instance, fragment->vertices[k]) ? 1 : 0;
}

/* What was drawn may be a piece of the draw's primitive, or have two of its corners swapped. */
static void weigh_own_corners(const ss_worker *worker, ss_spot spot, ss_picked_fragment *fragment) {
    ss_weights weights = ss_weigh_spot(worker, spot);
    fragment->depth = weights.depth;
    for (int drawn = 0; drawn < 3; drawn++)
        for (uint32_t k = 0; k < ss_draw_corners(worker->job->draw); k++)
            fragment->barycentrics[k] +=
                weights.corners[drawn] *
                share_of(worker, fragment, worker->triangles[spot.triangle].corners[drawn], k);
}

static void keep_vertex_outputs(ss_picked_fragment *fragment, const ss_row *rows, uint32_t count) {
    for (int k = 0; k < 3; k++)
        for (uint32_t i = 0; i < count; i++) fragment->vertex_outputs[k][i].i = rows[i].i[k];
}

/* The rows hold the fragment's quad. */
static void describe_fragment(ss_worker *worker, ss_spot spot, uint32_t output,
                              ss_picked_fragment *fragment) {
    const ss_program *program = worker->program;
    ss_provenance source = ss_provenance_at(worker, spot);
    uint32_t lane = ss_quad_lane(spot);
    *fragment = (ss_picked_fragment){.source = source, .lane = lane};
    for (uint32_t i = 0; i < program->fragment.input_count; i++)
        ss_i4_store(fragment->inputs[i], worker->rows[i].i4[0]);
    for (uint32_t i = 0; i < program->fragment.output_count; i++)
        fragment->outputs[i].i = ss_fragment_outputs(worker)[i].i[lane];

    ss_texel_format format = worker->trip->target->colors[output].format;
    ss_f4 rgba[4];
    for (uint32_t i = 0; i < 4; i++) {
        ss_word word = output < program->output_count ? fragment->outputs[4 * output + i] : (ss_word){0};
        fragment->output[i] = format == SS_RGBA32I    ? (float)word.i
                              : format == SS_RGBA32UI ? (float)word.u
                                                      : word.f;
        rgba[i] = ss_f4_splat(fragment->output[i]);
    }
    uint32_t color = ss_encode(ss_srgb_for(worker->trip, output), rgba[0], rgba[1], rgba[2], rgba[3])[0];
    memcpy(fragment->bytes, &color, sizeof color);

    uint32_t room[3];
    memcpy(fragment->vertices, ss_draw_indices(source.draw, source.primitive, 1, room),
           ss_draw_corners(source.draw) * sizeof *room);
    const ss_row *outputs = ss_shade_corners(worker, (ss_origin){source.instance, source.primitive});
    keep_vertex_outputs(fragment, outputs, program->vertex.output_count);
    /* A back has no point size of its own. */
    if (!source.front_facing && worker->job->back_offset)
        keep_vertex_outputs(fragment, ss_shade_backs(worker, 4), program->point_size_row);
    weigh_own_corners(worker, spot, fragment);
}

/* Takes the new fragment's samples from those so far, and drops those that are left with none. */
static void add_fragment(ss_pick *pick, ss_picked_fragment *added) {
    uint32_t kept = 0;
    for (ss_picked_fragment *each = pick->fragments; each < pick->fragments + pick->fragment_count; each++) {
        each->sample_mask &= ~added->sample_mask;
        /* Another triangle of the same primitive. */
        bool joins = is_same_source(&each->source, &added->source) &&
                     (!each->sample_mask || memcmp(each->bytes, added->bytes, sizeof added->bytes) == 0);
        if (joins) added->sample_mask |= each->sample_mask;
        if (added->is_wanted) each->is_wanted = false;
        if (!joins && (each->sample_mask || each->is_wanted))
            memmove(&pick->fragments[kept++], each, sizeof *each);
    }
    pick->fragments[kept] = *added;
    pick->fragment_count = kept + 1;
}

/* ---- Watching ---- */

/* The newest entry is the fragment's. Of a primitive's several triangles, one that shows is described. */
static void add_to_ledger(const picker *self, const ss_fate *fate, const ss_picked_fragment *fragment) {
    const ss_entry *entry = &self->pick->entries[self->pick->order[self->pick->entry_count - 1]];
    bool is_new = entry->sample_mask == fate->covered;
    self->ledger->count += is_new;
    ss_ledger_line *line = ss_ledger_at(self->ledger, self->ledger->count - 1);
    if (is_new || (!line->entry.passed_any && fate->past_depth)) line->fragment = *fragment;
    line->entry = *entry;
    line->entry.omitted_before = 0;
}

static void see(ss_worker *worker, ss_spot spot, const ss_fate *fate, void *context) {
    picker *self = context;
    ss_pick *pick = self->pick;
    /* Drawing spares the shading of what is hidden, so a loop that never ends there is no fault. */
    uint32_t endless_loop = atomic_exchange(&worker->trip->endless_loops[SS_STAGE_FRAGMENT], 0);

    const ss_fragment_id *wanted = pick->probe.wanted;
    ss_provenance source = ss_provenance_at(worker, spot);
    bool is_wanted = wanted && wanted->tag == source.draw->tag && wanted->instance == source.instance &&
                     wanted->primitive == source.primitive &&
                     (!wanted->pass_after || (int32_t)wanted->pass_after - 1 == source.draw->pass);
    add_to_history(worker, self, spot, fate, is_wanted);

    uint32_t taken = ss_job_shows(worker, pick->probe.output) ? fate->past_depth : 0;
    if (!taken && !is_wanted && !self->ledger) return;
    ss_picked_fragment fragment;
    describe_fragment(worker, spot, pick->probe.output, &fragment);
    fragment.sample_mask = taken;
    fragment.is_wanted = is_wanted;
    fragment.endless_loop = endless_loop;
    if (self->ledger) add_to_ledger(self, fate, &fragment);
    if (taken || is_wanted) add_fragment(pick, &fragment);
}

static void pick_in_tile(ss_worker *worker, void *context) {
    picker *self = context;
    ss_pick *pick = self->pick;
    ss_start_colors(worker);
    for (uint32_t s = 0; s < worker->samples; s++) {
        float spread = worker->samples > 1 ? 1.0f / SS_SUBPIXELS : 0;
        pick->sample_positions[s][0] = 0.5f + spread * (float)SS_SAMPLE_X[s];
        pick->sample_positions[s][1] = 0.5f - spread * (float)SS_SAMPLE_Y[s];
        pick->samples[s] = read_sample(worker, self, s);
    }
    pick->start = pick->samples[0];
    while (ss_watch_next(worker, &self->watch)) {
    }

    for (const ss_picked_fragment *each = pick->fragments; each < pick->fragments + pick->fragment_count;
         each++) {
        if (!each->endless_loop) continue;
        worker->trip->endless_loops[SS_STAGE_FRAGMENT] = each->endless_loop;
        worker->trip->endless_draws[SS_STAGE_FRAGMENT] = each->source.draw;
    }
    const ss_target *target = worker->trip->target;
    if (!target->color_count || !ss_holds_bytes(target->colors[0].format)) return;
    uint32_t row[SS_TILE_WIDTH] = {0};
    memcpy(row, ss_color_at(worker, 0, self->watch.x, self->watch.y), worker->samples * sizeof *row);
    ss_divide_by_alpha(worker->trip->srgb, row, 4);
    memcpy(pick->divided, row, sizeof pick->divided);
    ss_finish_row(worker, self->watch.y, row);
    memcpy(pick->color, &row[self->watch.x], sizeof pick->color);
}

bool ss_raster_pick(ss_raster *raster, const ss_frame *frame, ss_probe probe, ss_pick *pick,
                    ss_error *error) {
    return ss_raster_pick_all(raster, frame, probe, pick, NULL, error);
}

bool ss_raster_pick_all(ss_raster *raster, const ss_frame *frame, ss_probe probe, ss_pick *pick,
                        ss_ledger *ledger, ss_error *error) {
    if (ledger) ledger->count = 0;
    memset(pick, 0, sizeof *pick);
    pick->probe = probe;
    ss_box pixel = ss_one_pixel(frame, probe.x, probe.y);
    picker self = {
        .watch = {(uint32_t)pixel.left % SS_TILE_WIDTH, (uint32_t)pixel.bottom % SS_TILE_HEIGHT, see, &self},
        .pick = pick,
        .ledger = ledger};
    return ss_replay(raster, frame, (ss_itinerary){.pixels = pixel, .finish = pick_in_tile, .context = &self},
                     error);
}
