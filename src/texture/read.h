/* A read on its way through the sampler. Each step runs over the whole batch, four lanes a vector:
 *
 *   locate.c     where each lane is in the texture, and at which level
 *   footprint.c  the four texels round that place, and their weights
 *   filter.c     the weighted sum
 *
 * The last two make a sweep. There is one for each of two levels, and in 3D for each of two slices. The
 * commonest reads go through shortcut.h instead. */
#pragma once

#include "texture/rules.h"
#include "texture/sample.h"
#include "texture/texel.h"

enum { SS_QUADS = SS_BATCH / 4 };

typedef struct ss_place {
    ss_f4 coordinates[3]; /* s, t and r, in the first period of their wraps */
    ss_i4 layer;          /* or face */
    ss_i4 level;
    ss_f4 upper_weight; /* that of the next level */
    ss_i4 linear;       /* a mask */
    ss_i4 extra; /* the reference of a comparison, or for a fetch a mask of the lanes that are inside */
} ss_place;

typedef uintptr_t ss_addresses __attribute__((vector_size(4 * sizeof(uintptr_t)), aligned(16), may_alias));

/* The texels (x, y), (x+1, y), (x, y+1) and (x+1, y+1). */
typedef struct ss_footprint {
    ss_addresses texels[4];
    ss_f4 weights[4];
} ss_footprint;

typedef struct ss_read {
    const ss_texture *texture;
    const ss_lookup *lookup;
    ss_sampler sampler; /* as it applies to this lookup */
    uint32_t quads;
    const ss_joins *joins; /* or NULL. With these, the arguments may be changed */
    bool fills_followers;  /* and not their leaders, with their results */
    float rounder;
    bool has_light;       /* the footprints lie in the levels' `light` */
    bool blends_levels;   /* some lane has an upper weight */
    uint32_t exact_quads; /* a bit for each in which a sweep has given some lane one texel's own bits */

    ss_read_report *report; /* NULL, or what to fill in for `lane` of the first quad */
    uint32_t lane;

    ss_place places[SS_QUADS];
    ss_footprint footprints[SS_QUADS];
    ss_i4 sums[SS_QUADS][4];
} ss_read;

/* Whether lambda changes the result. */
static inline bool ss_needs_lambda(const ss_read *read) {
    const ss_sampler *sampler = &read->sampler;
    return sampler->linear_minify != sampler->linear_magnify ||
           (sampler->mips != SS_MIPS_NONE && read->texture->level_count > 1);
}

/* The lambda of each quad of an implicit read, before any bias. Not for cubes. */
void ss_find_quad_lambdas(const ss_read *read, const ss_row *coordinates, ss_f4 lambdas[SS_QUADS / 4]);

/* Does the whole read and returns true, if it is of a kind that has a shortcut. */
bool ss_take_shortcut(const ss_read *read, const ss_row *arguments, ss_row *results);

void ss_locate_read(ss_read *read, const ss_row *arguments);
void ss_find_footprints(ss_read *read, bool upper_level, bool upper_slice);
void ss_add_footprints(ss_read *read);
void ss_finish_sums(const ss_read *read, ss_row *results);

/* Read from memory each time: a processor does that sooner than it takes a lane out of a vector. */
SS_INLINE const void *ss_address_in(const ss_addresses *addresses, int lane) {
    uintptr_t address = ((const volatile uintptr_t *)addresses)[lane];
    return (const void *)address; /* NOLINT(performance-no-int-to-ptr): they are worked out four at a time */
}
