/* Textures and samplers: plain data, each what the OpenGL ES 3 object of that name holds. */
#pragma once

#include "shadescope.h"

/* A texel is four bytes or four words, red first. A depth is one float. */
typedef enum ss_texel_format {
    SS_RGBA8,
    SS_SRGB8_ALPHA8,
    SS_RGBA32F,
    SS_RGBA32I,
    SS_RGBA32UI,
    SS_DEPTH32F,
} ss_texel_format;

/* GL's formats that are held as SS_RGBA32F, with only the values that they can have: see precision.h. */
typedef enum ss_precision {
    SS_PRECISION_FULL,
    SS_PRECISION_HALF,
    SS_PRECISION_11_11_10,   /* floats with no sign */
    SS_PRECISION_10_10_10_2, /* from 0 to 1, in even steps. It is blended as bytes are, with clamping */
} ss_precision;

typedef enum ss_texture_kind {
    SS_TEXTURE_2D,
    SS_TEXTURE_CUBE,
    SS_TEXTURE_3D,
    SS_TEXTURE_ARRAY,
} ss_texture_kind;

typedef enum ss_comparison {
    SS_LESS_EQUAL,
    SS_LESS,
    SS_EQUAL,
    SS_GREATER_EQUAL,
    SS_GREATER,
    SS_NOT_EQUAL,
    SS_ALWAYS,
    SS_NEVER,
} ss_comparison;

typedef enum ss_mip_mode { SS_MIPS_NONE, SS_MIPS_NEAREST, SS_MIPS_LINEAR } ss_mip_mode;

enum { SS_MAX_LEVELS = 15, SS_MAX_ANISOTROPY = 16 };

/* As glTexImage takes it: tightly packed, and row 0 is at t = 0. `depth` counts slices or layers. It is 1 in
 * a 2D texture, and 6 in a cube, whose faces are square and in the order +X −X +Y −Y +Z −Z. */
typedef struct ss_level {
    uint32_t width, height, depth;
    void *texels;
    /* The sampler's own copy of sRGB texels as light, which makes it quicker and changes no result. It may be
     * NULL. If a level has one, so have those after it. */
    int16_t *light;
} ss_level;

/* Each level is half the size of the one before, rounded down to no less than 1. Faces and layers stay. */
typedef struct ss_texture {
    ss_texture_kind kind;
    ss_texel_format format;
    uint32_t level_count; /* at least 1 */
    ss_level levels[SS_MAX_LEVELS];
    uint64_t id; /* the same id means the same texels, so a GPU can keep a copy; 0 if a pass draws them */
} ss_texture;

/* Integers, and depths that are not compared, are never blended: a linear filter takes the nearest texel of
 * the nearest level. A cube ignores `wraps`, and is filtered across its edges. */
typedef struct ss_sampler {
    bool linear_magnify, linear_minify;
    ss_mip_mode mips;
    ss_wrap wraps[3];
    ss_comparison comparison; /* a shadow lookup gives 1 where "reference COMPARISON depth" holds */
    bool takes_halves;        /* a GPU that cannot filter 32-bit floats may round the texels to 16 */
    /* On the CPU, lambda is clamped to `lod_range`, after any bias (OpenGL ES 3.0, equation 3.19). Reads are
     * quicker without one, so set it only where it can matter. */
    bool has_lod_range;
    bool gives_integers; /* CPU. With no texture, the 1 that it reads is an integer */
    float lod_range[2];
    float max_anisotropy; /* CPU. Up to SS_MAX_ANISOTROPY: see anisotropy.h. 1 or less is none */
} ss_sampler;

/* With no texture, or one of another kind than the lookup's, a read gives (0, 0, 0, 1) and a size is 0. */
typedef struct ss_binding {
    const ss_texture *texture;
    ss_sampler sampler;
} ss_binding;

static inline ss_sampler ss_sampler_of(ss_filter filter, ss_wrap wrap) {
    return (ss_sampler){.linear_magnify = filter != SS_FILTER_NEAREST,
                        .linear_minify = filter != SS_FILTER_NEAREST,
                        .mips = filter == SS_FILTER_TRILINEAR ? SS_MIPS_LINEAR : SS_MIPS_NONE,
                        .wraps = {wrap, wrap, wrap}};
}

static inline bool ss_holds_bytes(ss_texel_format format) { return format <= SS_SRGB8_ALPHA8; }
static inline bool ss_holds_integers(ss_texel_format format) {
    return format == SS_RGBA32I || format == SS_RGBA32UI;
}

/* In bytes. */
static inline uint32_t ss_texel_size(ss_texel_format format) {
    return ss_holds_bytes(format) || format == SS_DEPTH32F ? 4 : 16;
}

typedef struct ss_preview_size {
    uint32_t width, height;
} ss_preview_size;

/* The level's own size if neither side is above `max_side`, or else that of its shape which just fits. */
ss_preview_size ss_texture_preview_size(const ss_texture *texture, uint32_t level, uint32_t max_side);

/* A layer, slice or face of a level as RGBA8 to look at, in `pixels` of that size. The top row is first: the
 * one at t = 1, or in a cube at t = 0, as faces are saved. Bytes are as stored, floats are clamped to 0 to 1
 * and integers to 0 to 255, and depths are greys. */
void ss_texture_preview(const ss_texture *texture, uint32_t level, uint32_t layer, uint32_t max_side,
                        uint8_t *pixels);
