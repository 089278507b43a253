/* The shortcut's middle step: where each quad's texels lie in memory. */
#include "texture/shortcut.h"

/* A level, in the forms that the loops want, and the same in each lane. Each quad loads its own, since the
 * level changes too often along a curved surface for a loop to keep it in registers. */
typedef struct layout {
    ss_f4 width, height;
    ss_i4 limit_x, limit_y; /* the next two as the bits of floats, or −1 if they are negative */
    ss_i4 last_x, last_y;   /* for a patch's bottom left texel */
    ss_u4 stride;           /* in bytes */
    ss_addresses start;     /* 0 for sRGB with no `light` */
    ss_addresses origin;    /* that, less what the rounders add: see OFFSET_OF */
} layout;

/* A patch whose texels are to be copied. */
typedef struct stray {
    ss_i4 left;    /* before wrapping */
    ss_i4 rows[2]; /* after */
} stray;

typedef struct finder {
    ss_shortcut *work;
    int32_t texel_size;
    float across;                      /* the rounder for x */
    layout layouts[SS_MAX_LEVELS + 1]; /* only those in use. The last level is repeated after itself */
    stray strays[SS_QUADS];
} finder;

static const ss_level *level_of(const ss_texture *texture, uint32_t number) {
    return &texture->levels[ss_min(number, texture->level_count - 1)];
}

/* ---- One patch ---- */

/* Not a function, since GCC warns of one that returns a vector of 64-bit addresses. */
#define WIDEN(offsets) __builtin_convertvector((ss_u4)(offsets), ss_addresses)

SS_INLINE ss_i4 limit_of(ss_i4 last) { return (ss_i4)ss_f4_from_int(last) | last >> 31; }

/* Whole numbers serve, and so do the bits of floats: those that are not negative are in order, with NaN last.
 */
SS_INLINE uint32_t edges_touched(ss_i4 x, ss_i4 y, ss_i4 last_x, ss_i4 last_y) {
    return ss_i4_signs(x | y | (ss_i4)((ss_u4)last_x - (ss_u4)x) | (ss_i4)((ss_u4)last_y - (ss_u4)y));
}

SS_INLINE void make_patch(const layout *level, ss_u4 texel_size, ss_texel_span x, ss_texel_span y,
                          ss_patch *to) {
    ss_u4 stride = level->stride;
    ss_addresses bottom = level->start + WIDEN((ss_u4)y.low * stride + (ss_u4)x.low * texel_size);
    *to = (ss_patch){
        {bottom, bottom + __builtin_convertvector((ss_i4)((ss_u4)(y.high - y.low) * stride), ss_addresses)},
        .right = x.fraction,
        .up = y.fraction};
}

/* ---- Plain quads: of bytes, filtered linearly, with no offset, and clear of the edges ---- */

/* As ss_first_period for a place that is clear of the edges. Any other stays on or past one, or is NaN. */
SS_INLINE ss_f4 plain_period(ss_f4 x, ss_i4 repeats) { return x - ss_f4_where(repeats, ss_f4_floor(x)); }

/* Adding 2^23 to a whole number leaves it in the float's low bits, and adding 2^23 over the size of a texel
 * leaves it there multiplied by that size. This is a texel's offset, plus the same amount for every texel. */
#define OFFSET_OF(x, y, across, stride) (WIDEN((x) + (across)) + WIDEN((y) + 0x1p23f) * WIDEN(stride))

/* Gives a bit for each quad that is not plain, and whose patches are wrong. A place that is clear of a
 * level's edges is clear of those of the larger one before it, so only the last is asked. */
SS_INLINE uint32_t find_plain(finder *self, uint32_t level_count, ss_i4 repeats_s, ss_i4 repeats_t) {
    ss_shortcut *work = self->work;
    const ss_f4 across = ss_f4_broadcast(&self->across), *place = work->arguments->f4;
    const ss_i4 linear = ss_i4_splat(-1);
    const uint32_t *number = work->levels;
    ss_patch *patch = work->patches[0];
    ss_i4 touched[SS_QUADS / 4];
    for (uint32_t i = 0; i < SS_QUADS / 4; i++) touched[i] = ss_i4_opaque((ss_i4){0});
    SS_ROLLED for (uint32_t *edges = (uint32_t *)touched, *end = edges + work->quads; edges != end;
                   place++, number++, patch++, edges++) {
        ss_f4 s = plain_period(place[0], repeats_s), t = plain_period(place[SS_QUADS], repeats_t);
        const layout *level = &self->layouts[*number];
        SS_UNROLL for (uint32_t upper = 0; upper < level_count; upper++, level++) {
            ss_f4 x = ss_in_texels(s, linear, level->width), y = ss_in_texels(t, linear, level->height);
            ss_f4 left = ss_f4_floor(x), bottom = ss_f4_floor(y);
            ss_addresses row = level->origin + OFFSET_OF(left, bottom, across, level->stride);
            ss_patch found = {{row, row + WIDEN(level->stride)}, .right = x - left, .up = y - bottom};
            if (upper + 1 == level_count)
                *edges = edges_touched((ss_i4)left, (ss_i4)bottom, level->limit_x, level->limit_y);
            patch[upper * SS_QUADS] = found;
        }
    }
    uint32_t others = 0;
    SS_UNROLL for (uint32_t i = 0; i < SS_QUADS / 4; i += 4) others |=
        ss_s8_signs(-ss_s8_join(touched[i], touched[i + 1]), -ss_s8_join(touched[i + 2], touched[i + 3]))
        << 4 * i;
    return others;
}

SS_INLINE uint32_t find_plain_levels(finder *self, uint32_t level_count) {
    const ss_wrap *wraps = self->work->read->sampler.wraps;
    if (wraps[0] == SS_WRAP_REPEAT && wraps[1] == SS_WRAP_REPEAT)
        return find_plain(self, level_count, ss_i4_splat(-1), ss_i4_splat(-1));
    return find_plain(self, level_count, ss_i4_opaque(ss_i4_splat(-(wraps[0] == SS_WRAP_REPEAT))),
                      ss_i4_opaque(ss_i4_splat(-(wraps[1] == SS_WRAP_REPEAT))));
}

/* Where the first quad is off a texture that does not repeat, most of the rest will be. */
static bool may_be_plain(const finder *self) {
    const ss_shortcut *work = self->work;
    const ss_read *read = work->read;
    for (int axis = 0; axis < 2; axis++) {
        float first = work->arguments[axis].f[0];
        if (read->lookup->offset[axis] ||
            (read->sampler.wraps[axis] != SS_WRAP_REPEAT && (first < 0 || first > 1)))
            return false;
    }
    return !read->lookup->compares && read->sampler.linear_minify && self->layouts[work->lowest].start[0];
}

/* ---- Any quads ---- */

/* sRGB is decoded on the way, if the level has no `light`. */
static void copy_texels(finder *self, uint32_t upper, uint32_t quad) {
    ss_shortcut *work = self->work;
    const ss_read *read = work->read;
    const ss_level *level = level_of(read->texture, work->levels[quad] + upper);
    ss_patch *it = &work->patches[upper][quad];
    const stray *from = &self->strays[quad];
    ss_i4 width = ss_i4_splat((int32_t)level->width);
    ss_texel_span x = ss_wrap_span((ss_texel_span){from->left, from->left + 1, {0}}, read->sampler.wraps[0],
                                   width, read->lookup->offset[0]);
    int32_t numbers[4][4];
    SS_UNROLL for (int i = 0; i < 4; i++) {
        ss_i4_store(numbers[i], from->rows[i / 2] * width + (i % 2 ? x.high : x.low));
    }
    const uint32_t *words = level->texels;
    const int16_t *light = level->light;
    bool is_srgb = read->texture->format == SS_SRGB8_ALPHA8;
    SS_ROLLED for (int lane = 0; lane < 4; lane++) {
        uint64_t *copies = work->copies[upper][quad][lane];
        /* A row is stored whole, or a processor would stall on loading it. */
        SS_UNROLL for (int row = 0; row < 2; row++, copies += 2) {
            ss_i4 pair[2];
            SS_UNROLL for (int i = 0; i < 2; i++) {
                size_t number = (size_t)numbers[2 * row + i][lane];
                pair[i] = !is_srgb ? ss_i4_load_low(words + number, 4)
                          : light  ? ss_i4_load_low(light + 4 * number, 8)
                                   : (ss_i4)ss_light_of_texel((const uint8_t *)(words + number));
            }
            ss_i4_store(copies, is_srgb ? SS_SHUFFLE(pair[0], pair[1], 0, 1, 4, 5)
                                        : SS_SHUFFLE(pair[0], pair[1], 0, 4, 1, 5));
        }
    }
    it->rows[0] = (ss_addresses){0, 32, 64, 96} + (uintptr_t)work->copies[upper][quad];
    it->rows[1] = it->rows[0] + 16;
}

/* Past a clamped edge, the texel there has all the weight. So it can be read with the one beside it. */
SS_INLINE ss_texel_span pull_inside(ss_texel_span it, ss_i4 last_low) {
    it.fraction = ss_f4_select(it.low > last_low, ss_f4_splat(1), ss_f4_where(it.low >= 0, it.fraction));
    it.low = ss_i4_max(ss_i4_min(it.low, last_low), (ss_i4){0});
    return it;
}

/* `quads` has a bit for each. The two rows have addresses of their own, so only a side edge calls for a copy.
 * `is_shadow_map` is a constant, for depths that are clamped. */
SS_INLINE void find_any(finder *self, uint32_t upper, uint32_t quads, bool is_shadow_map) {
    ss_shortcut *work = self->work;
    const ss_read *read = work->read;
    const ss_wrap across = is_shadow_map ? SS_WRAP_CLAMP : read->sampler.wraps[0],
                  up = is_shadow_map ? SS_WRAP_CLAMP : read->sampler.wraps[1];
    const int32_t offset[2] = {read->lookup->offset[0], read->lookup->offset[1]};
    const ss_i4 linear = ss_i4_splat(-read->sampler.linear_minify);
    uint32_t to_copy = 0;
    SS_ROLLED for (; quads; quads &= quads - 1) {
        uint32_t quad = (uint32_t)__builtin_ctz(quads);
        const ss_f4 *place = &work->arguments->f4[quad];
        const layout *level = &self->layouts[is_shadow_map ? 0 : work->levels[quad] + upper];
        ss_texel_span x = ss_span_in(ss_first_period(place[0], across), linear, level->width, offset[0]),
                      y = ss_span_in(ss_first_period(place[SS_QUADS], up), linear, level->height, offset[1]);
        bool has_texels = is_shadow_map || level->start[0];
        if (edges_touched(x.low, y.low, level->last_x, level->last_y) || !has_texels) {
            ss_i4 last_x = level->last_x;
            if (across == SS_WRAP_CLAMP) x = pull_inside(x, last_x);
            y = ss_wrap_span(y, up, level->last_y + 2, offset[1]);
            if (!has_texels || ss_i4_signs(x.low | (last_x - x.low))) {
                to_copy |= 1u << quad;
                self->strays[quad] = (stray){x.low, {y.low, y.high}};
            }
        }
        make_patch(level, (ss_u4)ss_i4_broadcast(&self->texel_size), x, y, &work->patches[upper][quad]);
    }
    for (; to_copy; to_copy &= to_copy - 1) copy_texels(self, upper, (uint32_t)__builtin_ctz(to_copy));
}

void ss_find_patches(ss_shortcut *work) {
    const ss_read *read = work->read;
    bool is_srgb = read->texture->format == SS_SRGB8_ALPHA8;
    finder self; /* too large to clear */
    self.work = work;
    self.texel_size = is_srgb ? 8 : (int32_t)ss_texel_size(read->texture->format);
    self.across = 0x1p23f / (float)self.texel_size;
    uint32_t i = work->lowest;
    do {
        const ss_level *level = level_of(read->texture, i);
        ss_i4 width = ss_i4_broadcast((const int32_t *)&level->width),
              height = ss_i4_broadcast((const int32_t *)&level->height);
        ss_u4 stride = (ss_u4)(width * self.texel_size);
        ss_addresses start = (ss_addresses){0} + (uintptr_t)(is_srgb ? level->light : level->texels);
        self.layouts[i] =
            (layout){ss_f4_from_int(width),
                     ss_f4_from_int(height),
                     limit_of(width - 2),
                     limit_of(height - 2),
                     width - 2,
                     height - 2,
                     stride,
                     start,
                     start - OFFSET_OF((ss_f4){0}, (ss_f4){0}, ss_f4_splat(self.across), stride)};
    } while (i++ < work->highest + work->blends_levels);
    uint32_t others = UINT32_MAX >> (SS_QUADS - work->quads);
    if (may_be_plain(&self))
        others = work->blends_levels ? find_plain_levels(&self, 2) : find_plain_levels(&self, 1);
    if (!others) return;
    const ss_wrap *wraps = read->sampler.wraps;
    if (read->lookup->compares && wraps[0] == SS_WRAP_CLAMP && wraps[1] == SS_WRAP_CLAMP)
        find_any(&self, 0, others, true);
    else
        for (uint32_t upper = 0; upper <= work->blends_levels; upper++) find_any(&self, upper, others, false);
}
