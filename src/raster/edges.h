/* Setting a triangle up for coverage.
 *
 * An edge from p to q splits the plane by the sign of its edge function (Pineda, "A parallel algorithm for
 * polygon rasterization", 1988):
 *
 *     E(x, y) = a·x + b·y + c,   with a = p.y − q.y,   b = q.x − p.x,   c = p.x·q.y − q.x·p.y
 *
 * A sample is inside a counter-clockwise triangle where all three are positive. E is a whole number, so the
 * test is exact. It can need 45 bits, but a step of one pixel adds a multiple of 256, which never changes its
 * low 8 bits, and those do not affect the sign. So the loop steps E / 256, by a and b, in 32 bits. */
#pragma once

#include "raster/pipeline.h"

/* One number for each of four triangles. */
typedef union ss_lanes {
    ss_i4 i4;
    ss_f4 f4;
    int32_t i[4];
    float f[4];
} ss_lanes;

/* Four triangles, ready to scan. Values are those at the centre of the bottom left pixel of each one's box.
 */
typedef struct ss_setup {
    ss_lanes start;         /* that pixel's first sample in the tile */
    ss_lanes width, height; /* of the box, in pixels */
    ss_lanes a[3], b[3];
    ss_lanes whole[3], fraction[3]; /* E = 256 × whole + fraction, with the fill rule applied */
    ss_lanes z, z_per_x, z_per_y;
    bool are_specks; /* every corner is within SS_SPECK_SIZE pixels of there, along x and y */
} ss_setup;

enum { SS_SPECK_SIZE = 4 };

/* Up to a block of the worker's triangles, from `first` on. Gives a setup for each four. */
void ss_set_up(const ss_worker *worker, uint32_t first, uint32_t count, ss_setup setups[SS_BLOCK_SIZE / 4]);

/* scan.c: covers the samples of `count` triangles that are set up. */
void ss_scan(ss_worker *worker, uint32_t first, uint32_t count, const ss_setup *setups);

/* specks.c: the same, for one sample a pixel and a shader that cannot discard. */
void ss_plot_specks(ss_worker *worker, uint32_t first, uint32_t count, const ss_setup *setups);
