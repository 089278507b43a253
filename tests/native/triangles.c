#include "triangles.h"

#include "check.h"
#include "glsl/glsl.h"

struct test_canvas {
    canvas_options options;
    ss_error error;
    ss_trap trap;
    ss_arena arena;
    ss_glsl *glsl;
    ss_thread_pool *pool;
    ss_raster *raster;

    ss_mesh mesh;
    float *channels;
    ss_draw draw;
    ss_raster_job job;

    uint8_t *pixels;
    ss_survey survey;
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
    self->job = (ss_raster_job){
        .draw = &self->draw,
        .program = ss_glsl_lower(self->glsl, (ss_lower_options){.show_variable = -1}, &self->arena)};
    self->pool = ss_thread_pool_create(ss_max(options.threads, 1));
    self->raster = ss_raster_create(self->pool);

    size_t pixels = (size_t)options.width * options.height;
    self->pixels = malloc(4 * pixels); /* by itself, so that the sanitizer sees a write past either end */
    CHECK(self->pixels);
    return self;
}

void canvas_destroy(test_canvas *self) {
    ss_raster_destroy(self->raster);
    ss_thread_pool_destroy(self->pool);
    ss_arena_release(&self->arena);
    ss_glsl_destroy(self->glsl);
    free(self->channels);
    free(self->pixels);
    free(self);
}

static const ss_raster_job *job_for(test_canvas *self, triangle_list list) {
    static const uint32_t channels[] = {SS_CHANNEL_POSITION, SS_CHANNEL_POSITION + 1, SS_CHANNEL_POSITION + 2,
                                        SS_CHANNEL_TEXCOORD};
    free(self->channels);
    self->channels = malloc(sizeof(float) * 4 * list.point_count);
    CHECK(self->channels);
    self->mesh = (ss_mesh){.vertex_count = list.point_count,
                           .triangle_count = list.triangle_count,
                           .indices = (uint32_t *)list.indices};
    for (uint32_t k = 0; k < 4; k++) {
        float *channel = self->mesh.channels[channels[k]] = self->channels + k * list.point_count;
        for (uint32_t i = 0; i < list.point_count; i++) channel[i] = ss_f4_load(&list.points[i])[k];
    }
    self->draw = (ss_draw){.mesh = &self->mesh,
                           .width = self->options.width,
                           .height = self->options.height,
                           .samples = ss_max(self->options.samples, 1),
                           .two_sided = self->options.two_sided};
    return &self->job;
}

const uint8_t *canvas_draw(test_canvas *self, triangle_list list) {
    CHECK(ss_raster_draw(self->raster, job_for(self, list), self->pixels, NULL, &self->error));
    return self->pixels;
}

static struct { uint32_t *pixels, width, count; } gathered;

static void gather_part(uint32_t left, uint32_t top, uint32_t width, uint32_t height, const uint32_t *pixels,
                        uint32_t background) {
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++)
            gathered.pixels[(top + y) * gathered.width + left + x] =
                pixels ? pixels[y * gathered.width + x] : background;
    gathered.count += width * height;
}

const uint8_t *canvas_draw_in_parts(test_canvas *self, triangle_list list) {
    uint32_t count = self->options.width * self->options.height;
    uint8_t *room = malloc(4 * count);
    CHECK(room);
    gathered.pixels = memset(self->pixels, 0x55, 4 * count);
    gathered.width = self->options.width;
    gathered.count = 0;
    CHECK(ss_raster_draw(self->raster, job_for(self, list), room, gather_part, &self->error));
    CHECK(gathered.count == count);
    free(room);
    return self->pixels;
}

const ss_survey *canvas_survey(test_canvas *self, triangle_list list) {
    size_t pixels = (size_t)self->options.width * self->options.height;
    if (!self->survey.values)
        self->survey = (ss_survey){SS_NEW(&self->arena, int32_t, pixels), SS_NEW(&self->arena, float, pixels),
                                   SS_NEW(&self->arena, float, 4 * pixels)};
    CHECK(ss_raster_survey(self->raster, job_for(self, list), &self->survey, &self->error));
    return &self->survey;
}

const ss_pick *canvas_pick(test_canvas *self, triangle_list list, uint32_t x, uint32_t y) {
    CHECK(ss_raster_pick(self->raster, job_for(self, list), x, y, &self->pick, &self->error));
    return &self->pick;
}

double next_random(uint64_t *state) {
    *state ^= *state << 13;
    *state ^= *state >> 7;
    *state ^= *state << 17;
    return (double)(*state >> 11) / 0x1p53;
}
