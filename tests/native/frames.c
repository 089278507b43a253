/* The state, draws, targets and passes of random frames. */
#include "frames.h"

#include "check.h"
#include "glsl/glsl.h"
#include "texture/precision.h"

frame_maker *frame_maker_create(void) {
    frame_maker *self = calloc(1, sizeof *self);
    CHECK(self);
    self->trap.error = &self->error;
    self->lasting.trap = self->arena.trap = &self->trap;
    if (setjmp(self->trap.jump)) abort();
    return self;
}

void frame_maker_destroy(frame_maker *self) {
    ss_arena_release(&self->arena);
    ss_arena_release(&self->lasting);
    for (int i = 0; i < BODY_COUNT; i++)
        for (int k = 0; k < OUTPUTS_COUNT; k++) ss_glsl_destroy((ss_glsl *)self->shaders[i][k].source);
    for (int i = 0; i < PICTURE_COUNT; i++) ss_picture_destroy(self->pictures[i]);
    free(self);
}

/* Whether to use a feature here: mostly, if the frame has it. */
static bool uses(frame_maker *self, enum feature feature) {
    return self->features & feature && !one_in(self, 3);
}

/* ---- State ---- */

/* Mostly near the ends of the range, where counting stops or wraps. */
static uint8_t random_stencil(frame_maker *self) {
    return (uint8_t)(one_in(self, 8) ? below(self, 256) : below(self, 4) + 254);
}

static ss_stencil_face random_face(frame_maker *self) {
    ss_stencil_face face = {.test = one_in(self, 4) ? SS_ALWAYS : (ss_comparison)below(self, 8)};
    face.fail = (ss_stencil_op)below(self, 8);
    face.depth_fail = (ss_stencil_op)below(self, 8);
    face.pass = (ss_stencil_op)below(self, 8);
    face.reference = random_stencil(self);
    face.read_mask = one_in(self, 3) ? (uint8_t)below(self, 256) : 255;
    face.write_mask = one_in(self, 3) ? (uint8_t)below(self, 256) : 255;
    return face;
}

/* Often one that scenes use, since the fast path may have a shortcut for it. */
static ss_blend_state random_blend(frame_maker *self) {
    static const ss_blend_factor usual[][4] = {
        {SS_FACTOR_SOURCE_ALPHA, SS_FACTOR_ONE_MINUS_SOURCE_ALPHA, SS_FACTOR_ONE,
         SS_FACTOR_ONE_MINUS_SOURCE_ALPHA},
        {SS_FACTOR_ONE, SS_FACTOR_ONE_MINUS_SOURCE_ALPHA, SS_FACTOR_ONE, SS_FACTOR_ONE_MINUS_SOURCE_ALPHA},
        {SS_FACTOR_SOURCE_ALPHA, SS_FACTOR_ONE, SS_FACTOR_ONE, SS_FACTOR_ONE},
        {SS_FACTOR_TARGET_COLOR, SS_FACTOR_ZERO, SS_FACTOR_ZERO, SS_FACTOR_ONE},
    };
    ss_blend_factor factors[4];
    memcpy(factors, usual[below(self, SS_COUNT(usual))], sizeof factors);
    bool is_usual = one_in(self, 3);
    for (int i = 0; i < 4 && !is_usual; i++)
        factors[i] = (ss_blend_factor)below(self, SS_FACTOR_SOURCE_ALPHA_SATURATE + 1);
    ss_blend_state blend = {true,       factors[0], factors[1],
                            factors[2], factors[3], .color_op = SS_EQUATION_ADD};
    if (!is_usual && one_in(self, 2)) blend.color_op = (ss_blend_op)below(self, 5);
    if (!is_usual && one_in(self, 2)) blend.alpha_op = (ss_blend_op)below(self, 5);
    double beyond = self->is_portable ? 0 : 0.3;
    for (int i = 0; i < 4; i++) blend.constant[i] = (float)between(self, -beyond, 1 + beyond);
    self->is_touchy = true;
    return blend;
}

static ss_state random_state(frame_maker *self) {
    ss_state state = {.cull = one_in(self, 4) ? SS_CULL_NONE : (ss_cull_mode)below(self, 3)};
    state.clockwise = one_in(self, 2);
    state.turns_normals = one_in(self, 2);
    if (uses(self, DEPTH_STATE)) state.depth_test = (ss_comparison)below(self, 8);
    state.keeps_depth = uses(self, DEPTH_STATE) && one_in(self, 2);
    state.has_stencil = uses(self, STENCIL);
    for (int side = 0; side < 2 && state.has_stencil; side++) state.stencil[side] = random_face(self);
    if (uses(self, BLENDING)) state.blend = random_blend(self);
    if (uses(self, MASKS)) state.kept_channels = (uint8_t)below(self, 16);
    if (!(self->features & RECORDED)) return state;
    if (one_in(self, 4)) state.depth_test = SS_LESS;
    if (one_in(self, 4)) state.depth_test = SS_ALWAYS, state.keeps_depth = true;
    if (self->features & STACKS && !one_in(self, 6)) return state;
    if (one_in(self, 6)) state.dropped_samples = (uint8_t)below(self, 16);
    if (one_in(self, 6)) state.kept_outputs = (uint8_t)below(self, 16);
    state.alpha_to_coverage = one_in(self, 8);
    state.is_like_swiftshader = !one_in(self, 4);
    state.has_depth_range = one_in(self, 5);
    for (int i = 0; i < 2; i++) state.depth_range[i] = (float)between(self, 0.6 * i, 0.4 + 0.6 * i);
    self->is_touchy |= state.has_depth_range || state.alpha_to_coverage;
    return state;
}

/* ---- Draws ---- */

/* Mostly the whole target; else anywhere, and often over its edges. */
static ss_rectangle random_rectangle(frame_maker *self, const ss_target *target) {
    ss_rectangle rectangle = {0, 0, target->width, target->height};
    if (!one_in(self, self->features ? 6 : 3)) return rectangle;
    rectangle.left = (int32_t)below(self, target->width) - 20;
    rectangle.bottom = (int32_t)below(self, target->height) - 20;
    rectangle.width = 1 + below(self, 2 * target->width);
    rectangle.height = 1 + below(self, 2 * target->height);
    return rectangle;
}

/* Outputs that suit the target, though they may be fewer or more than its colours. */
static outputs random_outputs(frame_maker *self, const ss_target *target) {
    if (target->colors[0].format == SS_RGBA32I) return OUT_I;
    if (target->colors[0].format == SS_RGBA32UI) return OUT_U;
    bool is_odd = self->features & TARGETS && one_in(self, 5);
    if (target->color_count == 4) return is_odd ? OUT_FF : OUT_F_IU;
    return (target->color_count == 2) != is_odd ? OUT_FF : OUT_F;
}

/* One that an earlier pass left, or NULL. */
static const ss_texture *random_drawn(frame_maker *self, const ss_target *target) {
    const ss_texture *texture = self->drawn_count ? self->drawn[below(self, self->drawn_count)] : NULL;
    for (uint32_t i = 0; i < target->color_count; i++)
        if (texture == target->colors[i].texture) return NULL;
    return texture == target->depth.texture ? NULL : texture;
}

static body random_body(frame_maker *self, const ss_draw *draw, const ss_target *target,
                        const ss_texture *shown) {
    if (self->features & STACKS && one_in(self, 2)) return FLAT;
    if (shown && shown->format == SS_DEPTH32F && one_in(self, 2)) return SHOW_SHADOW;
    if (shown)
        return shown->format == SS_RGBA32I    ? SHOW_INTS
               : shown->format == SS_RGBA32UI ? SHOW_UINTS
                                              : SHOW_FLOATS;
    /* With 4 samples, Mesa 22 has gl_PointCoord half a pixel out. */
    bool avoids_coordinates = self->is_portable && target->samples > 1;
    if (draw->primitive == SS_PRIMITIVE_POINTS && one_in(self, 2))
        return one_in(self, 3) || avoids_coordinates ? PAINT : POINT_COORD;
    if (uses(self, TEXTURES)) return (body)(READ_2D + below(self, SHOW_SHADOW - READ_2D + 1));
    if (self->features & DEPTH_STATE && one_in(self, 3)) return one_in(self, 2) ? WRITE_DEPTH : COORDINATES;
    /* Where in a primitive its centroids are is the driver's choice, and for a line or a point anyone's. */
    return (body)below(self, CENTROID + (!self->is_portable && draw->primitive == SS_PRIMITIVE_TRIANGLES));
}

static ss_draw random_draw(frame_maker *self, const ss_target *target) {
    const ss_texture *shown = uses(self, TARGETS) ? random_drawn(self, target) : NULL;
    ss_draw draw = {.state = random_state(self)};
    if (!shown && uses(self, LINES_AND_POINTS))
        draw.primitive = one_in(self, 2) ? SS_PRIMITIVE_LINES : SS_PRIMITIVE_POINTS;
    if (uses(self, INSTANCES)) draw.instance_count = 1 + below(self, MAX_INSTANCES);
    draw.viewport = random_rectangle(self, target);
    draw.scissor = random_rectangle(self, target);
    choose_shader(self, &draw, random_body(self, &draw, target, shown), random_outputs(self, target), shown);

    /* The slope's share of a bias shows only on steep triangles. */
    bool is_steep = uses(self, DEPTH_STATE) && one_in(self, 2),
         writes_depth = draw.executable->program->writes_depth;
    if (is_steep) draw.state.depth_bias_factor = (float)between(self, -10, 10);
    if (uses(self, DEPTH_STATE) && !writes_depth) draw.state.depth_bias_units = self->bias_units;
    self->is_touchy |= is_steep;
    /* Mesa 22 leaves the bias out of gl_FragCoord.z. */
    if (self->is_portable && draw.executable->program->uses_frag_coord)
        draw.state.depth_bias_factor = draw.state.depth_bias_units = 0;

    uint32_t corners = ss_draw_corners(&draw);
    bool is_large = shown || (self->is_portable && corners == 2) || (self->features && one_in(self, 3));
    is_large |= self->features & STACKS && one_in(self, 2);
    draw.geometry = random_geometry(self, corners, is_steep ? STEEP : is_large ? LARGE : ANY_SIZE);
    uint32_t total = draw.geometry->vertex_count / corners;
    draw.first_primitive = one_in(self, 2) ? 0 : below(self, total);
    draw.primitive_count = total - draw.first_primitive;
    if (one_in(self, 2)) draw.primitive_count -= below(self, draw.primitive_count);
    draw.first_vertex = corners * draw.first_primitive;
    draw.vertex_count = corners * draw.primitive_count;
    return draw;
}

/* The same primitives again, as after a pass for depth alone: their depths must tie exactly. */
static ss_draw redrawn(frame_maker *self, ss_draw draw) {
    ss_state first = draw.state;
    draw.state = random_state(self);
    draw.state.depth_bias_factor = first.depth_bias_factor;
    draw.state.depth_bias_units = first.depth_bias_units;
    draw.state.is_like_swiftshader = first.is_like_swiftshader;
    draw.state.has_depth_range = first.has_depth_range;
    memcpy(draw.state.depth_range, first.depth_range, sizeof first.depth_range);
    if (one_in(self, 2)) draw.state.depth_test = one_in(self, 2) ? SS_EQUAL : SS_LESS;
    return draw;
}

/* ---- Targets and passes ---- */

static ss_surface random_surface(frame_maker *self, const ss_target *target, ss_texel_format format,
                                 bool is_loaded) {
    size_t pixels = (size_t)target->width * target->height, size = ss_texel_size(format);
    ss_surface surface = {.format = format == SS_RGBA8 && one_in(self, 3) ? SS_SRGB8_ALPHA8 : format};
    if (is_loaded) surface.samples = ss_arena_alloc(&self->arena, pixels * target->samples, size);
    if (uses(self, RECORDED) && format != SS_DEPTH32F) {
        static const uint8_t missing[] = {0, 0, 8, 12, 14};
        surface.missing_channels = missing[below(self, SS_COUNT(missing))];
        /* The others are so coarse that a difference in rounding would show. */
        if (format == SS_RGBA32F) surface.precision = SS_PRECISION_HALF;
    }
    bool can_be_read = format != SS_DEPTH32F || target->samples == 1 || self->features & RECORDED;
    if (!(self->features & TARGETS) || !can_be_read || one_in(self, 5)) return surface;

    bool shares = is_loaded && target->samples == 1 && format != SS_DEPTH32F && one_in(self, 2);
    ss_texture *texture = SS_NEW(&self->arena, ss_texture, 1);
    *texture = (ss_texture){.format = surface.format, .level_count = 1};
    texture->levels[0] =
        (ss_level){target->width, target->height, 1,
                   .texels = shares ? surface.samples : ss_arena_alloc(&self->arena, pixels, size)};
    surface.texture = texture;
    return surface;
}

static const ss_target *random_target(frame_maker *self, bool is_picture, bool is_loaded) {
    /* The first few can be the picture's. */
    enum { FOR_PICTURES = 4 };
    static const struct {
        uint32_t count;
        ss_texel_format formats[SS_MAX_OUTPUTS];
    } layouts[] = {{1, {SS_RGBA8}},
                   {2, {SS_RGBA8, SS_RGBA8}},
                   {2, {SS_RGBA8, SS_RGBA32F}},
                   {4, {SS_RGBA8, SS_RGBA8, SS_RGBA32I, SS_RGBA32UI}},
                   {1, {SS_RGBA32F}},
                   {2, {SS_RGBA32F, SS_RGBA8}},
                   {1, {SS_RGBA32I}},
                   {1, {SS_RGBA32UI}},
                   {0, {0}}};
    uint32_t layout = 0;
    if (self->features & TARGETS && (!is_picture || one_in(self, 2)))
        layout = below(self, is_picture ? FOR_PICTURES : SS_COUNT(layouts));

    ss_target *target = SS_NEW(&self->arena, ss_target, 1);
    target->width = 1 + below(self, one_in(self, 4) ? 40 : 280);
    target->height = 1 + below(self, one_in(self, 4) ? 20 : 140);
    bool has_integers = layout == 3 || layout == 6 || layout == 7;
    target->samples = (self->features & RECORDED ? !has_integers : layout < 2) && one_in(self, 2) ? 4 : 1;
    target->color_count = layouts[layout].count;
    for (uint32_t i = 0; i < target->color_count; i++)
        target->colors[i] = random_surface(self, target, layouts[layout].formats[i], is_loaded);
    target->depth = random_surface(self, target, SS_DEPTH32F, is_loaded);
    if (is_loaded && self->features & STENCIL)
        target->stencils =
            SS_NEW(&self->arena, uint8_t, (size_t)target->width * target->height * target->samples);
    return target;
}

static void random_clear_values(frame_maker *self, ss_pass *pass) {
    for (uint32_t location = 0; location < pass->target->color_count; location++) {
        const ss_surface *surface = &pass->target->colors[location];
        ss_texel_format format = surface->format;
        ss_clear_color *color = &pass->clear_colors[location];
        for (int i = 0; i < 4; i++) {
            if (ss_holds_bytes(format))
                color->bytes[i] = i == 3 && !one_in(self, 3) ? 255 : (uint8_t)below(self, 256);
            else if (ss_holds_integers(format))
                color->words[i].u = below(self, UINT32_MAX);
            else
                color->words[i].f = (float)between(self, -0.3, 1.3);
            if (!(surface->missing_channels >> i & 1)) continue;
            if (ss_holds_bytes(format))
                color->bytes[i] = i == 3 ? 255 : 0;
            else
                color->words[i] =
                    format == SS_RGBA32F ? (ss_word){.f = i == 3 ? 1.0f : 0.0f} : (ss_word){.u = i == 3};
        }
        if (surface->precision) ss_f4_store(color, ss_round_texel(surface->precision, ss_f4_load(color)));
    }
    pass->has_clear_depth = uses(self, DEPTH_STATE);
    pass->clear_depth =
        one_in(self, 3) ? 0 : (float)(0.6875 + SLAB_SPACING / 2 * 3 / 8); /* between two slabs */
    if (self->features & STENCIL) pass->clear_stencil = random_stencil(self);
}

static void random_pass(frame_maker *self, ss_pass *pass, bool is_first) {
    const ss_target *target = pass->target;
    pass->load = !is_first && !one_in(self, 5);
    if (uses(self, RECORDED)) pass->cleared_parts = (uint8_t)below(self, 2 * SS_PART_STENCILS);
    random_clear_values(self, pass);
    pass->draw_count = self->features ? 1 + below(self, 4) : one_in(self, 2) ? 1 : below(self, 4);
    if (self->features & STACKS) pass->draw_count = 4;
    ss_draw *draws = SS_NEW(&self->arena, ss_draw, pass->draw_count);
    for (uint32_t i = 0; i < pass->draw_count; i++)
        draws[i] = i && self->features & DEPTH_STATE && one_in(self, 4) ? redrawn(self, draws[i - 1])
                                                                        : random_draw(self, target);
    pass->draws = draws;
    for (uint32_t i = 0; i <= target->color_count && is_first; i++) {
        const ss_texture *texture =
            i < target->color_count ? target->colors[i].texture : target->depth.texture;
        if (texture) self->drawn[self->drawn_count++] = texture;
    }
}

ss_frame random_frame(frame_maker *self, uint64_t seed) {
    ss_arena_release(&self->arena);
    self->seed = (seed + 1) * 0x9e3779b97f4a7c15u;
    self->is_touchy = self->has_crossed = false;
    self->slabs_taken = self->drawn_count = self->features = 0;
    /* One frame in four is opaque triangles alone, for which the fast path has most of its shortcuts. */
    for (uint32_t feature = 1; feature < ALL_FEATURES && seed % 4; feature *= 2)
        if (feature == RECORDED ? seed % 8 > 4 && !self->is_portable : one_in(self, 3))
            self->features |= feature;
    if (self->features & RECORDED && one_in(self, 2)) self->features |= TARGETS;
    if (seed % 8 == 1 && !self->is_portable)
        self->features = (self->features & (seed % 16 == 1 ? 0 : MASKS | BLENDING | LINES_AND_POINTS)) |
                         TARGETS | RECORDED | STACKS;
    /* Whole slabs, and an eighth. A driver may take a unit as twice as much, so it is given too few to pass
     * one. */
    double slabs = self->is_portable ? (one_in(self, 2) ? 0.0625 : -0.0625) : below(self, 2000) - 999.875;
    self->bias_units = (float)(slabs * SLAB_SPACING / 2 * 0x1p24);

    uint32_t pass_count = !(self->features & TARGETS) && one_in(self, 2) ? 1 : 2 + below(self, 3);
    uint32_t slots[4] = {0}, passes_into[TARGET_COUNT] = {0};
    for (uint32_t p = 0; p < pass_count; p++) {
        bool is_other = p < pass_count - 1 && (self->features & TARGETS ? !one_in(self, 5) : one_in(self, 5));
        slots[p] = !is_other ? 0 : 1 + below(self, 2);
        passes_into[slots[p]]++;
    }
    const ss_target *targets[TARGET_COUNT] = {0};
    ss_pass *passes = SS_NEW(&self->arena, ss_pass, pass_count);
    for (uint32_t p = 0; p < pass_count; p++) {
        bool is_first = !targets[slots[p]];
        if (is_first) targets[slots[p]] = random_target(self, slots[p] == 0, passes_into[slots[p]] > 1);
        passes[p].target = targets[slots[p]];
        random_pass(self, &passes[p], is_first);
    }
    /* A GPU divides the average and not each sample, which is the same only if no colour exceeds its alpha.
     */
    bool premultiplied =
        uses(self, BLENDING) && (!self->is_portable || passes[pass_count - 1].target->samples == 1);
    return (ss_frame){passes, pass_count, premultiplied};
}
