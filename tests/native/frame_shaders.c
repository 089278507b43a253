/* The shaders of random frames, and the pictures that they read. */
#include "check.h"
#include "frames.h"
#include "glsl/glsl.h"
#include "texture/picture.h"

/* `texCoord` is z and w, so that the position can come from any type of number. The normal moves the
 * surface a little, so on a back face `facing` is turned round, and `paint.b` must not be. */
static const char VERTEX[] =
    "#version 300 es\n"
    "in vec3 position, normal; in vec2 texCoord; in vec4 color, tangent; uniform float reach; %s\n"
    "out vec4 paint; out vec3 facing; centroid out vec4 inside; flat out int last;\n"
    "void main() {\n"
    "    vec2 place = reach * position.xy + normal.xy / 256.0 + 0.15 * tangent.xy;\n"
    "    gl_Position = vec4(place, texCoord.x + float(gl_InstanceID) / 8192.0, 1) * texCoord.y;\n"
    "    paint = inside = color; facing = 0.4 * normal + 0.5; last = gl_VertexID + gl_InstanceID;\n"
    "    paint.b = 0.5 * color.b + 0.25 + 0.25 * normal.z * position.x; %s\n"
    "}";

static const char FRAGMENT[] =
    "#version 300 es\nprecision highp float; precision highp int;\n"
    "in vec4 paint; in vec3 facing; centroid in vec4 inside; flat in int last; %s %s\n"
    "void main() { vec4 result; %s %s }";

#define PIXEL "(gl_FragCoord.xy + 0.25) / vec2(textureSize(image, 0))"

static const struct {
    const char *declarations, *statements, *in_vertex;
} BODIES[BODY_COUNT] = {
    [PAINT] = {"", "result = vec4(paint.rgb, 1);", "gl_PointSize = 12.0 * pow(color.r, 5.0);"},
    [FACING] = {"", "result = vec4(facing, paint.a);", ""},
    /* It is costly too, so the depths of later draws are written before it runs. */
    [FLAT] = {"",
              "result = vec4(paint.rgb, last % 2 == 0 ? 1.0 : 0.6);"
              "result.rgb += (atan(paint.rgb) + sin(facing) + exp(paint.gbr) + asin(0.5 * facing)) / 99.0;",
              ""},
    [COORDINATES] =
        {"",
         "result = vec4(fract(gl_FragCoord.x / 16.0), gl_FragCoord.z, gl_FragCoord.w / 2.0, gl_FrontFacing);",
         ""},
    [DERIVATIVES] = {"", "result = vec4(0.4 + dFdx(paint.r), 0.4 + dFdy(facing.g), paint.b, 1);", ""},
    [DISCARD] = {"",
                 "if ((int(gl_FragCoord.x) + int(gl_FragCoord.y) + last) % 3 == 0) discard; result = "
                 "vec4(facing, 1);",
                 "gl_PointSize = 5.0;"},
    [LOOP] = {"", "result = 1.6 * paint - 0.3; for (int i = 0; i < last % 4; i++) result = result.gbar;", ""},
    [CENTROID] = {"", "result = vec4(inside.rg, paint.b, 1);", ""},
    [READ_2D] = {"uniform highp sampler2D image, other;",
                 "result = 0.5 * (texture(image, 3.0 * paint.rg - 1.0) + textureOffset(other, facing.xy, "
                 "ivec2(1, -2)));",
                 ""},
    [READ_LEVEL] = {"uniform highp sampler2D image;",
                    "result = textureLod(image, 3.0 * paint.rg - 1.0, float(last % 5) * 0.8);", ""},
    [READ_CUBE] = {"uniform highp samplerCube image;", "result = texture(image, facing - 0.5);", ""},
    [READ_3D] = {"uniform highp sampler3D image;", "result = texture(image, 1.5 * paint.rga - 0.3);", ""},
    [READ_ARRAY] = {"uniform highp sampler2DArray image;",
                    "result = texture(image, vec3(paint.rg, last % 5 - 1));", ""},
    [READ_IN_VERTEX] = {"uniform highp sampler2D image;", "result = paint;",
                        "paint = texture(image, 2.0 * color.rg - 0.5);"},
    [BLOCK] = {"uniform Tints { vec3 tint; mat2 turn; float more[2]; };",
               "result = vec4(turn * paint.rg * tint.rg, tint.b, more[1]);", ""},
    [SHOW_FLOATS] = {"uniform highp sampler2D image;", "result = texture(image, " PIXEL ");", ""},
    [SHOW_INTS] = {"uniform highp isampler2D image;",
                   "result = vec4(texture(image, " PIXEL ") & 255) / 255.0;", ""},
    [SHOW_UINTS] = {"uniform highp usampler2D image;",
                    "result = vec4(texture(image, " PIXEL ") & 255u) / 255.0;", ""},
    [SHOW_SHADOW] = {"uniform highp sampler2DShadow image;",
                     "result = vec4(texture(image, vec3(" PIXEL ", paint.r)), paint.gb, 1);", ""},
    /* A quarter of the way between two slabs. */
    [WRITE_DEPTH] = {"", "result = paint; gl_FragDepth = 1.0 - gl_FragCoord.z + 1.0 / 65536.0;", ""},
    [POINT_COORD] = {"", "result = vec4(gl_PointCoord, paint.ba);",
                     "gl_PointSize = 3.0 + 30.0 * color.g * color.b;"},
};

/* The integers are too large for a float to carry, and the second colour goes beyond 0 and 1. */
#define FLOATS "first = result;"
#define INTS "ints = ivec4(clamp(result, 0.0, 1.0) * 254.3) - 0x70000000;"
#define UINTS "uints = uvec4(clamp(result.gbar, 0.0, 1.0) * 254.3) + 0xf0000000u;"
static const char *const OUTPUTS[OUTPUTS_COUNT][2] = {
    [OUT_F] = {"out vec4 first;", FLOATS},
    [OUT_I] = {"out ivec4 ints;", INTS},
    [OUT_U] = {"out uvec4 uints;", UINTS},
    [OUT_FF] = {"layout(location = 0) out vec4 first; layout(location = 1) out vec4 second;",
                FLOATS "second = 1.5 * result.barg - 0.27;"},
    [OUT_F_IU] = {"layout(location = 0) out vec4 first; layout(location = 2) out ivec4 ints; layout(location "
                  "= 3) out uvec4 uints;",
                  FLOATS INTS UINTS},
};

ss_executable compile_shader(const char *vertex, const char *fragment, ss_arena *arena) {
    ss_error *error = arena->trap->error;
    ss_glsl *glsl =
        ss_glsl_compile((ss_source){vertex, strlen(vertex)}, (ss_source){fragment, strlen(fragment)}, error);
    if (!glsl) fprintf(stderr, "%s\n%s\n", fragment, error->message);
    CHECK(glsl);
    const ss_program *program = ss_glsl_lower(glsl, (ss_lower_options){.show_variable = -1}, arena);
    CHECK(ss_glsl_print(glsl, program, error));
    return (ss_executable){.program = program, .source = glsl};
}

static const ss_executable *shader_of(frame_maker *self, body index, outputs given) {
    ss_executable *shader = &self->shaders[index][given];
    if (shader->source) return shader;
    char vertex[1024], fragment[1024];
    snprintf(vertex, sizeof vertex, VERTEX, index == READ_IN_VERTEX ? BODIES[index].declarations : "",
             BODIES[index].in_vertex);
    snprintf(fragment, sizeof fragment, FRAGMENT, BODIES[index].declarations, OUTPUTS[given][0],
             BODIES[index].statements, OUTPUTS[given][1]);
    *shader = compile_shader(vertex, fragment, &self->lasting);
    return shader;
}

/* ---- Textures ---- */

/* Six squares of bytes, then one of bytes and one of floats whose sides are no powers of two. Each is a few
 * waves, since OpenGL lets a driver estimate the mip level, and noise would differ much from one to the next.
 */
static ss_picture *make_picture(frame_maker *self, uint32_t number) {
    uint32_t width = number < 6 ? 16 : 45, height = number < 6 ? 16 : 22;
    uint8_t *bytes = SS_NEW(&self->lasting, uint8_t, 4 * width * height);
    float *floats = SS_NEW(&self->lasting, float, 4 * width * height);
    for (uint32_t i = 0; i < 4 * width * height; i++) {
        uint32_t channel = i % 4, x = i / 4 % width, y = i / 4 / width;
        floats[i] = (float)(0.5 + 0.2 * sin(2 * M_PI * x / width + channel + number) +
                            0.2 * sin(2 * M_PI * y / height + 2 * channel));
        bytes[i] = (uint8_t)(255 * floats[i]);
    }
    return number == 7 ? ss_picture_create(width, height, SS_PIXELS_F32, floats, &self->error)
                       : ss_picture_create(width, height, SS_PIXELS_U8, bytes, &self->error);
}

static const ss_texture *random_texture(frame_maker *self, const ss_sampler_uniform *sampler) {
    for (uint32_t i = 0; i < PICTURE_COUNT; i++)
        if (!self->pictures[i]) self->pictures[i] = make_picture(self, i);
    bool is_flat = sampler->kind == SS_TEXTURE_2D, is_color = one_in(self, 3);
    ss_picture_use use = sampler->is_shadow                  ? SS_USE_DEPTH
                         : sampler->scalar == SS_SCALAR_INT  ? SS_USE_INT
                         : sampler->scalar == SS_SCALAR_UINT ? SS_USE_UINT
                         : is_color                          ? SS_USE_COLOR
                                                             : SS_USE_PLAIN;
    uint32_t first = is_flat ? 5 + below(self, use == SS_USE_PLAIN ? 3 : 2) : 0;
    uint32_t count = is_flat ? 1 : sampler->kind == SS_TEXTURE_CUBE ? 6 : 3;
    const ss_texture *texture =
        ss_pictures_texture(self->pictures + first, count, sampler->kind, use, SS_AXES_OPENGL, &self->error);
    CHECK(texture);
    return texture;
}

static ss_sampler random_sampler(frame_maker *self) {
    ss_sampler sampler = {.linear_magnify = !one_in(self, 3)};
    sampler.linear_minify = one_in(self, 4) != sampler.linear_magnify;
    sampler.mips = (ss_mip_mode)below(self, 3);
    for (int i = 0; i < 3; i++) sampler.wraps[i] = (ss_wrap)below(self, 3);
    sampler.comparison = (ss_comparison)below(self, 8);
    return sampler;
}

void choose_shader(frame_maker *self, ss_draw *draw, body index, outputs given, const ss_texture *shown) {
    draw->executable = shader_of(self, index, given);
    const ss_reflection *reflection = ss_glsl_reflect(draw->executable->source);
    ss_word *words = SS_NEW(&self->arena, ss_word, reflection->word_count);
    for (uint32_t i = 0; i < reflection->word_count; i++) words[i].f = (float)between(self, 0.2, 1);
    for (uint32_t i = 0; i < reflection->uniform_count; i++)
        if (strcmp(reflection->uniforms[i].name, "reach") == 0) /* the first goes past the guard band */
            words[reflection->uniforms[i].offset].f = one_in(self, 12) ? 4000 : 2;
    draw->uniforms = words;

    ss_binding *bindings = SS_NEW(&self->arena, ss_binding, reflection->sampler_count);
    for (uint32_t slot = 0; slot < reflection->sampler_count; slot++) {
        bindings[slot].texture = shown ? shown : random_texture(self, &reflection->samplers[slot]);
        ss_sampler *sampler = &bindings[slot].sampler;
        *sampler = random_sampler(self);
        /* Pixel for pixel, a driver may take a read as minified or not. In a cube, it estimates widely. */
        if (self->is_portable && (index >= SHOW_FLOATS || index == READ_CUBE))
            sampler->linear_minify = sampler->linear_magnify, sampler->mips = SS_MIPS_NONE;
    }
    draw->textures = bindings;
    self->is_touchy |= reflection->sampler_count > 0 || index == WRITE_DEPTH;
}
