/* What survey.c shares with survey_surfaces.c and survey_colors.c. */
#pragma once

#include "raster/fast/groups.h"
#include "raster/fast/probe.h"
#include "raster/survey.h"

/* The draw in hand, which has just been covered, on its way into a tile's arrays. */
typedef struct ss_surveyor {
    ss_worker *worker;
    const ss_survey *survey;
    ss_surveyed *tile;
    uint32_t with;
    ss_canvas picture; /* where the colours are also to be drawn, unless its `bottom_left` is NULL */
    ss_box box;        /* in which it may have won pixels */
    /* For each pixel, the last of its samples that is still of interest. NULL for a tile's only draw. */
    ss_i4 (*last)[SS_TILE_WIDTH / 4];
    /* Only the groups that reach into the box. The uniform and the shared ones are wholly inside it, and the
     * draw speaks for all their pixels. */
    ss_groups rows[SS_TILE_HEIGHT];
} ss_surveyor;

/* The triangles, the nearness, and whose they are. */
void ss_survey_surfaces(const ss_surveyor *self);
/* Only for a tile that has one draw, and facets. */
void ss_survey_faces(const ss_surveyor *self);
/* The values, the flags and the marks. */
void ss_survey_colors(const ss_surveyor *self);

/* Of four pixels: the first owner that each has, and at which sample. */
SS_INLINE ss_i4 ss_first_owners(const uint32_t *owners, uint32_t samples, ss_i4 *sample) {
    *sample = ss_i4_splat(0);
    if (samples == 1) return ss_i4_load(owners);
    ss_f4 all[4];
    SS_UNROLL for (uint32_t i = 0; i < 4; i++) all[i] = ss_f4_load(owners + 4 * i);
    ss_f4 usual = SS_SHUFFLE(SS_SHUFFLE(all[0], all[1], 0, 4, 1, 5), SS_SHUFFLE(all[2], all[3], 0, 4, 1, 5),
                             0, 1, 4, 5);
    if (!ss_i4_signs((ss_i4)usual == 0)) return (ss_i4)usual;
    ss_f4_transpose(all);
    ss_i4 first = (ss_i4)all[0];
    SS_UNROLL for (uint32_t s = 1; s < 4; s++) {
        ss_i4 is_open = ss_i4_opaque(first == 0);
        first |= (ss_i4)all[s] & is_open;
        *sample -= is_open;
    }
    return first;
}

/* For the group at (x, y): the triangle that speaks for each pixel, or 0 if the draw in hand does not. Asking
 * again gives the same. */
SS_INLINE ss_i4 ss_speakers_at(const ss_surveyor *self, uint32_t x, uint32_t y, uint32_t samples) {
    ss_i4 sample, owners = ss_first_owners(&self->worker->owners[y * ss_row_stride(samples) + x * samples],
                                           samples, &sample);
    if (!self->last) return owners;
    ss_i4 xs = ss_i4_splat((int32_t)x) + (ss_i4){0, 1, 2, 3}, *last = &self->last[y][x / 4];
    ss_i4 taken = (owners != 0) & (xs >= self->box.left) & (xs <= self->box.right) & (sample <= *last);
    *last = ss_i4_select(taken, sample, *last);
    return owners & taken;
}
