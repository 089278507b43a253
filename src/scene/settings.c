/* From a scene's values to its matrices. */
#include "scene/settings.h"

#include <cglm/cglm.h>

ss_settings ss_default_settings(void) {
    return (ss_settings){.scale = {1, 1, 1},
                         .camera = {.fov = 30},
                         .background = {0.125f, 0.137f, 0.161f, 1},
                         .width = 512,
                         .height = 512,
                         .samples = 4};
}

static float largest_scale(const ss_settings *settings) {
    const float *scale = settings->scale;
    float largest = fmaxf(fmaxf(fabsf(scale[0]), fabsf(scale[1])), fabsf(scale[2]));
    return largest > 0 ? largest : 1;
}

/* Of a sphere about the model's origin that holds it however it is turned. */
static float bounding_radius(const ss_settings *settings, const ss_mesh *mesh) {
    return (mesh->radius > 0 ? mesh->radius : 0.5f) * largest_scale(settings);
}

static float aspect_of(const ss_settings *settings) {
    return (float)settings->width / (float)settings->height;
}

ss_camera ss_framed_camera(const ss_settings *settings, const ss_mesh *mesh) {
    const float fill = 0.85f; /* of the picture's shorter side */
    ss_camera camera = settings->camera;
    if (!camera.has_target) memcpy(camera.target, settings->position, sizeof camera.target);
    if (!camera.has_position) {
        /* The sphere's outline is the cone of sight lines that touch it. */
        float slope = fill * tanf(glm_rad(camera.fov) / 2) * fminf(1, aspect_of(settings));
        float distance = bounding_radius(settings, mesh) * sqrtf(1 + slope * slope) / slope;
        glm_vec3_copy(camera.target, camera.position);
        camera.position[2] += settings->axes == SS_AXES_UNITY ? -distance : distance;
    }
    return camera;
}

/* Translation × rotation × scale. The rotation is about Z, then X, then Y. */
static void place_model(const ss_settings *settings, ss_draw *draw) {
    vec3 angles, scale, inverse_scale;
    for (int i = 0; i < 3; i++) {
        angles[i] = glm_rad(fmodf(settings->rotation[i], 360));
        scale[i] = settings->scale[i];
        /* A flattened model gets the normals that it tends to as it gets thinner. */
        inverse_scale[i] = 1 / (scale[i] != 0 ? scale[i] : 1e-6f * largest_scale(settings));
        draw->clockwise ^= scale[i] < 0;
    }
    mat4 rotation, model, inverse_transpose;
    glm_euler_yxz(angles, rotation);
    glm_scale_to(rotation, scale, model);
    memcpy(model[3], settings->position, sizeof settings->position);
    memcpy(draw->model, model, sizeof draw->model);

    /* A rotation is its own inverse transpose, so only the scale is inverted. */
    mat3 normal;
    glm_scale_to(rotation, inverse_scale, inverse_transpose);
    glm_mat4_pick3(inverse_transpose, normal);
    memcpy(draw->normal, normal, sizeof draw->normal);
}

/* View space is right-handed and looks down −Z under both axes, as it does in Unity's shaders. */
static void look(ss_camera camera, ss_axes axes, mat4 view) {
    vec3 to_right_handed = {1, 1, axes == SS_AXES_UNITY ? -1.0f : 1.0f}, eye, forward, up = {0, 1, 0};
    glm_vec3_mul(camera.position, to_right_handed, eye);
    glm_vec3_sub(camera.target, camera.position, forward);
    glm_vec3_mul(forward, to_right_handed, forward);
    glm_vec3_divs(forward, fmaxf(fmaxf(fabsf(forward[0]), fabsf(forward[1])), fabsf(forward[2])), forward);

    /* Straight above or below, the camera is turned as if it had swung there from the front. */
    if (hypotf(forward[0], forward[2]) < 1e-6f) glm_vec3_copy((vec3){0, 0, forward[1]}, up);
    glm_look(GLM_VEC3_ZERO, forward, up, view);
    glm_vec3_negate(eye);
    glm_translate(view, eye);
    glm_scale(view, to_right_handed);
}

/* Depth is most precise when the near plane is as far away as it can be. Both planes leave plenty of room for
 * a vertex shader to move the model. */
static void project(const ss_settings *settings, float radius, mat4 view, mat4 projection) {
    vec3 centre;
    memcpy(centre, settings->position, sizeof centre);
    glm_mat4_mulv3(view, centre, 1, centre);
    float depth = -centre[2];
    float near = fmaxf((depth - radius) / 8, radius / 256), far = 256 * (fabsf(depth) + radius);
    glm_perspective(glm_rad(settings->camera.fov), aspect_of(settings), near, far, projection);
}

static bool all_finite(const float *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isfinite(values[i])) return false;
    return true;
}

static bool check(const ss_settings *settings, ss_error *error) {
    if (settings->width - 1 >= SS_MAX_IMAGE_SIDE || settings->height - 1 >= SS_MAX_IMAGE_SIDE)
        return ss_fail(error, SS_ERROR_SCENE, "The width and height must be from 1 to %d.",
                       SS_MAX_IMAGE_SIDE);
    if (settings->samples != 1 && settings->samples != 4)
        return ss_fail(error, SS_ERROR_SCENE, "There must be 1 or 4 samples.");
    if (!(settings->camera.fov > 0 && settings->camera.fov < 180))
        return ss_fail(error, SS_ERROR_SCENE, "The field of view must be above 0 and below 180 degrees.");
    for (int i = 0; i < 4; i++)
        if (!(settings->background[i] >= 0 && settings->background[i] <= 1))
            return ss_fail(error, SS_ERROR_SCENE, "The background's channels must be from 0 to 1.");
    return true;
}

bool ss_draw_init(ss_draw *draw, const ss_settings *settings, const ss_mesh *mesh, ss_error *error) {
    if (!check(settings, error)) return false;
    *draw = (ss_draw){.mesh = mesh,
                      .orientation = {settings->z_up, settings->axes == SS_AXES_UNITY},
                      .width = settings->width,
                      .height = settings->height,
                      .samples = settings->samples,
                      .two_sided = settings->two_sided,
                      .srgb = settings->color_space == SS_COLOR_SPACE_LINEAR};
    for (int i = 0; i < 4; i++) draw->background[i] = (uint8_t)lroundf(settings->background[i] * 255);

    ss_camera camera = ss_framed_camera(settings, mesh);
    if (glm_vec3_eqv(camera.position, camera.target))
        return ss_fail(error, SS_ERROR_SCENE,
                       "The camera is at its target, so it has no direction to look in.");
    mat4 view, projection;
    place_model(settings, draw);
    look(camera, settings->axes, view);
    project(settings, bounding_radius(settings, mesh), view, projection);
    memcpy(draw->view, view, sizeof draw->view);
    memcpy(draw->projection, projection, sizeof draw->projection);
    glm_vec3_copy(camera.position, draw->camera_position);

    return (all_finite(draw->model, 16) && all_finite(draw->normal, 9) && all_finite(draw->view, 16) &&
            all_finite(draw->projection, 16) && draw->projection[14] != 0) ||
           ss_fail(error, SS_ERROR_SCENE,
                   "The transform or the camera is too large or too small for 32-bit floats.");
}
