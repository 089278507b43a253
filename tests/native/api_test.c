/* The public header, as a C program uses it. */
#include "allocation.h"
#include "check.h"
#include "shadescope.h"

#include <string.h>

enum { SIDE = 33, CENTRE = 4 * (SIDE * SIDE / 2) };

static const char SHADER[] = "#version 300 es\n"
                             "precision highp float;\n"
                             "uniform vec3 lightDirection; // @direction default(0, 0, -1)\n"
                             "uniform vec3 lightColor, skyColor, groundColor; // @color\n"
                             "uniform float intensity, time;\n"
                             "uniform int steps;\n"
                             "in vec3 worldNormal; out vec4 color;\n"
                             "void main() {\n"
                             "  vec3 lit = lightColor * dot(normalize(worldNormal), lightDirection);\n"
                             "  color = vec4(lit + intensity * (skyColor + groundColor) + time, 1.0);\n"
                             "}\n";

typedef struct objects {
    ss_shader *shader;
    ss_model *model;
    ss_scene *scene;
    ss_renderer *renderer;
    ss_error error;
    _Alignas(4) uint8_t pixels[4 * SIDE * SIDE];
} objects;

static bool create(objects *all) {
    all->shader = ss_shader_create(NULL, 0, SHADER, strlen(SHADER), &all->error);
    all->model = all->shader ? ss_model_create_shape("cube", &all->error) : NULL;
    all->scene = all->model ? ss_scene_create(all->shader, all->model, &all->error) : NULL;
    all->renderer = all->scene ? ss_renderer_create(2, &all->error) : NULL;
    if (all->scene) ss_scene_set_size(all->scene, SIDE, SIDE);
    return all->renderer;
}

static void destroy(objects *all) {
    ss_renderer_destroy(all->renderer);
    ss_scene_destroy(all->scene);
    ss_model_destroy(all->model);
    ss_shader_destroy(all->shader);
}

static bool draw(objects *all) { return ss_render(all->renderer, all->scene, all->pixels, &all->error); }

static bool centre_is(objects *all, uint8_t r, uint8_t g, uint8_t b) {
    return draw(all) && memcmp(all->pixels + CENTRE, (uint8_t[]){r, g, b, 255}, 4) == 0;
}

static void test_each_setter_reaches_the_shader(objects *all) {
    ss_scene *scene = all->scene;
    CHECK(ss_scene_set_light_color(scene, 0.8, 0, 0, &all->error) && centre_is(all, 204, 0, 0));
    CHECK(ss_scene_set_light_direction(scene, 0, 0, -0.5, &all->error) && centre_is(all, 102, 0, 0));
    CHECK(ss_scene_set_sky_color(scene, 0, 1, 0, &all->error) &&
          ss_scene_set_ground_color(scene, 0, 0, 2, &all->error));
    CHECK(ss_scene_set_intensity(scene, 0.2, &all->error) && centre_is(all, 102, 51, 102));
    ss_scene_set_time(scene, 0.2f);
    CHECK(centre_is(all, 153, 102, 153));
    CHECK(ss_scene_set_param(scene, "time", (double[]){0.4}, 1, &all->error) &&
          centre_is(all, 204, 153, 204));

    ss_scene_reset(scene, all->model);
    CHECK(ss_scene_get_width(scene) == 512);
    ss_scene_set_size(scene, SIDE, SIDE);
    CHECK(centre_is(all, 0, 0, 0));
}

static void test_bad_values_are_refused(objects *all) {
    ss_scene *scene = all->scene;
    CHECK(!ss_scene_set_param(scene, "absent", (double[]){1}, 1, &all->error));
    CHECK(!ss_scene_set_param(scene, "skyColor", (double[]){1}, 1, &all->error));
    CHECK(!ss_scene_set_param(scene, "steps", (double[]){1.5}, 1, &all->error));
    CHECK(!ss_scene_set_intensity(scene, NAN, &all->error) && all->error.status == SS_ERROR_SCENE);

    for (int fault = 0; fault < 7; fault++) {
        ss_scene_reset(scene, all->model);
        ss_scene_set_size(scene, fault == 0 ? 0 : SIDE, fault == 1 ? SS_MAX_IMAGE_SIDE + 1 : SIDE);
        if (fault == 2) ss_scene_set_samples(scene, 2);
        if (fault == 3) ss_scene_set_camera_position(scene, 0, 0, 0);
        if (fault == 4) ss_scene_set_camera_fov(scene, 180);
        if (fault == 5) ss_scene_set_rotation(scene, NAN, 0, 0);
        if (fault == 6) ss_scene_show_variable(scene, 99);
        all->error.status = SS_OK;
        CHECK(!draw(all) && all->error.status == SS_ERROR_SCENE);
    }
}

static void test_a_steady_frame_allocates_nothing(objects *all) {
    ss_scene_reset(all->scene, all->model);
    ss_scene_set_size(all->scene, SIDE, SIDE);
    CHECK(draw(all));
    long before = allocation_count();
    ss_scene_set_rotation(all->scene, 10, 20, 30);
    CHECK(ss_scene_set_intensity(all->scene, 2, &all->error) && draw(all));
    CHECK(allocation_count() == before);
}

/* Whichever allocation fails, nothing leaks, and a renderer that was made draws the next picture correctly.
 */
static void test_each_allocation_failing(void) {
    for (long successes = 0;; successes++) {
        objects all = {0};
        fail_allocation_after(successes);
        bool made = create(&all), drawn = made && draw(&all);
        fail_allocation_after(-1);
        CHECK(drawn || all.error.status == SS_ERROR_MEMORY);
        CHECK(!made ||
              (ss_scene_set_light_color(all.scene, 0.8, 0, 0, &all.error) && centre_is(&all, 204, 0, 0)));
        destroy(&all);
        if (drawn) return;
    }
}

int main(void) {
    objects all = {0};
    CHECK(create(&all));
    test_each_setter_reaches_the_shader(&all);
    test_bad_values_are_refused(&all);
    test_a_steady_frame_allocates_nothing(&all);
    destroy(&all);
    test_each_allocation_failing();
    return 0;
}
