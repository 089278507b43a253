/* Sorts a tile's pixels by how they can be shaded. The unit is a group: four pixels side by side. */
#pragma once

#include "raster/pipeline.h"

/* One bit for each group in a row of the tile. A group that is in none of the first three is background. */
typedef struct ss_groups {
    uint32_t uniform;   /* one triangle fills it */
    uint32_t shared;    /* each pixel has one triangle, but not all the same one */
    uint32_t ragged;    /* some of it is background, or there is an edge between a pixel's samples */
    uint32_t continued; /* it starts with the triangle that the group before it starts with */
} ss_groups;
_Static_assert(SS_TILE_WIDTH / 4 == 32, "a row's groups must fill a mask");

void ss_sort_groups(const ss_worker *worker, ss_groups rows[SS_TILE_HEIGHT]);
