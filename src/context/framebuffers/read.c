#include "context/framebuffers/framebuffers.h"

#include "base/error.h"
#include "context/pixels/convert.h"
#include "context/pixels/values.h"

static bool refuse(const ss_image *image) {
    return ss_fail(ss_context_error(ss_image_context(image)), SS_ERROR_TEXTURE,
                   "the pixels to read are not all colours of the image, or do not fit");
}

const uint8_t *ss_layer_colors(ss_image *image, uint32_t level, uint32_t layer) {
    ss_image_shape shape = ss_image_shape_of(image, level);
    if (layer >= shape.depth || shape.format == SS_DEPTH32F) {
        refuse(image);
        return NULL;
    }
    const uint8_t *texels = ss_image_read_resolved(image, level);
    return texels ? texels + (size_t)layer * shape.width * shape.height * ss_texel_size(shape.format) : NULL;
}

bool ss_is_stored_as(ss_encoding format, ss_encoding layout) {
    /* A draw leaves 8 bits in a channel of 4 or 5, which reading must round. */
    ss_texel_format storage = ss_storage_of(format);
    return layout == ss_encoding_of(storage) && ss_channel_bits(format, 0) >= 8 &&
           (!ss_holds_integers(storage) || ss_channel_bits(format, 0) == 32);
}

bool ss_pack_pixels(ss_image *image, uint32_t level, uint32_t layer, ss_encoding format, uint32_t x,
                    uint32_t y, uint32_t width, uint32_t height, ss_encoding layout, uint8_t *to,
                    uint32_t stride, uint32_t size) {
    if (width == 0 || height == 0) return true;
    ss_image_shape shape = ss_image_shape_of(image, level);
    if ((uint64_t)x + width > shape.width || (uint64_t)y + height > shape.height ||
        (uint64_t)(height - 1) * stride + (uint64_t)width * ss_pixel_size(layout) > size)
        return refuse(image);
    const uint8_t *texels = ss_layer_colors(image, level, layer);
    if (!texels) return false;

    ss_conversion conversion = {.from = ss_encoding_of(shape.format), .format = format, .to = layout};
    /* Floats were rounded to their format as they were stored. */
    if (shape.format == SS_RGBA32F) conversion.format = conversion.from;
    bool is_halves = shape.precision == SS_PRECISION_HALF && ss_precision_of(layout) == SS_PRECISION_HALF;
    for (size_t row = 0; row < height; row++) {
        const uint8_t *from = texels + ((y + row) * shape.width + x) * ss_texel_size(shape.format);
        if (is_halves)
            ss_write_halves(layout, from, to + row * stride, width);
        else
            ss_convert_pixels(&conversion, from, to + row * stride, width);
    }
    return true;
}
