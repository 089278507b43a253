#include "mesh/weld.h"

#include <string.h>

static uint64_t mix(uint64_t hash, double coordinate) {
    uint64_t bits;
    coordinate += 0.0; /* -0 becomes +0, which it equals */
    memcpy(&bits, &coordinate, sizeof bits);
    /* Round numbers differ only in their high bits, and a product carries bits only upwards. */
    hash ^= bits;
    hash ^= hash >> 32;
    return hash * 0x9e3779b97f4a7c15u;
}

/* The slot that holds the point, or the empty one where it belongs. */
static uint32_t *find_slot(const ss_welder *welder, const ss_point *points, ss_point point) {
    uint32_t mask = welder->slot_count - 1;
    uint32_t slot = (uint32_t)(mix(mix(mix(0, point.x), point.y), point.z) >> 32) & mask;
    for (; welder->slots[slot] != SS_NONE; slot = (slot + 1) & mask) {
        const ss_point *other = &points[welder->slots[slot]];
        if (other->x == point.x && other->y == point.y && other->z == point.z) break;
    }
    return &welder->slots[slot];
}

static void grow(ss_pool *pool, ss_welder *welder, const ss_points *points) {
    welder->slot_count = welder->slot_count ? 2 * welder->slot_count : 64;
    ss_pool_free(pool, welder->slots);
    welder->slots = ss_pool_indices(pool, welder->slot_count);
    for (uint32_t i = 0; i < points->count; i++) *find_slot(welder, points->items, points->items[i]) = i;
}

uint32_t ss_weld(ss_pool *pool, ss_welder *welder, ss_points *points, ss_point point) {
    if (points->count >= welder->slot_count / 2) grow(pool, welder, points);
    uint32_t *slot = find_slot(welder, points->items, point);
    if (*slot == SS_NONE) {
        *slot = points->count;
        SS_APPEND(pool, *points, point);
    }
    return *slot;
}
