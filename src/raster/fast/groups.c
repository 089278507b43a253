#include "raster/fast/groups.h"

/* ---- Sorting ---- */

/* Gives a lane for each pixel of a group, or for each sample if its pixels are all alike. Several `rows`
 * count as one if they are alike. */
SS_INLINE ss_f4 fold_group(const uint32_t *owners, uint32_t samples, uint32_t rows) {
    ss_i4 first = ss_i4_load(owners), differences = {0};
    if (samples * rows == 1) return (ss_f4)first;
    SS_UNROLL_ALL for (uint32_t i = 1; i < samples * rows; i++) differences |=
        first ^ ss_i4_load(owners + i / samples * ss_row_stride(samples) + i % samples * 4);
    /* Where the pixels differ, each lane gets a name of its own that no triangle has. */
    return (ss_f4)ss_i4_select(differences == 0, first, (ss_i4){-1, -2, -3, -4});
}

/* Adds four bits at the top of a mask. */
SS_INLINE uint32_t shift_in(uint32_t mask, ss_i4 lanes) { return mask >> 4 | ss_i4_signs(lanes) << 28; }

/* Four groups are compared side by side, as a block. This sorts the blocks from `first` up to `after`. */
enum { BLOCK_WIDTH = 16 };

SS_INLINE ss_groups sort_row(const uint32_t *owners, uint32_t first, uint32_t after, uint32_t samples,
                             uint32_t rows) {
    uint32_t uniform = 0, gaps = 0, continued = 0;
    ss_i4 before = {0};
    const uint32_t *end = owners + after * BLOCK_WIDTH * samples;
    SS_ROLLED for (owners += first * BLOCK_WIDTH * samples; owners != end; owners += BLOCK_WIDTH * samples) {
        ss_f4 folded[4];
        SS_UNROLL for (uint32_t k = 0; k < 4; k++) folded[k] =
            fold_group(owners + 4 * k * samples, samples, rows);
        ss_f4_transpose(folded);
        ss_i4 a = (ss_i4)folded[0], b = (ss_i4)folded[1], c = (ss_i4)folded[2], d = (ss_i4)folded[3];
        ss_i4 least = ss_i4_min(ss_i4_min(a, b), ss_i4_min(c, d)),
              most = ss_i4_max(ss_i4_max(a, b), ss_i4_max(c, d));
        uniform = shift_in(uniform, least == most);
        gaps = shift_in(gaps, least == 0);
        continued = shift_in(continued, a == SS_SHUFFLE(before, a, 3, 4, 5, 6));
        before = a;
    }
    uint32_t sorted = UINT32_MAX << (32 - 4 * (after - first)), shift = 32 - 4 * after;
    uint32_t mixed = sorted & ~uniform, ragged = samples * rows == 1 ? mixed & gaps : mixed;
    return (ss_groups){(uniform & ~gaps) >> shift, (mixed & ~ragged) >> shift, ragged >> shift,
                       continued >> shift};
}

void ss_sort_groups(const ss_worker *worker, ss_groups rows[SS_TILE_HEIGHT]) {
    ss_box strip = {0, (int32_t)worker->first_row, SS_TILE_WIDTH - 1, (int32_t)worker->end_row - 1};
    ss_box box = ss_box_overlap(worker->covered, strip);
    memset(rows, 0, SS_TILE_HEIGHT * sizeof *rows);
    if (worker->has_one_owner) {
        SS_ROLLED for (uint32_t y = worker->first_row; y < worker->end_row; y++) rows[y] =
            (ss_groups){.uniform = UINT32_MAX, .continued = ~1u};
        return;
    }
    if (box.left > box.right || box.bottom > box.top) return;
    uint32_t in_pairs = ss_shades_quads(worker), samples = worker->samples;
    uint32_t first = (uint32_t)box.left / BLOCK_WIDTH, after = (uint32_t)box.right / BLOCK_WIDTH + 1;
    for (uint32_t y = (uint32_t)box.bottom & ~in_pairs; y <= (uint32_t)box.top; y += 1 + in_pairs) {
        const uint32_t *owners = &worker->owners[ss_sample_index(worker, 0, y)];
        if (in_pairs) /* a row past the top is spare, and has no owners */
            rows[y] = rows[y + 1] =
                samples == 1 ? sort_row(owners, first, after, 1, 2) : sort_row(owners, first, after, 4, 2);
        else
            rows[y] =
                samples == 1 ? sort_row(owners, first, after, 1, 1) : sort_row(owners, first, after, 4, 1);
    }
}

/* ---- Drawing ---- */

enum { GROUPS_A_BATCH = SS_BATCH / 4 };

/* `places` count pixels from the canvas's bottom left. */
SS_INLINE void encode_groups(const ss_srgb *srgb, bool opaque, const ss_f4 *red, uint32_t *pixels,
                             const int32_t *places, uint32_t count) {
    SS_ROLLED for (const ss_f4 *end = red + count; red != end; red++, places++)
        ss_i4_store(pixels + *places, ss_encode_vector(srgb, opaque, red));
}

/* Writes each vector of the shader's output to its place in the picture. */
static void write_groups(const ss_worker *worker, uint32_t *pixels, const int32_t *places, uint32_t count) {
    const ss_f4 *red = ss_fragment_outputs(worker)->f4;
    SS_WITH_ENCODING(worker, encode_groups, red, pixels, places, count);
}

static void write_in_order(const ss_worker *worker, uint32_t vectors, uint32_t *pixels) {
    static const int32_t in_order[GROUPS_A_BATCH] = {0,  4,  8,  12,  16,  20,  24,  28,  32,  36, 40,
                                                     44, 48, 52, 56,  60,  64,  68,  72,  76,  80, 84,
                                                     88, 92, 96, 100, 104, 108, 112, 116, 120, 124};
    write_groups(worker, pixels, in_order, vectors);
}

void ss_encode_outputs(const ss_worker *worker, uint32_t vectors, ss_row *colors) {
    write_in_order(worker, vectors, (uint32_t *)colors);
}

/* Each row is one run. */
static void draw_one_owner(ss_worker *worker, ss_canvas canvas) {
    SS_ROLLED for (uint32_t y = worker->first_row; y < worker->end_row; y++) {
        ss_shade_runs(worker, &(ss_run){ss_spot_at(1, 0, y), SS_TILE_WIDTH / 4}, 1, SS_TILE_WIDTH / 4);
        write_in_order(worker, SS_TILE_WIDTH / 4, ss_pixel_at(canvas, 0, y));
    }
}

static void draw_runs(ss_worker *worker, ss_canvas canvas, const ss_groups *rows) {
    _Static_assert(SS_TILE_WIDTH / 4 <= GROUPS_A_BATCH, "a run must fit in a batch");
    ss_run runs[GROUPS_A_BATCH], *next = runs;
    int32_t places[GROUPS_A_BATCH + 12];
    uint32_t used = 0, group_size = 4 * worker->samples;
    for (uint32_t y = 0; y < worker->height; y++) {
        const uint32_t *owners = &worker->owners[ss_sample_index(worker, 0, y)];
        ss_i4 row_places = ss_i4_opaque((int32_t)y * canvas.up + (ss_i4){0, 4, 8, 12});
        for (ss_run_ends left = ss_find_runs(rows[y]); left.firsts; ss_next_run(&left)) {
            uint32_t first = (uint32_t)__builtin_ctz(left.firsts),
                     groups = (uint32_t)__builtin_ctz(left.lasts) + 1 - first;
            if (used + groups > GROUPS_A_BATCH) {
                ss_shade_runs(worker, runs, (uint32_t)(next - runs), used);
                write_groups(worker, canvas.bottom_left, places, used);
                next = runs;
                used = 0;
            }
            *next++ = (ss_run){ss_spot_at(owners[first * group_size], 4 * first, y), groups};
            /* Twelve at a time, which is usually enough. */
            ss_i4 place = row_places + (int32_t)(4 * first);
            int32_t *to = places + used;
            used += groups;
            SS_ROLLED for (; to < places + used; to += 12, place += 48) {
                SS_UNROLL for (int32_t i = 0; i < 3; i++) ss_i4_store(to + 4 * i, place + 16 * i);
            }
        }
    }
    if (!used) return;
    ss_shade_runs(worker, runs, (uint32_t)(next - runs), used);
    write_groups(worker, canvas.bottom_left, places, used);
}

/* It takes no branch for any one group, since those cannot be predicted. */
uint32_t ss_list_groups(const ss_worker *worker, const ss_groups *rows, bool are_shared, uint32_t *places) {
    uint32_t *to = places;
    SS_ROLLED for (uint32_t y = 0; y < worker->height; y++) {
        ss_i4 four = ss_i4_opaque((int32_t)ss_spot_at(0, 0, y).place + (ss_i4){0, 4, 8, 12});
        uint32_t groups = are_shared ? rows[y].shared : rows[y].uniform;
        if (!groups) continue;
        SS_UNROLL_ALL for (uint32_t i = 0; i < 32; i += 4, four += 16) {
            uint32_t some = groups >> i & 0xf;
            ss_i4_store(to, ss_i4_pick_bytes(four, ss_chosen_lanes[some]));
            to += __builtin_popcount(some);
        }
    }
    ss_i4_store(to, (ss_i4){0});
    return (uint32_t)(to - places);
}

/* Uniform groups each take one spot. In shared ones, each pixel has its own. */
SS_INLINE void draw_batch(ss_worker *worker, ss_canvas canvas, const uint32_t *groups, uint32_t count,
                          bool are_shared) {
    ss_spot spots[SS_BATCH], *to = spots;
    int32_t places[GROUPS_A_BATCH];
    const ss_i4 to_samples = ss_i4_splat((int32_t)(worker->stride << 18 | worker->samples << 2));
    const uint8_t *owners = (const uint8_t *)worker->owners;
    SS_ROLLED for (uint32_t i = 0; i < count; i += 4) {
        ss_i4 four = ss_i4_load(groups + i), at = ss_i4_dot((ss_s8)four, (ss_s8)to_samples);
        ss_i4_store(places + i, (four >> 16) * canvas.up + (four & 0xffff));
        if (are_shared) {
            ss_f4 each[4];
            ss_f4_spread((ss_f4)four, each);
            SS_UNROLL for (int k = 0; k < 4; k++, to += 4)
                ss_store_spots(to, ss_i4_load(owners + at[k]), (ss_i4)each[k] + (ss_i4){0, 1, 2, 3});
        } else {
            ss_i4 triangles;
            SS_UNROLL for (int k = 0; k < 4; k++) triangles[k] = *(const int32_t *)(owners + at[k]);
            ss_store_spots(to, triangles, four);
            to += 4;
        }
    }
    if (are_shared)
        ss_shade_singles(worker, spots, 4 * count);
    else
        ss_shade_lone_groups(worker, spots, count);
    write_groups(worker, canvas.bottom_left, places, count);
}

/* The shared groups or the uniform ones, one by one. */
SS_INLINE void draw_each(ss_worker *worker, ss_canvas canvas, const ss_groups *rows, bool are_shared) {
    uint32_t groups[SS_TILE_PIXELS / 4 + 4], count = ss_list_groups(worker, rows, are_shared, groups);
    SS_ROLLED for (uint32_t done = 0; done < count; done += GROUPS_A_BATCH)
        draw_batch(worker, canvas, groups + done, ss_min(count - done, GROUPS_A_BATCH), are_shared);
}

void ss_draw_groups(ss_worker *worker, ss_canvas canvas, const ss_groups rows[SS_TILE_HEIGHT]) {
    if (worker->has_one_owner) {
        draw_one_owner(worker, canvas);
        return;
    }
    if (ss_can_shade_runs(worker) && ss_has_long_runs(worker, rows))
        draw_runs(worker, canvas, rows);
    else
        draw_each(worker, canvas, rows, false);
    if (worker->samples == 1) draw_each(worker, canvas, rows, true);
}
