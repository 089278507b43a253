/* A texel of a mipmap is the mean of what it covers in the level before: of light if that is sRGB. As in
 * glGenerateMipmap, the channels are averaged apart, since alpha often holds something other than opacity. */
#include "texture/mipmaps.h"

/* What a texel covers along one axis: two texels, or parts of three if their number is odd, or just one. */
typedef struct cover {
    uint32_t first, count;
    float shares[3];
} cover;

static cover cover_of(uint32_t at, uint32_t from, uint32_t to) {
    if (from == to) return (cover){at, 1, {1}};
    if (from == 2 * to) return (cover){2 * at, 2, {0.5f, 0.5f}};
    float whole = (float)from;
    return (cover){2 * at, 3, {(float)(to - at) / whole, (float)to / whole, (float)(at + 1) / whole}};
}

static void shrink_row(ss_texel_format format, const ss_light_encoder *encoder, const ss_level *from,
                       const ss_level *to, uint32_t y, uint32_t z) {
    cover rows = cover_of(y, from->height, to->height), slices = cover_of(z, from->depth, to->depth);
    for (uint32_t x = 0; x < to->width; x++) {
        cover columns = cover_of(x, from->width, to->width);
        ss_f4 sum = {0};
        SS_ROLLED for (uint32_t k = 0; k < slices.count; k++) {
            SS_ROLLED for (uint32_t j = 0; j < rows.count; j++) {
                const uint8_t *texel =
                    ss_texel_at(from, format, columns.first, rows.first + j, slices.first + k);
                SS_ROLLED for (uint32_t i = 0; i < columns.count; i++, texel += ss_texel_size(format)) sum +=
                    slices.shares[k] * rows.shares[j] * columns.shares[i] * ss_decode_texel(format, texel);
            }
        }
        ss_encode_texel(format, encoder, sum, ss_texel_at(to, format, x, y, z));
    }
}

/* ---- Texels that cover 2 × 2, which are nearly all of the work ---- */

/* A tie goes to the even side, or each level would be a little brighter than the one before. */
#define QUARTER(sum) (((sum) + 1 + ((sum) >> 2 & 1)) >> 2)

/* Two texels, from four in each row. */
SS_INLINE ss_s8 halve_four(const uint8_t *lower, const uint8_t *upper) {
    ss_i4 left = (ss_i4)(ss_s8_load_bytes(lower) + ss_s8_load_bytes(upper));
    ss_i4 right = (ss_i4)(ss_s8_load_bytes(lower + 8) + ss_s8_load_bytes(upper + 8));
    ss_s8 sums = (ss_s8)SS_SHUFFLE(left, right, 0, 1, 4, 5) + (ss_s8)SS_SHUFFLE(left, right, 2, 3, 6, 7);
    return QUARTER(sums);
}

static void halve_plain(const uint8_t *lower, const uint8_t *upper, uint8_t *texel, uint32_t count) {
    for (; count >= 4; count -= 4, lower += 32, upper += 32, texel += 16)
        ss_i4_store(texel, ss_s8_to_bytes(halve_four(lower, upper), halve_four(lower + 16, upper + 16)));
    for (; count > 0; count--, lower += 8, upper += 8, texel += 4)
        for (int i = 0; i < 4; i++)
            texel[i] = (uint8_t)QUARTER(lower[i] + lower[i + 4] + upper[i] + upper[i + 4]);
}

static void halve_light(const ss_light_encoder *encoder, const uint8_t *lower, const uint8_t *upper,
                        uint8_t *texel, uint32_t count) {
    const uint16_t *light = ss_light_of_byte;
    for (; count > 0; count--, lower += 8, upper += 8, texel += 4) {
        SS_UNROLL for (int i = 0; i < 3; i++) {
            int sum = light[lower[i]] + light[lower[i + 4]] + light[upper[i]] + light[upper[i + 4]];
            texel[i] = encoder->bytes[QUARTER(sum)];
        }
        texel[3] = (uint8_t)QUARTER(lower[3] + lower[7] + upper[3] + upper[7]);
    }
}

/* With the same bits as shrink_row. */
static void halve_floats(const float *lower, const float *upper, float *texel, uint32_t count) {
    for (; count > 0; count--, lower += 8, upper += 8, texel += 4)
        ss_f4_store(texel, 0.0f + 0.25f * ss_f4_load(lower) + 0.25f * ss_f4_load(lower + 4) +
                               0.25f * ss_f4_load(upper) + 0.25f * ss_f4_load(upper + 4));
}

/* ---- Levels ---- */

/* A row at a time, since an engine can only swap in its optimised code between calls. */
__attribute__((noinline)) static void make_row(ss_texel_format format, const ss_light_encoder *encoder,
                                               const ss_level *from, const ss_level *to, uint32_t row) {
    bool halves = from->width == 2 * to->width && from->height == 2 * to->height && from->depth == to->depth;
    if (!halves || (!ss_holds_bytes(format) && format != SS_RGBA32F)) {
        shrink_row(format, encoder, from, to, row % to->height, row / to->height);
        return;
    }
    const void *lower = ss_texel_at(from, format, 0, 2 * row, 0),
               *upper = ss_texel_at(from, format, 0, 2 * row + 1, 0);
    void *texels = ss_texel_at(to, format, 0, row, 0);
    if (format == SS_RGBA32F)
        halve_floats(lower, upper, texels, to->width);
    else if (format == SS_RGBA8)
        halve_plain(lower, upper, texels, to->width);
    else
        halve_light(encoder, lower, upper, texels, to->width);
}

__attribute__((noinline)) static void light_row(const ss_level *level, size_t row) {
    const uint8_t *texels = (const uint8_t *)level->texels + 4 * row * level->width;
    int16_t *lights = level->light + 4 * row * level->width;
    for (size_t at = 0, end = 4 * (size_t)level->width; at < end; at += 4) {
        ss_s8 light = ss_light_of_texel(texels + at);
        memcpy(lights + at, &light, 4 * sizeof *lights);
    }
}

void ss_fill_light(const ss_level *level) {
    for (uint32_t row = 0; row < level->height * level->depth; row++) light_row(level, row);
}

void ss_make_mipmaps(ss_texture *texture, const ss_light_encoder *encoder) {
    for (ss_level *level = texture->levels; level < texture->levels + texture->level_count; level++) {
        for (uint32_t row = 0; level > texture->levels && row < level->height * level->depth; row++)
            make_row(texture->format, encoder, level - 1, level, row);
        if (level->light) ss_fill_light(level);
    }
}
