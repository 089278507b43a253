/* Between window depths and the form that ss_raster_draw keeps in a surface's `samples`.
 *
 * That form has bits that a window depth lacks. So keep it from pass to pass, and convert only what is read
 * or uploaded: after a round trip, a triangle that is drawn again may no longer compare equal with itself. */
#pragma once

#include <stddef.h>

/* In both, `to` may be `from`. Depths are clamped to 0 to 1. */
void ss_depths_to_window(const float *from, size_t count, float *to);
void ss_depths_from_window(const float *from, size_t count, float *to);
