/* Which samples a triangle takes: against exact arithmetic, and for gaps and double hits along shared edges.
 */
#include "check.h"
#include "triangles.h"

static const uint32_t ONE_TRIANGLE[] = {0, 1, 2};
static const double TAU = 6.283185307179586;

/* A white triangle on a transparent background gives an alpha of 255 × samples taken / samples. */
static uint32_t samples_taken(const uint8_t *pixel, uint32_t samples) {
    return (pixel[3] * samples + 127) / 255;
}

/* ---- One triangle, against the definition ---- */

typedef struct grid_point {
    int64_t x, y; /* in 1/256 pixel, y up */
} grid_point;

/* A sample on an edge counts if moving it a hair to the right, and far less upwards, puts it inside. */
static bool is_inside(const grid_point corners[3], grid_point sample) {
    for (int k = 0; k < 3; k++) {
        grid_point p = corners[k], q = corners[(k + 1) % 3];
        int64_t side = (q.x - p.x) * (sample.y - p.y) - (q.y - p.y) * (sample.x - p.x);
        if (side == 0) side = p.y - q.y;
        if (side == 0) side = q.x - p.x;
        if (side <= 0) return false;
    }
    return true;
}

static uint32_t expected_samples(const grid_point corners[3], int64_t x, int64_t y, uint32_t samples) {
    /* The standard pattern, in eighths of a pixel. */
    static const grid_point pattern[] = {{3, 1}, {7, 3}, {1, 5}, {5, 7}}, centre[] = {{4, 4}};
    uint32_t count = 0;
    for (uint32_t s = 0; s < samples; s++) {
        grid_point at = samples == 1 ? centre[s] : pattern[s];
        count += is_inside(corners, (grid_point){x * 256 + at.x * 32, y * 256 + at.y * 32});
    }
    return count;
}

/* Sizes from a tenth of a pixel to the guard band. Half are on a coarse grid, where many samples lie on
 * edges. */
static void random_triangle(uint64_t *seed, grid_point size, grid_point corners[3]) {
    double reach = 25 * pow(8e4, next_random(seed));
    int64_t grid = next_random(seed) < 0.5 ? 1 : next_random(seed) < 0.5 ? 32 : 128;
    double x = next_random(seed) * (double)size.x, y = next_random(seed) * (double)size.y;
    for (int k = 0; k < 3; k++) {
        corners[k].x = llround((x + (2 * next_random(seed) - 1) * reach) / (double)grid) * grid;
        corners[k].y = llround((y + (2 * next_random(seed) - 1) * reach) / (double)grid) * grid;
    }
    double shape = next_random(seed);
    if (shape < 0.15)
        corners[1].y = corners[0].y;
    else if (shape < 0.3)
        corners[1].x = corners[0].x;
    else if (shape < 0.5)
        corners[2] = (grid_point){corners[1].x + 3 * grid, corners[1].y - 2 * grid};
}

static void test_matches_exact_arithmetic(uint32_t samples) {
    /* Powers of two, so that a point on the grid is exactly a float in clip space. */
    enum { WIDTH = 256, HEIGHT = 128 };
    test_canvas *canvas = canvas_create((canvas_options){WIDTH, HEIGHT, .samples = samples});
    uint64_t seed = 20180923, total = 0;
    for (int round = 0; round < 400; round++) {
        grid_point corners[3];
        clip_point points[3];
        random_triangle(&seed, (grid_point){WIDTH * 256, HEIGHT * 256}, corners);
        for (int k = 0; k < 3; k++)
            points[k] = (clip_point){(float)corners[k].x / (WIDTH * 128) - 1,
                                     (float)corners[k].y / (HEIGHT * 128) - 1, 0, 1};
        /* Alone it is filled by spans. Repeated it overlaps itself, and is scanned. */
        const uint32_t repeated[] = {0, 1, 2, 1, 2, 0, 2, 0, 1, 0, 1, 2};
        const uint8_t *pixel = canvas_draw(canvas, (triangle_list){points, 3, repeated, round % 2 ? 1 : 4});
        for (int y = HEIGHT - 1; y >= 0; y--)
            for (int x = 0; x < WIDTH; x++, pixel += 4) {
                CHECK(samples_taken(pixel, samples) == expected_samples(corners, x, y, samples));
                total += pixel[3] != 0;
            }
    }
    CHECK(total > 100000);
    canvas_destroy(canvas);
}

/* ---- A crowd, against the definition ---- */

/* Each triangle is level, at one of a few depths, so the nearest and then the last must own a pixel. With
 * `large_share` 0 they are all specks. `count` decides whether tiles have facets. */
static void test_nearest_and_last_wins(uint32_t count, double large_share, uint32_t threads) {
    enum { WIDTH = 256, HEIGHT = 128 };
    clip_point *points = calloc(3 * count, sizeof *points);
    uint32_t *indices = calloc(3 * count, sizeof *indices);
    int32_t *expected = malloc(sizeof *expected * WIDTH * HEIGHT);
    CHECK(points && indices && expected);
    for (int i = 0; i < WIDTH * HEIGHT; i++) expected[i] = SS_NO_TRIANGLE;

    uint64_t seed = count, ties = 0;
    grid_point centre = {0};
    for (uint32_t t = 0; t < count; t++) {
        /* They come in heaps, so that neighbours in the mesh compete for pixels. */
        if (t % 7 == 0)
            centre = (grid_point){llround(next_random(&seed) * WIDTH * 8) * 32,
                                  llround(next_random(&seed) * HEIGHT * 8) * 32};
        double reach = next_random(&seed) < large_share ? 2000 : 510, grid = t % 3 ? 1 : 128;
        float depth = floorf((float)next_random(&seed) * 3) / 4;
        grid_point corners[3];
        for (uint32_t k = 0; k < 3; k++) {
            corners[k].x = centre.x + (int64_t)(trunc((2 * next_random(&seed) - 1) * reach / grid) * grid);
            corners[k].y = centre.y + (int64_t)(trunc((2 * next_random(&seed) - 1) * reach / grid) * grid);
            points[3 * t + k] = (clip_point){(float)corners[k].x / (WIDTH * 128) - 1,
                                             (float)corners[k].y / (HEIGHT * 128) - 1, depth, 1};
            indices[3 * t + k] = 3 * t + k;
        }
        for (int64_t y = centre.y / 256 - 9; y <= centre.y / 256 + 9; y++)
            for (int64_t x = centre.x / 256 - 9; x <= centre.x / 256 + 9; x++) {
                if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT || !expected_samples(corners, x, y, 1))
                    continue;
                int32_t *owner = &expected[(HEIGHT - 1 - y) * WIDTH + x];
                ties += *owner != SS_NO_TRIANGLE && depth == points[3 * *owner].z;
                if (*owner == SS_NO_TRIANGLE || depth <= points[3 * *owner].z) *owner = (int32_t)t;
            }
    }
    CHECK(ties > count / 100);

    test_canvas *canvas = canvas_create((canvas_options){WIDTH, HEIGHT, .threads = threads});
    const whole_survey *survey = canvas_survey(canvas, (triangle_list){points, 3 * count, indices, count});
    CHECK(memcmp(survey->triangles, expected, sizeof *expected * WIDTH * HEIGHT) == 0);
    canvas_destroy(canvas);
    free(points);
    free(indices);
    free(expected);
}

/* ---- Many triangles, which must take each sample once ---- */

static void check_each_sample_once(test_canvas *canvas, canvas_options options, triangle_list list) {
    size_t pixels = (size_t)options.width * options.height;
    uint8_t *hits = calloc(pixels, 1);
    CHECK(hits);
    for (uint32_t t = 0; t < list.triangle_count; t++) {
        const uint32_t *corners = list.indices + 3 * t;
        clip_point points[3] = {list.points[corners[0]], list.points[corners[1]], list.points[corners[2]]};
        const uint8_t *alone = canvas_draw(canvas, (triangle_list){points, 3, ONE_TRIANGLE, 1});
        for (size_t i = 0; i < pixels; i++) hits[i] += samples_taken(alone + 4 * i, options.samples);
    }
    /* Together they leave no gap, so a count that is right is not a gap and a double hit in one pixel. */
    const uint8_t *together = canvas_draw(canvas, list);
    for (size_t i = 0; i < pixels; i++) CHECK(hits[i] == options.samples && together[4 * i + 3] == 255);
    free(hits);
}

/* A wheel whose hub is on screen and whose rim is `reach` screens away, with every w different. */
static void test_wheels(canvas_options options, int rounds) {
    enum { SPOKES = 9 };
    test_canvas *canvas = canvas_create(options);
    uint64_t seed = 7 + options.samples;
    for (int round = 0; round < rounds; round++) {
        double reach = 8 * pow(1e9, next_random(&seed));
        clip_point points[SPOKES + 1];
        uint32_t indices[3 * SPOKES];
        for (uint32_t i = 0; i < SPOKES; i++) {
            double angle = TAU * (i + next_random(&seed) * 0.9) / SPOKES, w = 0.1 + 10 * next_random(&seed);
            points[i] =
                (clip_point){(float)(reach * cos(angle) * w), (float)(reach * sin(angle) * w), 0, (float)w};
            memcpy(&indices[3 * i], (uint32_t[]){SPOKES, i, (i + 1) % SPOKES}, 3 * sizeof *indices);
        }
        points[SPOKES] =
            (clip_point){(float)next_random(&seed) - 0.5f, (float)next_random(&seed) - 0.5f, 0.5f, 1};
        check_each_sample_once(canvas, options, (triangle_list){points, SPOKES + 1, indices, SPOKES});
    }
    canvas_destroy(canvas);
}

/* From inside a closed surface, every line of sight meets it once. Much of it is behind the camera. */
static void test_from_inside(canvas_options options) {
    enum { RINGS = 4, SIDES = 6, POLES = RINGS * SIDES };
    uint32_t indices[3 * 2 * POLES], count = 0;
    for (uint32_t ring = 0; ring <= RINGS; ring++)
        for (uint32_t side = 0; side < SIDES; side++) {
            uint32_t next = (side + 1) % SIDES, above = (ring - 1) * SIDES, below = ring * SIDES;
            uint32_t upper[] = {above + side, ring == RINGS ? POLES + 1 : below + side, above + next};
            uint32_t lower[] = {below + side, below + next, ring == 0 ? POLES : above + next};
            if (ring > 0) memcpy(&indices[3 * count++], upper, sizeof upper);
            if (ring < RINGS) memcpy(&indices[3 * count++], lower, sizeof lower);
        }

    options.two_sided = true;
    test_canvas *canvas = canvas_create(options);
    uint64_t seed = 11 + options.samples;
    for (int round = 0; round < 25; round++) {
        double tilt = TAU * next_random(&seed), turn = TAU * next_random(&seed);
        double zoom = pow(3000, next_random(&seed)) / 3, near = 1e-3;
        clip_point points[POLES + 2];
        for (uint32_t i = 0; i < POLES + 2; i++) {
            uint32_t ring = i / SIDES;
            double polar = i >= POLES ? (i - POLES) * TAU / 2 : (ring + 1) * TAU / 2 / (RINGS + 1);
            double around = turn + TAU * (i % SIDES) / SIDES, radius = 0.2 + 5 * next_random(&seed);
            double x = sin(polar) * cos(around), y = cos(polar), z = sin(polar) * sin(around);
            double height = y * cos(tilt) - z * sin(tilt), depth = radius * (y * sin(tilt) + z * cos(tilt));
            points[i] = (clip_point){(float)(zoom * radius * x), (float)(zoom * radius * height),
                                     (float)(0.9 * depth - 2 * near), (float)depth};
        }
        check_each_sample_once(canvas, options, (triangle_list){points, POLES + 2, indices, count});
    }
    canvas_destroy(canvas);
}

static void test_unusable_positions_draw_nothing(void) {
    test_canvas *canvas = canvas_create((canvas_options){16, 16, 4, .two_sided = true});
    const clip_point spoilers[] = {{NAN, 0, 0, 1},      {0, 1, NAN, 1},      {0, 1, 0, NAN},
                                   {INFINITY, 0, 0, 1}, {0, 1, 0, INFINITY}, {0, 0, 0, 0}};
    for (size_t i = 0; i < SS_COUNT(spoilers); i++) {
        clip_point points[] = {{-1, -1, 0, 1}, {1, -1, 0, 1}, spoilers[i]};
        const uint8_t *pixels = canvas_draw(canvas, (triangle_list){points, 3, ONE_TRIANGLE, 1});
        for (int byte = 0; byte < 16 * 16 * 4; byte++) CHECK(pixels[byte] == 0);
    }
    canvas_destroy(canvas);
}

int main(void) {
    for (uint32_t samples = 1; samples <= 4; samples += 3) {
        test_matches_exact_arithmetic(samples);
        test_wheels((canvas_options){131, 67, .samples = samples}, 40);
        test_wheels((canvas_options){SS_MAX_IMAGE_SIDE, 5, .samples = samples}, 6);
        test_wheels((canvas_options){3, SS_MAX_IMAGE_SIDE, .samples = samples}, 2);
        test_from_inside((canvas_options){131, 67, .samples = samples});
    }
    test_nearest_and_last_wins(3000, 0, 1);
    test_nearest_and_last_wins(40000, 0, 1);
    test_nearest_and_last_wins(40000, 0.05, 3);
    test_unusable_positions_draw_nothing();
    return 0;
}
