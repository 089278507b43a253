/* A layered tile keeps its samples while its draws run, and is stored or averaged at the end. */
#include "raster/fast/groups.h"
#include "raster/fast/ordered.h"

/* Coverage works in whole vectors and knows no bounds but the tile's, so it is undone outside the draw's. */
void ss_cover_within_fence(ss_worker *worker) {
    memcpy(worker->fenced_depths, worker->depths, sizeof(float) * worker->stride * worker->height);
    ss_cover_tile(worker);
    worker->has_one_owner = false;
    for (int32_t y = worker->covered.bottom; y <= worker->covered.top; y++)
        for (int32_t x = worker->covered.left; x <= worker->covered.right; x++) {
            if (ss_box_holds(worker->fence, (ss_box){x, y, x, y})) continue;
            uint32_t first = ss_sample_index(worker, (uint32_t)x, (uint32_t)y);
            SS_ROLLED for (uint32_t i = first; i < first + worker->samples; i++) {
                worker->owners[i] = 0;
                worker->depths[i] = worker->fenced_depths[i];
            }
        }
}

/* ---- An opaque draw's owners ---- */

/* shade.c has written every channel. */
static void restore_missing_channels(ss_worker *worker, uint32_t channels) {
    ss_i4 missing = ss_bytes_of_channels(channels), fixed = missing & (int32_t)0xff000000;
    ss_box box = worker->covered;
    for (int32_t y = box.bottom; y <= box.top; y++) {
        uint32_t *row = ss_color_at(worker, 0, 0, (uint32_t)y);
        SS_ROLLED for (uint32_t i = (uint32_t)box.left * worker->samples;
                       i <= (uint32_t)box.right * worker->samples; i += 4)
            ss_i4_store(row + i, ss_i4_select(missing, fixed, ss_i4_load(row + i)));
    }
}

static void shade_pixels(ss_worker *worker) {
    ss_groups rows[SS_TILE_HEIGHT];
    ss_sort_groups(worker, rows);
    if (worker->samples == 1) {
        ss_shade_owners(worker, (ss_canvas){worker->layered_colors[0], (int32_t)worker->stride, NULL}, rows);
        return;
    }
    ss_canvas canvas = {worker->unspread_colors, SS_TILE_WIDTH, worker->layered_colors[0]};
    ss_shade_owners(worker, canvas, rows);
    for (uint32_t y = 0; y < worker->height; y++)
        for (uint32_t left = rows[y].uniform; left; left &= left - 1) {
            uint32_t x = ss_first_x(left);
            ss_f4_spread(ss_f4_load(ss_pixel_at(canvas, x, y)),
                         (ss_f4 *)&canvas.samples[ss_sample_index(worker, x, y)]);
        }
}

static void paint_queue(ss_worker *worker) {
    ss_shade_quads(worker, worker->spots, worker->quad_count);
    ss_paint_quads(worker);
    worker->quad_count = 0;
}

/* Queues the quad once for each of its owners, as ordered.c would have for the fragments that won. */
SS_INLINE void queue_owners(ss_worker *worker, uint32_t x, uint32_t y, uint32_t samples) {
    ss_i4 left[4];
    uint32_t bits = 0;
    SS_UNROLL for (uint32_t v = 0; v < samples; v++) {
        left[v] = ss_load_quad(worker->owners + y * ss_row_stride(samples) + x * samples, v, samples);
        bits |= ss_i4_signs(left[v] != 0) << 4 * v;
    }
    while (bits) {
        int32_t owner = ((const int32_t *)left)[__builtin_ctz(bits)];
        SS_UNROLL for (uint32_t v = 0; v < samples; v++) {
            worker->quad_depths[worker->quad_count * samples + v] = (ss_f4)(left[v] != owner); /* 0 or NaN */
            bits &= ~(ss_i4_signs(left[v] == owner) << 4 * v);
        }
        worker->spots[worker->quad_count++] = ss_spot_at((uint32_t)owner, x, y);
        if (worker->quad_count == SS_BATCH / 4) paint_queue(worker);
    }
}

/* For floats, integers, several colours, or some channels alone. */
static void shade_any_colors(ss_worker *worker) {
    ss_box box = ss_whole_quads(worker->covered);
    for (int32_t y = box.bottom; y < box.top; y += 2)
        for (int32_t x = box.left; x < box.right; x += 2) {
            if (worker->samples == 1)
                queue_owners(worker, (uint32_t)x, (uint32_t)y, 1);
            else
                queue_owners(worker, (uint32_t)x, (uint32_t)y, 4);
        }
    if (worker->quad_count) paint_queue(worker);
}

static void shade_layer(ss_worker *worker) {
    if (!worker->job->writes_pixels) {
        shade_any_colors(worker);
        return;
    }
    shade_pixels(worker);
    uint32_t missing = worker->trip->target->colors->missing_channels;
    if (missing) restore_missing_channels(worker, missing);
}

/* ---- What later draws will hide ---- */

/* Whether each sample that it wins loses all trace of what `under` drew there. */
static bool hides(const ss_worker *worker, const ss_job *job, const ss_job *under) {
    ss_box tile = {(int32_t)worker->left, (int32_t)worker->bottom,
                   (int32_t)(worker->left + worker->width) - 1,
                   (int32_t)(worker->bottom + worker->height) - 1};
    return !job->is_ordered && !job->can_discard && job->outputs == under->outputs &&
           !job->draw->state.kept_channels && ss_box_holds(job->pixels, tile);
}

/* Writes the depths of the opaque draws that follow the next one. Each then wins only the samples where it is
 * still nearest at their end, so no other is shaded. Gives the last of them. */
static const ss_job *cover_ahead(ss_worker *worker) {
    const ss_job *first = worker->next_job, *last = first;
    if (!first->outputs || first->program->fragment.length < SS_COSTLY_SHADER || !hides(worker, first, first))
        return first;
    ss_walk start = worker->walk;
    ss_take_job(worker, first);
    ss_skip_job(worker);
    worker->in_order = false;
    worker->only_depths = true;
    for (const ss_job *job; (job = ss_find_job(worker)) && hides(worker, job, first); last = job) {
        ss_take_job(worker, job);
        ss_cover_tile(worker);
    }
    worker->only_depths = false;
    worker->walk = start;
    return last;
}

/* GL's own default test, "less", makes a draw ordered. But if only the last fragment to pass is seen, a
 * costly shader can still wait for the owners. */
static bool can_shade_after(const ss_job *job) {
    const ss_state *state = &job->draw->state;
    return state->depth_test == SS_LESS && job->writes_pixels && !state->blend.enabled &&
           !ss_shapes_coverage(job) && !ss_thins_samples(state) &&
           job->program->fragment.length >= SS_COSTLY_SHADER;
}

/* ---- The tile ---- */

void ss_draw_layers(ss_worker *worker, ss_canvas picture) {
    if (ss_leaves_tile_alone(worker)) return;
    ss_start_colors(worker);
    for (const ss_job *covered = NULL; worker->next_job;) {
        if (!covered || worker->next_job > covered) covered = cover_ahead(worker);
        if (can_shade_after(worker->next_job))
            ss_cover_next(worker);
        else
            ss_watch_next(worker, NULL);
        if ((!worker->in_order || worker->only_covers) && worker->job->outputs) shade_layer(worker);
    }
    /* It may not have been shaded, and a pass that loads the target may be taken up again. */
    if (ss_trip_stopped(worker->trip)) return;
    ss_store_tile(worker);
    for (uint32_t y = 0; picture.bottom_left && y < worker->height; y++)
        ss_finish_row(worker, y, ss_pixel_at(picture, 0, y));
}
