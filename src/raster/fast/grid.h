/* How the picture is divided: into tiles, pixels, samples and subpixels. */
#pragma once

#include "base/wide.h"

enum {
    SS_SUBPIXEL_BITS = 8,
    SS_SUBPIXELS = 1 << SS_SUBPIXEL_BITS,

    /* Triangles are cut only where they reach this many pixels from the picture's centre. It keeps an edge
     * under 2^22 subpixels long, which is what lets scan.c step across a tile in 32 bits. */
    SS_GUARD_BAND = 8192,

    /* A tile's depths and owners stay in the cache while its triangles are drawn. */
    SS_TILE_WIDTH_BITS = 7,
    SS_TILE_HEIGHT_BITS = 6,
    SS_TILE_WIDTH = 1 << SS_TILE_WIDTH_BITS,
    SS_TILE_HEIGHT = 1 << SS_TILE_HEIGHT_BITS,
    SS_TILE_PIXELS = SS_TILE_WIDTH * SS_TILE_HEIGHT,

    /* Threads can share a costly tile in so many strips of its rows. */
    SS_STRIPS = 4,
    SS_STRIP_HEIGHT = SS_TILE_HEIGHT / SS_STRIPS,
};

/* Where the four samples lie, in subpixels from the pixel's centre: the rotated grid that GPUs use. */
#define SS_SAMPLE_X ((ss_i4){-32, 96, -96, 32})
#define SS_SAMPLE_Y ((ss_i4){-96, -32, 32, 96})
enum { SS_SAMPLE_REACH = 96 };

/* A rectangle of pixels or of tiles, bounds included. */
typedef struct ss_box {
    int32_t left, bottom, right, top;
} ss_box;

SS_INLINE bool ss_box_holds(ss_box outer, ss_box inner) {
    return outer.left <= inner.left && outer.bottom <= inner.bottom && outer.right >= inner.right &&
           outer.top >= inner.top;
}

SS_INLINE ss_box ss_box_overlap(ss_box a, ss_box b) {
    return (ss_box){a.left > b.left ? a.left : b.left, a.bottom > b.bottom ? a.bottom : b.bottom,
                    a.right < b.right ? a.right : b.right, a.top < b.top ? a.top : b.top};
}

/* Four rectangles. */
typedef struct ss_box4 {
    ss_i4 left, bottom, right, top;
} ss_box4;

/* What ss_sample_bounds needs to know of a part of the picture, the same in each lane. */
typedef struct ss_window {
    ss_box4 pixels;
    ss_u4 round_up, round_down; /* from subpixels to the first and the last pixel with a sample in reach */
} ss_window;
