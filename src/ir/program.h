/* A program: a vertex and a fragment kernel that agree on their varyings. It is all that the rasterizer
 * knows about a shader. Inputs and varyings that nothing reads have been dropped. */
#pragma once

#include "base/channel.h"
#include "ir/kernel.h"

enum {
    SS_INPUT_VERTEX_ID = 64, /* an int, as is the next */
    SS_INPUT_INSTANCE_ID,
    SS_MAX_VARYINGS = 128,  /* scalars */
    SS_MAX_REVERSIBLE = 64, /* a program with more has no `reversed_varyings` */
    SS_MAX_OUTPUTS = 4,     /* locations that a fragment can write */
};

typedef struct ss_program {
    /* In: one row for each of `vertex_inputs`. Out: the clip position x, y, z, w, then the varyings, then
     * the point size if it is written. */
    ss_kernel vertex;
    const uint8_t *vertex_inputs; /* 4 × an attribute's location + a component, or one of the IDs */
    bool writes_point_size;
    uint32_t point_size_row; /* among the outputs, as are the rows below */

    /* In: the varyings, then the window position x, y, z, 1/w if used, then the front-facing mask if used,
     * then the point's s and t if used.
     * Out: r, g, b, a for each location (as floats or integers, whichever it declares), then the depth if it
     * is written, then a mask of the discarded lanes if it can discard. */
    ss_kernel fragment;
    uint32_t output_count; /* locations: at least 1 */
    uint32_t output_mask;  /* a bit for each that the shader gives */
    uint32_t depth_row, discard_row;
    uint32_t mark_row; /* 0, unless doubts were spread: a mark for each location then comes last */
    uint32_t smooth_count, flat_count; /* the varyings: smooth ones first */
    uint32_t centroid_count;           /* the last so many of the smooth ones are `centroid` */
    uint8_t varyings[SS_MAX_VARYINGS]; /* the number that the front end gave each */
    /* A bit for each varying that a back face takes from a second run of the vertex kernel, with the normal
     * reversed. The position always comes from the first. */
    uint64_t reversed_varyings;
    bool uses_frag_coord, uses_front_facing, uses_point_coord, writes_depth, can_discard;
    bool uses_frag_coord_zw; /* if not, those two rows need not be filled */
    bool opaque;             /* location 0's alpha is always 1 */

    struct ss_trace_table *trace; /* only in a program made for tracing */
} ss_program;
