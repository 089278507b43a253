/* A scene worked out into the plain numbers that both back ends draw from. */
#pragma once

#include "ir/kernel.h"
#include "mesh/mesh.h"

/* How a stored mesh's x, y and z become the shader's, for Z-up files and left-handed axes. */
typedef struct ss_orientation {
    bool z_up, left_handed;
} ss_orientation;

typedef struct ss_draw {
    const ss_mesh *mesh;
    ss_orientation orientation;
    const ss_word *uniforms;
    uint32_t width, height, samples;
    bool two_sided;
    bool clockwise; /* front faces are clockwise on screen, because the scale mirrors the model */
    bool srgb;      /* encode the output */
    uint8_t background[4];

    /* By column, as the shader gets them. */
    float model[16], view[16], projection[16], normal[9];
    float camera_position[3];
} ss_draw;

/* Copies one component of `count` vertices, as the vertex shader sees it. */
void ss_draw_fetch(const ss_draw *draw, uint32_t channel, uint32_t first, uint32_t count, float *to);
