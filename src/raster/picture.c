/* Drawing a whole picture, and handing it over as it is finished. */
#include "raster/pipeline.h"

/* A row of tiles. */
typedef struct band {
    _Atomic uint64_t touched; /* a bit for each tile */
    atomic_uint finished_width;
    _Atomic(uint32_t *) pixels; /* its top row */
} band;
_Static_assert(SS_MAX_IMAGE_SIDE / SS_TILE_WIDTH <= 64, "a band's tiles must fit in its mask");

typedef struct picture {
    const ss_draw *draw;
    uint32_t *pixels;
    ss_part_fn *on_part;
    atomic_uint next_band; /* the lowest that has not been handed over */
    band bands[SS_MAX_IMAGE_SIDE / SS_TILE_HEIGHT + 1];
} picture;

/* Neighbouring tiles of one kind go as one part. */
static void hand_over_band(const picture *self, uint32_t index) {
    const ss_draw *draw = self->draw;
    uint64_t touched = self->bands[index].touched;
    uint32_t bottom = index * SS_TILE_HEIGHT, top = ss_min(bottom + SS_TILE_HEIGHT, draw->height), background;
    memcpy(&background, draw->background, sizeof background);
    for (uint32_t left = 0, right = 0; left < draw->width; left = right) {
        bool blank = !(touched & 1);
        for (; right < draw->width && blank == !(touched & 1); touched >>= 1)
            right = ss_min(right + SS_TILE_WIDTH, draw->width);
        self->on_part(left, draw->height - top, right - left, top - bottom,
                      blank ? NULL : self->bands[index].pixels + left, background);
    }
}

static void hand_over(picture *self) {
    while (self->on_part && self->bands[self->next_band].finished_width == self->draw->width) {
        hand_over_band(self, self->next_band);
        self->next_band++;
    }
}

/* A picture that is handed over need not be kept. Its bands take turns in two places, which stay in the
 * cache. A band that starts before its turn has come gets a place of its own. The first tile to ask decides.
 */
static uint32_t *place_band(picture *self, const ss_worker *worker, uint32_t index) {
    const ss_draw *draw = self->draw;
    uint32_t row = index < self->next_band + 2 ? index % 2 * SS_TILE_HEIGHT : worker->bottom;
    if (!self->on_part) row = draw->height - worker->bottom - worker->height;
    uint32_t *none = NULL;
    atomic_compare_exchange_strong(&self->bands[index].pixels, &none,
                                   self->pixels + (size_t)row * draw->width);
    return self->bands[index].pixels;
}

static void finish_tile(ss_worker *worker, bool touched, void *context) {
    picture *self = context;
    const ss_draw *draw = self->draw;
    uint32_t index = worker->bottom / SS_TILE_HEIGHT;
    if (touched || !self->on_part) {
        uint32_t *bottom_row = place_band(self, worker, index) + (size_t)(worker->height - 1) * draw->width;
        ss_shade_tile(worker, touched, bottom_row + worker->left, draw->width);
    }

    band *own = &self->bands[index];
    if (touched) own->touched |= (uint64_t)1 << worker->left / SS_TILE_WIDTH;
    own->finished_width += worker->width;
    if (worker->thread == 0) hand_over(self);
}

bool ss_raster_draw(ss_raster *raster, const ss_raster_job *job, uint8_t *pixels, ss_part_fn *on_part,
                    ss_error *error) {
    picture self = {.draw = job->draw, .pixels = (uint32_t *)pixels, .on_part = on_part};
    if (!ss_raster_run(raster, job, ss_all_pixels(job->draw), finish_tile, &self, error)) return false;
    hand_over(&self);
    return true;
}
