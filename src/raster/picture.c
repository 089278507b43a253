/* Drawing a whole picture, and handing its rows over as they are finished. */
#include "raster/pipeline.h"

typedef struct picture {
    const ss_draw *draw;
    uint32_t *pixels;
    ss_rows_fn *on_rows;
    uint32_t next_band; /* the lowest row of tiles that has not been handed over */
    atomic_uint finished_width[SS_MAX_IMAGE_SIDE / SS_TILE_HEIGHT + 1]; /* of each row of tiles */
} picture;

static void hand_over(picture *self) {
    const ss_draw *draw = self->draw;
    for (; self->on_rows && self->finished_width[self->next_band] == draw->width; self->next_band++) {
        uint32_t bottom = self->next_band * SS_TILE_HEIGHT,
                 top = ss_min(bottom + SS_TILE_HEIGHT, draw->height);
        self->on_rows(draw->height - top, top - bottom);
    }
}

static void finish_tile(ss_worker *worker, bool touched, void *context) {
    picture *self = context;
    const ss_draw *draw = self->draw;
    uint32_t *bottom_row = self->pixels + (size_t)(draw->height - 1 - worker->bottom) * draw->width;
    ss_shade_tile(worker, touched, bottom_row + worker->left, draw->width);
    self->finished_width[worker->bottom / SS_TILE_HEIGHT] += worker->width;
    if (worker->thread == 0) hand_over(self);
}

bool ss_raster_draw(ss_raster *raster, const ss_raster_job *job, uint8_t *pixels, ss_rows_fn *on_rows,
                    ss_error *error) {
    picture self = {.draw = job->draw, .pixels = (uint32_t *)pixels, .on_rows = on_rows};
    if (!ss_raster_run(raster, job, ss_all_pixels(job->draw), finish_tile, &self, error)) return false;
    hand_over(&self);
    return true;
}
