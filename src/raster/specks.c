/* A shortcut for specks: triangles that fit in 4×4 pixels, as most of a dense mesh's do.
 *
 * scan.c would spend longer starting such a triangle than scanning it, and most of each vector would miss.
 * Here each lane is a triangle instead. All 16 pixels of four specks are tested with no branch, which gives
 * a mask of 64 bits, and only the pixels that are inside go on to the depth test. The answers are scan.c's,
 * to the bit. */
#include "raster/edges.h"

/* Both are indexed by 16·y + 4·x + lane. */
typedef struct specks {
    _Alignas(16) float depths[64];
    uint64_t inside;
} specks;

/* A speck's E / 256 fits in 16 bits, so a vector holds two pixels of each of the four. */
SS_INLINE uint64_t find_inside(const ss_setup *from) {
    ss_s8 left[3], right[3], up[3];
    SS_UNROLL for (int k = 0; k < 3; k++) {
        ss_i4 first = from->whole[k].i4, a = from->a[k].i4, b = from->b[k].i4;
        left[k] = ss_s8_join(first, first + a);
        right[k] = left[k] + ss_s8_join(a + a, a + a);
        up[k] = ss_s8_join(b, b);
    }
    uint64_t outside = 0;
    SS_UNROLL for (int y = 0; y < SS_SPECK_SIZE; y++) {
        outside |= (uint64_t)ss_s8_signs(left[0] | left[1] | left[2], right[0] | right[1] | right[2])
                   << 16 * y;
        SS_UNROLL for (int k = 0; k < 3; k++) {
            left[k] += up[k];
            right[k] += up[k];
        }
    }
    return ~outside;
}

SS_INLINE void find_depths(const ss_setup *from, float depths[64]) {
    ss_f4 first = from->z.f4, per_x = from->z_per_x.f4, per_y = from->z_per_y.f4;
    ss_f4 bottom_row[SS_SPECK_SIZE] = {first, first + per_x, first + (per_x + per_x),
                                       first + (per_x + per_x + per_x)};
    SS_UNROLL for (int x = 0; x < SS_SPECK_SIZE; x++) {
        ss_f4 z = bottom_row[x];
        SS_UNROLL for (int y = 0; y < SS_SPECK_SIZE; y++, z += per_y) ss_f4_store(&depths[16 * y + 4 * x], z);
    }
}

/* From a speck's first sample to the one that a bit stands for. */
#define PIXEL(offset) offset, offset, offset, offset
#define ROW(offset) PIXEL(offset), PIXEL((offset) + 1), PIXEL((offset) + 2), PIXEL((offset) + 3)
enum { STRIDE = SS_TILE_WIDTH + 4 };
static const uint32_t OFFSETS[64] = {ROW(0), ROW(STRIDE), ROW(2 * STRIDE), ROW(3 * STRIDE)};

/* Of two triangles at one depth, the later wins. The mask does not come in that order, so ties are looked up.
 */
SS_INLINE bool is_later(const ss_worker *worker, uint32_t triangle, uint32_t other) {
    return ss_mesh_triangle(worker, triangle) > ss_mesh_triangle(worker, other);
}

SS_INLINE void plot(ss_worker *worker, uint32_t first, const ss_setup *setup, const specks *found) {
    for (uint64_t inside = found->inside; inside; inside &= inside - 1) {
        uint32_t bit = (uint32_t)__builtin_ctzll(inside), triangle = first + bit % 4;
        uint32_t sample = (uint32_t)setup->start.i[bit % 4] + OFFSETS[bit];
        float z = found->depths[bit], nearest = worker->depths[sample];
        if (z < nearest || (z == nearest && is_later(worker, triangle, worker->owners[sample]))) {
            worker->depths[sample] = z;
            worker->owners[sample] = triangle;
        }
    }
}

void ss_plot_specks(ss_worker *worker, uint32_t first, uint32_t count, const ss_setup *setups) {
    specks found[SS_BLOCK_SIZE / 4];
    for (uint32_t i = 0; 4 * i < count; i++) {
        if (!setups[i].are_specks) continue;
        found[i].inside = find_inside(&setups[i]);
        find_depths(&setups[i], found[i].depths);
    }
    for (uint32_t i = 0; 4 * i < count; i++) {
        if (setups[i].are_specks)
            plot(worker, first + 4 * i, &setups[i], &found[i]);
        else
            ss_scan(worker, first + 4 * i, ss_min(count - 4 * i, 4), &setups[i]);
    }
}
