#include "base/error.h"
#include "context/pixels/convert.h"
#include "context/textures/textures.h"
#include "texture/mipmaps.h"

bool ss_image_define_as(ss_image *image, uint32_t level, ss_encoding format, uint32_t width, uint32_t height,
                        uint32_t depth, uint32_t samples) {
    return ss_image_define(image, level, ss_storage_of(format), width, height, depth, samples,
                           ss_missing_channels(format), ss_precision_of(format));
}

static bool refuse(const ss_image *image) {
    return ss_fail(ss_context_error(ss_image_context(image)), SS_ERROR_TEXTURE, "the levels do not match");
}

static bool copy_plane(ss_image *from, ss_image *to, uint32_t level, ss_plane plane, const ss_write *write,
                       size_t size) {
    uint8_t *target = ss_image_write(to, level, plane, write);
    const void *source = target ? ss_image_read(from, level, plane) : NULL;
    if (source) memcpy(target + write->box.z * size, source, size);
    return source;
}

bool ss_image_copy_face(ss_image *from, ss_image *to, uint32_t level, uint32_t layer) {
    ss_image_shape face = ss_image_shape_of(from, level), cube = ss_image_shape_of(to, level);
    if (face.format != cube.format || face.width != cube.width || face.height != cube.height ||
        layer >= cube.depth)
        return refuse(to);
    size_t count = (size_t)face.width * face.height;
    int32_t right = (int32_t)face.width, top = (int32_t)face.height;
    ss_write write = {
        SS_WRITE_COPY,     {0, 0, layer, face.width, face.height, 1}, from, level, 0, {0, 0, right, top},
        {0, 0, right, top}};
    return copy_plane(from, to, level, SS_PLANE_TEXELS, &write, count * ss_texel_size(face.format)) &&
           (face.format != SS_DEPTH32F || copy_plane(from, to, level, SS_PLANE_STENCILS, &write, count));
}

static bool is_half(uint32_t part, uint32_t whole) { return whole > 0 && part == ss_max(whole / 2, 1); }

bool ss_image_make_mipmap(ss_image *image, uint32_t level, ss_encoding format) {
    ss_image_shape from = ss_image_shape_of(image, level - 1), to = ss_image_shape_of(image, level);
    if (from.format != to.format || !is_half(to.width, from.width) || !is_half(to.height, from.height) ||
        (to.depth != from.depth && !is_half(to.depth, from.depth)))
        return refuse(image);
    const ss_light_encoder *encoder = NULL;
    if (to.format == SS_SRGB8_ALPHA8 && !(encoder = ss_context_encoder(ss_image_context(image))))
        return false;

    ss_write write = {SS_WRITE_MIPMAP,
                      {0, 0, 0, to.width, to.height, to.depth},
                      image,
                      level - 1,
                      0,
                      {0, 0, (int32_t)from.width, (int32_t)from.height},
                      {0, 0, (int32_t)to.width, (int32_t)to.height}};
    void *source = (void *)ss_image_read(image, level - 1, SS_PLANE_TEXELS);
    void *texels = source ? ss_image_write(image, level, SS_PLANE_TEXELS, &write) : NULL;
    if (!texels) return false;
    ss_texture pair = {.format = to.format,
                       .level_count = 2,
                       .levels = {{from.width, from.height, from.depth, source, NULL},
                                  {to.width, to.height, to.depth, texels, NULL}}};
    ss_make_mipmaps(&pair, encoder);
    ss_encoding storage = ss_encoding_of(to.format);
    ss_convert_pixels(&(ss_conversion){storage, format, storage, false}, texels, texels,
                      (size_t)to.width * to.height * to.depth);
    return true;
}
