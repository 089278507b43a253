/* Blending, targets, instances, points and lines in the fast rasterizer, against numbers from mathematics.
 * reference_test.c tries them in combination. */
#include "allocation.h"
#include "raster/resolve.h"
#include "sheets.h"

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

static void run_tests(ss_executor *executor) {
    for (uint32_t samples = 1; samples <= 4; samples += 3) {
        test_blending_bytes(samples);
        test_premultiplied_pictures(samples);
        test_triangles_blend_in_order(samples, 2500, 12);
        test_points(samples);
    }
    test_several_outputs();
    test_half_floats_with_four_samples();
    test_resolving_bytes();
    test_a_stored_nan_has_the_same_bits_everywhere();
    test_instances();
    test_lines();
    test_a_frame_with_no_room_leaves_no_trace(executor);
    test_a_large_frame_gives_its_memory_back(executor);
}

int main(void) { return with_raster(run_tests); }
