/* Draws triangles given straight in clip space, for tests of the rasterizer alone. */
#pragma once

#include "surveyed.h"

typedef struct clip_point {
    float x, y, z, w;
} clip_point;

typedef struct triangle_list {
    const clip_point *points;
    uint32_t point_count;
    const uint32_t *indices;
    uint32_t triangle_count;
} triangle_list;

typedef struct canvas_options {
    uint32_t width, height, samples, threads;
    bool two_sided;
    /* The fragment shader's `main`. It can read `vec4 clip`, `flat int last`, and write `vec4 result`. */
    const char *body;
} canvas_options;

typedef struct test_canvas test_canvas;

test_canvas *canvas_create(canvas_options options);
void canvas_destroy(test_canvas *self);

/* Each result is valid until the next call. The background is transparent black. */
const uint8_t *canvas_draw(test_canvas *self, triangle_list list);
/* The picture as it is put together from the parts that are handed over. */
const uint8_t *canvas_draw_in_parts(test_canvas *self, triangle_list list);
const whole_survey *canvas_survey(test_canvas *self, triangle_list list);
const ss_pick *canvas_pick(test_canvas *self, triangle_list list, uint32_t x, uint32_t y);

/* From 0 up to 1, by Marsaglia's xorshift. `state` must not start at 0. */
double next_random(uint64_t *state);
