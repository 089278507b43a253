/* Pixels that leave an attachment: for the client, or for another image.
 *
 * An attachment is given as its image, level and layer, and its internal format. All is checked again here. A
 * call that gives false or NULL has filled in the context's error. */
#pragma once

#include "context/image.h"
#include "context/pixels/encoding.h"

/* A layer's colours, with samples averaged: bottom row first, in the engine's format. */
SS_API const uint8_t *ss_layer_colors(ss_image *image, uint32_t level, uint32_t layer);

/* Whether those of this format are already in a client's layout. */
SS_API bool ss_is_stored_as(ss_encoding format, ss_encoding layout);

/* Writes a rectangle of them in `layout`, with rows `stride` bytes apart, within the `size` bytes at `to`. */
SS_API bool ss_pack_pixels(ss_image *image, uint32_t level, uint32_t layer, ss_encoding format, uint32_t x,
                           uint32_t y, uint32_t width, uint32_t height, ss_encoding layout, uint8_t *to,
                           uint32_t stride, uint32_t size);

typedef enum ss_transfer_kind {
    SS_TRANSFER_COPY, /* as the next, for copyTexImage2D and its like */
    SS_TRANSFER_NEAREST,
    SS_TRANSFER_LINEAR,
    SS_TRANSFER_DEPTHS, /* these two take each pixel's first sample */
    SS_TRANSFER_STENCILS,
} ss_transfer_kind;

typedef struct ss_transfer_rectangles {
    int32_t from[4], to[4]; /* x0, y0, x1, y1; a pair in the other order flips the picture */
    ss_rectangle scissor;
} ss_transfer_rectangles;

/* Stretches one rectangle over the other, in a target of one sample that is not the source's own layer. A
 * pixel whose centre falls outside the source is left as it is (WebGL 2, blitFramebuffer). */
SS_API bool ss_transfer(ss_transfer_kind kind, ss_image *source, uint32_t source_level, uint32_t source_layer,
                        ss_encoding source_format, ss_image *target, uint32_t target_level,
                        uint32_t target_layer, ss_encoding target_format,
                        const ss_transfer_rectangles *rectangles);
