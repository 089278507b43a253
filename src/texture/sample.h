/* The sampler: GLSL's texture functions, by the rules of OpenGL ES 3.0, sections 3.8.10 to 3.8.16. It serves
 * the interpreter, emitted code and the inspector, and gives the same bits on every machine. */
#pragma once

#include "base/joins.h"
#include "texture/texture.h"

typedef enum ss_lookup_mode {
    SS_LOOKUP_IMPLICIT, /* the level comes from the quad. A vertex shader uses SS_LOOKUP_LOD, with 0 */
    SS_LOOKUP_LOD,
    SS_LOOKUP_GRADIENT,
    SS_LOOKUP_FETCH, /* integer coordinates and level. Outside the texture it gives (0, 0, 0, 0) */
    SS_LOOKUP_SIZE,  /* gives three integers: width, height and depth, or zeros if there is no such level */
} ss_lookup_mode;

/* One call of a texture function. Projection is divided out before. */
typedef struct ss_lookup {
    uint8_t mode;  /* ss_lookup_mode */
    uint8_t kind;  /* ss_texture_kind */
    bool compares; /* a shadow sampler, whose result is the first of the four */
    bool has_bias; /* only if SS_LOOKUP_IMPLICIT */
    int8_t offset[3];
} ss_lookup;

enum { SS_MAX_LOOKUP_ARGUMENTS = 10 };

/* Coordinates, counting an array's layer. */
static inline uint32_t ss_coordinate_count(ss_texture_kind kind) { return kind == SS_TEXTURE_2D ? 2 : 3; }
/* Components of a gradient. */
static inline uint32_t ss_gradient_count(ss_texture_kind kind) {
    return kind == SS_TEXTURE_CUBE || kind == SS_TEXTURE_3D ? 3 : 2;
}

/* The arguments are the coordinates, then the reference if it compares, then the bias, or the level, or dPdx
 * and dPdy. SS_LOOKUP_SIZE takes the level alone. */
static inline uint32_t ss_lookup_argument_count(const ss_lookup *lookup) {
    if (lookup->mode == SS_LOOKUP_SIZE) return 1;
    return ss_coordinate_count(lookup->kind) + lookup->compares +
           (lookup->mode == SS_LOOKUP_GRADIENT   ? 2 * ss_gradient_count(lookup->kind)
            : lookup->mode == SS_LOOKUP_IMPLICIT ? lookup->has_bias
                                                 : 1);
}

/* Reads the first `lanes` lanes, a multiple of 4, of a row for each argument, and writes those of four rows
 * of results, which may be the same rows. A lane depends on its own arguments alone, or if SS_LOOKUP_IMPLICIT
 * on its quad's: (x, y), (x+1, y), (x, y+1), (x+1, y+1). Any bits are safe as arguments. Allocates nothing.
 */
void ss_sample(const ss_binding *binding, const ss_lookup *lookup, const ss_row *arguments, ss_row *results,
               uint32_t lanes);

/* The same for the whole batch of `joins`, which may be NULL. A quad's results are right only in its own
 * lanes, and if `lanes` ends with the leaders, its leader has them instead. It may change the arguments. */
void ss_sample_joined(const ss_binding *binding, const ss_lookup *lookup, const ss_row *arguments,
                      ss_row *results, uint32_t lanes, const ss_joins *joins);

/* ---- Looking inside ---- */

typedef struct ss_texel_report {
    uint32_t level, x, y, z; /* after wrapping. z is the slice, the layer or the face */
    ss_word stored[4];       /* bytes as integers from 0 to 255, or the words themselves */
    ss_word value[4];        /* as it is filtered: decoded, or 1 or 0 in the first from a comparison */
    float weight;            /* within its level, where they add up to 1 */
} ss_texel_report;

typedef struct ss_level_report {
    uint32_t level;
    float weight;
    float position[3];    /* in this level's texels, with the offset; texel i has its centre at i + 0.5 */
    uint32_t texel_count; /* 1, 4 or 8, or 3 at a cube's corner. Those of a row are together, from low t up */
    ss_texel_report texels[8];
} ss_level_report;

typedef struct ss_read_report {
    float coordinates[3]; /* s, t and r before wrapping. In a cube, s and t on the face */
    uint32_t layer;       /* an array's layer or a cube's face */
    float reference;      /* of a comparison */

    /* If SS_LOOKUP_IMPLICIT or SS_LOOKUP_GRADIENT: how far a step of one pixel goes, in texels of level 0,
     * and the longer of the two lengths. */
    float dx[3], dy[3], rho;
    /* If the read is anisotropic, and else 0. Lambda is then of rho over this ratio, the levels are those at
     * the footprint's middle, and the result is the mean of so many reads along it. */
    float anisotropy;
    uint32_t read_count;
    float bias;
    float lambda;         /* log2(rho) + bias, or the level asked for */
    float level;          /* lambda clamped to the levels that there are; 0 without mipmaps */
    bool magnified;       /* lambda is 0 or less */
    bool linear;          /* the filter that this led to */
    uint32_t level_count; /* 1 or 2, or 0 if no texel was read */
    ss_level_report levels[2];
    ss_word result[4];
} ss_read_report;

/* What ss_sample does for one lane of a quad, which has `arguments[argument][lane]`. */
void ss_explain_sample(const ss_binding *binding, const ss_lookup *lookup, const ss_word arguments[][4],
                       uint32_t lane, ss_read_report *report);
