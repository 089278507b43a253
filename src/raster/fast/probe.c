/* Looking inside a picture. These run the same stages as drawing does, and report instead of painting. */
#include "raster/fast/probe.h"
#include "raster/fast/groups.h"

bool ss_replay(ss_raster *raster, const ss_frame *frame, ss_itinerary plan, ss_error *error) {
    const ss_pass *last = ss_last_pass(frame), *start = last;
    for (const ss_pass *pass = last; pass > frame->passes && start->load && !start->cleared_parts;)
        if ((--pass)->target == last->target) start = pass;
    for (const ss_pass *pass = frame->passes; pass < last; pass++)
        if ((pass->target != last->target || (pass < start && start->load)) &&
            !ss_store_passes(raster, pass, pass + 1, error))
            return false;
    plan.start = start;
    plan.last = last;
    plan.replays = true;
    plan.premultiplied = frame->premultiplied;
    return ss_raster_run(raster, &plan, error);
}

/* The first of the pixel's samples that the draw in hand owns, or their number if there is none. */
static uint32_t first_owned(const ss_worker *worker, uint32_t x, uint32_t y) {
    const uint32_t *owners = &worker->owners[ss_sample_index(worker, x, y)];
    uint32_t sample = 0;
    while (sample < worker->samples && !owners[sample]) sample++;
    return sample;
}

static ss_spot spot_of_sample(const ss_worker *worker, uint32_t x, uint32_t y, uint32_t sample) {
    return ss_spot_at(worker->owners[ss_sample_index(worker, x, y) + sample], x, y);
}

/* ---- A few pixels, unseen ---- */

static void try_tile(ss_worker *worker, void *context) {
    _Atomic uint64_t *work = context;
    enum { SPACING = 16 };
    while (ss_cover_next(worker)) {
        /* Coverage has run the shaders that have a say in depths, and no back end runs the rest. */
        if (!worker->trip->target->color_count) continue;
        uint32_t total = 0;
        for (uint32_t y = 0; y < worker->height; y += SPACING)
            for (uint32_t x = 0; x < worker->width; x += SPACING) {
                uint32_t sample = first_owned(worker, x, y);
                if (sample < worker->samples) worker->spots[total++] = spot_of_sample(worker, x, y, sample);
            }
        uint8_t lanes[SS_BATCH];
        uint64_t before = worker->work_done;
        for (uint32_t first = 0; first < total;)
            first += ss_shade_any(worker, worker->spots + first, total - first, lanes);
        *work +=
            (worker->work_done - before) * SPACING * SPACING / (total && ss_shades_quads(worker) ? 4 : 1);
    }
}

bool ss_raster_try(ss_raster *raster, const ss_frame *frame, double *work, ss_error *error) {
    _Atomic uint64_t sum = 0;
    ss_itinerary plan = {
        .pixels = ss_all_pixels(ss_last_pass(frame)->target), .finish = try_tile, .context = (void *)&sum};
    bool ends = ss_replay(raster, frame, plan, error);
    *work = (double)sum;
    return ends;
}

/* ---- One pixel's draw ---- */

typedef struct finder {
    uint32_t x, y;   /* in the tile */
    int32_t tags[4]; /* of each sample */
} finder;

static void find_in_tile(ss_worker *worker, void *context) {
    finder *self = context;
    while (ss_cover_next(worker))
        for (uint32_t s = 0; s < worker->samples && ss_job_shows(worker, 0); s++)
            if (spot_of_sample(worker, self->x, self->y, s).triangle)
                self->tags[s] = (int32_t)worker->job->draw->tag;
}

bool ss_raster_find(ss_raster *raster, const ss_frame *frame, uint32_t x, uint32_t y, int32_t *tag,
                    ss_error *error) {
    ss_box pixel = ss_one_pixel(frame, x, y);
    finder self = {
        (uint32_t)pixel.left % SS_TILE_WIDTH, (uint32_t)pixel.bottom % SS_TILE_HEIGHT, {-1, -1, -1, -1}};
    if (!ss_replay(raster, frame, (ss_itinerary){.pixels = pixel, .finish = find_in_tile, .context = &self},
                   error))
        return false;
    *tag = -1;
    for (int s = 0, most = 0; s < 4; s++) {
        int count = __builtin_popcount(ss_i4_signs(ss_i4_load(self.tags) == self.tags[s]));
        if (self.tags[s] < 0 || count <= most) continue;
        most = count;
        *tag = self.tags[s];
    }
    return true;
}
