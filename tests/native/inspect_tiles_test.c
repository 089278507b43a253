/* Analysis and overlays under the sanitizers, in pictures of several tiles. Neither the threads, nor what the
 * arrays held before, nor whether overlays are painted while drawing or afterwards, may change a byte. */
#include "check.h"
#include "shadescope.h"

#include <string.h>

/* It has every fault, and relies on an undefined result. */
static const char FRAGMENT[] = "#version 300 es\n"
                               "precision highp float;\n"
                               "out vec4 color;\n"
                               "void main() {\n"
                               "    vec2 p = gl_FragCoord.xy / 100.0 - 1.0;\n"
                               "    color = vec4(2.0 * p, sqrt(p.x + 0.5), 0.7);\n"
                               "}\n";

static ss_error error;

typedef struct results {
    uint8_t *flags, *bare, *overlaid;
    float *values;
    uint32_t *marks;
} results;

static void *filled(size_t size, int byte) {
    void *memory = malloc(size);
    CHECK(memory);
    return memset(memory, byte, size);
}

static results room_for(size_t count, int byte) {
    return (results){filled(count, byte), filled(4 * count, byte), filled(4 * count, byte),
                     filled(16 * count, byte), filled(4 * count, byte)};
}

static void check_and_free(void *one, void *other, size_t size) {
    CHECK(memcmp(one, other, size) == 0);
    free(one);
    free(other);
}

/* Gives the flags that some pixel has. */
static uint32_t compare(ss_renderer *one, ss_renderer *several, const ss_scene *scene, size_t count,
                        uint32_t overlays) {
    results a = room_for(count, 0), b = room_for(count, 0xa5);
    CHECK(ss_analyze(one, scene, a.flags, a.values, &error) &&
          ss_analyze(several, scene, b.flags, b.values, &error));
    CHECK(ss_find_undefined(one, scene, a.marks, &error) &&
          ss_find_undefined(several, scene, b.marks, &error));
    CHECK(ss_render(one, scene, a.bare, &error));
    CHECK(ss_draw_overlays(one, scene, overlays, memcpy(a.overlaid, a.bare, 4 * count), &error));
    CHECK(ss_render_with_overlays(several, scene, overlays, b.overlaid, b.bare, &error));

    uint32_t seen = 0;
    for (size_t i = 0; i < count; i++) seen |= a.flags[i];
    check_and_free(a.flags, b.flags, count);
    check_and_free(a.values, b.values, 16 * count);
    check_and_free(a.marks, b.marks, 4 * count);
    check_and_free(a.bare, b.bare, 4 * count);
    check_and_free(a.overlaid, b.overlaid, 4 * count);
    return seen;
}

int main(void) {
    enum { FAULTS = SS_OVERLAY_NAN | SS_OVERLAY_NEGATIVE | SS_OVERLAY_CLIPPED };
    static const uint32_t sizes[][2] = {{257, 129}, {130, 66}, {1, 131}, {387, 2}};
    static const uint32_t overlays[] = {SS_OVERLAY_WIREFRAME, SS_OVERLAY_NORMALS,
                                        FAULTS | SS_OVERLAY_WIREFRAME | SS_OVERLAY_NORMALS};
    static const char *const shapes[] = {"screen", "cube", "sphere"};

    ss_renderer *one = ss_renderer_create(1, &error), *several = ss_renderer_create(3, &error);
    ss_shader *shader = ss_shader_create(NULL, 0, FRAGMENT, strlen(FRAGMENT), &error);
    ss_model *extra = ss_model_create_shape("coarse-sphere", &error);
    CHECK(one && several && shader && extra);
    uint32_t seen = 0, turn = 0;
    for (size_t shape = 0; shape < sizeof shapes / sizeof *shapes; shape++) {
        ss_model *model = ss_model_create_shape(shapes[shape], &error);
        ss_scene *scene = ss_scene_create(shader, model, &error);
        CHECK(model && scene);
        for (int is_layered = 0; is_layered <= 1; is_layered++) {
            if (is_layered) {
                ss_scene *object = ss_scene_add_object(scene, shader, extra, &error);
                CHECK(object && ss_scene_set_choice(object, "blend", "alpha", &error) &&
                      ss_scene_set_numbers(object, "instances", (double[]){2}, 1, &error));
                ss_scene_set_position(object, 0.4f, 0, -0.3f);
            }
            for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++, turn++) {
                ss_scene_set_size(scene, sizes[i][0], sizes[i][1]);
                ss_scene_set_samples(scene, (turn + shape) % 2 ? 4 : 1);
                seen |= compare(one, several, scene, (size_t)sizes[i][0] * sizes[i][1], overlays[turn % 3]);
            }
        }
        ss_scene_destroy(scene);
        ss_model_destroy(model);
    }
    CHECK(seen == (SS_PIXEL_COVERED | SS_PIXEL_EDGE | SS_PIXEL_NAN | SS_PIXEL_NEGATIVE | SS_PIXEL_CLIPPED));
    ss_model_destroy(extra);
    ss_shader_destroy(shader);
    ss_renderer_destroy(one);
    ss_renderer_destroy(several);
    return 0;
}
