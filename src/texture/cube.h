/* How the faces of a cube lie (OpenGL ES 3.0, table 3.21). Face f looks along axis f / 2, backwards if f is
 * odd. */
#pragma once

#include <stdint.h>

/* The axes along which s and t grow, each with its sign. */
typedef struct ss_cube_side {
    uint8_t axes[2];
    int8_t signs[2];
} ss_cube_side;

static inline ss_cube_side ss_cube_face(uint32_t face) {
    static const ss_cube_side faces[6] = {{{2, 1}, {-1, -1}}, {{2, 1}, {1, -1}}, {{0, 2}, {1, 1}},
                                          {{0, 2}, {1, -1}},  {{0, 1}, {1, -1}}, {{0, 1}, {-1, -1}}};
    return faces[face];
}

/* The centre of a texel of a face, in half texels from the cube's centre. */
static inline void ss_cube_point(uint32_t face, int32_t side, int32_t x, int32_t y, int32_t point[3]) {
    ss_cube_side it = ss_cube_face(face);
    point[face / 2] = face % 2 ? -side : side;
    point[it.axes[0]] = it.signs[0] * (2 * x + 1 - side);
    point[it.axes[1]] = it.signs[1] * (2 * y + 1 - side);
}
