/* Stage 4: shading. Coverage is settled, so the fragment shader runs once for each pixel of each triangle
 * that can be seen there, however many others lay behind it. The samples that a triangle owns in a pixel all
 * take that one colour, and the pixel is their average. */
#include "raster/groups.h"

/* The tile's part of the picture. */
typedef struct canvas {
    uint32_t *bottom_left;
    uint32_t stride;
    ss_i4 background;
} canvas;

SS_INLINE uint32_t *pixel_at(canvas target, uint32_t x, uint32_t y) {
    return target.bottom_left - (size_t)y * target.stride + x;
}

/* `groups` has a bit for each group of the row that is to be filled. */
static void fill_background(const ss_worker *worker, canvas target, uint32_t y, uint32_t groups) {
    uint32_t *row = pixel_at(target, 0, y), width = worker->width;
    if (width < SS_TILE_WIDTH) {
        for (uint32_t x = 0; x < width; x++) row[x] = (uint32_t)target.background[0];
        return;
    }
    SS_ROLLED for (; groups; groups >>= 8, row += 32) {
        if (!(groups & 0xff)) continue;
        _Pragma("GCC unroll 8") for (uint32_t x = 0; x < 32; x += 4) ss_i4_store(row + x, target.background);
    }
}

static void encode_outputs(const ss_worker *worker, uint32_t lanes, ss_row *colors) {
    const ss_row *rgba = ss_fragment_outputs(worker);
    const ss_srgb *srgb = worker->pass->srgb;
    for (uint32_t i = 0; i * 4 < lanes; i++)
        colors->i4[i] = (ss_i4)ss_encode(srgb, rgba[0].f4[i], rgba[1].f4[i], rgba[2].f4[i], rgba[3].f4[i]);
}

/* ---- Whole groups ---- */

enum { GROUPS_A_BATCH = SS_BATCH / 4 };

SS_INLINE uint32_t first_x(uint32_t mask) { return 4 * (uint32_t)__builtin_ctz(mask); }

/* `places` count pixels from the canvas's bottom left. */
SS_INLINE void encode_groups(const ss_srgb *srgb, bool opaque, const ss_f4 *red, uint32_t *pixels,
                             const int32_t *places, uint32_t count) {
    SS_ROLLED for (const ss_f4 *end = red + count; red != end; red++, places++) {
        ss_f4 alpha = opaque ? ss_f4_splat(1) : red[3 * GROUPS_A_BATCH];
        ss_i4_store(pixels + *places,
                    (ss_i4)ss_encode(srgb, red[0], red[GROUPS_A_BATCH], red[2 * GROUPS_A_BATCH], alpha));
    }
}

/* Writes each vector of the shader's output to its place in the picture. */
static void write_groups(const ss_worker *worker, uint32_t *pixels, const int32_t *places, uint32_t count) {
    const ss_f4 *outputs = (const ss_f4 *)ss_fragment_outputs(worker);
    if (worker->pass->srgb)
        encode_groups(worker->pass->srgb, false, outputs, pixels, places, count);
    else if (worker->program->opaque)
        encode_groups(NULL, true, outputs, pixels, places, count);
    else
        encode_groups(NULL, false, outputs, pixels, places, count);
}

/* Uniform groups with the same triangle make a run. */
static void draw_runs(ss_worker *worker, canvas target, const ss_groups *rows) {
    _Static_assert(SS_TILE_WIDTH <= SS_BATCH, "a run must fit in a batch");
    ss_run runs[GROUPS_A_BATCH], *next = runs;
    int32_t places[GROUPS_A_BATCH + 12];
    uint32_t used = 0, group_size = 4 * worker->samples;
    for (uint32_t y = 0; y < worker->height; y++) {
        const uint32_t *owners = &worker->owners[ss_sample_index(worker, 0, y)];
        uint32_t uniform = rows[y].uniform, joined = uniform & uniform << 1 & rows[y].continued;
        ss_i4 row_places = ss_i4_opaque((int32_t)(0 - y * target.stride) + (ss_i4){0, 4, 8, 12});
        for (uint32_t firsts = uniform & ~joined, lasts = uniform & ~(joined >> 1); firsts;
             firsts &= firsts - 1, lasts &= lasts - 1) {
            uint32_t first = (uint32_t)__builtin_ctz(firsts),
                     groups = (uint32_t)__builtin_ctz(lasts) + 1 - first;
            if (used + groups > GROUPS_A_BATCH) {
                ss_shade_runs(worker, runs, (uint32_t)(next - runs), used);
                write_groups(worker, target.bottom_left, places, used);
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
    write_groups(worker, target.bottom_left, places, used);
}

/* Each pixel is looked up by itself, but the four still share a vector and are written together. */
SS_INLINE void draw_shared(ss_worker *worker, canvas target, const ss_groups *rows, uint32_t samples) {
    ss_spot pixels[SS_BATCH];
    int32_t places[GROUPS_A_BATCH];
    uint32_t used = 0;
    for (uint32_t y = 0; y < worker->height; y++) {
        const uint32_t *owners = &worker->owners[y * ss_row_stride(samples)];
        ss_i4 row_places = (int32_t)ss_spot_at(0, 0, y).place + (ss_i4){0, 1, 2, 3};
        for (uint32_t left = rows[y].shared; left;) {
            SS_ROLLED do {
                uint32_t x = first_x(left);
                ss_i4 triangles = ss_i4_load(owners + x * samples), at = row_places + (int32_t)x;
                ss_spot *to = &pixels[4 * used];
                ss_i4_store(to, SS_SHUFFLE(triangles, at, 0, 4, 1, 5));
                ss_i4_store(to + 2, SS_SHUFFLE(triangles, at, 2, 6, 3, 7));
                places[used++] = (int32_t)(x - y * target.stride);
                left &= left - 1;
                if (!left) break;
            }
            while (used < GROUPS_A_BATCH)
                ;
            if (used < GROUPS_A_BATCH) break;
            ss_shade_singles(worker, pixels, 4 * used);
            write_groups(worker, target.bottom_left, places, used);
            used = 0;
        }
    }
    if (!used) return;
    ss_shade_singles(worker, pixels, 4 * used);
    write_groups(worker, target.bottom_left, places, used);
}

/* ---- Ragged groups ---- */

/* Each spot is written first and counted after, because a branch on coverage cannot be predicted. */
static uint32_t list_pixels(ss_worker *worker, const ss_groups *rows) {
    uint32_t count = 0;
    for (uint32_t y = 0; y < worker->height; y++)
        for (uint32_t left = rows[y].ragged; left; left &= left - 1) {
            SS_UNROLL for (uint32_t i = 0; i < 4; i++) {
                uint32_t x = first_x(left) + i, owner = worker->owners[y * ss_row_stride(1) + x];
                worker->spots[count] = ss_spot_at(owner, x, y);
                count += owner != 0;
            }
        }
    return count;
}

/* Lists each triangle once for each pixel that it owns a sample in, and starts the samples as background. */
static uint32_t list_fragments(ss_worker *worker, canvas target, const ss_groups *rows) {
    ss_spot *to = worker->spots;
    for (uint32_t y = 0; y < worker->height; y++)
        for (uint32_t left = rows[y].ragged; left; left &= left - 1) {
            uint32_t sample = y * ss_row_stride(4) + 4 * first_x(left),
                     place = ss_spot_at(0, first_x(left), y).place;
            const uint32_t *owners = &worker->owners[sample];
            uint32_t *colors = &worker->colors[sample];
            SS_UNROLL for (uint32_t x = 0; x < 4; x++, owners += 4, colors += 4) {
                ss_i4 all = ss_i4_load(owners), none = {0};
                /* Each sample beside those before it. The zeros shifted in stand for the background. */
                ss_i4 seen = (all == SS_SHUFFLE(none, all, 3, 4, 5, 6)) |
                             (all == SS_SHUFFLE(none, all, 2, 3, 4, 5)) |
                             (all == SS_SHUFFLE(none, all, 1, 2, 3, 4)) | (all == none);
                uint32_t fresh = ~ss_i4_signs(seen);
                SS_UNROLL for (uint32_t s = 0; s < 4; s++) {
                    *to = (ss_spot){owners[s], place + x};
                    to += fresh >> s & 1;
                }
                ss_i4_store(colors, target.background);
            }
        }
    return (uint32_t)(to - worker->spots);
}

SS_INLINE void paint_samples(ss_worker *worker, uint32_t sample, uint32_t triangle, int32_t color) {
    ss_i4 owned = ss_i4_load(&worker->owners[sample]) == (int32_t)triangle;
    ss_i4_store(&worker->colors[sample],
                ss_i4_select(owned, ss_i4_splat(color), ss_i4_load(&worker->colors[sample])));
}

static void draw_singles(ss_worker *worker, canvas target, uint32_t total) {
    uint32_t stride = worker->stride;
    ss_pad_spots(worker->spots, total);
    for (uint32_t first = 0; first < total; first += SS_BATCH) {
        const ss_spot *spots = worker->spots + first;
        uint32_t count = ss_min(total - first, SS_BATCH);
        ss_row colors;
        ss_shade_singles(worker, spots, count);
        encode_outputs(worker, count, &colors);
        if (worker->samples == 1)
            for (uint32_t i = 0; i < count; i++)
                *pixel_at(target, ss_spot_x(spots[i]), ss_spot_y(spots[i])) = (uint32_t)colors.i[i];
        else
            for (uint32_t i = 0; i < count; i++)
                paint_samples(worker, ss_spot_y(spots[i]) * stride + ss_spot_x(spots[i]) * 4,
                              spots[i].triangle, colors.i[i]);
    }
}

static void resolve_group(const ss_worker *worker, canvas target, uint32_t x, uint32_t y) {
    ss_u4 pixels = ss_resolve(worker->pass->srgb, &worker->colors[ss_sample_index(worker, x, y)]);
    if (x + 4 <= worker->width)
        ss_i4_store(pixel_at(target, x, y), (ss_i4)pixels);
    else
        for (uint32_t i = 0; x + i < worker->width; i++) *pixel_at(target, x + i, y) = pixels[i];
}

/* ---- Shaders that take derivatives ---- */

/* Lists each triangle once for each 2×2 quad that it owns a sample in. */
static uint32_t list_quads(ss_worker *worker) {
    uint32_t count = 0;
    for (uint32_t y = 0; y < worker->height; y += 2)
        for (uint32_t x = 0; x < worker->width; x += 2) {
            uint32_t first = count;
            for (uint32_t row = 0; row < 2; row++)
                for (uint32_t s = 0; s < 2 * worker->samples; s++) {
                    uint32_t owner = worker->owners[ss_sample_index(worker, x, y + row) + s], i = first;
                    while (i < count && worker->spots[i].triangle != owner) i++;
                    if (owner && i == count) worker->spots[count++] = ss_spot_at(owner, x, y);
                }
        }
    return count;
}

static void draw_quads(ss_worker *worker, canvas target) {
    bool multisampled = worker->samples > 1;
    if (multisampled)
        for (uint32_t i = 0; i < SS_TILE_SAMPLES; i += 4) ss_i4_store(&worker->colors[i], target.background);

    for (uint32_t first = 0, total = list_quads(worker); first < total; first += SS_BATCH / 4) {
        const ss_spot *quads = worker->spots + first;
        uint32_t count = ss_min(total - first, SS_BATCH / 4);
        ss_row colors;
        ss_shade_quads(worker, quads, count);
        encode_outputs(worker, count * 4, &colors);
        for (uint32_t lane = 0; lane < count * 4; lane++) {
            ss_spot quad = quads[lane / 4];
            uint32_t x = ss_spot_x(quad) + lane % 2, y = ss_spot_y(quad) + lane / 2 % 2;
            uint32_t sample = ss_sample_index(worker, x, y);
            if (multisampled)
                paint_samples(worker, sample, quad.triangle, colors.i[lane]);
            else if (worker->owners[sample] == quad.triangle)
                *pixel_at(target, x, y) = (uint32_t)colors.i[lane];
        }
    }
    if (multisampled)
        for (uint32_t y = 0; y < worker->height; y++)
            for (uint32_t x = 0; x < worker->width; x += 4) resolve_group(worker, target, x, y);
}

void ss_shade_tile(ss_worker *worker, bool touched, uint32_t *bottom_left, uint32_t stride) {
    const ss_raster_job *job = worker->pass->job;
    int32_t background;
    memcpy(&background, job->draw->background, sizeof background);
    canvas target = {bottom_left, stride, ss_i4_splat(background)};
    if (!touched || job->program->fragment.needs_quads)
        for (uint32_t y = 0; y < worker->height; y++) fill_background(worker, target, y, UINT32_MAX);
    if (!touched) return;

    if (job->program->fragment.needs_quads) {
        draw_quads(worker, target);
        return;
    }
    ss_groups rows[SS_TILE_HEIGHT];
    ss_sort_groups(worker, rows);
    for (uint32_t y = 0; y < worker->height; y++)
        fill_background(worker, target, y, ~(rows[y].uniform | rows[y].shared));
    if (ss_can_shade_runs(worker))
        draw_runs(worker, target, rows);
    else
        for (uint32_t y = 0; y < worker->height; y++) rows[y].shared |= rows[y].uniform;

    if (worker->samples == 1) {
        draw_shared(worker, target, rows, 1);
        draw_singles(worker, target, list_pixels(worker, rows));
    } else {
        draw_shared(worker, target, rows, 4);
        draw_singles(worker, target, list_fragments(worker, target, rows));
        for (uint32_t y = 0; y < worker->height; y++)
            for (uint32_t left = rows[y].ragged; left; left &= left - 1)
                resolve_group(worker, target, first_x(left), y);
    }
}
