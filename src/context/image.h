/* The levels of a texture, a renderbuffer or the drawing buffer. Each has its own shape, as in GL, where they
 * need agree only when they are sampled. */
#pragma once

#include "context/context.h"

typedef struct ss_image_shape {
    ss_texel_format format;        /* SS_DEPTH32F for stencils alone, too */
    uint32_t width, height, depth; /* as an ss_level's; all 0 for a level that is not defined */
    uint32_t samples;              /* 1 or 4 */
    uint8_t missing_channels;      /* as an ss_surface's, as is the next */
    ss_precision precision;
} ss_image_shape;

/* A level's two parts. Any level of SS_DEPTH32F has both, and neither takes memory until it is used. */
typedef enum ss_plane {
    SS_PLANE_TEXELS,   /* colours; or window depths, of each pixel's first sample */
    SS_PLANE_STENCILS, /* a byte a sample */
} ss_plane;

/* With no levels. NULL if there is no memory. */
SS_API ss_image *ss_image_create(ss_context *context);
/* Frees its levels, but for what recorded draws read. Takes NULL. */
SS_API void ss_image_release(ss_image *image);

/* Replaces a level by one of zeros, with 1 for a missing alpha and for depths. A size of 0 is allowed. False,
 * with the level as it was, if it would be over SS_MAX_LEVEL_BYTES or there is no memory. */
SS_API bool ss_image_define(ss_image *image, uint32_t level, ss_texel_format format, uint32_t width,
                            uint32_t height, uint32_t depth, uint32_t samples, uint32_t missing_channels,
                            ss_precision precision);

enum { SS_MAX_LEVEL_BYTES = 1 << 30 };

/* All zeros for a level that is not defined, or is past SS_MAX_LEVELS. */
ss_image_shape ss_image_shape_of(const ss_image *image, uint32_t level);
ss_context *ss_image_context(const ss_image *image);

/* ---- Texels ----
 *
 * These first run the recorded draws that they depend on. Each gives the whole level, tightly packed: layer
 * by layer, bottom row first, with a pixel's samples together. NULL if the level is empty, a draw failed or
 * there is no memory, with the context's error filled in.
 *
 * The memory is good until the level is next written or defined, or a draw or a clear is recorded. To copy
 * within one level, ask for the place to write first. */

SS_API const void *ss_image_read(ss_image *image, uint32_t level, ss_plane plane);

/* The same with one texel a pixel: 4 colours are averaged. */
SS_API const void *ss_image_read_resolved(ss_image *image, uint32_t level);

/* Before reading several attachments. A pass stores little but what is asked for, and so is spared a second
 * run. */
SS_API void ss_image_expect_read(ss_image *image, uint32_t level, ss_plane plane);

typedef struct ss_image_box {
    uint32_t x, y, z, width, height, depth;
} ss_image_box;

typedef enum ss_write_kind {
    SS_WRITE_UPLOAD,
    SS_WRITE_COPY,
    SS_WRITE_BLIT,
    SS_WRITE_MIPMAP,
} ss_write_kind;

/* What a write does, which lets the inspector follow a texel to where it came from. */
typedef struct ss_write {
    ss_write_kind kind;
    /* The caller writes every sample of this, and no other. If it is the whole level, what was there is
     * neither drawn nor kept, so a caller that reads the same level must do so first, into a copy. */
    ss_image_box box;
    ss_image *source; /* or NULL */
    uint32_t source_level, source_layer;
    int32_t from[4], to[4]; /* x0, y0, x1, y1 in the source and here, as blitFramebuffer takes them */
} ss_write;

/* Of a level with one sample. Recorded draws that read it keep what it held. */
void *ss_image_write(ss_image *image, uint32_t level, ss_plane plane, const ss_write *write);

/* The level that a blit or a copy reads, with one texel a pixel, but every stencil. Depths are in the form in
 * which that write then takes them. */
const void *ss_image_read_source(const ss_write *write, ss_plane plane);

/* Stands for that and ss_image_write, between levels of one layer with the same size and format, if every
 * texel goes to the same place. It runs nothing until the texels are needed. */
bool ss_image_blit_whole(ss_image *image, uint32_t level, ss_plane plane, const ss_write *write);
