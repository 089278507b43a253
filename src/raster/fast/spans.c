/* A shortcut for a tile with a few large triangles that do not overlap, as on most of a simple model.
 *
 * Such a tile needs no depths. In each row a triangle covers one span of pixels, whose ends are where its
 * edge functions change sign, and the span is simply filled in. The first overlap ends the attempt. */
#include "raster/fast/setup.h"

/* To find overlaps, a row of the tile has one bit a pixel, in four lanes of 32. PIXELS_BEFORE[x] has the bits
 * of the pixels to the left of x. */
_Static_assert(SS_TILE_WIDTH == 128, "a row's pixels must fill a vector");
#define LOW_BITS(n) ((n) <= 0 ? 0 : (n) >= 32 ? -1 : (int32_t)((1u << (uint32_t)(n) % 32) - 1))
#define FOR_1(x)                                                                                             \
    { LOW_BITS(x), LOW_BITS((x)-32), LOW_BITS((x)-64), LOW_BITS((x)-96) }
#define FOR_4(x) FOR_1(x), FOR_1((x) + 1), FOR_1((x) + 2), FOR_1((x) + 3)
#define FOR_16(x) FOR_4(x), FOR_4((x) + 4), FOR_4((x) + 8), FOR_4((x) + 12)
#define FOR_64(x) FOR_16(x), FOR_16((x) + 16), FOR_16((x) + 32), FOR_16((x) + 48)
static const ss_i4 PIXELS_BEFORE[] = {FOR_64(0), FOR_64(64), FOR_1(128)};

SS_INLINE void fill(uint32_t *at, uint32_t *end, uint32_t triangle) {
    if (end - at < 4) {
        at[0] = at[(end - at) / 2] = end[-1] = triangle;
        return;
    }
    /* The stores that would run over go back over the last four. */
    ss_i4 four = ss_i4_splat((int32_t)triangle);
    uint32_t *last = end - 4;
    SS_ROLLED for (; at < end; at += 16) {
        SS_UNROLL for (int i = 0; i < 16; i += 4) ss_i4_store(at + i < last ? at + i : last, four);
    }
}

/* For each row of a triangle's box, the first of the tile's pixels that it covers and the one after the last.
 */
static void find_spans(const ss_setup *from, uint32_t lane, uint32_t height, int32_t *firsts, int32_t *ends) {
    int32_t left = from->start.i[lane] % (int32_t)ss_row_stride(1);
    for (uint32_t y = 0; y < height; y += 4) {
        ss_spans rows = {.last = ss_i4_splat(from->width.i[lane] - 1)};
        SS_UNROLL for (int k = 0; k < 3; k++) {
            ss_i4 edge = from->whole[k].i[lane] + from->b[k].i[lane] * ((int32_t)y + (ss_i4){0, 1, 2, 3});
            ss_cut_spans(&rows, edge, from->a[k].i[lane]);
        }
        ss_i4_store(firsts + y, rows.first + left);
        ss_i4_store(ends + y, rows.last + left + 1);
    }
}

/* Marks its pixels in `taken`, and gives false if any was marked already. */
static bool fill_triangle(ss_worker *worker, const ss_setup *from, uint32_t lane, uint32_t triangle,
                          ss_i4 *taken) {
    int32_t firsts[SS_TILE_HEIGHT], ends[SS_TILE_HEIGHT];
    uint32_t height = (uint32_t)from->height.i[lane],
             bottom = (uint32_t)from->start.i[lane] / ss_row_stride(1);
    find_spans(from, lane, height, firsts, ends);
    uint32_t *row = &worker->owners[bottom * ss_row_stride(1)];
    ss_i4 overlap = {0};
    taken += bottom;
    SS_ROLLED for (uint32_t y = 0; y < height; y++, row += ss_row_stride(1), taken++) {
        if (ends[y] <= firsts[y]) continue;
        ss_i4 pixels = PIXELS_BEFORE[ends[y]] ^ PIXELS_BEFORE[firsts[y]];
        overlap |= *taken & pixels;
        *taken |= pixels;
        fill(row + firsts[y], row + ends[y], triangle);
    }
    return !ss_i4_any(overlap);
}

/* Whether the first triangle covers a whole tile of the full size: its least edge values are at corners. */
static bool covers_all(const ss_setup *from) {
    if (from->width.i[0] != SS_TILE_WIDTH || from->height.i[0] != SS_TILE_HEIGHT) return false;
    ss_i4 outside = {0}, none = {0};
    SS_ROLLED for (int k = 0; k < 3; k++) outside |= from->whole[k].i4 +
                                                     ss_i4_min(from->a[k].i4, none) * (SS_TILE_WIDTH - 1) +
                                                     ss_i4_min(from->b[k].i4, none) * (SS_TILE_HEIGHT - 1);
    return outside[0] >= 0;
}

static void fill_tile(ss_worker *worker) {
    SS_ROLLED for (uint32_t *row = worker->owners, *end = row + SS_TILE_HEIGHT * ss_row_stride(1); row != end;
                   row += ss_row_stride(1)) {
        SS_UNROLL_ALL for (uint32_t x = 0; x < SS_TILE_WIDTH; x += 4) ss_i4_store(row + x, ss_i4_splat(1));
    }
    worker->has_one_owner = true;
}

bool ss_fill_spans(ss_worker *worker, uint32_t count, const ss_placed *placed) {
    ss_i4 taken[SS_TILE_HEIGHT] = {0};
    ss_setup setup;
    for (uint32_t i = 0; i < count; i++) {
        if (i % 4 == 0) ss_set_up(worker, &placed[i / 4], &setup);
        if (count == 1 && covers_all(&setup))
            fill_tile(worker);
        else if (!fill_triangle(worker, &setup, i % 4, 1 + i, taken))
            return false;
    }
    return true;
}
