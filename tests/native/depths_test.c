/* Depths and stencils in the fast rasterizer, against numbers from mathematics. reference_test.c tries them
 * in combination with the other state. */
#include "raster/depths.h"
#include "sheets.h"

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

static void run_tests(ss_executor *executor) {
    for (uint32_t samples = 1; samples <= 4; samples += 3) {
        test_a_prepass_compares_equal(samples, 9000, 3);
        test_a_prepass_compares_equal(samples, 20, 150);
        test_a_shader_gives_depths(samples);
        test_what_will_be_hidden_is_not_shaded(executor, samples);
        test_loaded_depths_and_a_depth_range(samples);
    }
    test_a_depth_is_tested_after_those_before_it();
    test_a_depth_given_back_compares_equal(2500, 5);
    test_a_depth_given_back_compares_equal(20, 150);
    test_the_far_plane_equals_a_cleared_depth();
    test_biased_depths();
    test_biased_depths_are_clamped();
    test_stencil_operations();
}

int main(void) { return with_raster(run_tests); }
