#include "surveyed.h"

static void gather(void *context, ss_surveyed *tile) {
    whole_survey *self = context;
    for (uint32_t y = 0; y < tile->height; y++)
        for (uint32_t x = 0; x < tile->width; x++) {
            size_t place = y * SS_SURVEY_STRIDE + x, pixel = ss_surveyed_row(tile, y) + x;
            self->triangles[pixel] = tile->triangles[place];
            if (self->survey.with & SS_WITH_FLAGS) self->flags[pixel] = tile->flags[place];
            if (tile->triangles[place] == SS_NO_TRIANGLE) continue;
            self->draws[pixel] = tile->draws[place];
            if (self->survey.with & SS_WITH_VALUES)
                memcpy(self->values + 4 * pixel, tile->values + 4 * place, sizeof(float[4]));
        }
}

whole_survey *whole_survey_create(ss_arena *arena, ss_raster *raster, uint32_t pixels, uint32_t with) {
    whole_survey *self = SS_NEW(arena, whole_survey, 1);
    self->draws = SS_NEW(arena, const ss_draw *, pixels);
    self->triangles = SS_NEW(arena, int32_t, pixels);
    for (uint32_t i = 0; i < pixels; i++) self->triangles[i] = SS_NO_TRIANGLE;
    self->flags = SS_NEW(arena, uint8_t, pixels);
    self->values = SS_NEW(arena, float, 4 * (size_t)pixels);
    self->survey = (ss_survey){
        .with = with | SS_WITH_DRAWS | SS_WITH_TRIANGLES,
        .tiles = SS_NEW_RAW(arena, ss_surveyed, ss_thread_pool_size(ss_raster_executor(raster)->pool)),
        .visit = gather,
        .context = self};
    return self;
}
