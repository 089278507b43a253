/* The drawing buffer as a picture: top row first, with straight alpha. */
#include "context/recorder.h"
#include "raster/fast/encode.h"

void ss_picture_bytes(const uint32_t *texels, uint32_t count, bool premultiplied, uint32_t *pixels) {
    memcpy(pixels, texels, count * sizeof *pixels);
    if (!premultiplied) return;
    uint32_t whole = count / 4 * 4, rest[4] = {0};
    ss_divide_by_alpha(NULL, pixels, whole);
    memcpy(rest, pixels + whole, (count - whole) * sizeof *rest);
    ss_divide_by_alpha(NULL, rest, count - whole);
    memcpy(pixels + whole, rest, (count - whole) * sizeof *rest);
}

/* Of `count` rows from `top` on, of a level 0 of SS_RGBA8. */
SS_API bool ss_image_picture_rows(ss_image *image, bool premultiplied, uint32_t top, uint32_t count,
                                  uint32_t *pixels) {
    ss_image_shape shape = ss_image_shape_of(image, 0);
    if (shape.format != SS_RGBA8 || (uint64_t)top + count > shape.height)
        return ss_fail(image->context->error, SS_ERROR_SCENE, "The rows are not those of a picture.");
    const uint32_t *texels = ss_image_read_resolved(image, 0);
    for (uint32_t y = 0; texels && y < count; y++)
        ss_picture_bytes(texels + (size_t)(shape.height - 1 - top - y) * shape.width, shape.width,
                         premultiplied, pixels + (size_t)y * shape.width);
    return texels;
}
