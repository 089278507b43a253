/* Takes a tile through the draws that touch it, in order.
 *
 * Most tiles see one opaque draw on a cleared target, and its colours go straight to the picture. Any other
 * tile is layered: see layers.c. */
#include "raster/fast/edges.h"
#include "raster/fast/groups.h"
#include "raster/fast/ordered.h"

/* ---- Which draws, and where ---- */

static ss_box pixels_of(const ss_worker *worker) {
    int32_t left = (int32_t)worker->left, bottom = (int32_t)worker->bottom;
    return (ss_box){left, bottom, left + (int32_t)worker->width - 1, bottom + (int32_t)worker->height - 1};
}

/* Even in a tile that has no other draw. */
static bool needs_layers(const ss_trip *trip, const ss_job *job) {
    return job->is_ordered || !job->writes_pixels || trip->target->colors->missing_channels ||
           trip->start->has_clear_depth || (trip->premultiplied && !job->program->opaque);
}

bool ss_suits_strips(const ss_trip *trip) {
    const ss_job *job = trip->jobs;
    return trip->job_count == 1 && !trip->is_layered && !needs_layers(trip, job) && !job->can_discard &&
           trip->source_count <= SS_MAX_SPANNED &&
           (job->program->fragment.has_loops || job->program->fragment.length >= SS_COSTLY_SHADER);
}

void ss_take_tile(ss_worker *worker, uint32_t tile) {
    const ss_trip *trip = worker->trip;
    uint32_t columns = (uint32_t)(trip->region.right - trip->region.left + 1);
    worker->tile = tile;
    worker->left = ((uint32_t)trip->region.left + tile % columns) * SS_TILE_WIDTH;
    worker->bottom = ((uint32_t)trip->region.bottom + tile / columns) * SS_TILE_HEIGHT;
    worker->width = ss_min(SS_TILE_WIDTH, trip->target->width - worker->left);
    worker->height = ss_min(SS_TILE_HEIGHT, trip->target->height - worker->bottom);
    worker->first_row = 0, worker->end_row = worker->height;
    worker->window = ss_window_of(pixels_of(worker), worker->samples);
    worker->first_centre_x = worker->window.pixels.left * SS_SUBPIXELS + SS_SUBPIXELS / 2;
    worker->first_centre_y = worker->window.pixels.bottom * SS_SUBPIXELS + SS_SUBPIXELS / 2;
    worker->has_owners = worker->has_fresh_depths = false;
    worker->nearest_depth = NAN;

    worker->walk = (ss_walk){0};
    const ss_job *job = worker->next_job = ss_find_job(worker);
    worker->is_layered =
        trip->is_layered || (job && (needs_layers(trip, job) || ss_has_more_than(worker, job)));
    if (worker->is_layered && !ss_leaves_tile_alone(worker)) ss_start_depths(worker);
}

/* That is all of an ordered draw. An opaque one is left to be shaded. */
static bool take_next(ss_worker *worker, bool only_covers, const ss_watch *watch) {
    const ss_job *job = worker->next_job;
    if (!job) return false;
    ss_take_job(worker, job);
    worker->in_order = job->is_ordered || watch;
    worker->only_covers = only_covers;
    worker->watch = watch;

    ss_box tile = pixels_of(worker), seen = ss_box_overlap(tile, job->pixels);
    worker->fence = (ss_box){seen.left - tile.left, seen.bottom - tile.bottom, seen.right - tile.left,
                             seen.top - tile.bottom};
    if (watch) {
        int32_t x = (int32_t)watch->x, y = (int32_t)watch->y;
        worker->fence = ss_box_overlap(worker->fence, (ss_box){x, y, x, y});
    }
    if (worker->in_order || ss_box_holds(job->pixels, tile))
        ss_cover_tile(worker);
    else
        ss_cover_within_fence(worker);
    if (!job->draw->state.keeps_depth) worker->nearest_depth = NAN;
    worker->next_job = ss_find_job(worker);
    return true;
}

bool ss_cover_next(ss_worker *worker) { return take_next(worker, true, NULL); }

bool ss_watch_next(ss_worker *worker, const ss_watch *watch) { return take_next(worker, false, watch); }

/* ---- One draw on a cleared target ---- */

/* Fills at least those of the row's groups that have a bit in `groups`. */
static void fill_pixels(const ss_worker *worker, ss_canvas canvas, uint32_t y, uint32_t groups, ss_i4 color) {
    uint32_t *row = ss_pixel_at(canvas, 0, y), width = worker->width;
    if (width < SS_TILE_WIDTH) {
        for (uint32_t x = 0; x < width; x++) row[x] = (uint32_t)color[0];
        return;
    }
    SS_ROLLED for (; groups; groups >>= 8, row += 32) {
        if (!(groups & 0xff)) continue;
        SS_UNROLL_ALL for (uint32_t x = 0; x < 32; x += 4) ss_i4_store(row + x, color);
    }
}

static void fill_samples(ss_canvas canvas, uint32_t y, uint32_t groups, ss_i4 color) {
    SS_ROLLED for (; groups; groups &= groups - 1) {
        uint32_t *samples = canvas.samples + y * ss_row_stride(4) + 4 * ss_first_x(groups);
        SS_UNROLL for (uint32_t i = 0; i < 16; i += 4) ss_i4_store(samples + i, color);
    }
}

static void resolve_group(const ss_worker *worker, ss_canvas canvas, uint32_t x, uint32_t y) {
    ss_resolve_row(worker->trip->srgb, true, &canvas.samples[ss_sample_index(worker, x, y)],
                   ss_min(4, worker->width - x), ss_pixel_at(canvas, x, y));
}

/* What the picture has where nothing is drawn. */
static uint32_t background_of(const ss_trip *trip) {
    uint32_t colors[4] = {trip->start->clear_colors->words->u};
    if (trip->premultiplied) ss_divide_by_alpha(trip->srgb, colors, 1);
    return colors[0];
}

static void draw_directly(ss_worker *worker, ss_canvas picture) {
    ss_i4 clear_color = ss_i4_splat((int32_t)background_of(worker->trip));
    if (!ss_cover_next(worker)) {
        for (uint32_t y = worker->first_row; y < worker->end_row; y++)
            fill_pixels(worker, picture, y, UINT32_MAX, clear_color);
        return;
    }
    bool multisampled = worker->samples > 1;
    ss_groups rows[SS_TILE_HEIGHT];
    ss_sort_groups(worker, rows);
    picture.samples = worker->colors;
    for (uint32_t y = worker->first_row; y < worker->end_row; y++) {
        fill_pixels(worker, picture, y, ~(rows[y].uniform | rows[y].shared), clear_color);
        if (multisampled) fill_samples(picture, y, rows[y].ragged, clear_color);
    }
    ss_shade_owners(worker, picture, rows);
    for (uint32_t y = 0; multisampled && y < worker->height; y++)
        for (uint32_t left = rows[y].ragged; left; left &= left - 1)
            resolve_group(worker, picture, ss_first_x(left), y);
}

void ss_draw_tile(ss_worker *worker, uint32_t *bottom_left, uint32_t stride) {
    ss_canvas picture = {bottom_left, -(int32_t)stride, NULL};
    (worker->is_layered || !bottom_left ? ss_draw_layers : draw_directly)(worker, picture);
}
