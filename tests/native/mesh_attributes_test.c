/* Normals, texture coordinates and colours: those that a file gives, and those that are computed. */
#include "check.h"
#include "models.h"

#include <string.h>

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
#define PLY_START                                                                                            \
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
#define PLY_FACE "element face 1\nproperty list uchar int vertex_indices\n"

static void check_channels(ss_model *model, uint32_t corner, uint32_t channel, uint32_t count,
                           const double *values) {
    /* Other normals leave the other attributes as they were. */
    for (ss_normals normals = 0; normals <= (channel == SS_CHANNEL_NORMAL ? 0 : SS_NORMALS_FLAT); normals++) {
        const ss_mesh *mesh = mesh_of(model, normals);
        for (uint32_t i = 0; i < count; i++)
            CHECK_NEAR(mesh->channels[channel + i][mesh->indices[corner]], values[i], 1e-6);
    }
}

#define CHECK_CORNER(model, corner, channel, ...)                                                            \
    check_channels(model, corner, SS_CHANNEL_##channel, SS_COUNT(((double[]){__VA_ARGS__})),                 \
                   (double[]){__VA_ARGS__})

static void test_obj(void) {
    ss_model *model =
        load_text(TRIANGLE "vn 0 3 4\nvn 0 0 0\nvn -1.#IND00 nan 1\nvt .25 .5\nvt 2 -1 0\nvt .75\n"
                           "f 1/2/1 2/3/2 3/1/3\nf 1 2 3\n",
                  "a.obj");
    CHECK_CORNER(model, 0, NORMAL, 0, 0.6, 0.8);
    for (uint32_t corner = 1; corner < 6; corner++) CHECK_CORNER(model, corner, NORMAL, 0, 0, 1);
    CHECK_CORNER(model, 0, TEXCOORD, 2, -1);
    CHECK_CORNER(model, 1, TEXCOORD, 0.75, 0);
    CHECK_CORNER(model, 2, TEXCOORD, 0.25, 0.5);
    CHECK_CORNER(model, 3, TEXCOORD, 0, 0);
    CHECK(!mesh_of(model, SS_NORMALS_FILE)->channels[SS_CHANNEL_COLOR]);
    CHECK_NEAR(corner_vector(mesh_of(model, SS_NORMALS_SMOOTH), SS_CHANNEL_NORMAL, 0).z, 1, 1e-6);
    ss_model_destroy(model);

    const char *colored[] = {"v 0 0 0\nv 1 0 0 1 0.2 0\nv 0 1 0 1\nf 1 2 3\n",
                             "v 0 0 0 255 255 255\nv 1 0 0 255 51 0\nv 0 1 0 0 0 0\nf 1 2 3\n",
                             "v 0 0 0\nv 1 0 0 255 51 0\nv 0 1 0\nf 1 2 3\n",
                             TRIANGLE "#MRGB 00ffffffffFF3300\n#MRGB ff000000\nf 1 2 3\n"};
    for (size_t i = 0; i < SS_COUNT(colored); i++) {
        model = load_text(colored[i], "a.obj");
        CHECK_CORNER(model, 0, COLOR, 1, 1, 1, 1);
        CHECK_CORNER(model, 1, COLOR, 1, 0.2, 0, 1);
        ss_model_destroy(model);
    }
}

static void test_ply(void) {
    ss_model *model = load_text(
        PLY_START
        "property uchar blue\nproperty uchar green\nproperty ushort red\n"
        "property float alpha\nproperty float nx\nproperty float ny\nproperty float nz\n"
        "property float texture_u\nproperty float texture_v\n" PLY_FACE "end_header\n"
        "0 0 0 0 0 0 0 0 0 1 0 0\n1 0 0 255 51 13107 .5 3 0 4 .25 .75\n0 1 0 0 0 0 0 0 0 1 0 0\n3 0 1 2\n",
        "a.ply");
    CHECK_CORNER(model, 1, COLOR, 0.2, 0.2, 1, 0.5);
    CHECK_CORNER(model, 1, NORMAL, 0.6, 0, 0.8);
    CHECK_CORNER(model, 1, TEXCOORD, 0.25, 0.75);
    ss_model_destroy(model);

    model = load_text(
        PLY_START PLY_FACE
        "property list uchar float texcoord\nproperty uchar red\nproperty uchar green\n"
        "property uchar blue\nend_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2 6 .1 .2 .3 .4 .5 .6 255 0 51\n",
        "a.ply");
    CHECK_CORNER(model, 2, TEXCOORD, 0.5, 0.6);
    CHECK_CORNER(model, 2, COLOR, 1, 0, 0.2, 1);
    ss_model_destroy(model);
}

static void test_stl(const char *header, uint16_t bits, const double *color) {
    uint8_t file[134] = {[80] = 1};
    const float facet[12] = {0, 0.6f, 0.8f, 0, 0, 0, 1, 0, 0, 0, 1, 0};
    memcpy(file, header, strlen(header) + 1);
    memcpy(file + 84, facet, sizeof facet);
    memcpy(file + 132, &bits, sizeof bits);
    ss_error error;
    ss_model *model = ss_model_load(file, sizeof file, NULL, NULL, NULL, &error);
    CHECK(model);
    CHECK_CORNER(model, 1, NORMAL, 0, 0.6, 0.8);
    check_channels(model, 1, SS_CHANNEL_COLOR, 3, color);
    ss_model_destroy(model);
}

/* A capped tube about y. Each side has vertices of its own, and the last ends where the first began only to
 * within rounding, as at the seam of a texture. */
static ss_model *prism(int sides) {
    char text[8192], *at = text;
    for (int i = 0; i < sides; i++) {
        for (int corner = 0; corner < 4; corner++) {
            double angle = 2 * M_PI * (i + (corner == 1 || corner == 2)) / sides;
            at += sprintf(at, "v %.17g %d %.17g\nvt %g 0\n", sin(angle), corner / 2, cos(angle), angle);
        }
        at += sprintf(at, "f -4/-4 -3/-3 -2/-2 -1/-1\n");
    }
    at += sprintf(at, "f");
    for (int i = 0; i < sides; i++) at += sprintf(at, " %d", 4 * i + 4);
    return load_text(text, "prism.obj");
}

static void test_creases(int sides, ss_normals normals, bool is_round) {
    ss_model *model = prism(sides);
    const ss_mesh *mesh = mesh_of(model, normals);
    for (uint32_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        ss_point expected = ss_point_unit(face_normal(mesh, corner / 3));
        ss_point position = corner_vector(mesh, SS_CHANNEL_POSITION, corner);
        if (is_round && expected.y < 0.5) expected = ss_point_unit((ss_point){position.x, 0, position.z});
        CHECK(ss_point_length(ss_point_sub(corner_vector(mesh, SS_CHANNEL_NORMAL, corner), expected)) < 1e-3);
    }
    ss_model_destroy(model);
}

/* A roof that is there twice, once for each side, as exporters make a surface two-sided. */
static void test_doubled_surface(void) {
    ss_model *model =
        load_text("v 0 0 0\nv 0 1 0\nv -3 0 -1\nv 3 0 -1\nf 1 2 3\nf 2 1 4\nf 1 3 2\nf 2 4 1\n", "a.obj");
    CHECK_CORNER(model, 0, NORMAL, 0, 0, 1);
    CHECK_CORNER(model, 6, NORMAL, 0, 0, -1);
    ss_model_destroy(model);
}

int main(void) {
    test_obj();
    test_ply();
    test_stl("VisCAM", 0x8000 | 31, (double[]){0, 0, 1});
    test_stl("COLOR=\x33\x66\xff\xff", 31, (double[]){1, 0, 0});
    test_stl("COLOR=\x33\x66\xff\xff", 0x8000, (double[]){0.2, 0.4, 1});
    test_creases(8, SS_NORMALS_FILE, true);
    test_creases(8, SS_NORMALS_SMOOTH, true);
    test_creases(8, SS_NORMALS_FLAT, false);
    test_creases(6, SS_NORMALS_FILE, false);
    test_doubled_surface();
}
