/* A whole level is cleared by giving it a version of one value, and a whole layer by starting a pass. What is
 * scissored or masked is drawn, as a rectangle. */
#include "context/recorder.h"
#include "texture/precision.h"

typedef struct clearing {
    ss_context *context;
    ss_image_shape shape; /* of the target */
    uint32_t number;
    double color[4];
    uint32_t kept_channels;
    float depth;
    uint8_t stencil, stencil_mask;
} clearing;

static const ss_image_shape *shape_at(const clearing *self, uint32_t attachment) {
    const ss_attachment *own = &self->context->attachments[attachment];
    return &own->image->shapes[own->level];
}

/* What a shader would give. */
static ss_clear_color words_for(const clearing *self, ss_texel_format format) {
    ss_clear_color color;
    for (int i = 0; i < 4; i++) {
        double value = self->color[i];
        if (format == SS_RGBA32I)
            color.words[i].i = (int32_t)fmin(fmax(value, INT32_MIN), INT32_MAX);
        else if (format == SS_RGBA32UI)
            color.words[i].u = (uint32_t)fmin(fmax(value, 0), UINT32_MAX);
        else
            color.words[i].f = (float)value;
    }
    return color;
}

/* ---- Whole ---- */

void ss_fill_missing_channels(const ss_image_shape *shape, ss_clear_color *texel) {
    for (uint32_t i = 0; i < 4; i++) {
        if (!(shape->missing_channels >> i & 1)) continue;
        if (ss_holds_bytes(shape->format))
            texel->bytes[i] = i == 3 ? UINT8_MAX : 0;
        else if (ss_holds_integers(shape->format))
            texel->words[i].u = i == 3;
        else
            texel->words[i].f = i == 3 ? 1.0f : 0.0f;
    }
}

static bool find_value(const clearing *self, uint32_t attachment, ss_clear_color *value) {
    *value = (ss_clear_color){0};
    if (attachment == SS_ATTACHMENT_DEPTH) value->words->f = self->depth;
    if (attachment == SS_ATTACHMENT_STENCIL) value->bytes[0] = self->stencil;
    if (attachment >= SS_ATTACHMENT_DEPTH) return true;

    const ss_image_shape *shape = shape_at(self, attachment);
    const ss_light_encoder *encoder =
        shape->format == SS_SRGB8_ALPHA8 ? ss_context_encoder(self->context) : NULL;
    if (shape->format == SS_SRGB8_ALPHA8 && !encoder) return false;
    ss_clear_color words = words_for(self, shape->format);
    ss_f4 color = ss_f4_load(&words);
    ss_encode_texel(shape->format, encoder,
                    shape->format == SS_RGBA32F ? ss_round_texel(shape->precision, color) : color, value);
    ss_fill_missing_channels(shape, value);
    return true;
}

static bool clear_whole(const clearing *self, uint32_t attachment) {
    ss_context *context = self->context;
    const ss_image_shape *shape = shape_at(self, attachment);
    ss_clear_color value;
    if (!find_value(self, attachment, &value)) return false;
    if (shape->depth == 1) {
        ss_version *version = ss_version_create(context, shape, ss_plane_of(attachment));
        if (!version) return false;
        version->value = value;
        version->number = self->number;
        const ss_attachment *own = &context->attachments[attachment];
        ss_image_replace(own->image, own->level, version->plane, version);
        return true;
    }
    if (context->open && context->open->pass.draw_count) context->open = NULL;
    ss_event *event = ss_pass_for(context, 1u << attachment, shape, 0);
    if (!event) return false;
    ss_pass_part *part = &event->pass.parts[attachment];
    part->is_cleared = true;
    part->value = value;
    part->clear_number = self->number;
    ss_event_release(event);
    return true;
}

/* ---- In part ---- */

static const char VERTEX_SHADER[] =
    "#version 300 es\n"
    "uniform uvec4 values[2];\n"
    "void main() {\n"
    "  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "  gl_Position = vec4(2.0 * corner - 1.0, 2.0 * uintBitsToFloat(values[1].x) - 1.0, 1.0);\n"
    "}\n";

#define FRAGMENT_SHADER(type, conversion)                                                                    \
    "#version 300 es\n"                                                                                      \
    "uniform highp uvec4 values[2];\n"                                                                       \
    "layout(location = 0) out highp " type " colors[4];\n"                                                   \
    "void main() { colors[0] = colors[1] = colors[2] = colors[3] = " conversion "(values[0]); }\n"

static const char *const FRAGMENT_SHADERS[] = {FRAGMENT_SHADER("vec4", "uintBitsToFloat"),
                                               FRAGMENT_SHADER("ivec4", "ivec4"),
                                               FRAGMENT_SHADER("uvec4", "uvec4")};

static void release_clearer(ss_build **clearer) {
    if (*clearer) ss_build_release(*clearer);
    free(*clearer);
    *clearer = NULL;
}

void ss_release_clearers(ss_context *context) {
    for (size_t i = 0; i < SS_COUNT(context->clearers); i++) release_clearer(&context->clearers[i]);
}

static const ss_executable *clearer_for(ss_context *context, ss_texel_format format) {
    uint32_t kind = format == SS_RGBA32I ? 1 : format == SS_RGBA32UI ? 2 : 0;
    ss_build **clearer = &context->clearers[kind];
    if (!*clearer) {
        *clearer = ss_context_alloc(context, sizeof **clearer);
        if (!*clearer) return NULL;
        **clearer = (ss_build){0};
        ss_source vertex = {VERTEX_SHADER, sizeof VERTEX_SHADER - 1};
        ss_source fragment = {FRAGMENT_SHADERS[kind], strlen(FRAGMENT_SHADERS[kind])};
        if (!ss_build_start(*clearer, ss_glsl_compile(vertex, fragment, context->error), context->error)) {
            release_clearer(clearer);
            return NULL;
        }
    }
    const ss_variant *variant = ss_build_variant(*clearer, (ss_lower_options){.show_variable = -1},
                                                 context->renderer, context->error);
    return variant ? &variant->executable : NULL;
}

/* The colours among the attachments all take the words of one format. */
static bool draw_rectangle(const clearing *self, uint32_t attachments, ss_texel_format format) {
    static const uint8_t CORNERS[] = {0, 1, 2, 2, 1, 3};
    static const ss_geometry RECTANGLE = {
        .vertex_count = 4, .indices = CORNERS, .index_count = 6, .index_size = 1};
    ss_context *context = self->context;
    ss_stencil_face face = {.test = SS_ALWAYS,
                            .pass = SS_STENCIL_REPLACE,
                            .reference = self->stencil,
                            .write_mask = self->stencil_mask};
    ss_draw draw = {
        .executable = clearer_for(context, format),
        .geometry = &RECTANGLE,
        .primitive_count = 2,
        .vertex_count = 4,
        .viewport = {0, 0, self->shape.width, self->shape.height},
        .scissor = context->scissor,
        .state = {.depth_test = SS_ALWAYS,
                  .keeps_depth = !(attachments & SS_PART_DEPTHS),
                  .has_stencil = attachments & SS_PART_STENCILS,
                  .stencil = {face, face},
                  .kept_channels = self->kept_channels & 0xf,
                  .kept_outputs = ~attachments & ((1 << SS_MAX_OUTPUTS) - 1)},
    };
    ss_event *event =
        draw.executable ? ss_pass_for(context, attachments, &self->shape, ss_draw_work(&draw)) : NULL;
    ss_clear_color *values = event ? ss_pass_alloc(event, 2 * sizeof *values) : NULL;
    if (values) {
        values[0] = words_for(self, format);
        values[1] = (ss_clear_color){.words = {{.f = self->depth}}};
        draw.uniforms = values->words;
        ss_pass_add(event, &draw, &(ss_call_note){.number = self->number, .mode = SS_MODE_TRIANGLES});
    }
    ss_event_release(event);
    return values;
}

static bool draw_rectangles(const clearing *self, uint32_t attachments) {
    for (ss_texel_format format = SS_RGBA32F; format <= SS_RGBA32UI; format++) {
        uint32_t own = 0;
        for (uint32_t i = 0; i < SS_ATTACHMENT_COUNT; i++) {
            if (!(attachments >> i & 1)) continue;
            ss_texel_format stored = shape_at(self, i)->format;
            if ((ss_holds_integers(stored) ? stored : SS_RGBA32F) == format) own |= 1u << i;
        }
        if (own && !draw_rectangle(self, own, format)) return false;
    }
    return true;
}

/* ---- Which ---- */

/* A bit for each channel, or each bit of a stencil, that the attachment has; and for each that is cleared. */
static uint32_t cleared_bits(const clearing *self, uint32_t attachment, uint32_t *all) {
    *all = attachment < SS_ATTACHMENT_DEPTH ? ~shape_at(self, attachment)->missing_channels & 0xf : 0xff;
    if (attachment == SS_ATTACHMENT_STENCIL) return self->stencil_mask;
    return attachment == SS_ATTACHMENT_DEPTH ? *all : *all & ~self->kept_channels;
}

bool ss_context_clear(ss_context *context, uint32_t attachments, double red, double green, double blue,
                      double alpha, uint32_t kept_channels, float depth, uint32_t stencil,
                      uint32_t stencil_mask) {
    clearing self = {context,
                     {0},
                     ++context->last_number,
                     {red, green, blue, alpha},
                     kept_channels,
                     fminf(fmaxf(depth, 0), 1),
                     (uint8_t)stencil,
                     (uint8_t)stencil_mask};
    attachments = ss_usable_attachments(context, attachments, &self.shape);
    ss_rectangle box =
        ss_rectangle_overlap((ss_rectangle){0, 0, self.shape.width, self.shape.height}, context->scissor);
    if (!box.width) return true;

    uint32_t drawn = 0;
    for (uint32_t i = 0; i < SS_ATTACHMENT_COUNT; i++) {
        uint32_t all, cleared = attachments >> i & 1 ? cleared_bits(&self, i, &all) : 0;
        if (!cleared) continue;
        if (cleared != all || box.width < self.shape.width || box.height < self.shape.height)
            drawn |= 1u << i;
        else if (!clear_whole(&self, i))
            return false;
    }
    return draw_rectangles(&self, drawn);
}
