/* Vertices once they are on the screen, and the lists of triangles that tiles are drawn from. */
#pragma once

#include "raster/fast/encode.h"

/* A vertex that needs clipping has no place on screen: its x is SS_OUTSIDE, and its y has a bit for each
 * clip plane that it is outside. */
typedef struct ss_vertex {
    _Alignas(16) int32_t x; /* subpixels */
    int32_t y;
    float z; /* from -1 at the near plane to 1 at the far plane */
    float inverse_w;
    ss_f4 varyings[];
} ss_vertex;

enum { SS_OUTSIDE = INT32_MIN, SS_CLIP_PLANES = 6 };

/* A tile's depths are such z too. A cleared one has this in each byte: 3.4e38, beyond any rounding. */
enum { SS_FAR_BYTE = 0x7f };

SS_INLINE ss_f4 ss_window_depths(ss_f4 z) { return ss_clamp(z * 0.5f + 0.5f); }

/* The other way, for what is cleared or uploaded. */
SS_INLINE ss_f4 ss_tile_depths(ss_f4 window) {
    window = ss_clamp(window);
    return ss_f4_select(window < 1.0f, window * 2.0f - 1.0f, (ss_f4)ss_i4_splat(SS_FAR_BYTE * 0x01010101));
}

/* A triangle in a tile's list. It is counter-clockwise, and its last vertex gives the flat varyings. */
typedef struct ss_triangle {
    const ss_vertex *corners[3];
    /* The number of its primitive, counting through all of the trip's draws and their instances, plus
     * SS_BACK_FACING if we see its back. */
    uint32_t source;
} ss_triangle;

enum { SS_BACK_FACING = 1 << 30 };

SS_INLINE uint32_t ss_source_of(const ss_triangle *triangle) {
    return triangle->source & ~(uint32_t)SS_BACK_FACING;
}

/* A list of triangles: a chain of blocks in `ss_trip.triangles`. Block 0 is never used, so a triangle's
 * place in that array can be its name, and 0 can mean none. */
typedef struct ss_bin {
    uint32_t first_block;
    uint32_t end; /* the place after the last triangle */
} ss_bin;

/* A way through a tile's bins, a stretch of triangles at a time. All are places in `ss_trip.triangles`. */
typedef struct ss_walk {
    uint32_t next_slice;
    uint32_t first, end, block_end, bin_end;
} ss_walk;

/* Blocks are claimed several at a time, so that threads seldom meet at the shared counter. */
enum { SS_BLOCK_SIZE = 128, SS_BLOCKS_A_CLAIM = 8 };
