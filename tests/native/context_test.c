/* The recorder of src/context, against a plain model that carries out each call at once. Its draws only add
 * whole numbers, so the model needs no rasterizer. */
#include "allocation.h"
#include "check.h"
#include "context/inspect/parts.h"
#include "context/programs/linker.h"
#include "context/recorder.h"

enum { SIDE = 4, LAYERS = 2, FLAT = 4, IMAGES = FLAT + 2 }; /* then one with layers, and one with 4 samples */
enum { LAYERED = FLAT, MULTISAMPLED };

/* It adds the texel under each pixel, a uniform and an attribute, and keeps the sum's last 3 digits. */
static const char VERTEX[] = "#version 300 es\n"
                             "layout(location = 0) in float given; flat out float amount; uniform float z;\n"
                             "void main() {\n"
                             "  amount = given;\n"
                             "  gl_Position = vec4(2 * (gl_VertexID & 1) - 1, (gl_VertexID & 2) - 1, z, 1);\n"
                             "}";
static const char FRAGMENT[] =
    "#version 300 es\n"
    "precision highp float; flat in float amount; uniform sampler2D source; out vec4 color;\n"
    "void main() { color = vec4(int(texelFetch(source, ivec2(gl_FragCoord), 0).r + amount) % 1000); }";

typedef struct model {
    float colors[LAYERS][SIDE][SIDE], depths[SIDE][SIDE];
} model;

typedef struct world {
    ss_error error;
    ss_context *context;
    ss_linked *linked;
    ss_store *store;
    ss_image *colors[IMAGES], *depths[IMAGES];
    model models[IMAGES];
    float amount;
    uint32_t seed;
} world;

static uint32_t below(world *self, uint32_t count) {
    self->seed = self->seed * 1664525 + 1013904223;
    return (self->seed >> 8) % count;
}

static bool define(world *self, uint32_t i) {
    uint32_t samples = i == MULTISAMPLED ? 4 : 1;
    if (!ss_image_define(self->colors[i], 0, SS_RGBA32F, SIDE, SIDE, i == LAYERED ? LAYERS : 1, samples, 0,
                         0))
        return false;
    memset(self->models[i].colors, 0, sizeof self->models[i].colors);
    if (!ss_image_define(self->depths[i], 0, SS_DEPTH32F, SIDE, SIDE, 1, samples, 0, 0)) return false;
    for (int at = 0; at < SIDE * SIDE; at++) self->models[i].depths[at / SIDE][at % SIDE] = 1;
    return true;
}

static void start(world *self, ss_renderer *renderer, uint32_t seed) {
    *self = (world){.seed = seed};
    ss_context *context = self->context = ss_context_create(renderer, &self->error);
    self->linked = ss_linked_create(
        context, ss_compiled_create(context, SS_STAGE_VERTEX, VERTEX, strlen(VERTEX)),
        ss_compiled_create(context, SS_STAGE_FRAGMENT, FRAGMENT, strlen(FRAGMENT)), "", "", false);
    CHECK(self->linked);
    ss_context_set_program(context, self->linked);
    self->store = ss_store_create(context);
    CHECK(ss_store_resize(self->store, 8 * sizeof(float)));
    ss_context_set_stream(context, 0, self->store, 0, 0, 1, SS_F32, false, false, 1);
    ss_context_set_viewport(context, 0, 0, SIDE, SIDE);
    ss_context_state(context)->blend = (ss_blend_state){.enabled = true, SS_FACTOR_ONE, SS_FACTOR_ONE};
    for (uint32_t i = 0; i < IMAGES; i++) {
        self->colors[i] = ss_image_create(context);
        self->depths[i] = ss_image_create(context);
        CHECK(define(self, i));
    }
}

/* ---- Calls. Each gives false if the context refused it ---- */

static ss_rectangle some_box(world *self) {
    if (below(self, 2)) return (ss_rectangle){0, 0, SIDE, SIDE};
    uint32_t left = below(self, SIDE), bottom = below(self, SIDE);
    return (ss_rectangle){(int32_t)left, (int32_t)bottom, 1 + below(self, SIDE - left),
                          1 + below(self, SIDE - bottom)};
}

#define EACH_PIXEL(box)                                                                                      \
    for (uint32_t y = (uint32_t)(box).bottom; y < (box).bottom + (box).height; y++)                          \
        for (uint32_t x = (uint32_t)(box).left; x < (box).left + (box).width; x++)

static uint32_t aim(world *self, uint32_t i, ss_rectangle box) {
    uint32_t layer = i == LAYERED ? below(self, LAYERS) : 0;
    ss_context_set_attachment(self->context, 0, self->colors[i], 0, layer);
    ss_context_set_attachment(self->context, SS_ATTACHMENT_DEPTH, self->depths[i], 0, 0);
    ss_context_set_scissor(self->context, true, box.left, box.bottom, box.width, box.height);
    return layer;
}

static float some_depth(world *self) { return (float)(1 + below(self, 7)) / 8; }

static bool draw(world *self, uint32_t i, uint32_t source) {
    ss_rectangle box = some_box(self);
    uint32_t layer = aim(self, i, box);
    float depth = some_depth(self);
    bool tests = below(self, 2);
    ss_state *state = ss_context_state(self->context);
    state->depth_test = tests ? SS_LESS_EQUAL : SS_ALWAYS;
    state->keeps_depth = !tests;
    ss_linked_words(self->linked)[SS_DEPTH_RANGE_WORDS].f = 2 * depth - 1;
    ss_context_set_texture(self->context, 0, self->colors[source], SS_TEXTURE_2D, 0, 1);
    if (ss_context_draw(self->context, SS_MODE_TRIANGLE_STRIP, 0, 4, 1, NULL, 0) != SS_DRAW_RECORDED)
        return false;
    model *own = &self->models[i];
    EACH_PIXEL(box) {
        if (tests && depth > own->depths[y][x]) continue;
        own->colors[layer][y][x] += fmodf(self->models[source].colors[0][y][x] + self->amount, 1000);
        if (tests) own->depths[y][x] = depth;
    }
    return true;
}

static bool clear(world *self, uint32_t i) {
    ss_rectangle box = some_box(self);
    uint32_t layer = aim(self, i, box);
    bool is_color = below(self, 2);
    float value = is_color ? (float)below(self, 100) : some_depth(self);
    if (!ss_context_clear(self->context, is_color ? 1 : SS_PART_DEPTHS, value, 0, 0, 0, 0, value, 0, 0))
        return false;
    EACH_PIXEL(box)(is_color ? self->models[i].colors[layer] : self->models[i].depths)[y][x] = value;
    return true;
}

static bool upload(world *self, uint32_t i) {
    ss_rectangle box = some_box(self);
    ss_write write = {.box = {(uint32_t)box.left, (uint32_t)box.bottom, 0, box.width, box.height, 1}};
    bool is_color = below(self, 2);
    float value = is_color ? (float)below(self, 100) : some_depth(self);
    float *texels = ss_image_write((is_color ? self->colors : self->depths)[i], 0, SS_PLANE_TEXELS, &write);
    if (!texels) return false;
    uint32_t words = is_color ? 4 : 1;
    EACH_PIXEL(box) {
        for (uint32_t word = 0; word < words; word++) texels[(y * SIDE + x) * words + word] = value;
        (is_color ? self->models[i].colors[0] : self->models[i].depths)[y][x] = value;
    }
    return true;
}

static bool blit(world *self, uint32_t i, uint32_t source) {
    bool is_color = below(self, 2);
    ss_image **images = is_color ? self->colors : self->depths;
    ss_write write = {.kind = SS_WRITE_BLIT, .box = {0, 0, 0, SIDE, SIDE, 1}, .source = images[source]};
    if (!ss_image_blit_whole(images[i], 0, SS_PLANE_TEXELS, &write)) return false;
    model *to = &self->models[i], *from = &self->models[source];
    memcpy(is_color ? to->colors[0] : to->depths, is_color ? from->colors[0] : from->depths,
           sizeof to->depths);
    return true;
}

static bool change_amount(world *self) {
    /* The second half is read by no draw. */
    uint32_t place = 4 * below(self, 2);
    float amount = (float)below(self, 50);
    uint8_t *bytes = ss_store_write(self->store, place * sizeof amount, sizeof amount);
    if (bytes) memcpy(bytes, &amount, sizeof amount);
    if (bytes && !place) self->amount = amount;
    return bytes;
}

static bool check_colors(world *self, uint32_t i, bool is_resolved) {
    const float *texels = is_resolved ? ss_image_read_resolved(self->colors[i], 0)
                                      : ss_image_read(self->colors[i], 0, SS_PLANE_TEXELS);
    size_t samples = i == MULTISAMPLED && !is_resolved ? 4 : 1;
    for (size_t at = 0; texels && at < samples * SIDE * SIDE * (i == LAYERED ? LAYERS : 1); at++) {
        size_t pixel = at / samples;
        CHECK_NEAR(texels[4 * at],
                   self->models[i].colors[pixel / SIDE / SIDE][pixel / SIDE % SIDE][pixel % SIDE], 0);
    }
    return texels;
}

static bool check_depths(world *self, uint32_t i) {
    const float *depths = ss_image_read(self->depths[i], 0, SS_PLANE_TEXELS);
    for (int at = 0; depths && at < SIDE * SIDE; at++)
        CHECK_NEAR(depths[at], self->models[i].depths[at / SIDE][at % SIDE], 0);
    return depths;
}

/* One call in `rarity` or so looks at texels. */
static bool call(world *self, uint32_t rarity) {
    uint32_t i = below(self, IMAGES), source = (i + 1 + below(self, FLAT - 1)) % FLAT;
    if (!below(self, rarity)) {
        uint32_t kind = below(self, 5);
        if (kind == 0) return check_depths(self, i);
        if (kind == 1) return i == MULTISAMPLED ? ss_context_flush(self->context) : upload(self, i);
        return check_colors(self, i, kind == 2);
    }
    uint32_t kind = below(self, 100);
    if (kind < 25) return clear(self, i);
    if (kind < 35) return change_amount(self);
    if (kind < 36) return define(self, i);
    if (kind < 46 && i != LAYERED) return blit(self, source, i);
    return draw(self, i, source) && (below(self, 2) || draw(self, i, source));
}

static void check_all(world *self) {
    for (uint32_t i = 0; i < IMAGES; i++) CHECK(check_colors(self, i, true) && check_depths(self, i));
}

/* ---- Tests ---- */

static void test_calls_in_any_order(ss_renderer *renderer) {
    static const uint32_t RARITIES[] = {2, 6, 30, 3000};
    for (uint32_t seed = 0; seed < 24; seed++) {
        world self;
        start(&self, renderer, seed);
        for (uint32_t i = 0; i < (seed < 4 ? 4000 : 300); i++) CHECK(call(&self, RARITIES[seed % 4]));
        check_all(&self);
        for (uint32_t i = 0; i < IMAGES; i++) CHECK(define(&self, i));
        CHECK(!self.context->oldest && !self.context->kept_bytes && !self.context->unrun_count);
        ss_context_destroy(self.context);
    }
}

static void test_a_refused_call_changes_nothing(ss_renderer *renderer) {
    world self;
    start(&self, renderer, 100);
    uint32_t refusals = 0;
    for (int i = 0; i < 3000; i++) {
        fail_allocation_after(below(&self, 12));
        if (call(&self, 5)) continue;
        CHECK(self.error.status == SS_ERROR_MEMORY);
        refusals++;
    }
    fail_allocation_after(-1);
    CHECK(refusals > 100);
    check_all(&self);
    ss_context_destroy(self.context);
}

/* Two images that are drawn into each other, and never cleared. */
static void test_history_is_exact_and_bounded(ss_renderer *renderer) {
    enum { STEPS = 1500 };
    static float before[STEPS];
    world self;
    start(&self, renderer, 200);
    for (uint32_t step = 0; step < STEPS; step++) {
        before[step] = self.models[step % 2].colors[0][SIDE - 1][SIDE - 1];
        self.amount = (float)(step % 50);
        memcpy(ss_store_write(self.store, 0, sizeof self.amount), &self.amount, sizeof self.amount);
        CHECK(draw(&self, step % 2, !(step % 2)));
        if (step % 3 == 0) CHECK(check_colors(&self, step % 2, true));
        CHECK(self.context->pass_count <= 1024);
    }
    uint32_t recalled = 0;
    for (ss_event *event = self.context->newest; event && event->kind == SS_EVENT_PASS;
         event = event->older) {
        ss_staged_pass staged;
        CHECK(ss_event_recall(event, &staged));
        const float *samples = staged.target.colors->samples;
        CHECK_NEAR(samples[4 * (SIDE * SIDE - 1)], before[event->pass.notes->number - 1], 0);
        recalled++;
    }
    CHECK(recalled > 400);
    check_all(&self);
    ss_context_destroy(self.context);
}

static uint32_t runs;

static void count_run(double work) {
    runs += work > 0;
    CHECK(runs < 128 * 7);
}

/* Two large images are drawn into each other. Their versions are far more than the budget, so most must be
 * drawn again: about n log n times in all. */
static void test_going_back_through_a_long_history(ss_renderer *renderer) {
    enum { PASSES = 128, WIDE = 512 };
    float before[PASSES], now[2] = {0};
    world self;
    start(&self, renderer, 250);
    for (int i = 0; i < 2; i++) CHECK(ss_image_define(self.colors[i], 0, SS_RGBA32F, WIDE, WIDE, 1, 1, 0, 0));
    memcpy(ss_store_write(self.store, 0, sizeof(float)), &(float){1}, sizeof(float));
    for (int i = 0; i < PASSES; i++) {
        ss_context_set_attachment(self.context, 0, self.colors[i % 2], 0, 0);
        ss_context_set_texture(self.context, 0, self.colors[!(i % 2)], SS_TEXTURE_2D, 0, 1);
        CHECK(ss_context_draw(self.context, SS_MODE_TRIANGLE_STRIP, 0, 4, 1, NULL, 0));
        CHECK(ss_context_flush(self.context));
        before[i] = now[i % 2];
        now[i % 2] += fmodf(now[!(i % 2)] + 1, 1000);
    }

    ss_context_tell_of_work(self.context, count_run);
    for (ss_event *event = self.context->newest; event->pass.rank > 2; event = event->older) {
        ss_staged_pass staged;
        CHECK(ss_event_recall(event, &staged));
        CHECK_NEAR(*(float *)staged.target.colors->samples, before[event->pass.notes->number - 1], 0);
        CHECK(self.context->kept_bytes < 2 * ss_context_budget(self.context));
    }
    CHECK(runs > 0);
    ss_context_destroy(self.context);
}

/* The number after the last of these keys, or -1. */
static double number_after(const char *json, const char *key) {
    double number = -1;
    for (const char *at = json; (at = strstr(at, key));) number = strtod(at += strlen(key), NULL);
    return number;
}

/* Goes back through a pixel's events. The latest pass, if no write follows it, must replay to the model. */
static bool inspect(world *self, uint32_t i, bool is_depth, uint32_t *compared) {
    uint32_t x = below(self, SIDE), y = below(self, SIDE);
    uint32_t layer = i == LAYERED && !is_depth ? below(self, LAYERS) : 0;
    char *json = ss_image_inspect_texel((is_depth ? self->depths : self->colors)[i], 0, x, y, layer, false);
    for (bool is_latest = true; json;) {
        const char *cause = strstr(json, "\"earlier\":");
        if (!cause) cause = strstr(json, "\"cause\":");
        double serial = cause ? number_after(cause, "\"event\":") : -1;
        uint32_t attachment = !cause || serial < 0 ? 0 : (uint32_t)number_after(cause, "\"attachment\":");
        if (is_latest && strstr(json, "\"kind\":\"pass\"")) {
            CHECK_NEAR(number_after(json, "],\"color\":["),
                       is_depth ? self->models[i].depths[y][x] : self->models[i].colors[layer][y][x], 0);
            is_latest = false;
            ++*compared;
        }
        free(json);
        if (serial < 0) return true;
        json =
            ss_context_inspect_event(self->context, serial, attachment, is_depth ? SS_DEPTH32F : SS_RGBA32F,
                                     x, y, layer, below(self, 2) << 16, SS_ANY, SS_ANY, SS_ANY);
    }
    return false;
}

static void test_inspecting_changes_nothing_even_if_it_is_refused(ss_renderer *renderer) {
    uint32_t compared = 0, refusals = 0;
    for (uint32_t seed = 0; seed < 6; seed++) {
        world self;
        start(&self, renderer, 500 + seed);
        for (int round = 0; round < 60; round++) {
            for (int i = 0; i < 8; i++) CHECK(call(&self, seed < 3 ? 6 : 3000));
            fail_allocation_after(round % 2 ? (long)below(&self, 24) : -1);
            if (!inspect(&self, below(&self, IMAGES), !below(&self, 3), &compared)) {
                CHECK(round % 2 && self.error.status == SS_ERROR_MEMORY);
                refusals++;
            }
            fail_allocation_after(-1);
        }
        check_all(&self);
        ss_context_destroy(self.context);
    }
    CHECK(compared > 100 && refusals > 30);
}

static void test_work_that_is_cleared_over_is_dropped(ss_renderer *renderer) {
    world self;
    start(&self, renderer, 300);
    for (int frame = 0; frame < 50; frame++) {
        for (uint32_t i = 0; i < 2; i++) {
            aim(&self, i, (ss_rectangle){0, 0, SIDE, SIDE});
            CHECK(ss_context_clear(self.context, 1 | SS_PART_DEPTHS, 0, 0, 0, 0, 0, 1, 0, 0));
            CHECK(draw(&self, i, i ? 0 : 2));
        }
        CHECK(self.context->pass_count == 2 && self.context->unrun_count == 2);
    }
    ss_context_destroy(self.context);
}

static void test_ranges(ss_renderer *renderer) {
    world self;
    start(&self, renderer, 400);
    ss_context *context = self.context;
    aim(&self, 0, (ss_rectangle){0, 0, SIDE, SIDE});
    CHECK(ss_context_draw(context, SS_MODE_POINTS, 0, 1, 8, NULL, 0) == SS_DRAW_RECORDED);
    CHECK(ss_context_draw(context, SS_MODE_POINTS, 0, 1, 9, NULL, 0) == SS_DRAW_PADDED);
    CHECK(ss_context_draw(context, SS_MODE_POINTS, 0, 1, 1 << 29, NULL, 0) == SS_DRAW_OUT_OF_RANGE);
    ss_context_set_stream(context, 0, self.store, 4, 0, 1, SS_F32, false, false, 0);
    CHECK(ss_context_draw(context, SS_MODE_POINTS, 6, 1, 1, NULL, 0) == SS_DRAW_RECORDED);
    CHECK(ss_context_draw(context, SS_MODE_POINTS, 6, 2, 1, NULL, 0) == SS_DRAW_PADDED);
    CHECK(ss_context_draw(context, SS_MODE_POINTS, UINT32_MAX, 2, 1, NULL, 0) == SS_DRAW_OUT_OF_RANGE);

    ss_store *indices = ss_store_create(context);
    CHECK(ss_store_resize(indices, 4));
    memcpy(ss_store_write(indices, 0, 4), (uint8_t[]){255, 6, 255, 7}, 4);
    CHECK(ss_context_draw(context, SS_MODE_POINTS, 0, 3, 1, indices, 1) == SS_DRAW_RECORDED);
    CHECK(ss_context_draw(context, SS_MODE_POINTS, 0, 4, 1, indices, 1) == SS_DRAW_PADDED);
    CHECK(ss_context_draw(context, SS_MODE_POINTS, 4, 1, 1, indices, 1) == SS_DRAW_OUT_OF_RANGE);
    CHECK(ss_context_draw(context, SS_MODE_POINTS, 1, 1, 1, indices, 2) == SS_DRAW_OUT_OF_RANGE);
    CHECK(ss_context_draw(context, SS_MODE_POINTS, 0, 1u << 30, 1, indices, 4) == SS_DRAW_OUT_OF_RANGE);
    CHECK(!ss_store_read(indices, 2, 3) && !ss_store_write(indices, UINT32_MAX, 2));
    ss_store_release(indices);
    CHECK(ss_context_flush(context));
    ss_context_destroy(context);
}

int main(void) {
    ss_renderer *renderer = ss_renderer_create(1, &(ss_error){0});
    test_calls_in_any_order(renderer);
    test_a_refused_call_changes_nothing(renderer);
    test_history_is_exact_and_bounded(renderer);
    test_going_back_through_a_long_history(renderer);
    test_inspecting_changes_nothing_even_if_it_is_refused(renderer);
    test_work_that_is_cleared_over_is_dropped(renderer);
    test_ranges(renderer);
    ss_renderer_destroy(renderer);
    return 0;
}
