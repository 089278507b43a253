/* Takes the mesh's points and normals to the world and to the picture. */
#include "inspect/parts.h"

void ss_vertex_vector(const ss_draw *draw, ss_channel channel, uint32_t vertex, float vector[3]) {
    for (uint32_t axis = 0; axis < 3; axis++) ss_draw_fetch(draw, channel + axis, vertex, 1, &vector[axis]);
}

void ss_normal_to_world(const ss_draw *draw, float normal[3]) {
    double world[3] = {0};
    for (int i = 0; i < 9; i++) world[i % 3] += (double)draw->normal[i] * normal[i / 3];
    double length = sqrt(world[0] * world[0] + world[1] * world[1] + world[2] * world[2]);
    for (int axis = 0; axis < 3; axis++) normal[axis] = length > 0 ? (float)(world[axis] / length) : 0;
}

ss_f4 ss_transform(const float matrix[16], ss_f4 vector) {
    ss_f4 sum = {0};
    for (size_t column = 0; column < 4; column++) sum += ss_f4_load(matrix + 4 * column) * vector[column];
    return sum;
}

ss_f4 ss_clip_to_picture(const ss_draw *draw, ss_f4 clip) {
    return (ss_f4){(clip[3] + clip[0]) * 0.5f * (float)draw->width,
                   (clip[3] - clip[1]) * 0.5f * (float)draw->height, clip[3], 0};
}

float ss_pixel_width(const ss_draw *draw) { return 2 / (fabsf(draw->projection[5]) * (float)draw->height); }
