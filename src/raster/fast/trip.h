/* What all threads share while they draw a pass: the trip, and a job for each of its draws. */
#pragma once

#include "raster/fast/grid.h"
#include "raster/fast/triangles.h"
#include "raster/raster.h"

#include <stdatomic.h>

/* One draw's share of a trip. */
typedef struct ss_job {
    const ss_draw *draw;
    const ss_program *program;
    /* By ss_stage. Loops stop after SS_FEW_TURNS with these, and a copy with the full limit follows them. */
    const void *constants[2];
    ss_box pixels; /* that it may change */

    uint32_t outputs;   /* a bit for each of the target's colours that it writes */
    bool writes_pixels; /* all the channels of one 8-bit colour */
    bool is_ordered, is_biased;
    bool can_discard, shades_quads; /* with this draw's uniforms and textures */
    bool is_shaded; /* false if only its depths and stencils matter, and the shader has no say in them */

    /* One instance's after another's. If back faces have varyings of their own, each vertex is stored twice,
     * `back_offset` bytes apart. */
    uint8_t *vertices;
    uint32_t vertex_size, back_offset, varying_count;

    uint32_t first_task;               /* among the trip's, for its vertices */
    uint32_t first_source, end_source; /* its primitives' numbers */
    uint32_t first_shape;              /* where its points or lines are in `ss_trip.clipped` */
} ss_job;

enum { SS_VERTICES_A_TASK = 64 * SS_BATCH };

SS_INLINE bool ss_shapes_coverage(const ss_job *job) {
    return job->can_discard || job->program->writes_depth;
}

SS_INLINE bool ss_thins_samples(const ss_state *state) {
    return state->alpha_to_coverage || state->dropped_samples;
}

SS_INLINE bool ss_stores_point_size(const ss_job *job) {
    return job->draw->primitive == SS_PRIMITIVE_POINTS && job->program->writes_point_size;
}

/* Which primitive of the geometry, in which instance. */
typedef struct ss_origin {
    uint32_t instance, primitive;
} ss_origin;

SS_INLINE ss_origin ss_origin_of(const ss_job *job, uint32_t source) {
    uint32_t number = source - job->first_source, count = job->draw->primitive_count;
    return (ss_origin){number / count, job->draw->first_primitive + number % count};
}

/* A vertex that clip.c or shapes.c made, as a blend of its primitive's own. Its job's ss_vertex follows. */
typedef struct ss_clip_weights {
    _Alignas(16) float corners[3];
} ss_clip_weights;

SS_INLINE ss_clip_weights *ss_weights_of(const ss_vertex *clipped) { return (ss_clip_weights *)clipped - 1; }
SS_INLINE uint32_t ss_clipped_size(const ss_job *job) { return sizeof(ss_clip_weights) + job->vertex_size; }

/* One trip through the pipeline: some draws, into some of a target's tiles. */
typedef struct ss_trip {
    ss_executor *executor;
    const ss_pass *start; /* which clears or loads the target */
    const ss_target *target;
    bool replays;              /* for probe.c: it stores nothing, and any draw may be shaded */
    bool only_stores;          /* it makes no picture */
    bool premultiplied;        /* as the frame is */
    bool is_layered;           /* every tile is, because the target is loaded or stored */
    bool has_stencils;         /* that matter */
    const ss_srgb *srgb_table; /* if any of the target's colours needs it */
    const ss_srgb *srgb;       /* that, for its first colour; NULL in gamma space */
    ss_box region;             /* the tiles being drawn */
    uint32_t tile_count;
    uint32_t split_count; /* of the last of those, which are each drawn in strips */

    ss_job *jobs;
    uint32_t job_count, vertex_tasks, source_count;

    /* The primitives are cut into slices, each with its own bins. Threads can then bin without locks, and a
     * tile that reads its bins slice by slice still meets the triangles in order, draw after draw. */
    uint32_t slice_count;
    ss_bin *bins; /* [slice][tile of the region] */

    uint8_t *clipped; /* the corners of points and lines, and then the vertices that clipping makes */
    ss_triangle *triangles;
    uint32_t *next_blocks;
    uint32_t shapes_size, clipped_capacity, block_capacity;

    /* Threads never allocate. A count past its capacity makes trip.c try again with more room. Places and
     * sizes in `clipped` are in units of 16 bytes. */
    _Alignas(64) atomic_uint clipped_count;
    atomic_uint block_count;
    _Alignas(64) atomic_uint endless_loops[2]; /* by ss_stage: one that ran past the limit */
    const ss_draw *endless_draws[2];
    atomic_bool over_budget, is_called_off;
    atomic_bool has_long_loops[2]; /* by ss_stage: one has run past SS_FEW_TURNS, and then ended */

    /* Only if the executor has a watcher. */
    _Alignas(64) atomic_uint pixels_done;
    bool is_resumable;
    uint32_t *memo_lists; /* one for each strip of each tile, or NULL */
} ss_trip;

SS_INLINE const ss_srgb *ss_srgb_for(const ss_trip *trip, uint32_t output) {
    return trip->target->colors[output].format == SS_SRGB8_ALPHA8 ? trip->srgb_table : NULL;
}

SS_INLINE ss_vertex *ss_vertex_at(const ss_job *job, uint32_t instance, uint32_t index) {
    size_t number = (size_t)instance * job->draw->vertex_count + (index - job->draw->first_vertex);
    return (ss_vertex *)(job->vertices + number * job->vertex_size);
}

SS_INLINE ss_vertex *ss_back_of(const ss_job *job, const ss_vertex *vertex) {
    return (ss_vertex *)((const uint8_t *)vertex + job->back_offset);
}

SS_INLINE bool ss_trip_stopped(const ss_trip *trip) {
    return trip->endless_loops[SS_STAGE_VERTEX] || trip->endless_loops[SS_STAGE_FRAGMENT] ||
           trip->over_budget || trip->is_called_off;
}
