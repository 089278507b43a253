/* What the calls of web/webgl/textures do to an image's texels. `format` is always the level's internal
 * format. */
#pragma once

#include "context/image.h"
#include "context/pixels/encoding.h"

/* As ss_image_define. */
SS_API bool ss_image_define_as(ss_image *image, uint32_t level, ss_encoding format, uint32_t width,
                               uint32_t height, uint32_t depth, uint32_t samples);

/* Copies the one layer of `from` to a layer of `to`. The level must have the same size and format in both. */
SS_API bool ss_image_copy_face(ss_image *from, ss_image *to, uint32_t level, uint32_t layer);

/* Fills a level from the one before it, which must be twice its size. */
SS_API bool ss_image_make_mipmap(ss_image *image, uint32_t level, ss_encoding format);

/* As GL's sampler objects. `lod_range` is passed over where it cannot matter to `level_count` levels. */
SS_API void ss_context_set_sampler(ss_context *context, uint32_t slot, bool linear_magnify,
                                   bool linear_minify, ss_mip_mode mips, ss_wrap wrap_s, ss_wrap wrap_t,
                                   ss_wrap wrap_r, ss_comparison comparison, float min_lod, float max_lod,
                                   float max_anisotropy, uint32_t level_count, bool gives_integers);

/* ---- Uploads ----
 *
 * The client's pixels come through a small room, some rows at a time, so a picture is never in this memory
 * twice. Nothing else may be done with the context between the start and the end. */

typedef struct ss_upload ss_upload;

/* NULL if the box is empty or not all within the level, or as ss_image_write. */
SS_API ss_upload *ss_upload_start(ss_image *image, uint32_t level, uint32_t x, uint32_t y, uint32_t z,
                                  uint32_t width, uint32_t height, uint32_t depth, ss_encoding from,
                                  ss_encoding format, bool premultiplies, uint32_t room_size);
SS_API uint8_t *ss_upload_room(ss_upload *upload);
/* The box's next rows, from its bottom and its first layer on. Rows past its end are passed over. */
SS_API void ss_upload_rows(ss_upload *upload, const uint8_t *pixels, int32_t stride, uint32_t count);
SS_API void ss_upload_end(ss_upload *upload);
