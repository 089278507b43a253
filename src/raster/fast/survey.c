/* Takes each tile through its draws for a survey, and then has it visited. */
#include "raster/fast/surveyor.h"

typedef struct errand {
    const ss_survey *survey;
    const ss_pass *shown; /* NULL to see every draw */
    uint32_t *bare;       /* or NULL */
} errand;

/* ---- One draw ---- */

/* A bit for each group that lies wholly from one column to another. */
static uint32_t groups_within(int32_t left, int32_t right) {
    int32_t first = (left + 3) / 4, end = (right + 1) / 4;
    return first < end ? (UINT32_MAX >> (32 - (end - first))) << first : 0;
}

static void sort_groups(ss_surveyor *self) {
    ss_box box = self->box = ss_box_overlap(self->worker->covered, self->worker->fence);
    ss_sort_groups(self->worker, self->rows);
    uint32_t inside = groups_within(box.left, box.right), near = groups_within(box.left & ~3, box.right | 3);
    for (int32_t y = 0; y < SS_TILE_HEIGHT; y++) {
        ss_groups *row = &self->rows[y];
        if (y < box.bottom || y > box.top) *row = (ss_groups){0};
        const uint32_t shared = self->last ? 0 : row->shared & inside;
        row->ragged = (row->ragged | (row->shared & ~shared) | (row->uniform & ~inside)) & near;
        row->shared = shared;
        row->uniform &= inside;
        for (uint32_t left = self->last ? row->uniform : 0; left; left &= left - 1)
            self->last[y][ss_first_x(left) / 4] = ss_i4_splat(0);
    }
}

static bool is_asked_for(const ss_job *job, const errand *task) {
    const ss_pass *shown = task->shown;
    return !shown || (job->draw >= shown->draws && job->draw < shown->draws + shown->draw_count);
}

static bool is_shown(const ss_worker *worker, const errand *task) {
    return ss_job_shows(worker, task->survey->output) && is_asked_for(worker->job, task);
}

static void survey_draw(ss_surveyor *self) {
    bool has_surfaces = self->with & (SS_WITH_TRIANGLES | SS_WITH_NEARNESS),
         has_colors = self->with & (SS_WITH_FLAGS | SS_WITH_MARKS | SS_WITH_VALUES);
    if (has_surfaces || has_colors) sort_groups(self);
    if (has_surfaces) ss_survey_surfaces(self);
    if (has_colors) ss_survey_colors(self);
}

/* ---- One tile ---- */

/* Readies the thread's tile, with nothing in it. */
static void start_tile(ss_surveyor *self, ss_worker *worker, const ss_survey *survey, uint32_t with) {
    const ss_target *target = worker->trip->target;
    ss_surveyed *tile = self->tile = &survey->tiles[worker->thread];
    self->worker = worker;
    self->survey = survey;
    self->with = with;
    self->last = NULL;
    self->picture.bottom_left = NULL;
    tile->left = worker->left;
    tile->bottom = worker->bottom;
    tile->width = worker->width;
    tile->height = worker->height;
    tile->thread = worker->thread;
    tile->corner = (size_t)(target->height - 1 - worker->bottom) * target->width + worker->left;
    tile->up = -(ptrdiff_t)target->width;
    tile->pixels = NULL;
    tile->has_marks = false;
    tile->faces = NULL;

    size_t count = (size_t)SS_SURVEY_STRIDE * worker->height;
    _Static_assert(SS_NO_TRIANGLE == -1, "its bytes must all be alike");
    if (with & SS_WITH_TRIANGLES) memset(tile->triangles, 0xff, count * sizeof *tile->triangles);
    if (survey->with & SS_WITH_FLAGS) memset(tile->flags, 0, count);
    if (!(with & SS_WITH_NEARNESS)) return;
    SS_ROLLED for (float *row = tile->nearness; row != tile->nearness + count; row += SS_SURVEY_STRIDE) {
        SS_UNROLL_ALL for (uint32_t x = 0; x < SS_SURVEY_STRIDE; x += 4)
            ss_f4_store(row + x, ss_f4_splat(SS_NO_NEARNESS));
    }
}

/* Of a tile that has one draw, once that has been covered. Both of these give NULL if there is nothing to
 * find. With a `bottom_left`, it draws the covered pixels there. */
static ss_surveyed *survey_only_draw(ss_worker *worker, const errand *task, uint32_t with,
                                     uint32_t *bottom_left) {
    if (!with || !is_shown(worker, task)) return NULL;
    bool has_faces = with & SS_WITH_FACES && worker->has_facets;
    ss_surveyor self;
    start_tile(&self, worker, task->survey, has_faces ? with & ~(uint32_t)SS_WITH_TRIANGLES : with);
    self.picture = (ss_canvas){bottom_left, (int32_t)self.tile->up, NULL};
    if (has_faces) ss_survey_faces(&self);
    survey_draw(&self);
    return self.tile;
}

static ss_surveyed *cover_and_survey(ss_worker *worker, const errand *task) {
    if (!worker->next_job) return NULL;
    if (!worker->is_layered || !ss_has_more_than(worker, worker->next_job)) {
        ss_cover_next(worker);
        return survey_only_draw(worker, task, task->survey->with, NULL);
    }
    ss_surveyor self;
    ss_i4 last[SS_TILE_HEIGHT][SS_TILE_WIDTH / 4];
    start_tile(&self, worker, task->survey, task->survey->with);
    self.last = memset(last, 0x7f, sizeof last);
    while (ss_cover_next(worker))
        if (is_shown(worker, task)) survey_draw(&self);
    return self.tile;
}

static void survey_tile(ss_worker *worker, void *context) {
    const errand *task = context;
    ss_surveyed *tile = cover_and_survey(worker, task);
    if (tile) task->survey->visit(task->survey->context, tile);
}

bool ss_raster_survey(ss_raster *raster, const ss_frame *frame, const ss_survey *survey, ss_error *error) {
    ss_itinerary plan = {.pixels = ss_all_pixels(ss_last_pass(frame)->target),
                         .finish = survey_tile,
                         .context = &(errand){.survey = survey},
                         .is_resumable = true};
    return ss_replay(raster, frame, plan, error);
}

/* ---- While drawing ---- */

/* With one sample, a survey shades the very fragments that drawing does. Quads are quicker to draw. */
static bool can_draw_by_survey(const ss_worker *worker, const errand *task) {
    return task->survey->only_faults && !task->survey->output && worker->samples == 1 &&
           !worker->next_job->shades_quads && is_asked_for(worker->next_job, task);
}

/* For a tile with one opaque draw, which is then shaded once whatever its faults. */
static ss_surveyed *draw_by_survey(ss_worker *worker, uint32_t *bottom_left, const errand *task) {
    ss_cover_next(worker);
    /* With no draw left, this gives the background. */
    if (!worker->has_one_owner) ss_draw_tile(worker, bottom_left, worker->trip->target->width);
    return survey_only_draw(worker, task, task->survey->with, bottom_left);
}

/* Such a tile still has its owners when it has been drawn. It is shaded again for its flags only if drawing
 * it met a fault. */
static ss_surveyed *draw_then_survey(ss_worker *worker, uint32_t *bottom_left, const errand *task) {
    const ss_survey *survey = task->survey;
    worker->sought_faults = survey->output ? 0 : survey->only_faults;
    ss_draw_tile(worker, bottom_left, worker->trip->target->width);
    uint32_t with = worker->sought_faults ? survey->with & ~(uint32_t)SS_WITH_FLAGS : survey->with;
    worker->sought_faults = 0;
    return survey_only_draw(worker, task, with, NULL);
}

static void keep_bare(const ss_worker *worker, const uint32_t *bottom_left, uint32_t *bare) {
    const ss_target *target = worker->trip->target;
    bare += (size_t)(target->height - 1 - worker->bottom) * target->width + worker->left;
    for (size_t y = 0; y < worker->height; y++)
        memcpy(bare - y * target->width, bottom_left - y * target->width, worker->width * sizeof *bare);
}

static void paint_and_survey(ss_worker *worker, uint32_t *bottom_left, void *context) {
    const errand *task = context;
    ss_surveyed *tile;
    if (worker->next_job && !worker->is_layered) {
        tile =
            (can_draw_by_survey(worker, task) ? draw_by_survey : draw_then_survey)(worker, bottom_left, task);
    } else {
        const bool has_draws = worker->next_job;
        tile = cover_and_survey(worker, task);
        if (has_draws) ss_take_tile(worker, worker->tile); /* to be covered again */
        ss_draw_tile(worker, bottom_left, worker->trip->target->width);
    }
    if (task->bare) keep_bare(worker, bottom_left, task->bare);
    if (!tile) return;
    tile->pixels = bottom_left;
    task->survey->visit(task->survey->context, tile);
}

bool ss_raster_draw_and_survey(ss_raster *raster, const ss_frame *frame, ss_destination to,
                               const ss_pass *shown, const ss_survey *survey, ss_error *error) {
    errand task = {survey, shown, (uint32_t *)to.bare};
    return ss_draw_picture(raster, frame, to.pixels, to.on_part, &(ss_painter){paint_and_survey, &task},
                           error);
}
