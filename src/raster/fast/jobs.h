/* The memory that a trip works in. */
#pragma once

#include "base/buffer.h"
#include "raster/fast/pipeline.h"

struct ss_raster {
    ss_executor *executor;
    ss_buffer jobs, constants, vertices, workers, rows, facets, srgb, clipped, bins, triangles, next_blocks;
    ss_buffer more_samples;
    uint32_t extra_clipped, extra_blocks; /* what earlier frames turned out to need */
    /* What the last trip left for a repeat of itself. Bins are kept for the whole target, unless too large.
     */
    enum { SS_KEPT_NOTHING, SS_KEPT_VERTICES, SS_KEPT_BINS, SS_KEPT_VERTICES_ALONE } kept;
    bool expects_repeat;
};

/* Gives the trip a job for each draw that can change a pixel, and readies the workers for them. */
bool ss_prepare_jobs(ss_raster *raster, const ss_itinerary *plan, ss_trip *trip, ss_error *error);

/* Makes room to bin the trip's region. */
bool ss_prepare_bins(ss_raster *raster, ss_trip *trip, ss_error *error);

/* The memory is kept, so that a steady frame allocates nothing. But WebAssembly has 4 GiB in all, so a trip
 * that took more than this, or found no room, gives it back. */
enum { SS_MAX_KEPT_BYTES = 256 << 20 };
void ss_end_trip(ss_raster *raster, bool had_room);
