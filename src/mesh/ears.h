/* Cuts a flat polygon into triangles by clipping ears: corners whose triangle holds no other corner. */
#pragma once

#include "mesh/pool.h"

/* Coordinates are integers within ±2^29, so that every test is exact in 64 bits. */
enum { SS_EAR_COORDINATE_BITS = 29 };

typedef struct ss_ear_corner {
    int32_t at[2]; /* the caller fills this in, and the rest is the clipper's */
    uint32_t previous, next;
    uint32_t leaf;    /* the tree's node that holds it */
    uint32_t slot;    /* and its place in `blockers` */
    uint32_t version; /* counts changes to its triangle, so that old entries in the queue are known */
} ss_ear_corner;

/* Start one as `(ss_clipper){.pool = pool}`, and use it for any number of polygons. */
typedef struct ss_clipper {
    ss_pool *pool;
    SS_ARRAY(ss_ear_corner) corners;
    ss_indices blockers;
    SS_ARRAY(struct ss_ear_node) nodes;
    SS_ARRAY(struct ss_ear) queue;
} ss_clipper;

/* Writes n - 2 triangles, as indices into `corners`, which run counter-clockwise. The outline may touch
 * itself, as it does where a cut joins a hole to it. If it crosses itself, some triangles overlap. */
void ss_clip_ears(ss_clipper *clipper, uint32_t *triangles);

void ss_clipper_release(ss_clipper *clipper);
