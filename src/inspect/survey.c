/* Has the rasterizer survey the picture. */
#include "inspect/parts.h"

ss_survey ss_survey_create(const ss_inspector *inspector, uint32_t with, ss_visit_fn *visit, void *context) {
    const ss_pass *pass = inspector->frame.passes;
    uint32_t varied = pass->draw_count > 1 ? SS_WITH_DRAWS : 0;
    for (const ss_draw *draw = pass->draws; draw < pass->draws + pass->draw_count; draw++)
        varied |= (draw->tag != pass->draws->tag ? SS_WITH_TAGS : 0) |
                  (draw->instance_count > 1 ? SS_WITH_INSTANCES : 0);
    with &= varied | ~(uint32_t)SS_WITH_WHOSE;
    return (ss_survey){.with = with & SS_WITH_WHOSE ? with | SS_WITH_TRIANGLES : with,
                       .output = inspector->output,
                       .tiles = SS_NEW_RAW(inspector->arena, ss_surveyed, ss_thread_count(inspector)),
                       .visit = visit,
                       .context = context};
}

void ss_take_survey(const ss_inspector *inspector, const ss_survey *survey) {
    ss_trap *trap = inspector->arena->trap;
    if (!ss_raster_survey(inspector->raster, &inspector->frame, survey, trap->error)) ss_trap_spring(trap);
}

/* ---- Arrays that only some tiles fill ---- */

static uint32_t columns_of(const ss_patchwork *self) { return (self->width - 1) / SS_TILE_WIDTH + 1; }

ss_patchwork ss_patchwork_create(const ss_inspector *inspector, void *words) {
    ss_patchwork self = {words, inspector->picture->width, inspector->picture->height, NULL};
    self.is_filled =
        SS_NEW(inspector->arena, bool, (size_t)columns_of(&self) * ((self.height - 1) / SS_TILE_HEIGHT + 1));
    return self;
}

void ss_patchwork_note(const ss_patchwork *self, const ss_surveyed *tile) {
    self->is_filled[tile->bottom / SS_TILE_HEIGHT * columns_of(self) + tile->left / SS_TILE_WIDTH] = true;
}

void ss_patchwork_mend(const ss_patchwork *self, uint32_t left, uint32_t top, uint32_t right,
                       uint32_t bottom) {
    for (uint32_t row = (self->height - bottom) / SS_TILE_HEIGHT; row * SS_TILE_HEIGHT < self->height - top;
         row++)
        for (uint32_t x = left / SS_TILE_WIDTH * SS_TILE_WIDTH; x < right; x += SS_TILE_WIDTH) {
            bool *is_filled = &self->is_filled[row * columns_of(self) + x / SS_TILE_WIDTH];
            if (*is_filled) continue;
            *is_filled = true;
            for (uint32_t y = row * SS_TILE_HEIGHT; y < ss_min((row + 1) * SS_TILE_HEIGHT, self->height); y++)
                memset((uint32_t *)self->words + (size_t)(self->height - 1 - y) * self->width + x, 0,
                       ss_min(SS_TILE_WIDTH, self->width - x) * sizeof(uint32_t));
        }
}
