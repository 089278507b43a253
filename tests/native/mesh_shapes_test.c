/* The built-in shapes, against the formulas for their areas and volumes. */
#include "check.h"
#include "models.h"

static ss_model *shape(const char *name) {
    ss_error error;
    ss_model *model = ss_model_create_shape(name, &error);
    CHECK(model);
    return model;
}

static void check_measures(const char *name, double area, double volume) {
    ss_model *model = shape(name);
    const ss_model_info *info = ss_model_get_info(model);
    CHECK_NEAR(info->area, area, 0.002 * area);
    CHECK_NEAR(info->volume, volume, 0.004 * volume);
    ss_model_destroy(model);
}

/* A closed surface with no seam left open has V - E + F = 2 - 2 × holes, where E = 3F / 2. */
static void check_closed(const char *name, int holes) {
    ss_model *model = shape(name);
    const ss_model_info *info = ss_model_get_info(model);
    CHECK((int)info->vertices - (int)info->triangles / 2 == 2 - 2 * holes);
    CHECK(info->volume > 0);
    ss_model_destroy(model);
}

static void test_normals_and_texcoords_follow_the_winding(const char *name) {
    ss_model *model = shape(name);
    const ss_mesh *mesh = mesh_of(model, SS_NORMALS_FILE);
    const float *u = mesh->channels[SS_CHANNEL_TEXCOORD], *v = mesh->channels[SS_CHANNEL_TEXCOORD + 1];
    for (uint32_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        ss_point face = ss_point_unit(face_normal(mesh, corner / 3));
        CHECK(ss_point_dot(face, corner_vector(mesh, SS_CHANNEL_NORMAL, corner)) > 0.85);
        const uint32_t *t = &mesh->indices[corner - corner % 3];
        CHECK((u[t[1]] - u[t[0]]) * (v[t[2]] - v[t[0]]) > (u[t[2]] - u[t[0]]) * (v[t[1]] - v[t[0]]));
    }
    ss_model_destroy(model);
}

static void test_sphere_is_exact_at_its_vertices(const char *name) {
    ss_model *model = shape(name);
    const ss_mesh *mesh = mesh_of(model, SS_NORMALS_FILE);
    for (uint32_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        ss_point twice = ss_point_scale(corner_vector(mesh, SS_CHANNEL_POSITION, corner), 2);
        CHECK(ss_point_length(ss_point_sub(twice, corner_vector(mesh, SS_CHANNEL_NORMAL, corner))) < 1e-6);
    }
    ss_model_destroy(model);
}

static void test_hash_follows_the_contents(void) {
    ss_model *a = shape("torus"), *b = shape("torus");
    CHECK(mesh_of(a, SS_NORMALS_FILE)->hash == mesh_of(b, SS_NORMALS_FILE)->hash);
    CHECK(mesh_of(a, SS_NORMALS_FILE)->hash != mesh_of(a, SS_NORMALS_FLAT)->hash);
    ss_model_destroy(a);
    ss_model_destroy(b);
}

int main(void) {
    double r = 0.25;
    check_measures("sphere", M_PI, M_PI / 6);
    check_measures("cube", 6, 1);
    check_measures("plane", 1, 0);
    check_measures("cylinder", 2 * M_PI * r * (1 + r), M_PI * r * r);
    check_measures("capsule", 2 * M_PI * r, M_PI * r * r * (0.5 + 4 * r / 3));
    check_measures("torus", 4 * M_PI * M_PI * 0.35 * 0.15, 2 * M_PI * M_PI * 0.35 * 0.15 * 0.15);

    const char *solids[] = {"sphere", "cube", "cylinder", "capsule", "coarse-sphere"};
    for (size_t i = 0; i < SS_COUNT(solids); i++) check_closed(solids[i], 0);
    check_closed("torus", 1);
    check_closed("knot", 1);

    for (uint32_t i = 0; ss_model_shape_name(i); i++)
        test_normals_and_texcoords_follow_the_winding(ss_model_shape_name(i));
    test_sphere_is_exact_at_its_vertices("sphere");
    test_sphere_is_exact_at_its_vertices("coarse-sphere");
    test_hash_follows_the_contents();

    ss_error error;
    CHECK(!ss_model_create_shape("dodecahedron", &error) && error.status == SS_ERROR_MODEL);
}
