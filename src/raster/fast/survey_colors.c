/* The part of a survey that runs the fragment shader: each pixel's values, their faults, and its mark. */
#include "raster/fast/surveyor.h"

enum { GROUPS_A_BATCH = SS_BATCH / 4 };

/* Interpolating a white of 1 can give 1.0000001. That is rounding, not a mistake in the shader. */
static const float ROUNDING = 1e-5f;

/* ---- Faults ---- */

/* The flags of the four lanes in a vector of the rows. */
SS_INLINE ss_i4 faults_of(const ss_row rgba[4], uint32_t vector) {
    ss_i4 nan = {0}, negative = {0}, clipped = {0};
    SS_UNROLL for (int channel = 0; channel < 4; channel++) {
        ss_f4 own = rgba[channel].f4[vector];
        nan |= ss_i4_opaque(own != own); /* NOLINT(misc-redundant-expression): true for NaN */
        if (channel == 3) break;
        negative |= ss_i4_opaque(own < -ROUNDING);
        clipped |= ss_i4_opaque(own > 1 + ROUNDING);
    }
    return (nan & SS_PIXEL_NAN) | (negative & SS_PIXEL_NEGATIVE) | (clipped & SS_PIXEL_CLIPPED);
}

/* A shortcut. As unsigned integers, the bits of negative numbers and of NaN are above those of infinity. */
static ss_u4 highest_bits(const ss_row rgba[4], uint32_t vectors) {
    ss_u4 most = {0};
    SS_ROLLED for (const ss_u4 *red = (const ss_u4 *)rgba, *end = red + vectors; red != end; red++) most =
        ss_u4_max(most, ss_u4_max(ss_u4_max(red[0], red[GROUPS_A_BATCH]),
                                  ss_u4_max(red[2 * GROUPS_A_BATCH], red[3 * GROUPS_A_BATCH])));
    return most;
}

SS_INLINE bool any_above(ss_u4 bits, float limit) { return ss_i4_any(bits > (ss_u4)ss_f4_splat(limit)); }

/* A mask, for a vector that has no NaN and nothing negative. */
SS_INLINE ss_i4 are_clipped(const ss_row rgba[4], uint32_t vector) {
    return ss_i4_max(ss_i4_max(rgba[0].i4[vector], rgba[1].i4[vector]), rgba[2].i4[vector]) >
           (ss_i4)ss_f4_splat(1 + ROUNDING);
}

void ss_seek_faults(ss_worker *worker, uint32_t lanes) {
    const ss_row *rgba = ss_fragment_outputs(worker);
    if (!any_above(highest_bits(rgba, lanes / 4), 1 + ROUNDING)) return;
    ss_i4 found = {0};
    SS_ROLLED for (uint32_t i = 0; i < lanes / 4; i++) found |= faults_of(rgba, i);
    if (ss_i4_any(found & (int32_t)worker->sought_faults)) worker->sought_faults = 0;
}

/* ---- A batch that has been shaded ---- */

/* Where its lanes belong in the tile: first whole groups of four neighbours, and then single pixels. */
typedef struct batch {
    uint32_t groups, singles;
    uint32_t places[SS_BATCH]; /* one for each group, and then for each single */
    const uint8_t *lanes;      /* where each pixel is among the outputs; NULL if they are in order */
} batch;

SS_INLINE uint32_t vectors_of(const batch *all) { return all->groups + (all->singles + 3) / 4; }

/* Some rows of the outputs, in the order of the pixels. */
static const ss_row *in_order(const ss_row *outputs, uint32_t count, const batch *all, ss_row *room) {
    if (!all->lanes) return outputs;
    for (uint32_t row = 0, vectors = vectors_of(all); row < count; row++)
        for (uint32_t i = 0; i < 4 * vectors; i++) room[row].i[i] = outputs[row].i[all->lanes[i]];
    return room;
}

static void tell_values(float *values, const batch *all, const ss_row rgba[4]) {
    const uint32_t *place = all->places;
    SS_ROLLED for (uint32_t i = 0, groups = all->groups; i < groups; i++, place++) {
        ss_f4 four[4] = {rgba[0].f4[i], rgba[1].f4[i], rgba[2].f4[i], rgba[3].f4[i]};
        ss_f4_transpose(four);
        float *to = values + (size_t)4 * *place;
        SS_UNROLL for (size_t k = 0; k < 4; k++) ss_f4_store(to + 4 * k, four[k]);
    }
    SS_ROLLED for (uint32_t i = 4 * all->groups, end = i + all->singles; i < end; i++, place++) ss_i4_store(
        values + (size_t)4 * *place, (ss_i4){rgba[0].i[i], rgba[1].i[i], rgba[2].i[i], rgba[3].i[i]});
}

static void tell_flags(const ss_surveyor *self, const batch *all, const ss_row rgba[4]) {
    const uint32_t vectors = vectors_of(all), *places = all->places, groups = all->groups;
    const ss_u4 highest = highest_bits(rgba, vectors);
    const bool may_have_faults = any_above(highest, 1 + ROUNDING);
    if (!may_have_faults && self->survey->only_faults && !self->last) return;

    uint8_t *flags = self->tile->flags;
    const ss_i4 covered = ss_i4_splat(SS_PIXEL_COVERED * 0x01010101);
    _Alignas(16) uint32_t bytes[GROUPS_A_BATCH];
    SS_UNROLL_ALL for (uint32_t i = 0; i < GROUPS_A_BATCH; i += 4) ss_i4_store(bytes + i, covered);
    if (any_above(highest, INFINITY)) {
        SS_ROLLED for (uint32_t i = 0; i < vectors; i++) bytes[i] |= ss_i4_bytes(faults_of(rgba, i));
    } else if (may_have_faults) {
        SS_ROLLED for (uint32_t i = 0; i < vectors; i += 4) {
            ss_s8 low = ss_s8_join(are_clipped(rgba, i), are_clipped(rgba, i + 1)),
                  high = ss_s8_join(are_clipped(rgba, i + 2), are_clipped(rgba, i + 3));
            ss_i4_store(bytes + i, covered | ss_s8_to_bytes(low & SS_PIXEL_CLIPPED, high & SS_PIXEL_CLIPPED));
        }
    }
    SS_UNROLL for (uint32_t i = 0; i < groups; i++) memcpy(flags + places[i], &bytes[i], sizeof *bytes);
    SS_ROLLED for (uint32_t i = 0, count = all->singles; i < count; i++) flags[places[groups + i]] =
        ((const uint8_t *)(bytes + groups))[i];
}

/* Most tiles have none, and those are spared their array. */
static void tell_marks(const ss_surveyor *self, const batch *all) {
    const ss_worker *worker = self->worker;
    ss_surveyed *tile = self->tile;
    const uint32_t vectors = vectors_of(all), mark_row = worker->program->mark_row;
    static const ss_row NONE;
    ss_row room;
    const ss_row *marks =
        mark_row ? in_order(ss_fragment_outputs(worker) + mark_row + self->survey->output, 1, all, &room)
                 : &NONE;
    if (!tile->has_marks) {
        ss_i4 any = {0};
        SS_UNROLL for (uint32_t i = 0; i < vectors; i++) any |= marks->i4[i];
        if (!ss_i4_any(any)) return;
        memset(tile->marks, 0, sizeof tile->marks);
        tile->has_marks = true;
    }
    const int32_t coat = (int32_t)(worker->job->draw->coat << 24);
    SS_ROLLED for (uint32_t i = 0; i < vectors; i++) room.i4[i] = (marks->i4[i] | coat) & (marks->i4[i] != 0);
    SS_ROLLED for (uint32_t i = 0; i < all->groups; i++)
        ss_i4_store(tile->marks + all->places[i], room.i4[i]);
    SS_ROLLED for (uint32_t i = 0; i < all->singles; i++) tile->marks[all->places[all->groups + i]] =
        (uint32_t)room.i[4 * all->groups + i];
}

SS_INLINE uint32_t *pixel_at(ss_canvas picture, uint32_t place) {
    return picture.bottom_left +
           ((int32_t)place + (int32_t)(place / SS_SURVEY_STRIDE) * (picture.up - SS_SURVEY_STRIDE));
}

static void draw_pixels(const ss_surveyor *self, const batch *all) {
    const ss_canvas picture = self->picture;
    const uint32_t *places = all->places, groups = all->groups;
    ss_row colors;
    ss_encode_outputs(self->worker, vectors_of(all), &colors);
    SS_UNROLL for (uint32_t i = 0; i < groups; i++) ss_i4_store(pixel_at(picture, places[i]), colors.i4[i]);
    SS_ROLLED for (uint32_t i = 0, count = all->singles; i < count; i++) {
        *pixel_at(picture, places[groups + i]) = (uint32_t)colors.i[4 * groups + i];
    }
}

static void tell(const ss_surveyor *self, const batch *all) {
    if (self->picture.bottom_left) draw_pixels(self, all);
    if (self->with & SS_WITH_MARKS) tell_marks(self, all);
    if (!(self->with & (SS_WITH_FLAGS | SS_WITH_VALUES))) return;
    ss_row room[4];
    const ss_row *rgba =
        in_order(ss_fragment_outputs(self->worker) + 4 * (size_t)self->survey->output, 4, all, room);
    if (self->with & SS_WITH_VALUES) tell_values(self->tile->values, all, rgba);
    if (self->with & SS_WITH_FLAGS) tell_flags(self, all, rgba);
}

/* ---- The groups that one triangle fills, in runs, as drawing takes them ---- */

static void shade_runs(const ss_surveyor *self) {
    ss_worker *worker = self->worker;
    ss_run runs[GROUPS_A_BATCH], *next = runs;
    batch all = {0};
    uint32_t used = 0;
    for (uint32_t y = 0, samples = worker->samples; y < worker->height; y++) {
        const uint32_t *owners = &worker->owners[ss_sample_index(worker, 0, y)];
        for (ss_run_ends left = ss_find_runs(self->rows[y]); left.firsts; ss_next_run(&left)) {
            uint32_t x = ss_first_x(left.firsts), groups = (ss_first_x(left.lasts) - x) / 4 + 1;
            if (used + groups > GROUPS_A_BATCH) {
                ss_shade_runs(worker, runs, (uint32_t)(next - runs), all.groups = used);
                tell(self, &all);
                next = runs;
                used = 0;
            }
            *next++ = (ss_run){ss_spot_at(owners[x * samples], x, y), groups};
            /* Twelve at a time, which is usually enough. */
            ss_i4 places =
                ss_i4_opaque(ss_i4_splat((int32_t)(y * SS_SURVEY_STRIDE + x))) + (ss_i4){0, 4, 8, 12};
            SS_ROLLED for (uint32_t i = used, end = used += groups; i < end; i += 12, places += 48) {
                SS_UNROLL for (int32_t k = 0; k < 3; k++)
                    ss_i4_store(all.places + i + 4 * k, places + 16 * k);
            }
        }
    }
    if (!used) return;
    ss_shade_runs(worker, runs, (uint32_t)(next - runs), all.groups = used);
    tell(self, &all);
}

/* ---- The shared groups or the uniform ones, one by one, as drawing takes them ---- */

SS_INLINE uint32_t place_of(ss_spot spot) { return ss_spot_x(spot) + ss_spot_y(spot) * SS_SURVEY_STRIDE; }

SS_INLINE void shade_each(const ss_surveyor *self, bool are_shared) {
    ss_worker *worker = self->worker;
    uint32_t groups[SS_TILE_PIXELS / 4 + 4], total = ss_list_groups(worker, self->rows, are_shared, groups);
    const uint32_t samples = are_shared ? 1 : worker->samples, stride = ss_row_stride(samples);
    ss_spot spots[SS_BATCH];
    batch all = {0};
    for (uint32_t done = 0; done < total; done += GROUPS_A_BATCH) {
        const uint32_t count = all.groups = ss_min(total - done, GROUPS_A_BATCH);
        SS_ROLLED for (uint32_t i = 0; i < count; i++) {
            ss_spot first = {0, groups[done + i]};
            const uint32_t *owners = &worker->owners[ss_spot_y(first) * stride + ss_spot_x(first) * samples];
            all.places[i] = place_of(first);
            if (are_shared)
                ss_store_spots(&spots[4 * i], ss_i4_load(owners), (int32_t)first.place + (ss_i4){0, 1, 2, 3});
            else
                spots[i] = (ss_spot){*owners, first.place};
        }
        if (are_shared)
            ss_shade_singles(worker, spots, 4 * count);
        else
            ss_shade_lone_groups(worker, spots, count);
        tell(self, &all);
    }
}

/* ---- The rest, as spots ---- */

/* Whole groups of four come first, so that they stay in step with the vectors; `grouped` gets their number of
 * spots. Rows go in pairs, so that the pixels of a quad come close together. */
SS_INLINE uint32_t list_spots(const ss_surveyor *self, uint32_t of_uniform, uint32_t *grouped,
                              uint32_t samples) {
    ss_spot *start = self->worker->spots, *to = start, *odd = to + SS_TILE_PIXELS, *next_odd = odd;
    const bool in_pairs = ss_shades_quads(self->worker);
    for (int32_t low = self->box.bottom & ~(int32_t)in_pairs; low <= self->box.top; low += 1 + in_pairs) {
        const ss_groups *rows = &self->rows[low];
        uint32_t wanted[2] = {rows->ragged | (rows->uniform & of_uniform),
                              rows[in_pairs].ragged | (rows[in_pairs].uniform & of_uniform)};
        for (uint32_t left = wanted[0] | wanted[1]; left; left &= left - 1) {
            uint32_t x = ss_first_x(left);
            SS_UNROLL for (uint32_t k = 0; k < 2; k++) {
                if ((k && !in_pairs) || !(wanted[k] >> x / 4 & 1)) continue;
                ss_i4 owners = ss_speakers_at(self, x, (uint32_t)low + k, samples);
                ss_i4 places = ss_i4_opaque(ss_i4_splat((int32_t)ss_spot_at(0, x, (uint32_t)low + k).place)) +
                               (ss_i4){0, 1, 2, 3};
                uint32_t empty = ss_i4_signs(owners == 0);
                if (!empty) {
                    ss_store_spots(to, owners, places);
                    to += 4;
                    continue;
                }
                ss_i4 chosen = ss_chosen_lanes[empty ^ 0xf];
                ss_store_spots(next_odd, ss_i4_pick_bytes(owners, chosen), ss_i4_pick_bytes(places, chosen));
                next_odd += __builtin_popcount(empty ^ 0xf);
            }
        }
    }
    *grouped = (uint32_t)(to - start);
    memmove(to, odd, (size_t)(next_odd - odd) * sizeof *to);
    return *grouped + (uint32_t)(next_odd - odd);
}

/* Shades each quad once for all of a triangle's pixels in it. Gives how many spots that has served: `most`,
 * or else whole vectors. */
static uint32_t shade_in_quads(ss_worker *worker, const ss_spot *spots, uint32_t most, uint8_t *lanes) {
    enum { NEARBY = 8 };
    ss_spot quads[GROUPS_A_BATCH];
    uint32_t count = 0, used = 0;
    for (; count < most; count++) {
        ss_spot quad = ss_quad_of(spots[count]);
        uint32_t after = used, oldest = used - ss_min(used, NEARBY);
        while (after > oldest &&
               (quads[after - 1].place != quad.place || quads[after - 1].triangle != quad.triangle))
            after--;
        if (after == oldest) {
            if (used == GROUPS_A_BATCH) break;
            quads[used] = quad;
            after = ++used;
        }
        lanes[count] = (uint8_t)(4 * (after - 1) + ss_quad_lane(spots[count]));
    }
    ss_shade_quads(worker, quads, used);
    return count == most ? count : count & ~3u;
}

void ss_survey_colors(const ss_surveyor *self) {
    ss_worker *worker = self->worker;
    const bool in_quads = ss_shades_quads(worker),
               has_runs = ss_can_shade_runs(worker) && ss_has_long_runs(worker, self->rows);
    if (!in_quads) {
        if (has_runs)
            shade_runs(self);
        else
            shade_each(self, false);
        if (worker->samples == 1) shade_each(self, true);
    }

    uint32_t grouped, of_uniform = in_quads ? UINT32_MAX : 0;
    uint32_t total = worker->samples == 1 ? list_spots(self, of_uniform, &grouped, 1)
                                          : list_spots(self, of_uniform, &grouped, 4);
    ss_pad_spots(worker->spots, total);
    uint8_t lanes[SS_BATCH] = {0};
    batch all = {.lanes = in_quads ? lanes : NULL};
    for (uint32_t first = 0, count; first < total; first += count) {
        const ss_spot *spots = worker->spots + first;
        count = ss_min(total - first, SS_BATCH);
        if (in_quads)
            count = shade_in_quads(worker, spots, count, lanes);
        else
            ss_shade_singles(worker, spots, count);
        const uint32_t groups = all.groups = ss_min(count, grouped - ss_min(grouped, first)) / 4;
        all.singles = count - 4 * groups;
        SS_ROLLED for (uint32_t i = 0; i < groups; i++) all.places[i] = place_of(spots[4 * i]);
        SS_ROLLED for (uint32_t i = 4 * groups; i < count; i++) all.places[i - 3 * groups] =
            place_of(spots[i]);
        tell(self, &all);
    }
}
