/* How coverage tells shading what to shade: single pixels, 2×2 quads, and runs along a row. */
#pragma once

#include "base/wide.h"

/* A triangle at a pixel of the tile. */
typedef struct ss_spot {
    uint32_t triangle;
    uint32_t place; /* x + (y << 16) */
} ss_spot;

SS_INLINE ss_spot ss_spot_at(uint32_t triangle, uint32_t x, uint32_t y) {
    return (ss_spot){triangle, x | y << 16};
}
SS_INLINE uint32_t ss_spot_x(ss_spot spot) { return spot.place & 0xffff; }
SS_INLINE uint32_t ss_spot_y(ss_spot spot) { return spot.place >> 16; }
SS_INLINE uint32_t ss_quad_lane(ss_spot spot) { return ss_spot_x(spot) % 2 + ss_spot_y(spot) % 2 * 2; }

/* The bottom left pixel of the 2×2 quad that it is in. */
SS_INLINE ss_spot ss_quad_of(ss_spot spot) { return (ss_spot){spot.triangle, spot.place & ~0x10001u}; }

SS_INLINE void ss_store_spots(ss_spot to[4], ss_i4 triangles, ss_i4 places) {
    ss_i4_store(to, SS_SHUFFLE(triangles, places, 0, 4, 1, 5));
    ss_i4_store(to + 2, SS_SHUFFLE(triangles, places, 2, 6, 3, 7));
}

/* Spots are shaded four at a time, so a list repeats its last one up to a multiple of four. */
SS_INLINE void ss_pad_spots(ss_spot *spots, uint32_t count) {
    for (; count % 4; count++) spots[count] = spots[count - 1];
}

/* A 2×2 quad's words: two from a row, and two from the row above. */
typedef uint64_t ss_pairs __attribute__((vector_size(16)));

SS_INLINE void ss_store_pairs(uint32_t *below, uint32_t *above, ss_i4 words) {
    uint64_t lower = ((ss_pairs)words)[0], upper = ((ss_pairs)words)[1];
    memcpy(below, &lower, sizeof lower);
    memcpy(above, &upper, sizeof upper);
}

/* One triangle along a row of the tile, for a whole number of groups of four pixels. */
typedef struct ss_run {
    ss_spot first;
    uint32_t groups;
} ss_run;

/* Runs that are shorter on average do not repay their start. */
enum { SS_SHORTEST_MEAN_RUN = 3 };
