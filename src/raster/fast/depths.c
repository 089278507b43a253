#include "raster/depths.h"

#include "raster/fast/pipeline.h"

SS_INLINE void convert(const float *from, size_t count, float *to, bool to_window) {
    size_t i = 0;
    for (; i + 4 <= count; i += 4)
        ss_f4_store(to + i, (to_window ? ss_window_depths : ss_tile_depths)(ss_f4_load(from + i)));
    for (; i < count; i++) to[i] = (to_window ? ss_window_depths : ss_tile_depths)(ss_f4_splat(from[i]))[0];
}

void ss_depths_to_window(const float *from, size_t count, float *to) { convert(from, count, to, true); }

void ss_depths_from_window(const float *from, size_t count, float *to) { convert(from, count, to, false); }

void ss_move_into_depth_range(const ss_draw *draw, ss_vertex *first, uint32_t count, uint32_t size) {
    double near = draw->state.depth_range[0], far = draw->state.depth_range[1];
    for (uint32_t i = 0; i < count; i++) {
        ss_vertex *vertex = (ss_vertex *)((uint8_t *)first + (size_t)i * size);
        vertex->z = (float)(vertex->z * (far - near) + (near + far - 1));
    }
}
