/* The shortcut's last step for floats: the weighted sum of each quad's patches, in filter.c's order. */
#include "texture/shortcut.h"

/* Texel number `i` of a lane, as in ss_footprint. */
SS_INLINE ss_f4 texel_of(const ss_patch *it, int lane, int i) {
    return ss_f4_load((const ss_f4 *)ss_address_in(&it->rows[i / 2], lane) + i % 2);
}

typedef struct quad_weights {
    ss_f4 of[2][4]; /* by level and texel */
} quad_weights;

/* A texel with no weight adds nothing, even if it is infinite or NaN, and one with all of it keeps its bits.
 */
static void sum_with_care(const ss_patch *it, const quad_weights *weights, uint32_t levels, ss_f4 sums[4]) {
    SS_ROLLED for (int lane = 0; lane < 4; lane++) {
        sums[lane] = ss_f4_splat(0);
        SS_ROLLED for (uint32_t i = 0; i < 4 * levels; i++) {
            float weight = weights->of[i / 4][i % 4][lane];
            ss_f4 texel = texel_of(it + i / 4 * SS_QUADS, lane, (int)(i % 4));
            if (weight != 0) sums[lane] = weight == 1 ? texel : (ss_f4)(sums[lane] + weight * texel);
        }
    }
}

/* False if care may be needed: where there is a NaN, or a texel with all the weight may be −0. */
SS_INLINE bool sum_quickly(const ss_patch *it, const quad_weights *weights, uint32_t levels, ss_f4 sums[4]) {
    ss_i4 signs = {0};
    SS_UNROLL for (int lane = 0; lane < 4; lane++) {
        sums[lane] = ss_f4_splat(0);
        SS_UNROLL for (uint32_t level = 0; level < levels; level++) {
            const ss_f4 *bottom = ss_address_in(&it[level * SS_QUADS].rows[0], lane),
                        *top = ss_address_in(&it[level * SS_QUADS].rows[1], lane);
            SS_UNROLL for (int i = 0; i < 4; i++) {
                ss_f4 texel = ss_f4_load((i < 2 ? bottom : top) + i % 2);
                signs |= (ss_i4)texel;
                sums[lane] += ss_f4_broadcast((const float *)&weights->of[level][i] + lane) * texel;
            }
        }
        if (lane < 3) ss_f4_settle(sums[lane]);
    }
    ss_f4 all = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    if (!ss_i4_signs(signs | (all != all))) return true; /* NOLINT(misc-redundant-expression): true for NaN */
    ss_i4 doubts = all != all;                           /* NOLINT(misc-redundant-expression) */
    SS_ROLLED for (uint32_t i = 0; i < 4 * levels; i++) doubts |= weights->of[i / 4][i % 4] == 1.0f;
    return !ss_i4_any(doubts);
}

SS_INLINE void read_levels(ss_shortcut *work, uint32_t levels) {
    quad_weights weights[SS_QUADS];
    uint32_t quads = work->quads;
    SS_ROLLED for (uint32_t quad = 0; quad < quads; quad++) {
        SS_UNROLL for (uint32_t level = 0; level < levels; level++) {
            const ss_patch *it = &work->patches[level][quad];
            ss_f4 upper = levels == 1 ? (ss_f4){0} : work->upper_weights[quad];
            ss_weigh(level ? upper : (ss_f4)(1.0f - upper), it->right, it->up, ss_f4_splat(SS_FLOAT_ROUNDER),
                     weights[quad].of[level]);
        }
    }
    ss_f4 *results = work->results->f4;
    SS_ROLLED for (uint32_t quad = 0; quad < quads; quad++) {
        ss_f4 sums[4];
        if (!sum_quickly(&work->patches[0][quad], &weights[quad], levels, sums)) {
            ss_f4 careful[4];
            sum_with_care(&work->patches[0][quad], &weights[quad], levels, careful);
            SS_UNROLL for (int lane = 0; lane < 4; lane++) sums[lane] = careful[lane];
        }
        ss_f4_transpose(sums);
        SS_UNROLL for (int i = 0; i < 4; i++) results[i * SS_QUADS + quad] = sums[i];
    }
}

void ss_read_floats(ss_shortcut *work) {
    if (work->blends_levels)
        read_levels(work, 2);
    else
        read_levels(work, 1);
}
