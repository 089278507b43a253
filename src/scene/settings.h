/* A scene's own values, as the user gave them. */
#pragma once

#include "scene/draw.h"

typedef struct ss_camera {
    float position[3], target[3];
    float fov; /* vertical, in degrees */
    bool has_position, has_target;
} ss_camera;

typedef struct ss_settings {
    float position[3], rotation[3], scale[3];
    ss_camera camera;
    ss_axes axes;
    ss_color_space color_space;
    float background[4];
    uint32_t width, height, samples;
    float time;
    ss_normals normals;
    bool z_up, two_sided;
} ss_settings;

ss_settings ss_default_settings(void);

/* The camera with its position and target filled in, so that it frames the mesh from the front. */
ss_camera ss_framed_camera(const ss_settings *settings, const ss_mesh *mesh);

/* Checks the settings, and fills in all of `draw` but the uniforms. */
bool ss_draw_init(ss_draw *draw, const ss_settings *settings, const ss_mesh *mesh, ss_error *error);
