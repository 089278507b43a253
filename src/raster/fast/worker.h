/* A thread's own memory: the tile and the draw that it has in hand, and that tile's samples. */
#pragma once

#include "raster/fast/spots.h"
#include "raster/fast/trip.h"

#include <stddef.h>

/* Four samples that passed the depth test, waiting to hear whether the shader keeps them. */
typedef struct ss_candidate {
    ss_f4 depths;
    ss_i4 mask;
    uint32_t sample;
} ss_candidate;

/* There is a spare vector in each row, and spare rows, so that coverage may run over the tile's edges. */
enum { SS_SPARE_ROWS = 3, SS_TILE_SAMPLES = (SS_TILE_WIDTH * 4 + 4) * (SS_TILE_HEIGHT + SS_SPARE_ROWS) };

SS_INLINE uint32_t ss_row_stride(uint32_t samples) { return SS_TILE_WIDTH * samples + 4; }

/* With more triangles than this in a tile, most own too few pixels to repay a facet. The two ways round
 * differently, so a tile's count, and with it this choice, depends on the geometry alone. */
enum { SS_MAX_FACETS = 896 };

typedef struct ss_worker {
    ss_trip *trip;
    uint32_t thread;
    ss_row *rows;

    /* For watch.c. */
    uint64_t work_done, unreported; /* instructions */
    uint32_t uncounted;             /* pixels of the tile in hand */
    uint32_t *memo_link;            /* leads to its next batch; NULL if that is not to be remembered */

    uint32_t sought_faults; /* SS_PIXEL_ flags; set to 0 once a fragment shader has given one of them */

    /* The draw in hand. */
    const ss_job *job;
    const ss_program *program;
    ss_kernel_fn *kernels[2]; /* by ss_stage; NULL for the interpreter */
    const ss_joins *joins;    /* of the batch in hand, or NULL. Its leaders end up with the first colour */

    /* The tile in hand. */
    uint32_t tile;                        /* its number in the region */
    uint32_t left, bottom, width, height; /* in pixels, within the picture */
    uint32_t first_row, end_row;          /* of those, that it is to draw: all, or a strip */
    ss_window window;                     /* those pixels */
    ss_i4 first_centre_x, first_centre_y; /* of the bottom left one, in subpixels */
    uint32_t samples, stride;             /* samples a pixel, and a row */
    ss_triangle *triangles;               /* what owners are places in: the trip's, or `few_triangles` */
    const ss_job *next_job;               /* that touches it; NULL after the last */
    ss_walk walk;                         /* at that job's first triangle */
    bool is_layered;                      /* it has more to it than one opaque draw on a cleared target */
    bool has_owners, has_fresh_depths;    /* each is true once that buffer has been cleared for this tile */
    float nearest_depth; /* of all its samples; NaN until panes.c asks, and after any may have changed */

    /* The draw in hand, in that tile. The boxes count from the tile's corner. */
    ss_box fence;                 /* the pixels that it may change */
    ss_box covered;               /* no owner is set outside it */
    bool in_order;                /* it takes the ordered way */
    bool only_covers;             /* and there leaves owners, in place of colours */
    bool only_depths;             /* it is opaque, and will be covered again before it is shaded */
    const struct ss_watch *watch; /* or NULL */
    bool has_facets;
    bool has_one_owner; /* triangle 1 has every pixel of a full tile. It may be false even so */
    _Alignas(64) uint32_t owners[SS_TILE_SAMPLES]; /* the nearest triangle at each sample */
    union {
        float depths[SS_TILE_SAMPLES];
        uint32_t colors[SS_TILE_SAMPLES]; /* once the depths have done their job, unless it is layered */
    };

    /* A tile with few triangles numbers them from 1, and gives each a facet. */
    ss_triangle few_triangles[1 + SS_MAX_FACETS];
    uint8_t *facets;

    /* A work list. A spot may be written before it is known to count, so there is room to spare. */
    ss_spot spots[SS_TILE_PIXELS * 4 + 4];
    ss_candidate candidates[SS_BATCH];
    uint32_t candidate_count;
    /* An ordered draw's queue: the first so many spots are quads, and these are their samples' depths. */
    uint32_t quad_count;
    ss_f4 quad_depths[SS_BATCH];

    /* The rest is touched only by the draws that need it. */
    _Alignas(64) uint32_t layered_colors[SS_MAX_OUTPUTS][SS_TILE_SAMPLES];
    struct ss_more_samples *more_samples; /* by output: see words.h */
    uint32_t stencils[SS_TILE_SAMPLES];
    float fresh_depths[SS_TILE_SAMPLES]; /* the triangle's that scan.c has just found; NaN elsewhere */
    union {
        float fenced_depths[SS_TILE_SAMPLES];
        uint32_t unspread_colors[SS_TILE_PIXELS];
    };
    ss_row turned_outputs[4 + SS_MAX_REVERSIBLE];
} ss_worker;

/* Where the samples of the tile's pixel (x, y) start. */
SS_INLINE uint32_t ss_sample_index(const ss_worker *worker, uint32_t x, uint32_t y) {
    return y * worker->stride + x * worker->samples;
}

/* The number of the pixel that starts the tile's row, in the target. */
SS_INLINE size_t ss_stored_row(const ss_worker *worker, uint32_t y) {
    return (size_t)(worker->bottom + y) * worker->trip->target->width + worker->left;
}

/* The depth of the sample that has this owner. One pointer then serves for both. */
SS_INLINE float *ss_depth_beside(uint32_t *owner) {
    return (float *)((uint8_t *)owner + (offsetof(ss_worker, depths) - offsetof(ss_worker, owners)));
}

SS_INLINE float *ss_fresh_depth_beside(uint32_t *owner) {
    return (float *)((uint8_t *)owner + (offsetof(ss_worker, fresh_depths) - offsetof(ss_worker, owners)));
}
