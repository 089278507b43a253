/* The shortcut's last step for bytes and for light: the weighted sum of each quad's patches, in integers. */
#include "texture/shortcut.h"

/* ---- Weights ---- */

/* ss_weigh, where the packing does the last rounding. */
SS_INLINE void weigh_patch(ss_patch *it, ss_f4 total) {
    ss_u4 top = (ss_u4)ss_i4_opaque((ss_i4)ss_short_weight(total * it->up));
    ss_f4 rounded = SS_BYTE_ROUNDER - (ss_f4)top, bottom = total - rounded;
    ss_u4 rights[2] = {ss_short_weight(bottom * it->right), ss_short_weight(rounded * it->right)};
    it->weights[0] = ss_s8_pair(ss_short_weight(bottom) - rights[0], rights[0]);
    it->weights[1] = ss_s8_pair(top - rights[1], rights[1]);
}

SS_INLINE void weigh_patches(ss_shortcut *work, bool blends_levels) {
    const ss_f4 *upper = work->upper_weights;
    SS_ROLLED for (ss_patch *it = work->patches[0], *end = it + work->quads; it != end; it++, upper++) {
        ss_f4 share = blends_levels ? *upper : (ss_f4){0};
        weigh_patch(it, 1.0f - share);
        if (blends_levels) weigh_patch(it + SS_QUADS, share);
    }
}

/* ---- Texels ---- */

SS_INLINE void touch(const ss_patch *it, int row, int lane) {
    (void)*(const volatile uint8_t *)ss_address_in(&it->rows[row], lane);
}

/* A large level is far from the cache, and WebAssembly cannot prefetch. A short loop that only reads has many
 * loads under way at once. Neighbours share cache lines, so each quad tries another of its rows. */
static void fetch_ahead(const ss_shortcut *work) {
    enum { CACHED_TEXELS = 256 * 256 };
    const ss_level *level = &work->read->texture->levels[work->lowest];
    if (level->width * level->height <= CACHED_TEXELS) return;
    size_t upper = work->blends_levels ? SS_QUADS : 0;
    SS_ROLLED for (const ss_patch *it = work->patches[0], *end = it + (work->quads & ~3u); it != end;
                   it += 4) {
        SS_UNROLL for (int i = 0; i < 4; i++) touch(it + i, i % 2, i / 2 * 3);
        touch(it + upper, 0, 0);
        touch(it + upper + 2, 1, 3);
    }
}

/* ---- Sums ---- */

/* A row's texels, for this lane and the next. `sums` are of red, red, green and green, and then of blue and
 * alpha likewise, so each left texel is brought beside its right one in that order. */
SS_INLINE void add_row(const ss_patch *it, int row, int lane, bool is_light, ss_i4 sums[2]) {
    const void *first = ss_address_in(&it->rows[row], lane), *next = ss_address_in(&it->rows[row], lane + 1);
    ss_i4 halves[2];
    if (is_light) {
        const ss_i4 a = ss_i4_load(first), b = ss_i4_load(next);
        const ss_i4 order = {0x05040100, 0x0d0c0908, 0x07060302, 0x0f0e0b0a};
        halves[0] = ss_i4_pick_bytes(SS_SHUFFLE(a, b, 0, 2, 4, 6), order);
        halves[1] = ss_i4_pick_bytes(SS_SHUFFLE(a, b, 1, 3, 5, 7), order);
    } else {
        const ss_i4 both = ss_i4_load_halves(first, next);
        halves[0] = ss_i4_pick_bytes(both, (ss_i4)(ss_u4){0x80048000, 0x800c8008, 0x80058001, 0x800d8009});
        halves[1] = ss_i4_pick_bytes(both, (ss_i4)(ss_u4){0x80068002, 0x800e800a, 0x80078003, 0x800f800b});
    }
    ss_s8 weights = (ss_s8)ss_i4_broadcast_half((const int32_t *)&it->weights[row] + lane);
    SS_UNROLL for (int i = 0; i < 2; i++) sums[i] += ss_i4_dot((ss_s8)halves[i], weights);
}

SS_INLINE void read_levels(ss_shortcut *work, bool is_light, bool blends_levels) {
    weigh_patches(work, blends_levels);
    const ss_patch *it = work->patches[0];
    SS_ROLLED for (ss_f4 *to = work->results->f4, *end = to + work->quads; to != end; to++, it++) {
        ss_i4 low[2] = {0}, high[2] = {0};
        SS_UNROLL for (int i = 0; i < 2 + 2 * blends_levels; i++)
            add_row(it + i / 2 * SS_QUADS, i % 2, 0, is_light, low);
        SS_UNROLL for (int i = 0; i < 2; i++) ss_f4_settle((ss_f4)low[i]);
        SS_UNROLL for (int i = 0; i < 2 + 2 * blends_levels; i++)
            add_row(it + i / 2 * SS_QUADS, i % 2, 2, is_light, high);
        SS_UNROLL for (int i = 0; i < 2; i++) {
            to[2 * i * SS_QUADS] = ss_finish_bytes(SS_SHUFFLE(low[i], high[i], 0, 1, 4, 5), is_light);
            to[(2 * i + 1) * SS_QUADS] = ss_finish_bytes(SS_SHUFFLE(low[i], high[i], 2, 3, 6, 7), is_light);
        }
    }
}

void ss_read_bytes(ss_shortcut *work) {
    bool is_light = work->read->texture->format == SS_SRGB8_ALPHA8;
    fetch_ahead(work);
    if (is_light && work->blends_levels)
        read_levels(work, true, true);
    else if (is_light)
        read_levels(work, true, false);
    else if (work->blends_levels)
        read_levels(work, false, true);
    else
        read_levels(work, false, false);
}
