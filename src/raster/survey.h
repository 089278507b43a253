/* A survey tells what lies behind every pixel, a tile at a time, while that tile is in the cache. It tells of
 * the last fragment that was drawn at a pixel, and with 4 samples, in the first covered one. */
#pragma once

#include "raster/fast/grid.h"
#include "raster/raster.h"

/* What a survey can find. The first three need SS_WITH_TRIANGLES. */
enum {
    SS_WITH_DRAWS = 1,
    SS_WITH_TAGS = 2,
    SS_WITH_INSTANCES = 4,
    SS_WITH_TRIANGLES = 8,
    SS_WITH_NEARNESS = 16,
    SS_WITH_FLAGS = 32,
    SS_WITH_MARKS = 64,
    SS_WITH_VALUES = 128,
    SS_WITH_FACES = 256 /* in place of the first four, in the tiles where that is quicker */
};

/* The background's. Its nearness is far from that of any surface, so that an edge shows as a jump. */
enum { SS_NO_TRIANGLE = -1 };
#define SS_NO_NEARNESS (-1e30f)

/* A pixel's place in a tile's arrays is x + y × SS_SURVEY_STRIDE, from the bottom left. */
enum { SS_SURVEY_STRIDE = SS_TILE_WIDTH + 4, SS_SURVEY_PLACES = SS_SURVEY_STRIDE * SS_TILE_HEIGHT };

/* A triangle in a tile. */
typedef struct ss_face {
    int32_t triangle;
    uint32_t instance;
} ss_face;

enum { SS_MOST_FACES = 1024 };

/* Only the arrays that were asked for are filled. Past the tile's width, they have background up to
 * SS_TILE_WIDTH. */
typedef struct ss_surveyed {
    uint32_t left, bottom, width, height; /* in pixels, from the picture's bottom left */
    uint32_t thread;
    size_t corner;    /* the number of its bottom left pixel, in a picture that has its top row first */
    ptrdiff_t up;     /* from a pixel to the one above it there */
    uint32_t *pixels; /* that same pixel, if the tile has just been drawn */
    bool has_marks;   /* or else all are 0, and `marks` is not filled */

    _Alignas(16) int32_t triangles[SS_SURVEY_PLACES]; /* the primitive's index in the draw's geometry */
    float nearness[SS_SURVEY_PLACES]; /* 1 / clip w at the pixel's centre, where w is the distance along the
                                         view */
    uint8_t flags[SS_SURVEY_PLACES];  /* SS_PIXEL_COVERED, and the faults of the values */
    uint32_t marks[SS_SURVEY_PLACES]; /* 0, or a program's mark with the draw's coat above its 24 bits */

    /* These mean nothing on the background. */
    float values[4 * SS_SURVEY_PLACES]; /* the fragment kernel's r, g, b, a before the clamp */
    const ss_draw *draws[SS_SURVEY_PLACES];
    uint32_t tags[SS_SURVEY_PLACES], instances[SS_SURVEY_PLACES];

    /* NULL, or each pixel's face, of the tile's only draw: a number below `face_count`, and 0 for the
     * background. */
    const uint32_t *faces;
    const ss_draw *draw;
    uint32_t face_count;
    ss_face by_face[SS_MOST_FACES];
} ss_surveyed;

/* The number in the picture of the pixel that starts the tile's row. */
SS_INLINE size_t ss_surveyed_row(const ss_surveyed *tile, uint32_t y) {
    return tile->corner + (size_t)((ptrdiff_t)y * tile->up);
}

/* Called on any thread, so it must not allocate. It may spoil the arrays. A tile in which there is nothing to
 * find may be left out. */
typedef void ss_visit_fn(void *context, ss_surveyed *tile);

typedef struct ss_survey {
    uint32_t with;
    uint32_t output;      /* which of the target's colours */
    uint32_t only_faults; /* 0, or those of them that matter. A pixel that has none may then get no flags */
    ss_surveyed *tiles;   /* room for one on each thread */
    ss_visit_fn *visit;
    void *context;
} ss_survey;

/* It replays the passes, as all that is under "Looking inside" in raster.h does. */
bool ss_raster_survey(ss_raster *raster, const ss_frame *frame, const ss_survey *survey, ss_error *error);

/* Where a picture goes. */
typedef struct ss_destination {
    uint8_t *pixels; /* these two are as ss_raster_draw takes them */
    ss_part_fn *on_part;
    uint8_t *bare; /* NULL, or it gets the picture as it was before any visit. Then there is no `on_part` */
} ss_destination;

/* Draws the picture as ss_raster_draw does, and surveys it on the way, which costs much less than doing so
 * afterwards. `shown` has those draws of the last pass that the survey is to see. A visit may paint over its
 * tile. */
bool ss_raster_draw_and_survey(ss_raster *raster, const ss_frame *frame, ss_destination to,
                               const ss_pass *shown, const ss_survey *survey, ss_error *error);
