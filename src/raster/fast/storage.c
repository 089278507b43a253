/* A layered tile's samples: where they start from, and where they end up. */
#include "raster/depths.h"
#include "raster/fast/groups.h"
#include "raster/fast/words.h"

/* A pixel's samples, or its channels if each takes a word. */
static uint32_t words_a_pixel(const ss_worker *worker, uint32_t output) {
    return ss_holds_bytes(worker->trip->target->colors[output].format) ? worker->samples : 4;
}

uint32_t *ss_color_at(ss_worker *worker, uint32_t output, uint32_t x, uint32_t y) {
    uint32_t words = words_a_pixel(worker, output);
    return worker->layered_colors[output] + y * ss_row_stride(words) + x * words;
}

/* ---- Starting ---- */

/* A texture that is apart from its samples may be older than they are. */
bool ss_leaves_tile_alone(const ss_worker *worker) {
    const ss_trip *trip = worker->trip;
    const ss_target *target = trip->target;
    bool is_idle = trip->only_stores && !worker->next_job && trip->start->load &&
                   !trip->start->cleared_parts && !target->depth.texture;
    for (const ss_surface *color = target->colors; color < target->colors + target->color_count; color++)
        is_idle &= !color->texture || color->texture->levels->texels == color->samples;
    return is_idle;
}

/* The storage of a part of the target, or NULL if it is not loaded. */
static const void *loaded(const ss_worker *worker, uint32_t part, const void *storage) {
    return ss_pass_loads(worker->trip->start, part, storage) ? storage : NULL;
}

/* Loads one of the tile's buffers from `stored`, or with none fills it. */
static void start(const ss_worker *worker, void *tile, uint32_t words, const void *stored, ss_i4 clear) {
    uint32_t *row = tile;
    for (uint32_t y = 0; y < worker->height; y++, row += ss_row_stride(words)) {
        if (stored) {
            memcpy(row, (const uint32_t *)stored + ss_stored_row(worker, y) * words,
                   sizeof *row * worker->width * words);
            continue;
        }
        for (uint32_t i = 0; i < worker->width * words; i += 4) ss_i4_store(row + i, clear);
    }
}

void ss_start_depths(ss_worker *worker) {
    const ss_pass *pass = worker->trip->start;
    const ss_target *target = pass->target;
    uint32_t samples = worker->samples;
    const float *depths = loaded(worker, SS_PART_DEPTHS, target->depth.samples);
    if (depths || pass->has_clear_depth) {
        start(worker, worker->depths, samples, depths, (ss_i4)ss_tile_depths(ss_f4_splat(pass->clear_depth)));
        ss_guard_depths(worker);
    } else {
        ss_clear_depths(worker);
    }

    if (!worker->trip->has_stencils) return;
    start(worker, worker->stencils, samples, NULL, ss_i4_splat(pass->clear_stencil));
    const uint8_t *stencils = loaded(worker, SS_PART_STENCILS, target->stencils);
    for (uint32_t y = 0; y < worker->height && stencils; y++)
        SS_ROLLED for (uint32_t i = 0; i < worker->width * samples; i++)
            worker->stencils[y * worker->stride + i] = stencils[ss_stored_row(worker, y) * samples + i];
}

void ss_start_colors(ss_worker *worker) {
    const ss_pass *pass = worker->trip->start;
    if (!worker->is_layered) ss_start_depths(worker);
    worker->is_layered = true;
    for (uint32_t output = 0; output < pass->target->color_count; output++) {
        const ss_surface *surface = &pass->target->colors[output];
        ss_i4 clear = ss_i4_load(&pass->clear_colors[output]);
        const void *stored = loaded(worker, 1u << output, surface->samples);
        bool has_more = ss_has_more_samples(pass->target, output);
        if (has_more) memset(worker->more_samples[output].is_split, 0, sizeof worker->more_samples->is_split);
        if (has_more && stored)
            ss_load_more_samples(worker, output);
        else
            start(worker, worker->layered_colors[output], words_a_pixel(worker, output), stored,
                  ss_holds_bytes(surface->format) ? ss_i4_splat(clear[0]) : clear);
    }
}

/* ---- Ending ---- */

static void store(const ss_worker *worker, const void *tile, uint32_t words, void *stored) {
    for (uint32_t y = 0; y < worker->height && stored; y++)
        memcpy((uint32_t *)stored + ss_stored_row(worker, y) * words,
               (const uint32_t *)tile + y * ss_row_stride(words), sizeof(uint32_t) * worker->width * words);
}

static void store_color(ss_worker *worker, uint32_t output) {
    const ss_target *target = worker->trip->target;
    const ss_surface *surface = &target->colors[output];
    if (ss_has_more_samples(target, output)) {
        ss_store_more_samples(worker, output);
        return;
    }
    uint32_t *tile = worker->layered_colors[output],
             *texels = surface->texture ? surface->texture->levels->texels : NULL;
    store(worker, tile, words_a_pixel(worker, output), surface->samples);
    if (worker->samples == 1) {
        store(worker, tile, words_a_pixel(worker, output), texels == surface->samples ? NULL : texels);
        return;
    }
    for (uint32_t y = 0; y < worker->height && texels; y++)
        ss_resolve_row(ss_srgb_for(worker->trip, output), false, tile + y * worker->stride, worker->width,
                       texels + ss_stored_row(worker, y));
}

static void store_window_depths(ss_worker *worker, float *texels) {
    for (uint32_t y = 0; y < worker->height; y++) {
        float *row = worker->depths + y * worker->stride;
        for (uint32_t x = 1; x < worker->width && worker->samples > 1; x++) row[x] = row[4 * x];
        ss_depths_to_window(row, worker->width, texels + ss_stored_row(worker, y));
    }
}

void ss_store_tile(ss_worker *worker) {
    const ss_target *target = worker->trip->target;
    uint32_t samples = worker->samples;
    for (uint32_t output = 0; output < target->color_count; output++) store_color(worker, output);
    for (uint32_t y = 0; y < worker->height && target->stencils; y++)
        SS_ROLLED for (uint32_t i = 0; i < worker->width * samples; i++)
            target->stencils[ss_stored_row(worker, y) * samples + i] =
            (uint8_t)worker->stencils[y * worker->stride + i];

    store(worker, worker->depths, samples, target->depth.samples);
    if (target->depth.texture) store_window_depths(worker, target->depth.texture->levels->texels);
}

void ss_finish_row(ss_worker *worker, uint32_t y, uint32_t *pixels) {
    const ss_trip *trip = worker->trip;
    uint32_t *row = worker->layered_colors[0] + y * worker->stride;
    if (trip->premultiplied) ss_divide_by_alpha(trip->srgb, row, worker->width * worker->samples);
    if (worker->samples == 1)
        memcpy(pixels, row, sizeof *row * worker->width);
    else
        ss_resolve_row(trip->srgb, true, row, worker->width, pixels);
}
