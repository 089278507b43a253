/* Runs a shader again on chosen points of its triangles, with some of its values changed, to learn which
 * change would mend it. A point is given by vertices and weights, not by a pixel, so two shaders can be
 * compared there even if they put it in different places. web/lib/replay.ts is the other side of this. */
#pragma once

#include "inspect/inspect.h"

/* All that goes in and out is floats. A scalar takes four: in a fragment, at the point, and one pixel to the
 * right, up, and both; at the vertices, their blend at the point, and then each of the three. */
#define SS_ABSENT (-3e38f) /* what did not run, or is not known */

/* A spot: one point of one triangle. */
enum {
    SS_SPOT_OBJECT, /* −1 if there is no triangle */
    SS_SPOT_PASS,   /* how many of the object's passes were drawn before this one */
    SS_SPOT_MATERIAL,
    SS_SPOT_INSTANCE,
    SS_SPOT_IS_FRONT,
    SS_SPOT_VERTICES,
    SS_SPOT_WINDOW = SS_SPOT_VERTICES + 3, /* as gl_FragCoord */
    SS_SPOT_WEIGHTS = SS_SPOT_WINDOW + 4,  /* of each vertex, for the four pixels */
    SS_SPOT_SIZE = SS_SPOT_WEIGHTS + 12,
};

/* An outcome: what a shader gives at a spot. */
enum {
    SS_OUTCOME_COLOR, /* clamped and encoded, or −1 if it is discarded */
    SS_OUTCOME_POSITIONS = 4,
    SS_OUTCOME_SIZE = SS_OUTCOME_POSITIONS + 12,
};

/* A patch gives a site another value, each time that it runs: an operation on two terms. */
typedef enum ss_patch_op {
    SS_PATCH_SET,
    SS_PATCH_NORMALIZE,
    SS_PATCH_ADD,
    SS_PATCH_SUBTRACT,
    SS_PATCH_MULTIPLY,
    SS_PATCH_DIVIDE,
    SS_PATCH_MIN,
    SS_PATCH_MAX,
    SS_PATCH_POWER,
} ss_patch_op;

typedef enum ss_term_kind {
    SS_TERM_NUMBER,   /* `at` itself */
    SS_TERM_AXIS,     /* a unit vector: `at` is ±1, ±2 or ±3 */
    SS_TERM_SITE,     /* the latest value of site `at` */
    SS_TERM_FRAGMENT, /* a value that starts `at` floats into the row's table */
    SS_TERM_VERTEX,
    SS_TERM_SWIZZLE, /* components of site `at`: `size` has two bits for each, the first lowest */
} ss_term_kind;

typedef struct ss_term {
    float kind, at, size;
} ss_term;

typedef struct ss_patch {
    float site, op;
    ss_term terms[2];
} ss_patch;

typedef struct ss_replay_job {
    uint32_t pass;       /* of each object's, in the order of drawing */
    uint32_t site_count; /* as they were listed. Another scene may compile the shader otherwise */
    const float *rows;   /* each a spot, the outcome that is wanted there, and a table */
    uint32_t row_count, row_size;
    const float *trials; /* each a count, and then so many patches */
    uint32_t trial_count;
    /* If `width` is 0, a float for each trial: 1 if it gives the wanted outcome in every row. Otherwise
     * `width` floats for each trial and row: whether it does there, its outcome, and each site's last value.
     */
    float *results;
    uint32_t width;
} ss_replay_job;

/* Fills a spot for each pair of x and y, and writes the state of each pass of each object. */
void ss_inspector_find_spots(const ss_inspector *inspector, const float *pixels, uint32_t count, float *spots,
                             ss_json *json);

/* Writes `null` if the shader has too many sites, or takes too long. Otherwise, with no rows, it lists the
 * sites of `object`; and with a `width` and no patch, which of them fed which, and which ran more than once.
 */
void ss_inspector_replay(const ss_inspector *inspector, uint32_t object, const ss_replay_job *job,
                         ss_json *json);

/* An object's draw for one of its passes, with the spot's material unless that is NULL. Or NULL. */
const ss_draw *ss_find_draw(const ss_pass *pass, uint32_t object, uint32_t ordinal, const float *spot);
