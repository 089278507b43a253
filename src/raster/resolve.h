/* Averaging samples outside a pass, as glBlitFramebuffer does. */
#pragma once

#include "texture/texture.h"

/* Gives `count` pixels the bytes that a pass leaves in a surface's `texture`, from its `samples`, 4 a pixel.
 * Depths and integers are each pixel's first, as they are. */
void ss_resolve_samples(ss_texel_format format, ss_precision precision, const void *samples, size_t count,
                        void *texels);
