/* Holds the fast rasterizer, and what it reports to the inspector, to the reference. Run it with two numbers
 * to try that range of seeds. */
#include "check.h"
#include "frames.h"
#include "surveyed.h"

/* The fast path works in floats, which may round to the next byte, and averaging may round once more. */
enum { ROUNDING = 2 };

static bool texels_differ(const void *a, const void *b, ss_texel_format format) {
    const uint8_t *bytes[2] = {a, b};
    const ss_word *words[2] = {a, b};
    if (format == SS_DEPTH32F) return !(fabsf(words[0]->f - words[1]->f) <= 1e-4f);
    for (int i = 0; i < 4; i++) {
        /* Blending may overflow. */
        if (format == SS_RGBA32F && !isfinite(words[0][i].f) && !isfinite(words[1][i].f)) continue;
        double distance = ss_holds_bytes(format) ? abs(bytes[0][i] - bytes[1][i])
                          : ss_holds_integers(format)
                              ? fabs((double)words[0][i].u - words[1][i].u)
                              : 255 * fabsf(words[0][i].f - words[1][i].f) / fmaxf(fabsf(words[1][i].f), 1);
        if (!(distance <= ROUNDING)) return true;
    }
    return false;
}

/* What a frame gave: the picture, and then each texture that its passes left. */
typedef struct results {
    ss_texture images[1 + SS_COUNT((frame_maker){0}.drawn)];
} results;

static size_t size_of(const ss_texture *image) {
    return (size_t)image->levels->width * image->levels->height * ss_texel_size(image->format);
}

/* Spoils the textures, so that the next to draw the frame gains nothing from them. */
static results take_results(frame_maker *maker, const ss_target *target, uint8_t *picture) {
    results taken = {{{.format = SS_RGBA8, .levels = {{target->width, target->height, .texels = picture}}}}};
    for (uint32_t i = 0; i < maker->drawn_count; i++) {
        ss_texture *copy = &taken.images[1 + i];
        *copy = *maker->drawn[i];
        copy->levels->texels =
            memcpy(SS_NEW(&maker->arena, uint8_t, size_of(copy)), copy->levels->texels, size_of(copy));
        memset(maker->drawn[i]->levels->texels, 0x55, size_of(copy));
    }
    return taken;
}

typedef struct tally {
    size_t pixels, changes, differing; /* a change is a pixel unlike the one before */
} tally;

static void check_image(const ss_texture *fast, const ss_texture *expected, bool is_touchy, tally *total) {
    size_t width = fast->levels->width, count = width * fast->levels->height,
           size = ss_texel_size(fast->format);
    size_t differing = 0, first = 0;
    const uint8_t *got = fast->levels->texels, *wanted = expected->levels->texels;
    for (size_t i = 0; i < count; i++) {
        total->changes += i && memcmp(wanted + i * size, wanted + (i - 1) * size, size) != 0;
        if (texels_differ(got + i * size, wanted + i * size, fast->format) && !differing++) first = i;
    }
    total->pixels += count;
    total->differing += differing;
    if (differing <= (is_touchy ? 3 + count / 1000 : 0)) return;
    fprintf(stderr, "%zu of %zu pixels of format %d differ. The first is %zu,%zu:", differing, count,
            fast->format, first % width, first / width);
    for (size_t at = first * size; at < (first + 1) * size; at += 4)
        fprintf(stderr, " %08x for %08x", *(const uint32_t *)(got + at), *(const uint32_t *)(wanted + at));
    fputc('\n', stderr);
    CHECK(false);
}

/* The corners and the weights that a fragment reports must add up to the inputs that it was shaded with. */
static void check_blend(const ss_picked_fragment *fragment) {
    const ss_program *program = fragment->source.draw->executable->program;
    for (uint32_t row = 0; row < program->smooth_count - program->centroid_count; row++) {
        double sum = 0, size = 0;
        for (int k = 0; k < 3; k++) {
            sum += fragment->barycentrics[k] * fragment->vertex_outputs[k][4 + row].f;
            size += fabsf(fragment->barycentrics[k]);
        }
        CHECK_NEAR(sum, fragment->inputs[row][fragment->lane].f, 1e-3 * size);
    }
}

static size_t faulty_pixels;

/* Surveying while drawing changes no byte, and misses no pixel whose values have a fault that is sought. */
static void check_survey_on_the_way(ss_raster *raster, const ss_frame *frame, const uint8_t *picture,
                                    const whole_survey *whole, ss_arena *arena) {
    const ss_pass *last = ss_last_pass(frame);
    uint32_t count = last->target->width * last->target->height;
    uint8_t *drawn = SS_NEW(arena, uint8_t, 4 * count);
    whole_survey *own = whole_survey_create(arena, raster, count, SS_WITH_FLAGS);
    own->survey.only_faults = count % 2 ? SS_PIXEL_NEGATIVE : SS_PIXEL_CLIPPED;
    CHECK(ss_raster_draw_and_survey(raster, frame, (ss_destination){.pixels = drawn}, last, &own->survey,
                                    arena->trap->error));
    CHECK(memcmp(drawn, picture, 4 * count) == 0);
    CHECK(memcmp(own->triangles, whole->triangles, count * sizeof *own->triangles) == 0);
    for (uint32_t pixel = 0; pixel < count; pixel++) {
        bool is_faulty = false;
        for (uint32_t i = 4 * pixel; own->triangles[pixel] != SS_NO_TRIANGLE && i < 4 * pixel + 3; i++)
            is_faulty |= count % 2 ? whole->values[i] < -1e-5f : whole->values[i] > 1 + 1e-5f;
        CHECK(is_faulty == ((own->flags[pixel] & own->survey.only_faults) != 0));
        faulty_pixels += is_faulty;
    }
}

/* A pick has the picture's very bytes, and agrees with the survey on what is in front. */
static void check_probes(ss_raster *raster, const ss_frame *frame, const uint8_t *picture, ss_arena *arena) {
    const ss_target *target = ss_last_pass(frame)->target;
    uint32_t count = target->width * target->height;
    const whole_survey *survey = whole_survey_create(arena, raster, count, SS_WITH_NEARNESS | SS_WITH_VALUES);
    ss_pick *pick = SS_NEW(arena, ss_pick, 1);
    CHECK(ss_raster_survey(raster, frame, &survey->survey, arena->trap->error));
    if (!ss_last_pass(frame)->load) check_survey_on_the_way(raster, frame, picture, survey, arena);
    for (uint32_t pixel = count / 7; pixel < count; pixel += count / 3 + 1) {
        CHECK(ss_raster_pick(raster, frame,
                             (ss_probe){.x = pixel % target->width, .y = pixel / target->width}, pick,
                             arena->trap->error));
        CHECK(memcmp(pick->color, picture + 4 * pixel, 4) == 0);
        const ss_picked_fragment *first = NULL;
        for (const ss_picked_fragment *each = pick->fragments; each < pick->fragments + pick->fragment_count;
             each++)
            if (!first || __builtin_ctz(each->sample_mask) < __builtin_ctz(first->sample_mask)) first = each;
        if (first) check_blend(first);
        CHECK(survey->draws[pixel] == (first ? first->source.draw : NULL));
        CHECK(survey->triangles[pixel] == (first ? (int32_t)first->source.primitive : SS_NO_TRIANGLE));
    }
}

/* The two rasterizers share these readers, so they are held to the specification's numbers instead. */
static void test_streams_read_as_opengl_does(void) {
    const int8_t bytes[] = {-128, -127, 0, 127};
    const uint16_t shorts[] = {0, 13107, 65535, 7};
    float read[4];
    ss_stream_read(&(ss_stream){{bytes}, .stride = 1, .type = SS_I8, .normalized = true}, 0, 0, 4, read);
    CHECK(read[0] == -1 && read[1] == -1 && read[2] == 0 && read[3] == 1);
    ss_stream_read(&(ss_stream){{shorts}, .stride = 2, .type = SS_U16, .normalized = true}, 0, 1, 2, read);
    CHECK(read[0] == 0.2f && read[1] == 1);
    ss_stream_read(&(ss_stream){{shorts, shorts + 1}, .stride = 4, .type = SS_U16, .negated = {false, true}},
                   1, 0, 2, read);
    CHECK(read[0] == -13107 && read[1] == -7);

    uint32_t room[3];
    ss_geometry indexed = {.indices = shorts + 1, .index_size = 2}, plain = {0};
    const uint32_t *found = ss_draw_indices(&(ss_draw){.geometry = &indexed}, 0, 1, room);
    CHECK(found[0] == 13107 && found[1] == 65535 && found[2] == 7);
    found =
        ss_draw_indices(&(ss_draw){.geometry = &plain, .first_primitive = 4, .first_vertex = 5}, 6, 1, room);
    CHECK(found[0] == 11 && found[2] == 13);
}

/* They share this too. Each side of the result comes from another rectangle, or from the target. */
static void test_bounds_are_the_overlap(void) {
    ss_draw draw = {.viewport = {-5, 7, 90, 90}, .scissor = {3, -9, 20, 90}};
    ss_rectangle bounds = ss_draw_bounds(&draw, &(ss_target){.width = 50, .height = 40});
    CHECK(bounds.left == 3 && bounds.bottom == 7 && bounds.width == 20 && bounds.height == 33);
    draw.scissor.left = 50;
    CHECK(ss_draw_bounds(&draw, &(ss_target){.width = 50, .height = 40}).width == 0);
}

/* ss_part_fn takes no context. */
static uint32_t *gathered, gathered_width;

static void gather(uint32_t top, uint32_t height, const uint32_t *pixels) {
    memcpy(gathered + top * gathered_width, pixels, sizeof *pixels * height * gathered_width);
}

/* Blends all but the first of the picture's draws as a scene would, for which the fast path has shortcuts. */
static void make_layers(frame_maker *maker, const ss_pass *pass) {
    static const ss_blend_state over = {
        true,          SS_FACTOR_SOURCE_ALPHA,           SS_FACTOR_ONE_MINUS_SOURCE_ALPHA,
        SS_FACTOR_ONE, SS_FACTOR_ONE_MINUS_SOURCE_ALPHA, .color_op = SS_EQUATION_ADD};
    for (uint32_t i = pass->draw_count > 1; i < pass->draw_count; i++) {
        ss_state *state = (ss_state *)&pass->draws[i].state;
        state->keeps_depth = maker->is_touchy = true;
        state->depth_test = SS_LESS_EQUAL;
        if (!state->blend.enabled) state->blend = over;
    }
}

/* A queried draw goes the ordered way, quad by quad, past the shortcuts for whole draws and triangles. */
static void set_queried(const ss_frame *frame, bool is_queried) {
    for (const ss_pass *pass = frame->passes; pass <= ss_last_pass(frame); pass++)
        for (uint32_t i = 0; i < pass->draw_count; i++)
            ((ss_draw *)pass->draws)[i].state.is_queried = is_queried;
}

/* `rasters` have one thread and three. One of them hands its picture over in parts. They must give the same
 * bytes, even where only the second may take shortcuts. */
static void check_frame(frame_maker *maker, ss_raster *const rasters[2], uint64_t seed, tally *total) {
    ss_frame frame = random_frame(maker, seed);
    if (seed % 5 == 2) make_layers(maker, ss_last_pass(&frame));
    fprintf(stderr, "seed %llu, features %u\n", (unsigned long long)seed, maker->features);
    const ss_target *target = ss_last_pass(&frame)->target;
    uint8_t *pictures[3];
    for (int i = 0; i < 3; i++)
        pictures[i] = SS_NEW(&maker->arena, uint8_t, 4 * target->width * target->height);
    gathered_width = target->width;

    results fast[2];
    for (uint64_t i = 0; i < 2; i++) {
        bool in_parts = seed / 4 % 2 == i; /* and then the third picture is lent as room to work in */
        gathered = (uint32_t *)pictures[i];
        set_queried(&frame, i == 0 && maker->features & RECORDED);
        CHECK(ss_raster_draw(rasters[i], &frame, pictures[in_parts ? 2 : i], in_parts ? gather : NULL,
                             &maker->error));
        fast[i] = take_results(maker, target, pictures[i]);
        if (!in_parts) continue;
        check_probes(rasters[i], &frame, pictures[i], &maker->arena);
        take_results(maker, target, pictures[i]); /* to spoil what the probes drew */
    }
    ss_reference_draw(&frame, pictures[2], &maker->arena);
    results expected = take_results(maker, target, pictures[2]);
    for (uint32_t i = 0; i <= maker->drawn_count; i++) {
        const ss_texture *image = &fast[0].images[i];
        const void *alone = image->levels->texels, *shared = fast[1].images[i].levels->texels;
        CHECK(alone && shared && memcmp(alone, shared, size_of(image)) == 0);
        check_image(image, &expected.images[i], maker->is_touchy, total);
    }
}

int main(int count, char **arguments) {
    uint64_t first = count > 2 ? strtoull(arguments[1], NULL, 10) : 0,
             end = count > 2 ? strtoull(arguments[2], NULL, 10) : 240;
    test_streams_read_as_opengl_does();
    test_bounds_are_the_overlap();

    frame_maker *maker = frame_maker_create();
    ss_executor executors[2] = {{.pool = ss_thread_pool_create(1)}, {.pool = ss_thread_pool_create(3)}};
    ss_raster *rasters[2] = {ss_raster_create(&executors[0]), ss_raster_create(&executors[1])};
    tally total = {0};
    for (uint64_t seed = first; seed < end; seed++) check_frame(maker, rasters, seed, &total);
    fprintf(stderr, "%zu of %zu pixels differ, and %zu are changes\n", total.differing, total.pixels,
            total.changes);
    CHECK(end - first < 100 ||
          (total.changes > total.pixels / 10 && total.differing <= total.pixels / 50000));
    CHECK(end - first < 100 || faulty_pixels > 1000);
    for (int i = 0; i < 2; i++) {
        ss_raster_destroy(rasters[i]);
        ss_thread_pool_destroy(executors[i].pool);
    }
    frame_maker_destroy(maker);
    return 0;
}
