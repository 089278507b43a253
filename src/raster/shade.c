/* Stage 4: shading. Coverage is settled, so the fragment shader runs once for each pixel of each triangle
 * that can be seen there, however many others lay behind it. The samples that a triangle owns in a pixel all
 * take that one colour, and the pixel is their average. */
#include "raster/pipeline.h"

/* The tile's part of the picture. */
typedef struct canvas {
    uint32_t *bottom_left;
    uint32_t stride;
    ss_i4 background;
} canvas;

SS_INLINE uint32_t *pixel_at(canvas target, uint32_t x, uint32_t y) {
    return target.bottom_left - (size_t)y * target.stride + x;
}

static void fill_background(const ss_worker *worker, canvas target) {
    uint32_t width = worker->width;
    for (uint32_t y = 0; y < worker->height; y++) {
        uint32_t *row = pixel_at(target, 0, y), x = 0;
        for (; x + 4 <= width; x += 4) ss_i4_store(row + x, target.background);
        for (; x < width; x++) row[x] = (uint32_t)target.background[0];
    }
}

static void encode_outputs(const ss_worker *worker, uint32_t lanes, ss_row *colors) {
    const ss_row *rgba = ss_fragment_outputs(worker);
    const ss_srgb *srgb = worker->pass->srgb;
    for (uint32_t i = 0; i * 4 < lanes; i++)
        colors->i4[i] = (ss_i4)ss_encode(srgb, rgba[0].f4[i], rgba[1].f4[i], rgba[2].f4[i], rgba[3].f4[i]);
}

/* ---- Sorting the pixels, four in a row at a time ---- */

typedef struct sorted {
    uint32_t runs;  /* groups that one triangle fills */
    uint32_t mixed; /* groups with an edge in them */
} sorted;

/* Masks with one bit for each group in a row of the tile. */
typedef struct row_masks {
    uint32_t uniform, empty;
} row_masks;
_Static_assert(SS_TILE_WIDTH / 4 == 32, "a row's groups must fill a mask");

SS_INLINE row_masks classify_row(const uint32_t *owners, uint32_t samples) {
    row_masks masks = {0};
    for (uint32_t group = 0; group < SS_TILE_WIDTH / 4; group += 4) {
        /* A group's pixels are folded into one vector, and then four groups are compared side by side. */
        ss_f4 folded[4];
        SS_UNROLL for (uint32_t k = 0; k < 4; k++, owners += 4 * samples) {
            ss_i4 first = ss_i4_load(owners), differences = {0};
            SS_UNROLL for (uint32_t i = 1; i < samples; i++) differences |=
                first ^ ss_i4_load(owners + 4 * i);
            /* Where the pixels differ, each lane gets a name of its own that no triangle has. */
            if (samples > 1) first = ss_i4_select(differences == 0, first, (ss_i4){-1, -2, -3, -4});
            folded[k] = (ss_f4)first;
        }
        ss_f4_transpose(folded);
        ss_i4 first = (ss_i4)folded[0];
        ss_i4 uniform =
            ((first ^ (ss_i4)folded[1]) | (first ^ (ss_i4)folded[2]) | (first ^ (ss_i4)folded[3])) == 0;
        masks.uniform |= ss_i4_signs(uniform) << group;
        masks.empty |= ss_i4_signs(first == 0) << group;
    }
    return masks;
}

SS_INLINE uint32_t list_groups(ss_spot *list, uint32_t count, uint32_t mask, const uint32_t *owners,
                               uint32_t samples, uint32_t y) {
    for (; mask; mask &= mask - 1) {
        uint32_t x = 4 * (uint32_t)__builtin_ctz(mask);
        list[count++] = ss_spot_at(owners[x * samples], x, y);
    }
    return count;
}

SS_INLINE sorted sort_groups(ss_worker *worker, uint32_t samples) {
    sorted count = {0};
    for (uint32_t y = 0; y < worker->height; y++) {
        const uint32_t *owners = &worker->owners[ss_sample_index(worker, 0, y)];
        row_masks row = classify_row(owners, samples);
        count.runs = list_groups(worker->runs, count.runs, row.uniform & ~row.empty, owners, samples, y);
        count.mixed = list_groups(worker->mixed, count.mixed, ~row.uniform, owners, samples, y);
    }
    return count;
}

static void draw_runs(ss_worker *worker, canvas target, uint32_t total) {
    const ss_row *rgba = ss_fragment_outputs(worker);
    const ss_srgb *srgb = worker->pass->srgb;
    ss_pad_spots(worker->runs, total);
    for (uint32_t first = 0; first < total; first += SS_BATCH / 4) {
        const ss_spot *runs = worker->runs + first;
        uint32_t count = ss_min(total - first, SS_BATCH / 4);
        ss_shade_runs(worker, runs, count);
        for (uint32_t i = 0; i < count; i++)
            ss_i4_store(pixel_at(target, ss_spot_x(runs[i]), ss_spot_y(runs[i])),
                        (ss_i4)ss_encode(srgb, rgba[0].f4[i], rgba[1].f4[i], rgba[2].f4[i], rgba[3].f4[i]));
    }
}

/* ---- Pixels at edges ---- */

/* Each spot is written first and counted after, because a branch on coverage cannot be predicted. */
static uint32_t list_pixels(ss_worker *worker, uint32_t groups) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < groups; i++) {
        ss_spot group = worker->mixed[i];
        const uint32_t *owners = &worker->owners[ss_sample_index(worker, ss_spot_x(group), ss_spot_y(group))];
        SS_UNROLL for (uint32_t x = 0; x < 4; x++) {
            uint32_t owner = owners[x];
            worker->spots[count] = (ss_spot){owner, group.place + x};
            count += owner != 0;
        }
    }
    return count;
}

/* Lists each triangle once for each pixel that it owns a sample in, and starts the samples as background. */
static uint32_t list_fragments(ss_worker *worker, canvas target, uint32_t groups) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < groups; i++) {
        ss_spot group = worker->mixed[i];
        uint32_t sample = ss_sample_index(worker, ss_spot_x(group), ss_spot_y(group));
        for (uint32_t x = 0; x < 4; x++, sample += 4) {
            const uint32_t *owners = &worker->owners[sample];
            ss_i4 all = ss_i4_load(owners), none = {0};
            /* Each sample beside those before it. The zeros shifted in stand for the background. */
            ss_i4 seen = (all == SS_SHUFFLE(none, all, 3, 4, 5, 6)) |
                         (all == SS_SHUFFLE(none, all, 2, 3, 4, 5)) |
                         (all == SS_SHUFFLE(none, all, 1, 2, 3, 4)) | (all == none);
            uint32_t fresh = ~ss_i4_signs(seen);
            SS_UNROLL for (uint32_t s = 0; s < 4; s++) {
                worker->spots[count] = (ss_spot){owners[s], group.place + x};
                count += fresh >> s & 1;
            }
            ss_i4_store(&worker->colors[sample], target.background);
        }
    }
    return count;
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
    fill_background(worker, target);
    if (!touched) return;

    if (job->program->fragment.needs_quads) {
        draw_quads(worker, target);
    } else if (worker->samples == 1) {
        sorted groups = sort_groups(worker, 1);
        draw_runs(worker, target, groups.runs);
        draw_singles(worker, target, list_pixels(worker, groups.mixed));
    } else {
        sorted groups = sort_groups(worker, 4);
        draw_runs(worker, target, groups.runs);
        draw_singles(worker, target, list_fragments(worker, target, groups.mixed));
        for (uint32_t i = 0; i < groups.mixed; i++)
            resolve_group(worker, target, ss_spot_x(worker->mixed[i]), ss_spot_y(worker->mixed[i]));
    }
}
