/* Depth, interpolation, threads and memory in the rasterizer. */
#include "allocation.h"
#include "base/color.h"
#include "check.h"
#include "raster/fast/pipeline.h"
#include "triangles.h"

enum { WIDTH = 141, HEIGHT = 75, PIXELS = WIDTH * HEIGHT };

static const uint32_t IN_ORDER[] = {0, 1, 2, 3, 4, 5};

static double centre_x(uint32_t pixel) { return (pixel % WIDTH + 0.5) * 2 / WIDTH - 1; }
static double centre_y(uint32_t pixel) {
    uint32_t row = pixel / WIDTH;
    return 1 - (row + 0.5) * 2 / HEIGHT;
}

/* Interpolated correctly, the clip position divides out to the pixel's own centre, and to its depth. */
static void test_perspective_and_flat_varyings(void) {
    const clip_point seen[] = {{-0.9f, -0.9f, 0.5f, 1}, {8, -6, 8, 9}, {0, 2.7f, 1, 3}};
    const clip_point behind_the_camera[] = {{-3, -1, 3, 4}, {3, -1, 3, 4}, {0, 1, -3, -2}};
    const clip_point *const cases[] = {seen, behind_the_camera};
    test_canvas *canvas = canvas_create((canvas_options){
        WIDTH, HEIGHT,
        .body = "result = vec4(clip.xy / clip.w, gl_FragCoord.z - 0.5 * clip.z / clip.w, last);"});
    /* Alone, a triangle gets a facet. In a crowd, it is weighed from its corners. */
    enum { CROWD = SS_MAX_FACETS + 1 };
    uint32_t repeated[3 * CROWD];
    for (uint32_t i = 0; i < 3 * CROWD; i++) repeated[i] = i % 3;
    for (size_t i = 0; i < 2 * SS_COUNT(cases); i++) {
        const whole_survey *survey =
            canvas_survey(canvas, (triangle_list){cases[i / 2], 3, repeated, i % 2 ? CROWD : 1});
        uint32_t covered = 0;
        for (uint32_t pixel = 0; pixel < PIXELS; pixel++) {
            if (survey->triangles[pixel] == SS_NO_TRIANGLE) continue;
            const float *value = &survey->values[4 * pixel];
            /* Snapping moves a vertex by up to 1/512 pixel. */
            CHECK_NEAR(value[0], centre_x(pixel), 2.0 / WIDTH / 400);
            CHECK_NEAR(value[1], centre_y(pixel), 2.0 / HEIGHT / 400);
            CHECK_NEAR(value[2], 0.5, 1e-5);
            CHECK(value[3] == 2);
            covered++;
        }
        CHECK(covered > PIXELS / 4);
    }

    /* The inspector's weights are of the mesh's own corners, even where the triangle was clipped. */
    const ss_pick *pick = canvas_pick(canvas, (triangle_list){behind_the_camera, 3, IN_ORDER, 1}, 40, 35);
    const float *weights = pick->fragments[0].barycentrics;
    double x = 0, w = 0;
    for (int k = 0; k < 3; k++) {
        x += weights[k] * behind_the_camera[k].x;
        w += weights[k] * behind_the_camera[k].w;
    }
    CHECK(pick->fragment_count == 1);
    CHECK_NEAR(x / w, centre_x(40), 1e-4);
    canvas_destroy(canvas);
}

static void test_depth_and_facing(void) {
    /* The second is z = x / 2, and so nearer on the left. */
    clip_point points[] = {{-1, -1, 0, 1},     {3, -1, 0, 1},    {-1, 3, 0, 1},
                           {-1, -1, -0.5f, 1}, {3, -1, 1.5f, 1}, {-1, 3, -0.5f, 1}};
    test_canvas *canvas =
        canvas_create((canvas_options){WIDTH, HEIGHT, .body = "result = vec4(gl_FrontFacing);"});
    const whole_survey *survey = canvas_survey(canvas, (triangle_list){points, 6, IN_ORDER, 2});
    for (uint32_t pixel = 0; pixel < PIXELS; pixel++)
        CHECK(centre_x(pixel) == 0 || survey->triangles[pixel] == (centre_x(pixel) < 0));

    /* At equal depth the later one wins, and a clockwise one is culled. */
    survey = canvas_survey(canvas, (triangle_list){points, 3, (uint32_t[]){0, 1, 2, 0, 1, 2, 0, 2, 1}, 3});
    for (uint32_t pixel = 0; pixel < PIXELS; pixel++)
        CHECK(survey->triangles[pixel] == 1 && survey->values[4 * pixel] == 1);
    canvas_destroy(canvas);

    canvas = canvas_create((canvas_options){WIDTH, HEIGHT, .two_sided = true,
                                            .body = "result = vec4(gl_FrontFacing, last, 0, 1);"});
    survey = canvas_survey(canvas, (triangle_list){points, 3, (uint32_t[]){0, 2, 1}, 1});
    CHECK(survey->triangles[0] == 0 && survey->values[0] == 0 && survey->values[1] == 1);
    canvas_destroy(canvas);
}

typedef struct soup {
    clip_point *points;
    uint32_t *indices;
    triangle_list list;
} soup;

static soup random_soup(uint32_t triangles, double size) {
    soup made = {calloc(3 * triangles, sizeof(clip_point)), calloc(3 * triangles, sizeof(uint32_t)), {0}};
    CHECK(made.points && made.indices);
    uint64_t seed = triangles;
    double centre[2] = {0};
    for (uint32_t i = 0; i < 3 * triangles; i++) {
        for (int axis = 0; i % 3 == 0 && axis < 2; axis++) centre[axis] = 2 * next_random(&seed) - 1;
        double w = 1 + next_random(&seed), x = centre[0] + size * (next_random(&seed) - 0.5);
        double y = centre[1] + size * (next_random(&seed) - 0.5), z = 2.6 * next_random(&seed) - 1.3;
        made.points[i] = (clip_point){(float)(x * w), (float)(y * w), (float)(z * w), (float)w};
        made.indices[i] = i;
    }
    made.list = (triangle_list){made.points, 3 * triangles, made.indices, triangles};
    return made;
}

static void release(soup made) {
    free(made.points);
    free(made.indices);
}

/* Runs, single pixels, quads and picking are four routes to the same bytes, on any number of threads. A
 * shader that can discard also takes none of coverage's shortcuts. */
static void test_every_route_gives_the_same_picture(uint32_t samples, uint32_t triangles, double size) {
    soup made = random_soup(triangles, size);
    const char *plain = "result = vec4(fract(clip.xyz * 3.0), 1);";
    const char *in_quads = "result = vec4(fract(clip.xyz * 3.0), 1.0 + abs(dFdx(clip.x)));";
    const char *never_discards = "if (clip.w < -1e9) discard; result = vec4(fract(clip.xyz * 3.0), 1);";
    test_canvas *reference = canvas_create((canvas_options){WIDTH, HEIGHT, samples, 1, true, plain});
    const uint8_t *expected = canvas_draw(reference, made.list);

    const canvas_options others[] = {{WIDTH, HEIGHT, samples, 3, true, plain},
                                     {WIDTH, HEIGHT, samples, 2, true, in_quads},
                                     {WIDTH, HEIGHT, samples, 2, true, never_discards}};
    for (size_t i = 0; i < SS_COUNT(others); i++) {
        test_canvas *canvas = canvas_create(others[i]);
        CHECK(memcmp(canvas_draw(canvas, made.list), expected, 4 * PIXELS) == 0);
        long allocations = allocation_count();
        CHECK(memcmp(canvas_draw(canvas, made.list), expected, 4 * PIXELS) == 0);
        CHECK(allocation_count() == allocations);
        for (uint32_t pixel = 0; pixel < PIXELS; pixel += 997)
            CHECK(memcmp(canvas_pick(canvas, made.list, pixel % WIDTH, pixel / WIDTH)->color,
                         expected + 4 * pixel, 4) == 0);
        canvas_destroy(canvas);
    }
    canvas_destroy(reference);
    release(made);
}

/* Enough rows of tiles for their places to be reused, with blank ones among them. */
static void test_parts_make_up_the_picture(uint32_t threads) {
    enum { WIDE = 3 * SS_TILE_WIDTH + 5, TALL = 9 * SS_TILE_HEIGHT + 3 };
    test_canvas *whole = canvas_create((canvas_options){WIDE, TALL, 1, 1, true, "result = fract(clip);"});
    test_canvas *parts =
        canvas_create((canvas_options){WIDE, TALL, 1, threads, true, "result = fract(clip);"});
    for (uint32_t triangles = 3; triangles < 300; triangles *= 3) {
        soup made = random_soup(triangles, 0.4);
        CHECK(memcmp(canvas_draw_in_parts(parts, made.list), canvas_draw(whole, made.list),
                     4 * WIDE * TALL) == 0);
        release(made);
    }
    canvas_destroy(whole);
    canvas_destroy(parts);
}

#define LOOPS "result = clip; for (int i = 0; float(i) < clip.x + 2.0; i++) result = fract(result * 1.7);"

/* Threads share the last tiles of a costly shader in strips. The top row of tiles ends within its second. */
static void test_strips_make_up_the_picture(uint32_t samples, const char *body) {
    enum { WIDE = 2 * SS_TILE_WIDTH + 5, TALL = 3 * SS_TILE_HEIGHT + SS_STRIP_HEIGHT + 3 };
    test_canvas *whole = canvas_create((canvas_options){WIDE, TALL, samples, 1, true, body});
    test_canvas *strips = canvas_create((canvas_options){WIDE, TALL, samples, 2, true, body});
    const clip_point over_all[] = {{-1, -1, 0, 1}, {3, -1, 0, 1}, {-1, 3, 0, 1}};
    soup small = random_soup(3, 0.4), large = random_soup(20, 1);
    const triangle_list lists[] = {{over_all, 3, IN_ORDER, 1}, small.list, large.list};
    for (size_t i = 0; i < SS_COUNT(lists); i++)
        CHECK(memcmp(canvas_draw_in_parts(strips, lists[i]), canvas_draw(whole, lists[i]), 4 * WIDE * TALL) ==
              0);
    release(small);
    release(large);
    canvas_destroy(whole);
    canvas_destroy(strips);
}

/* The soups put tiles on both sides of the number of triangles at which facets are given up. */
static void test_a_pick_has_the_bits_of_the_picture(void) {
    test_canvas *canvas =
        canvas_create((canvas_options){WIDTH, HEIGHT, .two_sided = true, .body = "result = clip;"});
    for (uint32_t triangles = SS_MAX_FACETS; triangles < 2 * SS_MAX_FACETS; triangles += 29) {
        soup made = random_soup(triangles, 2);
        const whole_survey *survey = canvas_survey(canvas, made.list);
        for (uint32_t pixel = WIDTH / 2; pixel < PIXELS; pixel += 1777) {
            const ss_pick *pick = canvas_pick(canvas, made.list, pixel % WIDTH, pixel / WIDTH);
            for (int i = 0; i < 4; i++) CHECK(pick->fragments[0].output[i] == survey->values[4 * pixel + i]);
        }
        release(made);
    }
    canvas_destroy(canvas);
}

static void test_discard_shows_what_is_behind(uint32_t samples) {
    const clip_point points[] = {{-1, -1, -0.5f, 1}, {3, -1, -0.5f, 1}, {-1, 3, -0.5f, 1},
                                 {-1, -1, 0, 1},     {3, -1, 0, 1},     {-1, 3, 0, 1}};
    test_canvas *canvas = canvas_create((canvas_options){
        WIDTH, HEIGHT, samples,
        .body = "if (last == 2 && int(gl_FragCoord.x) % 3 == 0) discard; result = vec4(last == 2);"});
    const uint8_t *pixels = canvas_draw(canvas, (triangle_list){points, 6, IN_ORDER, 2});
    for (uint32_t pixel = 0; pixel < PIXELS; pixel++)
        CHECK(pixels[4 * pixel] == (pixel % WIDTH % 3 ? 255 : 0));
    const whole_survey *survey = canvas_survey(canvas, (triangle_list){points, 6, IN_ORDER, 2});
    for (uint32_t pixel = 0; pixel < PIXELS; pixel++)
        CHECK(survey->triangles[pixel] == (pixel % WIDTH % 3 == 0));
    canvas_destroy(canvas);
}

static void test_srgb_bytes_are_correctly_rounded(void) {
    static ss_srgb srgb;
    ss_srgb_init(&srgb);
    for (int32_t bits = 0x38000000; bits <= 0x3f800000; bits += 61) {
        ss_f4 light = (ss_f4)ss_i4_splat(bits);
        CHECK(ss_srgb_byte(&srgb, light)[0] == lround(255 * ss_linear_to_srgb(light[0])));
    }
    ss_i4 odd = ss_srgb_byte(&srgb, (ss_f4){NAN, -1, INFINITY, 0.5f});
    CHECK(odd[0] == 0 && odd[1] == 0 && odd[2] == 255 && odd[3] == 188);
    /* Half white and half black is half the light. */
    uint32_t average;
    ss_resolve_row(&srgb, true, (uint32_t[16]){~0u, 0xff000000, ~0u, 0xff000000}, 1, &average);
    CHECK(average == 0xffbcbcbc);
    ss_resolve_row(NULL, true, (uint32_t[16]){~0u, 0xff000000, ~0u, 0xff000000}, 1, &average);
    CHECK(average == 0xff808080);
}

int main(void) {
    test_perspective_and_flat_varyings();
    test_depth_and_facing();
    for (uint32_t samples = 1; samples <= 4; samples += 3) {
        test_every_route_gives_the_same_picture(samples, 3000, 0.4);
        test_every_route_gives_the_same_picture(samples, 5, 1);        /* spans */
        test_every_route_gives_the_same_picture(samples, 1000, 0.04);  /* specks, with facets */
        test_every_route_gives_the_same_picture(samples, 40000, 0.04); /* and without */
        test_discard_shows_what_is_behind(samples);
        test_strips_make_up_the_picture(samples, LOOPS);
        test_strips_make_up_the_picture(samples, LOOPS " result.x = 30.0 * dFdy(result.y);");
    }
    test_parts_make_up_the_picture(1);
    test_parts_make_up_the_picture(4);
    test_a_pick_has_the_bits_of_the_picture();
    test_srgb_bytes_are_correctly_rounded();
    return 0;
}
