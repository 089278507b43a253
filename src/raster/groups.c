#include "raster/groups.h"

/* Gives a lane for each pixel of a group, or for each sample if its pixels are all alike. */
SS_INLINE ss_f4 fold_group(const uint32_t *owners, uint32_t samples) {
    ss_i4 first = ss_i4_load(owners), differences = {0};
    if (samples == 1) return (ss_f4)first;
    SS_UNROLL for (uint32_t i = 1; i < 4; i++) differences |= first ^ ss_i4_load(owners + 4 * i);
    /* Where the pixels differ, each lane gets a name of its own that no triangle has. */
    return (ss_f4)ss_i4_select(differences == 0, first, (ss_i4){-1, -2, -3, -4});
}

/* Adds four bits at the top of a mask. */
SS_INLINE uint32_t shift_in(uint32_t mask, ss_i4 lanes) { return mask >> 4 | ss_i4_signs(lanes) << 28; }

/* Four groups are compared side by side. */
SS_INLINE ss_groups sort_row(const uint32_t *owners, uint32_t samples) {
    uint32_t uniform = 0, gaps = 0, continued = 0;
    ss_i4 before = {0};
    SS_ROLLED for (const uint32_t *end = owners + SS_TILE_WIDTH * samples; owners != end;
                   owners += 16 * samples) {
        ss_f4 folded[4];
        SS_UNROLL for (uint32_t k = 0; k < 4; k++) folded[k] = fold_group(owners + 4 * k * samples, samples);
        ss_f4_transpose(folded);
        ss_i4 a = (ss_i4)folded[0], b = (ss_i4)folded[1], c = (ss_i4)folded[2], d = (ss_i4)folded[3];
        ss_i4 least = ss_i4_min(ss_i4_min(a, b), ss_i4_min(c, d)),
              most = ss_i4_max(ss_i4_max(a, b), ss_i4_max(c, d));
        uniform = shift_in(uniform, least == most);
        gaps = shift_in(gaps, least == 0);
        continued = shift_in(continued, a == SS_SHUFFLE(before, a, 3, 4, 5, 6));
        before = a;
    }
    uint32_t ragged = samples == 1 ? ~uniform & gaps : ~uniform;
    return (ss_groups){uniform & ~gaps, ~uniform & ~ragged, ragged, continued};
}

void ss_sort_groups(const ss_worker *worker, ss_groups rows[SS_TILE_HEIGHT]) {
    for (uint32_t y = 0; y < worker->height; y++) {
        const uint32_t *owners = &worker->owners[ss_sample_index(worker, 0, y)];
        rows[y] = worker->samples == 1 ? sort_row(owners, 1) : sort_row(owners, 4);
    }
}
