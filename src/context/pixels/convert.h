/* The one packer and unpacker of texels: OpenGL ES 3.0 §2.1.2 to §2.1.6, §3.7.2 and §4.3.2. */
#pragma once

#include "context/pixels/encoding.h"

/* Each pixel is read as `from`, made a value that `format` can hold, and written as `to`. To be held is to be
 * clamped and rounded, with missing channels as 0, 0, 0, 1, and with luminance taken from red.
 *
 *                 from                       format             to
 *   an upload     the client's layout        the texture's      its storage (ss_encoding_of)
 *   readPixels    the attachment's storage   the attachment's   the client's layout
 *   a copy        the source's storage       the target's       the target's storage
 *
 * Integers keep their values. A stencil value is not converted: see ss_unpack_stencils. */
typedef struct ss_conversion {
    ss_encoding from, format, to;
    bool premultiplies; /* after reading */
} ss_conversion;

/* `count` pixels in a row, at any alignment. The two may be the same memory if their pixels are the same
 * size. */
void ss_convert_pixels(const ss_conversion *conversion, const void *from, void *to, size_t count);

/* The stencil values of a row in a DEPTH_STENCIL layout. */
void ss_unpack_stencils(ss_encoding layout, const void *from, uint8_t *stencils, size_t count);
