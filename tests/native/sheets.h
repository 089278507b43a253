/* Small frames of flat shapes, and the picture that the fast rasterizer makes of them. */
#pragma once

#include "check.h"
#include "glsl/glsl.h"
#include "raster/raster.h"
#include "triangles.h"

/* More than a tile each way, and odd. */
enum { WIDTH = 141, HEIGHT = 75, PIXELS = WIDTH * HEIGHT };

static ss_error error;
static ss_trap trap = {.error = &error};
static ss_arena arena = {.trap = &trap};
static ss_raster *raster;
static SS_LIST(ss_glsl *) compiled;
static uint8_t picture[HEIGHT][WIDTH][4];

/* The vertex shader has already passed on `position`, and `color` as `tint`. */
static inline const ss_executable *shader(const char *vertex_main, const char *fragment) {
    char texts[2][600];
    snprintf(texts[0], sizeof texts[0],
             "#version 300 es\nin vec4 position; in vec4 color; out vec4 tint;\n"
             "void main() { gl_Position = position; tint = color; %s }",
             vertex_main);
    snprintf(texts[1], sizeof texts[1], "#version 300 es\nprecision highp float; in vec4 tint;\n%s",
             fragment);
    ss_glsl *glsl = ss_glsl_compile((ss_source){texts[0], strlen(texts[0])},
                                    (ss_source){texts[1], strlen(texts[1])}, &error);
    CHECK(glsl);
    SS_PUSH(&arena, compiled, glsl);
    ss_executable *executable = SS_NEW(&arena, ss_executable, 1);
    executable->program = ss_glsl_lower(glsl, (ss_lower_options){.show_variable = -1}, &arena);
    return executable;
}

static const ss_executable *tinted;

typedef struct vertex {
    float position[4], color[4];
} vertex;

/* From pixels and a window depth. */
static inline vertex at(double x, double y, double depth, ss_f4 color) {
    return (vertex){{(float)(2 * x / WIDTH - 1), (float)(2 * y / HEIGHT - 1), (float)(2 * depth - 1), 1},
                    {color[0], color[1], color[2], color[3]}};
}

static inline ss_stream stream_of(const float *first) {
    return (ss_stream){{first, first + 1, first + 2, first + 3}, .stride = sizeof(vertex)};
}

static inline ss_draw draw_of(ss_primitive_kind primitive, const vertex *given, uint32_t count,
                              ss_state state) {
    vertex *vertices = memcpy(SS_NEW(&arena, vertex, count), given, count * sizeof *given);
    ss_geometry *geometry = SS_NEW(&arena, ss_geometry, 1);
    geometry->streams[SS_LOCATION_POSITION] = stream_of(vertices->position);
    geometry->streams[SS_LOCATION_COLOR] = stream_of(vertices->color);
    ss_rectangle all = {0, 0, WIDTH, HEIGHT};
    ss_draw draw = {tinted,          .geometry = geometry, .primitive = primitive, .vertex_count = count,
                    .viewport = all, .scissor = all,       .state = state};
    draw.primitive_count = count / ss_draw_corners(&draw);
    return draw;
}

/* Fills the target, with depths that run from its left side to its right. */
static inline ss_draw slope(double left, double right, ss_f4 color, ss_state state) {
    vertex a = at(0, 0, left, color), b = at(WIDTH, 0, right, color), c = at(WIDTH, HEIGHT, right, color),
           d = at(0, HEIGHT, left, color);
    return draw_of(SS_PRIMITIVE_TRIANGLES, (vertex[]){a, b, c, a, c, d}, 6, state);
}

static inline ss_draw sheet(double depth, ss_f4 color, ss_state state) {
    return slope(depth, depth, color, state);
}

static inline ss_draw soup(uint32_t triangles, double size, ss_state state) {
    vertex *vertices = SS_NEW(&arena, vertex, 3 * triangles);
    uint64_t seed = triangles;
    for (vertex *to = vertices; to < vertices + 3 * triangles;) {
        double x = WIDTH * next_random(&seed), y = HEIGHT * next_random(&seed);
        ss_f4 color = {(float)next_random(&seed), (float)next_random(&seed), (float)next_random(&seed), 0.5f};
        for (int k = 0; k < 3; k++) {
            double across = next_random(&seed) - 0.5, up = next_random(&seed) - 0.5;
            *to++ = at(x + size * across, y + size * up, 0.1 + 0.8 * next_random(&seed), color);
        }
    }
    return draw_of(SS_PRIMITIVE_TRIANGLES, vertices, 3 * triangles, state);
}

static inline const ss_texture *texture_of(ss_texel_format format) {
    ss_texture *texture = SS_NEW(&arena, ss_texture, 1);
    *texture = (ss_texture){.format = format, .level_count = 1, .levels = {{WIDTH, HEIGHT, .depth = 1}}};
    texture->levels->texels = ss_arena_alloc(&arena, PIXELS, ss_texel_size(format));
    return texture;
}

static inline ss_target target_of(ss_texel_format format, uint32_t samples) {
    return (ss_target){WIDTH, HEIGHT, samples, .color_count = 1, .colors = {{.format = format}}};
}

static inline void run(ss_frame frame) {
    const ss_target *last = ss_last_pass(&frame)->target;
    bool has_picture = last->color_count && ss_holds_bytes(last->colors->format);
    CHECK(ss_raster_draw(raster, &frame, has_picture ? &picture[0][0][0] : NULL, NULL, &error));
}

#define PASS(...)                                                                                            \
    .draws = (ss_draw[]){__VA_ARGS__}, .draw_count = sizeof((ss_draw[]){__VA_ARGS__}) / sizeof(ss_draw)

static inline void run_pass(ss_pass pass) { run((ss_frame){.passes = &pass, .pass_count = 1}); }

/* y is up. */
static inline const uint8_t *pixel(int x, int y) { return picture[HEIGHT - 1 - y][x]; }

static inline bool is_filled_with(int red, int green, int blue, int alpha) {
    for (int i = 0; i < PIXELS; i++)
        if (memcmp(pixel(i % WIDTH, i / WIDTH), (uint8_t[]){red, green, blue, alpha}, 4) != 0) return false;
    return true;
}

static inline int sum_of_alphas(void) {
    int sum = 0;
    for (int i = 0; i < PIXELS; i++) sum += pixel(i % WIDTH, i / WIDTH)[3];
    return sum;
}

static const ss_f4 WHITE = {1, 1, 1, 1}, RED = {1, 0, 0, 1}, GREEN = {0, 1, 0, 1};
static const ss_state OPAQUE = {0};
static const ss_state OVER = {.depth_test = SS_ALWAYS,
                              .blend = {.enabled = true,
                                        SS_FACTOR_SOURCE_ALPHA,
                                        SS_FACTOR_ONE_MINUS_SOURCE_ALPHA,
                                        SS_FACTOR_ONE,
                                        SS_FACTOR_ONE_MINUS_SOURCE_ALPHA}};
static const ss_state ADDED = {
    .depth_test = SS_ALWAYS,
    .blend = {.enabled = true, SS_FACTOR_ONE, SS_FACTOR_ONE, SS_FACTOR_ONE, SS_FACTOR_ONE}};

/* Runs the tests with a rasterizer on two threads, and frees all that they made. */
static inline int with_raster(void (*tests)(ss_executor *executor)) {
    if (setjmp(trap.jump)) abort();
    ss_executor executor = {.pool = ss_thread_pool_create(2)};
    raster = ss_raster_create(&executor);
    tinted = shader("", "out vec4 result; void main() { result = tint; }");
    tests(&executor);
    for (uint32_t i = 0; i < compiled.count; i++) ss_glsl_destroy(compiled.items[i]);
    ss_arena_release(&arena);
    ss_raster_destroy(raster);
    ss_thread_pool_destroy(executor.pool);
    return 0;
}
