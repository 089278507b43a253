/* From samples to textures and to the picture, and the loop around it all. Start with reference.h. */
#include "raster/reference/reference.h"

/* ---- 11. A pixel is the average of its samples ---- */

/* In sRGB it is the light that is averaged, and not the bytes. */
static uint8_t average(const uint8_t (*samples)[4], const double *weights, uint32_t count,
                       ss_texel_format format, int channel) {
    double sum = 0, total = 0;
    for (uint32_t s = 0; s < count; s++) {
        sum += weights[s] * ss_reference_decode(samples[s][channel], format, channel);
        total += weights[s];
    }
    return ss_reference_encode(sum / total, format, channel);
}

static const double EQUALLY[4] = {1, 1, 1, 1};

/* What a pass leaves for later ones to read. Depths are not averaged, since no surface lies between two. */
static void fill_texture(const ss_target *target, const ss_surface *surface) {
    if (!surface->texture) return;
    ss_texel_format format = surface->texture->format;
    size_t size = ss_texel_size(format);
    for (size_t pixel = 0; pixel < (size_t)target->width * target->height; pixel++) {
        const void *samples = (uint8_t *)surface->samples + pixel * target->samples * size;
        void *texel = memmove((uint8_t *)surface->texture->levels[0].texels + pixel * size, samples, size);
        const float *f = samples;
        for (int i = 0; i < 4 && target->samples > 1; i++) {
            if (ss_holds_bytes(format)) ((uint8_t *)texel)[i] = average(samples, EQUALLY, 4, format, i);
            if (format == SS_RGBA32F)
                ((float *)texel)[i] =
                    ss_reference_round(((double)f[i] + f[4 + i] + f[8 + i] + f[12 + i]) / 4, surface, i);
        }
    }
}

/* Blending leaves a colour multiplied by its alpha, and a picture holds it as it was before. Then each sample
 * counts for as much as it is opaque, so that a clear one lends no colour. */
static void fill_pixel(const ss_target *target, bool premultiplied, size_t index, uint8_t pixel[4]) {
    ss_texel_format format = target->colors[0].format;
    uint32_t count = target->samples;
    uint8_t samples[4][4];
    double alphas[4] = {0};
    memcpy(samples, (uint8_t *)target->colors[0].samples + index * count * 4, (size_t)count * 4);
    for (uint32_t s = 0; s < count; s++) {
        alphas[s] = samples[s][3] / 255.0;
        for (int i = 0; i < 3 && premultiplied && alphas[s] > 0; i++)
            samples[s][i] =
                ss_reference_encode(ss_reference_decode(samples[s][i], format, i) / alphas[s], format, i);
    }
    bool is_clear = alphas[0] + alphas[1] + alphas[2] + alphas[3] == 0;
    for (int i = 0; i < 4; i++)
        pixel[i] =
            average((const uint8_t(*)[4])samples, i == 3 || is_clear ? EQUALLY : alphas, count, format, i);
}

/* ---- All together: for each pass, for each draw, for each instance, for each primitive ---- */

static shader prepare(const ss_kernel *kernel, const ss_draw *draw, ss_arena *arena) {
    ss_row *rows = SS_NEW(arena, ss_row, kernel->row_count);
    shader stage = {kernel, SS_NEW(arena, char, kernel->constants_size), rows, rows + kernel->input_count};
    ss_kernel_prepare(kernel, draw->uniforms, draw->textures, stage.constants);
    return stage;
}

static void run_draw(const ss_draw *draw, const ss_target *target, ss_arena *arena) {
    const ss_program *program = draw->executable->program;
    context c = {.draw = draw,
                 .program = program,
                 .vertex = prepare(&program->vertex, draw, arena),
                 .fragment = prepare(&program->fragment, draw, arena),
                 .target = target};
    for (uint32_t instance = 0; instance < ss_draw_instances(draw); instance++)
        for (uint32_t i = 0; i < draw->primitive_count; i++)
            ss_reference_draw_primitive(&c, instance, draw->first_primitive + i);
}

/* Gives the storage for one part of the pass's target, with `value` in each sample unless it is loaded. */
static void *start(const ss_pass *pass, uint32_t part, void *storage, const void *value, size_t size,
                   ss_arena *arena) {
    if (ss_pass_loads(pass, part, storage)) return storage;
    size_t count = (size_t)pass->target->width * pass->target->height * pass->target->samples;
    uint8_t *samples = storage ? storage : ss_arena_alloc(arena, count, size);
    for (size_t i = 0; i < count; i++) memcpy(samples + i * size, value, size);
    return samples;
}

static ss_target run_pass(const ss_pass *pass, ss_arena *arena) {
    ss_target target = *pass->target;
    float depth = pass->has_clear_depth ? pass->clear_depth : 1;
    target.depth.samples = start(pass, SS_PART_DEPTHS, target.depth.samples, &depth, sizeof depth, arena);
    target.stencils = start(pass, SS_PART_STENCILS, target.stencils, &pass->clear_stencil, 1, arena);
    for (uint32_t i = 0; i < target.color_count; i++)
        target.colors[i].samples = start(pass, 1u << i, target.colors[i].samples, &pass->clear_colors[i],
                                         ss_texel_size(target.colors[i].format), arena);

    for (uint32_t i = 0; i < pass->draw_count; i++) run_draw(&pass->draws[i], &target, arena);

    fill_texture(&target, &target.depth);
    for (uint32_t i = 0; i < target.color_count; i++) fill_texture(&target, &target.colors[i]);
    return target;
}

void ss_reference_draw(const ss_frame *frame, uint8_t *pixels, ss_arena *arena) {
    ss_target target = {0};
    for (uint32_t i = 0; i < frame->pass_count; i++) target = run_pass(&frame->passes[i], arena);
    for (size_t y = target.height; pixels && y-- > 0;) /* pictures are stored top row first */
        for (size_t x = 0; x < target.width; x++, pixels += 4)
            fill_pixel(&target, frame->premultiplied, y * target.width + x, pixels);
}
