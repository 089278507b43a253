/* Drawing a whole picture, and handing it over as it is finished. */
#include "raster/fast/jobs.h"

/* A row of tiles. */
typedef struct band {
    _Atomic uint64_t blank;     /* a bit for each tile that is all background */
    atomic_uint finished;       /* pixels */
    _Atomic(uint32_t *) pixels; /* its top row */
} band;
_Static_assert(SS_MAX_IMAGE_SIDE / SS_TILE_WIDTH <= 64, "a band's tiles must fit in its mask");

typedef struct picture {
    const ss_pass *pass;
    uint32_t *pixels;
    ss_part_fn *on_part;
    const ss_painter *painter;
    uint32_t places;       /* that its bands take turns in */
    atomic_uint next_band; /* the lowest that has not been handed over */
    band bands[SS_MAX_IMAGE_SIDE / SS_TILE_HEIGHT];
} picture;

static void hand_over(picture *self) {
    const ss_target *target = self->pass->target;
    while (self->on_part && self->next_band * SS_TILE_HEIGHT < target->height) {
        uint32_t bottom = self->next_band * SS_TILE_HEIGHT,
                 top = ss_min(bottom + SS_TILE_HEIGHT, target->height);
        if (self->bands[self->next_band].finished != (top - bottom) * target->width) return;
        self->on_part(target->height - top, top - bottom, self->bands[self->next_band].pixels);
        self->next_band++;
    }
}

/* A picture that is handed over need not be kept. Its bands take turns in a place or two, which stay in
 * the cache. A band that starts before its turn has come gets a place of its own. The first tile to ask
 * decides.
 */
static uint32_t *place_band(picture *self, const ss_worker *worker, uint32_t index) {
    const ss_target *target = self->pass->target;
    uint32_t row =
        index < self->next_band + self->places ? index % self->places * SS_TILE_HEIGHT : worker->bottom;
    if (!self->on_part) row = target->height - worker->bottom - worker->height;
    uint32_t *none = NULL;
    atomic_compare_exchange_strong(&self->bands[index].pixels, &none,
                                   self->pixels + (size_t)row * target->width);
    return self->bands[index].pixels;
}

/* The tiles that a band finds blank already, because the last band in its place left them so. */
static uint64_t left_blank(const picture *self, uint32_t index) {
    if (index < self->places) return 0;
    const band *own = &self->bands[index], *last = own - self->places;
    return last->pixels == own->pixels ? last->blank : 0;
}

static void finish_tile(ss_worker *worker, void *context) {
    picture *self = context;
    uint32_t width = self->pass->target->width, index = worker->bottom / SS_TILE_HEIGHT;
    uint32_t *bottom_left =
        place_band(self, worker, index) + (size_t)(worker->height - 1) * width + worker->left;
    uint64_t blank = (uint64_t)(!worker->next_job && !worker->is_layered) << worker->left / SS_TILE_WIDTH;
    if (!(blank & left_blank(self, index))) {
        if (self->painter)
            self->painter->paint(worker, bottom_left, self->painter->context);
        else
            ss_draw_tile(worker, bottom_left, width);
    }

    band *own = &self->bands[index];
    own->blank |= blank;
    own->finished += worker->width * (worker->end_row - worker->first_row);
    if (worker->thread == 0) hand_over(self);
}

static void store_tile(ss_worker *worker, void *context) {
    (void)context;
    ss_draw_tile(worker, NULL, 0);
}

bool ss_store_passes(ss_raster *raster, const ss_pass *first, const ss_pass *end, ss_error *error) {
    const ss_share whole = raster->executor->share;
    bool done = true;
    for (const ss_pass *pass = first; done && pass < end; pass++) {
        ss_itinerary plan = {pass,
                             pass,
                             ss_all_pixels(pass->target),
                             .only_stores = true,
                             .finish = store_tile,
                             .is_resumable = true};
        raster->executor->share = ss_share_of(whole, (uint32_t)(pass - first), (uint32_t)(end - first));
        done = ss_raster_run(raster, &plan, error);
    }
    raster->executor->share = whole;
    return done;
}

bool ss_draw_picture(ss_raster *raster, const ss_frame *frame, uint8_t *pixels, ss_part_fn *on_part,
                     const ss_painter *painter, ss_error *error) {
    const ss_pass *last = ss_last_pass(frame);
    if (!pixels) return ss_store_passes(raster, frame->passes, last + 1, error);
    picture self = {.pass = last, .pixels = (uint32_t *)pixels, .on_part = on_part, .painter = painter};
    self.places = ss_min(ss_thread_pool_size(raster->executor->pool), 2);
    ss_itinerary plan = {last,
                         last,
                         ss_all_pixels(last->target),
                         .premultiplied = frame->premultiplied,
                         .finish = finish_tile,
                         .context = &self,
                         .takes_strips = !painter,
                         .is_resumable = true};
    ss_share *share = &raster->executor->share;
    const ss_share whole = *share, own = ss_share_of(whole, frame->pass_count - 1, frame->pass_count);
    share->size -= own.size;
    bool done = ss_store_passes(raster, frame->passes, last, error);
    *share = own;
    done = done && ss_raster_run(raster, &plan, error);
    *share = whole;
    if (done) hand_over(&self);
    return done;
}

bool ss_raster_draw(ss_raster *raster, const ss_frame *frame, uint8_t *pixels, ss_part_fn *on_part,
                    ss_error *error) {
    return ss_draw_picture(raster, frame, pixels, on_part, NULL, error);
}
