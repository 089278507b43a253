/* The shortcut for a shadow map: one level of depths, which are compared by "less or equal". */
#include "texture/shortcut.h"

/* For the left and the right texels of a row: a mask of the lanes that pass. */
SS_INLINE void compare_row(const ss_addresses *lefts, size_t offset, ss_f4 reference, ss_i4 passes[2]) {
    const uint8_t *at[4];
    SS_UNROLL for (int lane = 0; lane < 4; lane++) at[lane] =
        (const uint8_t *)ss_address_in(lefts, lane) + offset;
    ss_f4 low = (ss_f4)ss_i4_load_halves(at[0], at[1]), high = (ss_f4)ss_i4_load_halves(at[2], at[3]);
    passes[0] = ss_i4_opaque(reference <= SS_SHUFFLE(low, high, 0, 2, 4, 6));
    passes[1] = ss_i4_opaque(reference <= SS_SHUFFLE(low, high, 1, 3, 5, 7));
}

/* Weights add up to exactly 1, so they matter only on a shadow's edge. */
SS_INLINE void finish(const ss_i4 passes[4], const ss_patch *it, ss_f4 *results) {
    ss_f4 sum = ss_f4_where(passes[0], ss_f4_splat(1));
    if (ss_i4_signs((passes[0] ^ passes[1]) | (passes[0] ^ passes[2]) | (passes[0] ^ passes[3]))) {
        ss_f4 weights[4];
        ss_weigh(ss_f4_splat(1), it->right, it->up, ss_f4_splat(SS_FLOAT_ROUNDER), weights);
        sum = ss_f4_where(passes[0], weights[0]);
        SS_UNROLL for (int i = 1; i < 4; i++) sum += ss_f4_where(passes[i], weights[i]);
    }
    SS_UNROLL for (int i = 0; i < 4; i++) results[i * SS_QUADS] = i ? ss_f4_splat(i == 3 ? 1 : 0) : sum;
}

/* Finds the bottom rows of quads that are clear of the edges. Gives false if any is not. */
static bool find_plain(ss_shortcut *work) {
    const ss_level *level = work->read->texture->levels;
    const ss_f4 width = ss_f4_splat((float)level->width), height = ss_f4_splat((float)level->height);
    const ss_f4 last_x = width - 2.0f, last_y = height - 2.0f, *place = work->arguments->f4;
    const ss_addresses start = (ss_addresses){0} + (uintptr_t)level->texels;
    const ss_u4 row = (ss_u4)ss_i4_splat((int32_t)level->width);
    ss_i4 inside = ss_i4_splat(-1);
    SS_ROLLED for (ss_patch *it = work->patches[0], *end = it + work->quads; it != end; it++, place++) {
        ss_f4 s = place[0] * width - 0.5f, t = place[SS_QUADS] * height - 0.5f;
        ss_f4 x = ss_f4_floor(s), y = ss_f4_floor(t);
        ss_i4 left = ss_i4_round_small(x), bottom = ss_i4_round_small(y);
        /* A negative place has its sign bit set, and NaN fails the tests. */
        inside &= ss_i4_opaque(x <= last_x) & ss_i4_opaque(y <= last_y) & ~((ss_i4)x | (ss_i4)y);
        it->rows[0] = start + __builtin_convertvector(((ss_u4)bottom * row + (ss_u4)left) << 2, ss_addresses);
        it->right = s - x;
        it->up = t - y;
    }
    return ss_i4_signs(inside) == 0xf;
}

/* In a plain patch, the top row lies `stride` bytes after the bottom one. */
SS_INLINE void compare_patches(ss_shortcut *work, bool are_plain, size_t stride) {
    const ss_f4 *reference = work->arguments[2].f4;
    ss_f4 *results = work->results->f4;
    SS_ROLLED for (const ss_patch *it = work->patches[0], *end = it + work->quads; it != end;
                   it++, reference++, results++) {
        ss_i4 passes[4];
        compare_row(&it->rows[0], 0, *reference, passes);
        compare_row(&it->rows[!are_plain], stride, *reference, passes + 2);
        finish(passes, it, results);
    }
}

void ss_read_shadows(ss_shortcut *work) {
    const ss_read *read = work->read;
    if (read->sampler.linear_minify && !read->lookup->offset[0] && !read->lookup->offset[1] &&
        find_plain(work)) {
        compare_patches(work, true, read->texture->levels->width * sizeof(float));
        return;
    }
    ss_find_patches(work);
    compare_patches(work, false, 0);
}
