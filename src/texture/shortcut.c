/* The shortcut's first and last steps: each quad's level, and the weighted sum of its patches. */
#include "texture/shortcut.h"

/* ---- Levels ---- */

/* Returns false if the lanes of some quad are at different levels. */
static bool find_lambdas(const ss_read *read, const ss_row *arguments, ss_f4 lambdas[SS_QUADS / 4]) {
    const ss_lookup *lookup = read->lookup;
    if (lookup->mode == SS_LOOKUP_GRADIENT) return false;
    if (lookup->mode == SS_LOOKUP_IMPLICIT) ss_find_quad_lambdas(read, arguments, lambdas);
    if (lookup->mode == SS_LOOKUP_IMPLICIT && !lookup->has_bias) return true;
    const ss_row *given = &arguments[2 + lookup->compares];
    ss_i4 uneven = {0};
    SS_ROLLED for (uint32_t i = 0; i < read->quads; i++) {
        uneven |= given->i4[i] ^ given->i[4 * i];
        ((float *)lambdas)[i] += given->f[4 * i];
    }
    return !ss_i4_any(uneven);
}

static void choose_levels(ss_shortcut *work, const ss_f4 *lambdas) {
    const ss_read *read = work->read;
    float last = (float)(read->texture->level_count - 1);
    bool blends = read->sampler.mips == SS_MIPS_LINEAR;
    ss_i4 any_upper = {0}, lowest = ss_i4_splat(SS_MAX_LEVELS), highest = {0};
    SS_ROLLED for (uint32_t i = 0, quads = read->quads; i < quads; i += 4) {
        ss_f4 upper;
        ss_i4 levels = ss_choose_level(*lambdas++, last, blends, ss_f4_splat(read->rounder), &upper);
        ss_i4_store(&work->levels[i], levels);
        ss_f4_store(&work->totals[0][i], 1.0f - upper);
        ss_f4_store(&work->totals[1][i], upper);
        any_upper |= (ss_i4)upper;
        lowest = ss_i4_min(lowest, levels);
        highest = ss_i4_max(highest, levels);
    }
    work->blends_levels = ss_i4_any(any_upper);
    lowest = ss_i4_min(lowest, SS_SHUFFLE(lowest, lowest, 2, 3, 0, 1));
    highest = ss_i4_max(highest, SS_SHUFFLE(highest, highest, 2, 3, 0, 1));
    work->lowest = ss_min((uint32_t)lowest[0], (uint32_t)lowest[1]);
    work->highest = ss_max((uint32_t)highest[0], (uint32_t)highest[1]);
}

/* ---- Weights ---- */

/* ss_weigh, where the packing does the last rounding. */
SS_INLINE void weigh_columns(ss_f4 total, ss_f4 right, ss_f4 up, ss_f4 columns[2]) {
    ss_f4 top = total * up,
          packed = (ss_f4)ss_i4_opaque((ss_i4)(SS_BYTE_ROUNDER - top)); /* shared with the packing */
    ss_f4 rounded = SS_BYTE_ROUNDER - packed, bottom = total - rounded;
    ss_s8 rights = ss_column_weights(bottom * right, rounded * right);
    columns[0] = (ss_f4)(ss_column_weights(bottom, top) - rights);
    columns[1] = (ss_f4)rights;
}

/* A large level is far from the cache, and WebAssembly cannot prefetch. But nothing waits for these loads, so
 * the processor has several under way while it weighs. */
SS_INLINE void fetch_ahead(const ss_patch *it) {
    SS_UNROLL for (int lane = 0; lane < 4; lane++)(void) *
        (const volatile uint8_t *)ss_address_in(&it->rows[lane % 2], lane);
}

SS_INLINE void weigh_patches(ss_patch *it, const float *total, uint32_t quads, bool is_far) {
    SS_ROLLED for (const ss_patch *end = it + quads; it != end; it++, total++) {
        if (is_far) fetch_ahead(it);
        weigh_columns(ss_f4_broadcast(total), it->right, it->up, it->columns);
    }
}

/* ---- Sums ---- */

SS_INLINE void add_patch(const ss_patch *it, bool is_light, ss_i4 sums[4]) {
    ss_f4 left[4], right[4];
    ss_f4_spread(it->columns[0], left);
    ss_f4_spread(it->columns[1], right);
    SS_UNROLL for (int lane = 0; lane < 4; lane++) {
        const void *bottom = ss_address_in(&it->rows[0], lane), *top = ss_address_in(&it->rows[1], lane);
        ss_s8 a = is_light ? (ss_s8)ss_i4_load(bottom) : ss_s8_load_bytes(bottom);
        ss_s8 b = is_light ? (ss_s8)ss_i4_load(top) : ss_s8_load_bytes(top);
        sums[lane] += ss_i4_dot(ss_s8_zip(a, b, false), (ss_s8)left[lane]) +
                      ss_i4_dot(ss_s8_zip(a, b, true), (ss_s8)right[lane]);
    }
}

/* The divisions have a loop of their own. At the end of the other's long chain, they would hold up its loads.
 */
SS_INLINE void sum_bytes(const ss_shortcut *work, bool is_light) {
    ss_f4 *first = work->results->f4, *end = first + work->read->quads;
    bool blends_levels = work->blends_levels;
    const ss_patch *it = work->patches[0];
    SS_ROLLED for (ss_f4 *results = first; results != end; results++, it++) {
        ss_i4 sums[4] = {0};
        add_patch(it, is_light, sums);
        if (blends_levels) add_patch(it + SS_QUADS, is_light, sums);
        SS_UNROLL for (int i = 0; i < 4; i++) results[i * SS_QUADS] = (ss_f4)sums[i];
    }
    SS_ROLLED for (ss_f4 *results = first; results != end; results++) {
        ss_f4 sums[4];
        SS_UNROLL for (int i = 0; i < 4; i++) sums[i] = results[i * SS_QUADS];
        ss_finish_bytes(sums, is_light);
        SS_UNROLL for (int i = 0; i < 4; i++) results[i * SS_QUADS] = sums[i];
    }
}

static void read_bytes(ss_shortcut *work) {
    enum { CACHED_TEXELS = 512 * 512 };
    const ss_texture *texture = work->read->texture;
    uint32_t texels = texture->levels[work->lowest].width * texture->levels[work->lowest].height;
    SS_ROLLED for (uint32_t upper = 0; upper <= work->blends_levels; upper++) {
        if (texels >> 2 * upper > CACHED_TEXELS)
            weigh_patches(work->patches[upper], work->totals[upper], work->read->quads, true);
        else
            weigh_patches(work->patches[upper], work->totals[upper], work->read->quads, false);
    }
    if (texture->format == SS_SRGB8_ALPHA8)
        sum_bytes(work, true);
    else
        sum_bytes(work, false);
}

bool ss_take_shortcut(const ss_read *read, const ss_row *arguments, ss_row *results) {
    /* Called through a table, they stay functions of their own, and V8 has registers enough for their loops.
     */
    static void (*const readers[SS_DEPTH32F + 1])(ss_shortcut *) = {[SS_RGBA8] = read_bytes,
                                                                    [SS_SRGB8_ALPHA8] = read_bytes,
                                                                    [SS_RGBA32F] = ss_read_floats,
                                                                    [SS_DEPTH32F] = ss_read_shadows};
    const ss_sampler *sampler = &read->sampler;
    ss_texel_format format = read->texture->format;
    bool is_shadow = read->lookup->compares && sampler->comparison == SS_LESS_EQUAL && !ss_needs_lambda(read);
    bool is_float = format == SS_RGBA32F && sampler->wraps[0] == SS_WRAP_CLAMP;
    if (read->texture->kind != SS_TEXTURE_2D || read->lookup->mode == SS_LOOKUP_FETCH ||
        !(ss_holds_bytes(format) || is_shadow || is_float) ||
        sampler->linear_minify != sampler->linear_magnify || sampler->has_lod_range)
        return false;
    ss_f4 lambdas[SS_QUADS / 4] = {0};
    if (ss_needs_lambda(read) && !find_lambdas(read, arguments, lambdas)) return false;

    ss_shortcut work; /* too large to clear */
    work.read = read;
    work.arguments = arguments;
    work.results = results;
    work.lowest = work.highest = 0;
    work.blends_levels = false;
    /* Not a memset, which V8 makes a call of. */
    for (uint32_t i = 0; i < SS_QUADS; i += 4) ss_i4_store(&work.levels[i], ss_i4_opaque((ss_i4){0}));
    if (ss_holds_bytes(format) || ss_needs_lambda(read)) choose_levels(&work, lambdas);
    uint32_t last = ss_min(work.highest + work.blends_levels, read->texture->level_count - 1);
    if (is_float && read->texture->levels[last].width < 2) return false;
    if (!is_shadow) ss_find_patches(&work);
    readers[format](&work);
    return true;
}
