#include "triangles.h"

#include "check.h"
#include "glsl/glsl.h"

struct test_canvas {
    canvas_options options;
    ss_error error;
    ss_trap trap;
    ss_arena arena;
    ss_glsl *glsl;
    ss_executor executor;
    ss_raster *raster;

    ss_executable executable;
    ss_geometry geometry;
    ss_draw draw;
    ss_target target;
    ss_pass pass;
    ss_frame frame;

    uint8_t *pixels;
    ss_arena survey_arena;
    ss_pick pick;
};

static const char VERTEX[] =
    "#version 300 es\n"
    "in vec3 position; in vec2 texCoord; out vec4 clip; flat out int last;\n"
    "void main() { gl_Position = clip = vec4(position, texCoord.x); last = gl_VertexID; }";

test_canvas *canvas_create(canvas_options options) {
    test_canvas *self = calloc(1, sizeof *self);
    CHECK(self);
    self->options = options;
    self->trap.error = &self->error;
    self->arena.trap = &self->trap;
    if (setjmp(self->trap.jump)) abort();

    char fragment[1024];
    snprintf(fragment, sizeof fragment,
             "#version 300 es\nprecision highp float; in vec4 clip; flat in int last; out vec4 result;\n"
             "void main() { %s }",
             options.body ? options.body : "result = vec4(1);");
    self->glsl = ss_glsl_compile((ss_source){VERTEX, strlen(VERTEX)}, (ss_source){fragment, strlen(fragment)},
                                 &self->error);
    CHECK(self->glsl);
    self->executable.program =
        ss_glsl_lower(self->glsl, (ss_lower_options){.show_variable = -1}, &self->arena);
    self->executor.pool = ss_thread_pool_create(ss_max(options.threads, 1));
    self->raster = ss_raster_create(&self->executor);
    self->target = (ss_target){.width = options.width,
                               .height = options.height,
                               .samples = ss_max(options.samples, 1),
                               .color_count = 1};
    self->pass = (ss_pass){.target = &self->target, .draws = &self->draw, .draw_count = 1};
    self->frame = (ss_frame){.passes = &self->pass, .pass_count = 1};

    size_t pixels = (size_t)options.width * options.height;
    self->pixels = malloc(4 * pixels); /* by itself, so that the sanitizer sees a write past either end */
    CHECK(self->pixels);
    return self;
}

void canvas_destroy(test_canvas *self) {
    ss_raster_destroy(self->raster);
    ss_thread_pool_destroy(self->executor.pool);
    ss_arena_release(&self->survey_arena);
    ss_arena_release(&self->arena);
    ss_glsl_destroy(self->glsl);
    free(self->pixels);
    free(self);
}

static const ss_frame *frame_for(test_canvas *self, triangle_list list) {
    const clip_point *first = list.points;
    self->geometry =
        (ss_geometry){.streams = {[0] = {{&first->x, &first->y, &first->z}, .stride = sizeof *first},
                                  [2] = {{&first->w}, .stride = sizeof *first}},
                      .indices = list.indices,
                      .index_size = sizeof *list.indices};
    ss_rectangle all = {0, 0, self->target.width, self->target.height};
    self->draw = (ss_draw){.executable = &self->executable,
                           .geometry = &self->geometry,
                           .primitive_count = list.triangle_count,
                           .vertex_count = list.point_count,
                           .viewport = all,
                           .scissor = all,
                           .state = {.cull = self->options.two_sided ? SS_CULL_NONE : SS_CULL_BACK}};
    return &self->frame;
}

const uint8_t *canvas_draw(test_canvas *self, triangle_list list) {
    CHECK(ss_raster_draw(self->raster, frame_for(self, list), self->pixels, NULL, &self->error));
    return self->pixels;
}

static struct { uint32_t *pixels, width, count; } gathered;

static void gather_part(uint32_t top, uint32_t height, const uint32_t *pixels) {
    memcpy(gathered.pixels + top * gathered.width, pixels, sizeof *pixels * height * gathered.width);
    gathered.count += gathered.width * height;
}

const uint8_t *canvas_draw_in_parts(test_canvas *self, triangle_list list) {
    uint32_t count = self->options.width * self->options.height;
    uint8_t *room = malloc(4 * count);
    CHECK(room);
    gathered.pixels = memset(self->pixels, 0x55, 4 * count);
    gathered.width = self->options.width;
    gathered.count = 0;
    CHECK(ss_raster_draw(self->raster, frame_for(self, list), room, gather_part, &self->error));
    CHECK(gathered.count == count);
    free(room);
    return self->pixels;
}

const whole_survey *canvas_survey(test_canvas *self, triangle_list list) {
    ss_arena_release(&self->survey_arena);
    self->survey_arena.trap = self->arena.trap;
    whole_survey *whole =
        whole_survey_create(&self->survey_arena, self->raster, self->options.width * self->options.height,
                            SS_WITH_NEARNESS | SS_WITH_VALUES);
    CHECK(ss_raster_survey(self->raster, frame_for(self, list), &whole->survey, &self->error));
    return whole;
}

const ss_pick *canvas_pick(test_canvas *self, triangle_list list, uint32_t x, uint32_t y) {
    CHECK(ss_raster_pick(self->raster, frame_for(self, list), (ss_probe){.x = x, .y = y}, &self->pick,
                         &self->error));
    return &self->pick;
}

double next_random(uint64_t *state) {
    *state ^= *state << 13;
    *state ^= *state >> 7;
    *state ^= *state << 17;
    return (double)(*state >> 11) / 0x1p53;
}
