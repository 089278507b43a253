/* Transform feedback and uniform blocks, in buffers of the exact size, so that a stray word is caught. */
#include "check.h"
#include "context/programs/linker.h"
#include "context/recorder.h"

enum { NUMBERS = 4 * SS_CONTEXT_VARYING_VECTORS, FIRST = 5 };

/* Number k of a vertex is 1000 × its ID + k, plus its instance's share of a block. */
static const char VERTEX[] =
    "#version 300 es\n"
    "layout(row_major) uniform B { float unread; mat2x3 m[2]; } b[2]; out vec4 v[31];\n"
    "void main() {\n"
    "  float base = float(1000 * gl_VertexID) + b[1].m[1][1][2] * float(gl_InstanceID);\n"
    "  for (int i = 0; i < 31; i++) v[i] = base + float(4 * i) + vec4(0, 1, 2, 3);\n"
    "  gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, -gl_VertexID, 1);\n"
    "  gl_PointSize = base;\n"
    "}";
static const char FRAGMENT[] =
    "#version 300 es\n"
    "precision highp float; in vec4 v[31]; out vec4 color;\n"
    "void main() { color = vec4(0); for (int i = 0; i < 31; i++) color += v[i] - v[0]; }";

static ss_linked *use_program(ss_context *context, const char *captures, bool are_separate) {
    ss_linked *linked =
        ss_linked_create(context, ss_compiled_create(context, SS_STAGE_VERTEX, VERTEX, strlen(VERTEX)),
                         ss_compiled_create(context, SS_STAGE_FRAGMENT, FRAGMENT, strlen(FRAGMENT)), "",
                         captures, are_separate);
    CHECK(linked);
    ss_context_set_program(context, linked);
    ss_linked_release(linked);

    /* A vector for the float, and three rows for each matrix. */
    float block[4 * 7] = {[4 * 6 + 1] = 0.5f};
    CHECK(!ss_linked_read_block(linked, 1, (const uint8_t *)block, sizeof block - 1));
    CHECK(!ss_linked_read_block(linked, 2, (const uint8_t *)block, sizeof block));
    CHECK(ss_linked_read_block(linked, 1, (const uint8_t *)block, sizeof block));
    return linked;
}

static float base_of(uint32_t at, uint32_t count) {
    uint32_t instance = at / count;
    return 1000.0f * (float)(FIRST + at % count) + 0.5f * (float)instance;
}

static void test_interleaved(ss_context *context, uint32_t count) {
    use_program(context, "v gl_PointSize ", false);
    uint32_t size = 2 * count * (NUMBERS + 1) * (uint32_t)sizeof(float);
    float *words = malloc(size);
    ss_outlet outlets[SS_MAX_CAPTURE_BUFFERS] = {{(uint8_t *)words, size - 1}};
    CHECK(ss_context_capture(context, FIRST, count, 2, outlets) == SS_DRAW_OUT_OF_RANGE);
    outlets[0].room = size;
    CHECK(ss_context_capture(context, FIRST, 1u << 31, 1u << 31, outlets) == SS_DRAW_OUT_OF_RANGE);
    CHECK(ss_context_capture(context, FIRST, count, 2, outlets) == SS_DRAW_RECORDED);
    for (uint32_t at = 0; at < 2 * count; at++)
        for (uint32_t k = 0; k <= NUMBERS; k++)
            CHECK(words[at * (NUMBERS + 1) + k] == base_of(at, count) + (float)(k % NUMBERS));
    free(words);
}

static void test_separate(ss_context *context) {
    use_program(context, "gl_PointSize v[30] ", true);
    float sizes[3], vectors[3][4];
    ss_outlet outlets[SS_MAX_CAPTURE_BUFFERS] = {{(uint8_t *)sizes, sizeof sizes}};
    CHECK(ss_context_capture(context, FIRST, 3, 1, outlets) == SS_DRAW_OUT_OF_RANGE);
    outlets[1] = (ss_outlet){(uint8_t *)vectors, sizeof vectors};
    CHECK(ss_context_capture(context, FIRST, 3, 1, outlets) == SS_DRAW_RECORDED);
    for (uint32_t at = 0; at < 3; at++)
        CHECK(sizes[at] == base_of(at, 3) && vectors[at][3] == base_of(at, 3) + NUMBERS - 1);
}

/* The triangle is clipped, and its program is gone before it is drawn. */
static void test_drawing_every_varying(ss_context *context) {
    ss_image *image = ss_image_create(context);
    CHECK(ss_image_define(image, 0, SS_RGBA32F, 16, 16, 1, 1, 0, 0));
    ss_context_set_attachment(context, 0, image, 0, 0);
    ss_context_set_viewport(context, 0, 0, 16, 16);
    use_program(context, "", false);
    CHECK(ss_context_draw(context, SS_MODE_TRIANGLES, 0, 3, 1, NULL, 0) == SS_DRAW_RECORDED);
    ss_context_set_program(context, NULL);
    const float *texel = ss_version_bytes(ss_image_version(image, 0, SS_PLANE_TEXELS), SS_FORM_TEXELS);
    CHECK(texel && fabsf(texel[0] - 2 * 30 * 31) < 0.1f);
}

int main(void) {
    ss_error error = {0};
    ss_renderer *renderer = ss_renderer_create(1, &error);
    ss_context *context = ss_context_create(renderer, &error);
    test_interleaved(context, 1);
    test_interleaved(context, SS_BATCH + 7);
    test_separate(context);
    test_drawing_every_varying(context);
    ss_context_destroy(context);
    ss_renderer_destroy(renderer);
    return 0;
}
