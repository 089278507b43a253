/* Gives equal points the same index, with an open-addressed hash table. */
#pragma once

#include "mesh/point.h"
#include "mesh/pool.h"

typedef SS_ARRAY(ss_point) ss_points;

/* Start one zeroed, and use it with one list of points, which starts empty. */
typedef struct ss_welder {
    uint32_t *slots;
    uint32_t slot_count;
} ss_welder;

/* The index in `points` of one equal to `point`, which is appended if there is none. It must be finite. */
uint32_t ss_weld(ss_pool *pool, ss_welder *welder, ss_points *points, ss_point point);
