#include "base/error.h"
#include "context/pixels/convert.h"
#include "context/textures/textures.h"

#include <stdlib.h>

struct ss_upload {
    ss_conversion conversion;
    ss_image_shape shape;
    ss_image_box box;
    uint32_t rows_done;
    uint8_t *texels, *stencils;
    uint64_t room[];
};

static bool fits(uint32_t start, uint32_t size, uint32_t whole) {
    return size > 0 && start <= whole && size <= whole - start;
}

ss_upload *ss_upload_start(ss_image *image, uint32_t level, uint32_t x, uint32_t y, uint32_t z,
                           uint32_t width, uint32_t height, uint32_t depth, ss_encoding from,
                           ss_encoding format, bool premultiplies, uint32_t room_size) {
    ss_error *error = ss_context_error(ss_image_context(image));
    ss_image_shape shape = ss_image_shape_of(image, level);
    if (!fits(x, width, shape.width) || !fits(y, height, shape.height) || !fits(z, depth, shape.depth) ||
        shape.samples != 1) {
        ss_fail(error, SS_ERROR_TEXTURE, "the pixels do not fit the level");
        return NULL;
    }
    ss_upload *upload = room_size <= SS_MAX_LEVEL_BYTES ? malloc(sizeof *upload + room_size) : NULL;
    if (!upload) {
        ss_fail_memory(error);
        return NULL;
    }
    ss_write write = {.kind = SS_WRITE_UPLOAD, .box = {x, y, z, width, height, depth}};
    *upload = (ss_upload){.conversion = {from, format, ss_encoding_of(shape.format), premultiplies},
                          .shape = shape,
                          .box = write.box};
    bool has_stencils = from & SS_ENCODING_DEPTH && ss_channel_bits(from, 1);
    if (has_stencils) upload->stencils = ss_image_write(image, level, SS_PLANE_STENCILS, &write);
    if (!has_stencils || upload->stencils)
        upload->texels = ss_image_write(image, level, SS_PLANE_TEXELS, &write);
    if (upload->texels) return upload;
    free(upload);
    return NULL;
}

uint8_t *ss_upload_room(ss_upload *upload) { return (uint8_t *)upload->room; }

void ss_upload_rows(ss_upload *upload, const uint8_t *pixels, int32_t stride, uint32_t count) {
    const ss_image_box *box = &upload->box;
    count = ss_min(count, box->height * box->depth - upload->rows_done);
    for (uint32_t i = 0; i < count; i++, upload->rows_done++) {
        const uint8_t *row = pixels + (ptrdiff_t)i * stride;
        size_t y = box->y + upload->rows_done % box->height, z = box->z + upload->rows_done / box->height;
        size_t first = (z * upload->shape.height + y) * upload->shape.width + box->x;
        uint8_t *texels = upload->texels + first * ss_texel_size(upload->shape.format);
        ss_convert_pixels(&upload->conversion, row, texels, box->width);
        if (upload->stencils)
            ss_unpack_stencils(upload->conversion.from, row, upload->stencils + first, box->width);
    }
}

void ss_upload_end(ss_upload *upload) { free(upload); }
