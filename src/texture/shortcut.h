/* The commonest reads, with the general steps' bits in under half their instructions: those in 2D, of bytes,
 * floats or shadows, with one filter, where each quad is at one level.
 *
 * Levels are chosen for four quads at a time, and the two texels of a row come in one load. Where a side edge
 * parts them, they are first copied side by side. Floats are never copied, so they must be clamped along s.
 */
#pragma once

#include "texture/read.h"

/* What a quad reads of one level. */
typedef struct ss_patch {
    ss_addresses rows[2]; /* the left texels of the bottom and the top */
    union {
        struct {
            ss_f4 right, up; /* how far the place is towards the other texels */
        };
        ss_s8 weights[2]; /* what bytes.c makes of those: for each row, the ss_short_weight of each texel */
    };
} ss_patch;

/* Each array is by quad. Where there are two, the second is for the upper level. */
typedef struct ss_shortcut {
    const ss_read *read;
    const ss_row *arguments;
    ss_row *results;
    uint32_t quads; /* fewer than the read's, if some have been joined */
    bool blends_levels;
    uint32_t lowest, highest; /* no quad's lower level is outside these */
    uint32_t levels[SS_QUADS];
    ss_f4 upper_weights[SS_QUADS];
    ss_patch patches[2][SS_QUADS];
    uint64_t copies[2][SS_QUADS][4][4]; /* of each lane's texels, where they have to be brought together */
} ss_shortcut;

/* patches.c: from the coordinates and the levels. */
void ss_find_patches(ss_shortcut *work);

/* shadows.c: from the coordinates. */
void ss_read_shadows(ss_shortcut *work);

/* bytes.c and floats.c: from the patches. */
void ss_read_bytes(ss_shortcut *work);
void ss_read_floats(ss_shortcut *work);
