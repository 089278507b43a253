/* Render state, targets, instances, points and lines in the fast rasterizer, against numbers from
 * mathematics. reference_test.c tries them in combination. */
#include "allocation.h"
#include "check.h"
#include "glsl/glsl.h"
#include "raster/depths.h"
#include "raster/raster.h"
#include "raster/resolve.h"
#include "triangles.h"

/* More than a tile each way, and odd. */
enum { WIDTH = 141, HEIGHT = 75, PIXELS = WIDTH * HEIGHT };

static ss_error error;
static ss_trap trap = {.error = &error};
static ss_arena arena = {.trap = &trap};
static ss_raster *raster;
static SS_LIST(ss_glsl *) compiled;
static uint8_t picture[HEIGHT][WIDTH][4];

/* ---- Making frames ---- */

/* The vertex shader has already passed on `position`, and `color` as `tint`. */
static const ss_executable *shader(const char *vertex_main, const char *fragment) {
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
static vertex at(double x, double y, double depth, ss_f4 color) {
    return (vertex){{(float)(2 * x / WIDTH - 1), (float)(2 * y / HEIGHT - 1), (float)(2 * depth - 1), 1},
                    {color[0], color[1], color[2], color[3]}};
}

static ss_stream stream_of(const float *first) {
    return (ss_stream){{first, first + 1, first + 2, first + 3}, .stride = sizeof(vertex)};
}

static ss_draw draw_of(ss_primitive_kind primitive, const vertex *given, uint32_t count, ss_state state) {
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
static ss_draw slope(double left, double right, ss_f4 color, ss_state state) {
    vertex a = at(0, 0, left, color), b = at(WIDTH, 0, right, color), c = at(WIDTH, HEIGHT, right, color),
           d = at(0, HEIGHT, left, color);
    return draw_of(SS_PRIMITIVE_TRIANGLES, (vertex[]){a, b, c, a, c, d}, 6, state);
}

static ss_draw sheet(double depth, ss_f4 color, ss_state state) { return slope(depth, depth, color, state); }

static ss_draw soup(uint32_t triangles, double size, ss_state state) {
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

static const ss_texture *texture_of(ss_texel_format format) {
    ss_texture *texture = SS_NEW(&arena, ss_texture, 1);
    *texture = (ss_texture){.format = format, .level_count = 1, .levels = {{WIDTH, HEIGHT, .depth = 1}}};
    texture->levels->texels = ss_arena_alloc(&arena, PIXELS, ss_texel_size(format));
    return texture;
}

static ss_target target_of(ss_texel_format format, uint32_t samples) {
    return (ss_target){WIDTH, HEIGHT, samples, .color_count = 1, .colors = {{.format = format}}};
}

static void run(ss_frame frame) {
    const ss_target *last = ss_last_pass(&frame)->target;
    bool has_picture = last->color_count && ss_holds_bytes(last->colors->format);
    CHECK(ss_raster_draw(raster, &frame, has_picture ? &picture[0][0][0] : NULL, NULL, &error));
}

#define PASS(...)                                                                                            \
    .draws = (ss_draw[]){__VA_ARGS__}, .draw_count = sizeof((ss_draw[]){__VA_ARGS__}) / sizeof(ss_draw)

static void run_pass(ss_pass pass) { run((ss_frame){.passes = &pass, .pass_count = 1}); }

/* y is up. */
static const uint8_t *pixel(int x, int y) { return picture[HEIGHT - 1 - y][x]; }

static bool is_filled_with(int red, int green, int blue, int alpha) {
    for (int i = 0; i < PIXELS; i++)
        if (memcmp(pixel(i % WIDTH, i / WIDTH), (uint8_t[]){red, green, blue, alpha}, 4) != 0) return false;
    return true;
}

static int sum_of_alphas(void) {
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

/* ---- Blending ---- */

/* A pixel on the sheets' diagonals would show if it were blended twice, or not at all. */
static void test_blending_bytes(uint32_t samples) {
    ss_target plain = target_of(SS_RGBA8, samples), srgb = target_of(SS_SRGB8_ALPHA8, samples);
    ss_pass pass = {&plain, .clear_colors = {{.bytes = {40, 80, 200, 255}}},
                    PASS(sheet(0.5, (ss_f4){7, 0, 0.2f, 0.25f}, OVER))};
    run_pass(pass);
    CHECK(is_filled_with(94, 60, 163, 255)); /* 255/4 + 30, 60, 51/4 + 150: the 7 is clamped first */

    ss_state state = OVER;
    state.kept_channels = 2;
    state.blend.color_op = SS_EQUATION_REVERSE_SUBTRACT;
    state.blend.alpha_op = SS_EQUATION_MIN;
    ss_draw subtracted = sheet(0.5, (ss_f4){1, 1, 0.2f, 0.25f}, state);
    pass.draws = &subtracted;
    run_pass(pass);
    CHECK(is_filled_with(0, 80, 137, 64));

    /* Half of white's light is 188 in sRGB. */
    run_pass((ss_pass){&srgb, .clear_colors = {{.bytes = {0, 255, 188, 255}}},
                       PASS(sheet(0.5, (ss_f4){1, 0, 0.5f, 0.5f}, OVER))});
    CHECK(is_filled_with(188, 188, 188, 255));
}

static void test_premultiplied_pictures(uint32_t samples) {
    ss_target target = target_of(SS_RGBA8, samples);
    ss_pass pass = {&target, PASS(sheet(0.5, (ss_f4){1, 0.4f, 0, 0.6f}, OVER))};
    run((ss_frame){&pass, 1, false});
    CHECK(is_filled_with(153, 61, 0, 153));
    run((ss_frame){&pass, 1, true});
    CHECK(is_filled_with(255, 102, 0, 153));
    run((ss_frame){&(ss_pass){&target, .clear_colors = {{.bytes = {51, 17, 0, 51}}}}, 1, true});
    CHECK(is_filled_with(255, 85, 0, 51));
}

/* Blending does not commute, so one draw must give what a draw for each triangle gives. */
static void test_triangles_blend_in_order(uint32_t samples, uint32_t triangles, double size) {
    ss_target target = target_of(SS_RGBA8, samples);
    ss_draw whole = soup(triangles, size, OVER), *each = SS_NEW(&arena, ss_draw, triangles);
    for (uint32_t i = 0; i < triangles; i++) {
        each[i] = whole;
        each[i].first_vertex = 3 * i, each[i].vertex_count = 3, each[i].primitive_count = 1;
    }
    static uint8_t expected[sizeof picture];
    run_pass((ss_pass){&target, PASS(whole)});
    memcpy(expected, picture, sizeof picture);
    CHECK(sum_of_alphas() > 100 * PIXELS);

    ss_pass pass = {&target, .draws = each, .draw_count = triangles};
    run_pass(pass);
    long allocations = allocation_count();
    run_pass(pass);
    CHECK(memcmp(picture, expected, sizeof picture) == 0 && allocation_count() == allocations);
}

static void test_several_outputs(void) {
    ss_target target = {WIDTH, HEIGHT, 1, .color_count = 4};
    const ss_texel_format formats[] = {SS_RGBA32F, SS_RGBA32I, SS_RGBA32UI, SS_RGBA8};
    for (int i = 0; i < 4; i++)
        target.colors[i] = (ss_surface){formats[i], .texture = texture_of(formats[i])};
    ss_draw draw = sheet(0.5, (ss_f4){300, -2, 0.125f, 5}, ADDED);
    draw.executable =
        shader("", "layout(location = 0) out vec4 a; layout(location = 1) out highp ivec4 b;"
                   "layout(location = 3) out vec4 d;"
                   "void main() { a = tint; b = ivec4(-1, 2147483647, gl_FragCoord.xy); d = vec4(0.2); }");
    run_pass((ss_pass){&target, .clear_colors = {{.words = {{.f = 0.5f}}}, [2] = {.words = {[3] = {.u = 9}}}},
                       PASS(draw, draw)});

    const float *floats = target.colors[0].texture->levels->texels;
    const int32_t *ints = target.colors[1].texture->levels->texels,
                  *unwritten = target.colors[2].texture->levels->texels;
    const uint32_t *bytes = target.colors[3].texture->levels->texels;
    for (int i = 0; i < PIXELS; i++, floats += 4, ints += 4, unwritten += 4) {
        CHECK(floats[0] == 600.5f && floats[1] == -4 && floats[2] == 0.25f && floats[3] == 10);
        CHECK(ints[0] == -1 && ints[1] == INT32_MAX && ints[2] == i % WIDTH && ints[3] == i / WIDTH);
        CHECK(unwritten[0] == 0 && unwritten[3] == 9 && bytes[i] == 0x66666666);
    }
}

/* x86 gives ∞ − ∞ a sign, and ARM does not. */
static void test_a_stored_nan_has_the_same_bits_everywhere(void) {
    ss_target target = target_of(SS_RGBA32F, 1);
    target.colors->texture = texture_of(SS_RGBA32F);
    ss_draw draw = sheet(0.5, WHITE, ADDED);
    draw.executable = shader("", "out vec4 result; void main() { result = tint * 3e38 * 2.0; }");
    run_pass((ss_pass){&target, .clear_colors = {{.words = {{.f = -INFINITY}}}}, PASS(draw)});
    CHECK(*(const uint32_t *)target.colors->texture->levels->texels == 0x7fc00000);
}

/* Three samples take 1/3 as a half, 0x3555. The fourth stays 4, and then all gain 1. Alpha is missing. */
static void test_half_floats_with_four_samples(void) {
    ss_target target = target_of(SS_RGBA32F, 4);
    ss_surface *surface = target.colors;
    *surface = (ss_surface){SS_RGBA32F, SS_NEW(&arena, ss_f4, 4 * PIXELS), texture_of(SS_RGBA32F),
                            .missing_channels = 8, .precision = SS_PRECISION_HALF};
    run_pass((ss_pass){&target, .clear_colors = {{.words = {{.f = 4}, [3] = {.f = 1}}}},
                       PASS(sheet(0.5, (ss_f4){1.0f / 3, 1e5f, -2, 0}, (ss_state){.dropped_samples = 2}))});
    const float *samples = surface->samples, *texels = surface->texture->levels->texels;
    CHECK(samples[0] == 0x1.554p-2f && samples[4] == 4 && samples[1] == INFINITY);
    run_pass((ss_pass){&target, .load = true, PASS(sheet(0.5, WHITE, ADDED))});
    for (int i = 0; i < 4 * PIXELS; i += 4)
        CHECK(texels[i] == 2.25f && texels[i + 1] == INFINITY && texels[i + 2] == -0.5f &&
              texels[i + 3] == 1);
    ss_f4 *resolved = SS_NEW(&arena, ss_f4, PIXELS);
    ss_resolve_samples(SS_RGBA32F, SS_PRECISION_HALF, samples, PIXELS, resolved);
    CHECK(memcmp((uint8_t *)resolved, (const uint8_t *)texels, PIXELS * sizeof *resolved) == 0);
}

/* A clear sample counts as much as any. Half of the light is 188 in sRGB. */
static void test_resolving_bytes(void) {
    uint32_t samples[5][4], pixels[5];
    for (int i = 0; i < 20; i++) samples[i / 4][i % 4] = i % 2 ? 0xff0000ff : 0;
    ss_resolve_samples(SS_RGBA8, SS_PRECISION_FULL, samples, 5, pixels);
    CHECK(pixels[0] == 0x80000080 && pixels[4] == 0x80000080);
    ss_resolve_samples(SS_SRGB8_ALPHA8, SS_PRECISION_FULL, samples, 5, pixels);
    CHECK(pixels[0] == 0x800000bc && pixels[4] == 0x800000bc);
}

/* ---- Depths and stencils ---- */

/* A costly shader does not run where a later opaque draw will hide it, but does under a mask. */
static void test_what_will_be_hidden_is_not_shaded(ss_executor *executor, uint32_t samples) {
    ss_target target = target_of(SS_RGBA8, samples);
    ss_draw costly = sheet(0.5, WHITE, OPAQUE);
    costly.executable = shader("", "out vec4 result; void main() {"
                                   "result = 9.0 + atan(tint) + sin(tint) + exp(tint) + asin(0.5 * tint); }");
    int64_t work[2];
    for (uint8_t kept = 0; kept < 2; kept++) {
        executor->has_budget = true;
        executor->budget = INT32_MAX;
        run_pass((ss_pass){&target, PASS(costly, sheet(0.2, GREEN, (ss_state){.kept_channels = kept}))});
        work[kept] = INT32_MAX - atomic_exchange(&executor->budget, 0);
        executor->has_budget = false;
        CHECK(is_filled_with(255 * kept, 255, 0, 255));
    }
    CHECK(10 * work[0] < work[1]);
}

/* The depths are uploaded, and only the colour is cleared. A range from 1 to 0.5 puts 0.8 at 0.6. */
static void test_loaded_depths_and_a_depth_range(uint32_t samples) {
    ss_target target = target_of(SS_RGBA8, samples);
    float *stored = target.depth.samples = SS_NEW(&arena, float, samples *PIXELS);
    target.depth.texture = texture_of(SS_DEPTH32F);
    target.colors->samples = memset(SS_NEW(&arena, uint32_t, samples * PIXELS), 9, 4 * samples * PIXELS);
    for (uint32_t i = 0; i < samples * PIXELS; i++) stored[i] = i / samples % 2 ? 0.7f : 0.5f;
    ss_depths_from_window(stored, samples * PIXELS, stored);
    run_pass((ss_pass){&target, .load = true, .cleared_parts = 1,
                       PASS(sheet(0.8, RED, (ss_state){.has_depth_range = true, .depth_range = {1, 0.5f}}))});
    const float *depths = target.depth.texture->levels->texels;
    for (int i = 0; i < PIXELS; i++) {
        CHECK_NEAR(depths[i], i % 2 ? 0.6 : 0.5, 1e-6);
        CHECK(pixel(i % WIDTH, i / WIDTH)[0] == (i % 2 ? 255 : 0));
    }
}

/* The second point has the depth that was there, until the first, which is shaded with it, changes that. */
static void test_a_depth_is_tested_after_those_before_it(void) {
    ss_target target = target_of(SS_RGBA8, 1);
    ss_draw draw = draw_of(SS_PRIMITIVE_POINTS, (vertex[]){at(9.5, 9.5, 0.25, RED), at(9.5, 9.5, 0.5, GREEN)},
                           2, (ss_state){.depth_test = SS_NOT_EQUAL});
    draw.executable =
        shader("", "out vec4 result; void main() { if (tint.a < 0.5) discard; result = tint; }");
    run_pass((ss_pass){&target, .has_clear_depth = true, .clear_depth = 0.5f, PASS(draw)});
    CHECK(pixel(9, 9)[0] == 0 && pixel(9, 9)[1] == 255);
}

/* The prepass takes the opaque way, with its shortcuts, and the draw after it the ordered one. */
static void test_a_prepass_compares_equal(uint32_t samples, uint32_t triangles, double size) {
    ss_target target = target_of(SS_RGBA8, samples);
    ss_draw opaque = soup(triangles, size, (ss_state){.depth_bias_factor = 0.01f, .depth_bias_units = 3});
    static uint8_t expected[sizeof picture];
    run_pass((ss_pass){&target, PASS(opaque)});
    memcpy(expected, picture, sizeof picture);

    ss_draw prepass = opaque, equal = opaque;
    prepass.state.kept_channels = 0xf;
    equal.state.depth_test = SS_EQUAL;
    target.depth.samples = SS_NEW(&arena, float, samples *PIXELS);
    run((ss_frame){(ss_pass[]){{&target, PASS(prepass)}, {&target, .load = true, PASS(equal)}}, 2, false});
    CHECK(sum_of_alphas() > 20 * PIXELS && memcmp(picture, expected, sizeof picture) == 0);
}

static void test_a_depth_given_back_compares_equal(uint32_t triangles, double size) {
    ss_target target = target_of(SS_RGBA8, 1);
    ss_draw opaque = soup(triangles, size, OPAQUE), prepass = opaque, equal = opaque;
    static uint8_t expected[sizeof picture];
    run_pass((ss_pass){&target, PASS(opaque)});
    memcpy(expected, picture, sizeof picture);

    prepass.state.kept_channels = 0xf;
    equal.state.depth_test = SS_EQUAL;
    equal.executable =
        shader("", "out vec4 result; void main() { result = tint; gl_FragDepth = gl_FragCoord.z; }");
    run_pass((ss_pass){&target, PASS(prepass, equal)});
    CHECK(sum_of_alphas() > 20 * PIXELS && memcmp(picture, expected, sizeof picture) == 0);
}

static void test_the_far_plane_equals_a_cleared_depth(void) {
    ss_target target = target_of(SS_RGBA8, 1);
    const bool passes[] = {[SS_LESS_EQUAL] = true,
                           [SS_EQUAL] = true,
                           [SS_GREATER_EQUAL] = true,
                           [SS_ALWAYS] = true,
                           [SS_NEVER] = false};
    for (ss_comparison test = SS_LESS_EQUAL; test <= SS_NEVER; test++) {
        run_pass((ss_pass){&target, PASS(sheet(1, WHITE, (ss_state){.depth_test = test}))});
        CHECK(sum_of_alphas() == (passes[test] ? 255 * PIXELS : 0));
    }
}

/* Both sheets are clamped to the near plane, where they tie. */
static void test_biased_depths_are_clamped(void) {
    ss_target target = target_of(SS_RGBA8, 1);
    ss_state state = {.depth_bias_units = -0x1p23f};
    run_pass((ss_pass){&target, PASS(sheet(0.1, RED, state), sheet(0.2, GREEN, state))});
    CHECK(is_filled_with(0, 255, 0, 255));
}

/* The slope is 0.5 / WIDTH a pixel. A later pass reads the depths back, beside its own gl_FragCoord.z. */
static void test_biased_depths(void) {
    ss_target map = {WIDTH, HEIGHT, 1, .depth = {.texture = texture_of(SS_DEPTH32F)}},
              target = target_of(SS_RGBA32F, 1);
    target.colors->texture = texture_of(SS_RGBA32F);
    ss_draw caster = slope(0.25, 0.75, WHITE, (ss_state){.depth_bias_factor = 2, .depth_bias_units = 1024}),
            reader = caster;
    reader.textures = &(ss_binding){.texture = map.depth.texture};
    reader.executable =
        shader("", "uniform highp sampler2D map; out vec4 result; void main() {"
                   "result = vec4(texelFetch(map, ivec2(gl_FragCoord.xy), 0).r, gl_FragCoord.zzz); }");
    run((ss_frame){(ss_pass[]){{&map, PASS(caster)}, {&target, PASS(reader)}}, 2, false});
    const float *read = target.colors->texture->levels->texels;
    for (int i = 0; i < 2 * PIXELS; i++)
        CHECK_NEAR(read[i / 2 * 4 + i % 2], 0.25 + 0.5 * (i / 2 % WIDTH + 0.5 + 2) / WIDTH + 0x1p-14, 3e-6);
}

/* The green sheet lies behind the red, but gives the left of itself a depth in front. */
static void test_a_shader_gives_depths(uint32_t samples) {
    ss_target target = target_of(SS_RGBA8, samples);
    ss_draw moved = sheet(0.9, GREEN, OPAQUE);
    moved.executable =
        shader("", "out vec4 result; void main() { result = tint; gl_FragDepth = gl_FragCoord.x / 100.0; }");
    run_pass((ss_pass){&target, PASS(sheet(0.5, RED, OPAQUE), moved, sheet(0.2, WHITE, OPAQUE))});
    for (int x = 0; x < WIDTH; x++) CHECK(pixel(x, 70)[0] == (x < 20 ? 0 : 255) && pixel(x, 70)[1] == 255);
    run_pass((ss_pass){&target, PASS(sheet(0.5, RED, OPAQUE), moved)});
    for (int x = 0; x < WIDTH; x++) CHECK(pixel(x, 3)[1] == (x < 50 ? 255 : 0));
}

static void test_stencil_operations(void) {
    const struct {
        ss_stencil_op op;
        uint8_t before, write_mask, after;
    } cases[] = {{SS_STENCIL_INCREMENT, 255, 0xff, 255},    {SS_STENCIL_DECREMENT, 0, 0xff, 0},
                 {SS_STENCIL_INCREMENT_WRAP, 255, 0xff, 0}, {SS_STENCIL_DECREMENT_WRAP, 0, 0xff, 255},
                 {SS_STENCIL_INVERT, 0x35, 0x0f, 0x3a},     {SS_STENCIL_REPLACE, 0x35, 0xf0, 0xc5},
                 {SS_STENCIL_ZERO, 0x35, 0x11, 0x24}};
    ss_target target = {WIDTH, HEIGHT, 4, .stencils = SS_NEW(&arena, uint8_t, 4 * PIXELS)};
    for (size_t i = 0; i < SS_COUNT(cases); i++) {
        /* Each is tried for one of the three outcomes in turn. */
        ss_state state = {.depth_test = i % 3 == 1 ? SS_NEVER : SS_ALWAYS, .has_stencil = true};
        ss_stencil_face *front = state.stencil;
        *front = (ss_stencil_face){i % 3 == 0 ? SS_NEVER : SS_ALWAYS, .reference = 0xc9,
                                   .write_mask = cases[i].write_mask};
        *(i % 3 == 0 ? &front->fail : i % 3 == 1 ? &front->depth_fail : &front->pass) = cases[i].op;
        run_pass((ss_pass){&target, .clear_stencil = cases[i].before, PASS(sheet(0.5, WHITE, state))});
        for (int s = 0; s < 4 * PIXELS; s++) CHECK(target.stencils[s] == cases[i].after);
    }
}

/* ---- Instances, points and lines ---- */

/* More instances than fit in a batch, of a triangle that holds the centres of 3 pixels. */
static void test_instances(void) {
    enum { COLUMNS = 47, COUNT = COLUMNS * 25 };
    ss_target target = target_of(SS_RGBA8, 1);
    ss_draw draw =
        draw_of(SS_PRIMITIVE_TRIANGLES,
                (vertex[]){at(0, 0, 0.5, RED), at(2.4, 0, 0.5, RED), at(0, 2.4, 0.5, RED)}, 3, OPAQUE);
    draw.instance_count = COUNT;
    draw.executable =
        shader("gl_Position.xy += vec2(gl_InstanceID % 47, gl_InstanceID / 47) * 6.0 / vec2(141, 75);",
               "out vec4 result; void main() { result = tint; }");
    uint8_t reds[COUNT / 5];
    for (int i = 0; i < COUNT / 5; i++) reds[i] = (uint8_t)(i + 1);
    ((ss_geometry *)draw.geometry)->streams[SS_LOCATION_COLOR] =
        (ss_stream){{reds}, {0, 0, 0, 1}, .stride = 1, .type = SS_U8, .normalized = true, .divisor = 5};
    run_pass((ss_pass){&target, PASS(draw)});
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            CHECK(pixel(x, y)[0] == (x % 3 + y % 3 < 2 ? (y / 3 * COLUMNS + x / 3) / 5 + 1 : 0));

    draw.instance_count = UINT32_MAX / 3 + 2; /* whose vertices would wrap around to a few */
    ss_frame frame = {&(ss_pass){&target, PASS(draw)}, 1, false};
    long allocations = allocation_count();
    CHECK(!ss_raster_draw(raster, &frame, &picture[0][0][0], NULL, &error) && error.status == SS_ERROR_SCENE);
    CHECK(allocation_count() == allocations);
}

static void test_points(uint32_t samples) {
    ss_target target = target_of(SS_RGBA8, samples);
    const vertex points[] = {
        at(127, 63, 0.5, ss_f4_splat(10)), /* over four tiles */
        at(-2, 10, 0.5, ss_f4_splat(8)),   /* its centre is out of sight, but 2 × 8 pixels are not */
        at(30.5, 30.5, 0.5, ss_f4_splat(NAN)), at(40.5, 30.5, 0.5, ss_f4_splat(-3)), /* 1 pixel each */
        at(60, 30, 1.01, ss_f4_splat(10)),     at(60, 30, -0.01, ss_f4_splat(10))};  /* clipped */
    ss_draw draw = draw_of(SS_PRIMITIVE_POINTS, points, SS_COUNT(points), (ss_state){.cull = SS_CULL_FRONT});
    draw.executable =
        shader("gl_PointSize = color.r;",
               "out vec4 result; void main() { result = vec4(gl_PointCoord, gl_FrontFacing, 1); }");
    run_pass((ss_pass){&target, PASS(draw)});
    CHECK(sum_of_alphas() == 255 * (100 + 16 + 2));
    for (int i = 0; i < 100; i++) {
        int column = i % 10, row = i / 10;
        const uint8_t *found = pixel(122 + column, 67 - row);
        CHECK_NEAR(found[0], 25.5 * (column + 0.5), 0.51);
        CHECK_NEAR(found[1], 25.5 * (row + 0.5), 0.51);
        CHECK(found[2] == 255);
    }
}

static void test_lines(void) {
    ss_target target = target_of(SS_RGBA8, 1);
    /* Two lines that meet, and are added: each column has one pixel, once, and it is the nearest. */
    const ss_f4 grey = ss_f4_splat(0.4f);
    const vertex joined[] = {at(0, 3, 0.5, grey), at(70.5, 38.25, 0.5, grey), at(70.5, 38.25, 0.5, grey),
                             at(141, 73.5, 0.5, grey)};
    run_pass((ss_pass){&target, PASS(draw_of(SS_PRIMITIVE_LINES, joined, 4, ADDED))});
    CHECK(sum_of_alphas() == 102 * WIDTH);
    for (int x = 0; x < WIDTH; x++) CHECK(pixel(x, (int)(3 + (x + 0.5) / 2))[3] == 102);

    /* The near plane cuts this one a quarter of the way up, and its colours stay where they were. */
    const vertex cut[] = {at(9.5, 0, -0.2, (ss_f4){0, 0, 0, 1}), at(9.5, 72, 0.6, RED)};
    run_pass((ss_pass){&target, PASS(draw_of(SS_PRIMITIVE_LINES, cut, 2, OPAQUE))});
    CHECK(sum_of_alphas() == 255 * 54);
    for (int y = 18; y < 72; y++) CHECK_NEAR(pixel(9, y)[0], 255 * (y + 0.5) / 72, 0.51);

    /* With 4 samples a line covers its length in pixels, whichever way it runs. */
    target.samples = 4;
    const vertex slanted[] = {at(10.2, 5.3, 0.5, WHITE), at(94.2, 68.3, 0.5, WHITE)};
    run_pass((ss_pass){&target, PASS(draw_of(SS_PRIMITIVE_LINES, slanted, 2, OPAQUE))});
    CHECK_NEAR(sum_of_alphas() / 255.0, 105, 6);
}

/* ---- Memory ---- */

/* The near plane cuts all of these, which makes more vertices than there is room for at first. Whichever
 * allocation fails, the next frame is right, and asks for no more than a new rasterizer's does. */
static void test_a_frame_with_no_room_leaves_no_trace(ss_executor *executor) {
    ss_target target = target_of(SS_RGBA8, 1);
    ss_draw cut =
        draw_of(SS_PRIMITIVE_TRIANGLES,
                (vertex[]){at(0, 0, 0.5, RED), at(4.5, 0, 0.5, RED), at(0, 4.5, -0.5, RED)}, 3, OPAQUE);
    cut.instance_count = 4000;
    ss_frame frame = {&(ss_pass){&target, PASS(cut)}, 1, false};
    long usual = 0;
    for (long successes = -1; successes < usual; successes++) {
        ss_raster *fresh = ss_raster_create(executor);
        fail_allocation_after(successes);
        if (successes >= 0)
            CHECK(!ss_raster_draw(fresh, &frame, &picture[0][0][0], NULL, &error) &&
                  error.status == SS_ERROR_MEMORY);
        memset(picture, 0, sizeof picture);
        long before = allocation_count();
        CHECK(ss_raster_draw(fresh, &frame, &picture[0][0][0], NULL, &error));
        if (successes < 0) usual = allocation_count() - before;
        CHECK(allocation_count() - before == usual && sum_of_alphas() == 255 * (4 + 3));
        ss_raster_destroy(fresh);
    }
}

/* With no budget it stops at its first vertices, so their 400 MB are never touched. */
static void test_a_large_frame_gives_its_memory_back(ss_executor *executor) {
    ss_target target = target_of(SS_RGBA8, 1);
    ss_draw small = sheet(0.5, RED, OPAQUE), large = small;
    large.instance_count = 400000000 / (6 * 32);
    run_pass((ss_pass){&target, PASS(small)});
    executor->has_budget = true;
    CHECK(!ss_raster_draw(raster, &(ss_frame){&(ss_pass){&target, PASS(large)}, 1, false}, &picture[0][0][0],
                          NULL, &error));
    executor->has_budget = false;
    long allocations = allocation_count();
    run_pass((ss_pass){&target, PASS(small)});
    CHECK(allocation_count() > allocations && is_filled_with(255, 0, 0, 255));
}

int main(void) {
    if (setjmp(trap.jump)) abort();
    ss_executor executor = {.pool = ss_thread_pool_create(2)};
    raster = ss_raster_create(&executor);
    tinted = shader("", "out vec4 result; void main() { result = tint; }");
    for (uint32_t samples = 1; samples <= 4; samples += 3) {
        test_blending_bytes(samples);
        test_premultiplied_pictures(samples);
        test_triangles_blend_in_order(samples, 2500, 12);
        test_a_prepass_compares_equal(samples, 9000, 3);
        test_a_prepass_compares_equal(samples, 20, 150);
        test_a_shader_gives_depths(samples);
        test_points(samples);
        test_what_will_be_hidden_is_not_shaded(&executor, samples);
        test_loaded_depths_and_a_depth_range(samples);
    }
    test_several_outputs();
    test_half_floats_with_four_samples();
    test_resolving_bytes();
    test_a_stored_nan_has_the_same_bits_everywhere();
    test_a_depth_is_tested_after_those_before_it();
    test_a_depth_given_back_compares_equal(2500, 5);
    test_a_depth_given_back_compares_equal(20, 150);
    test_the_far_plane_equals_a_cleared_depth();
    test_biased_depths();
    test_biased_depths_are_clamped();
    test_stencil_operations();
    test_instances();
    test_lines();
    test_a_frame_with_no_room_leaves_no_trace(&executor);
    test_a_large_frame_gives_its_memory_back(&executor);

    for (uint32_t i = 0; i < compiled.count; i++) ss_glsl_destroy(compiled.items[i]);
    ss_arena_release(&arena);
    ss_raster_destroy(raster);
    ss_thread_pool_destroy(executor.pool);
    return 0;
}
