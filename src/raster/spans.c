/* A shortcut for a tile with a few large triangles that do not overlap, as on most of a simple model.
 *
 * Such a tile needs no depths. In each row a triangle covers one span of pixels, whose ends are where its
 * edge functions change sign, and the span is simply filled in. The first overlap ends the attempt. */
#include "raster/setup.h"

/* Four rows' spans, in pixels from the left of the box. A span is empty if last < first. */
typedef struct spans {
    ss_lanes first, last;
} spans;

/* `edge` holds E / 256 at the left of four rows. It reaches 0 at x = −edge / a. Floats find the nearest whole
 * number to that, and the exact sign there tells which side of the edge it is on. */
SS_INLINE void cut_spans(spans *rows, ss_i4 edge, int32_t a) {
    if (a == 0) {
        rows->last.i4 |= edge >> 31;
        return;
    }
    ss_f4 crossing = ss_f4_from_int(edge) * (-1.0f / (float)a);
    ss_i4 x = ss_i4_round_small(ss_f4_min(ss_f4_max(crossing, ss_f4_splat(-1)), ss_f4_splat(SS_TILE_WIDTH)));
    ss_i4 outside = (edge + a * x) >> 31; /* −1 or 0 */
    if (a > 0)
        rows->first.i4 = ss_i4_max(rows->first.i4, x - outside);
    else
        rows->last.i4 = ss_i4_min(rows->last.i4, x + outside);
}

/* A row of the tile has one bit a pixel, in four lanes of 32. These are the bits of the pixels before x. */
SS_INLINE ss_i4 pixels_before(uint32_t x) {
#define BITS(n) ((n) <= 0 ? 0 : (n) >= 32 ? -1 : (int32_t)((1u << ((n)&31)) - 1))
#define ONE(x)                                                                                               \
    { BITS(x), BITS((x)-32), BITS((x)-64), BITS((x)-96) }
#define FOUR(x) ONE(x), ONE((x) + 1), ONE((x) + 2), ONE((x) + 3)
#define SIXTEEN(x) FOUR(x), FOUR((x) + 4), FOUR((x) + 8), FOUR((x) + 12)
    static const ss_i4 table[] = {SIXTEEN(0),  SIXTEEN(16), SIXTEEN(32),  SIXTEEN(48), SIXTEEN(64),
                                  SIXTEEN(80), SIXTEEN(96), SIXTEEN(112), ONE(128)};
    return table[x];
}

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

/* Gives the pixels that were taken already, all rows folded together. */
static ss_i4 fill_triangle(ss_worker *worker, const ss_setup *from, uint32_t lane, uint32_t triangle,
                           ss_i4 *taken) {
    uint32_t height = (uint32_t)from->height.i[lane], start = (uint32_t)from->start.i[lane];
    int32_t firsts[SS_TILE_HEIGHT], lasts[SS_TILE_HEIGHT];
    for (uint32_t y = 0; y < height; y += 4) {
        spans rows = {.last.i4 = ss_i4_splat(from->width.i[lane] - 1)};
        SS_UNROLL for (int k = 0; k < 3; k++)
            cut_spans(&rows, from->whole[k].i[lane] + from->b[k].i[lane] * ((int32_t)y + (ss_i4){0, 1, 2, 3}),
                      from->a[k].i[lane]);
        ss_i4 left = ss_i4_splat((int32_t)(start % ss_row_stride(1)));
        ss_i4_store(firsts + y, rows.first.i4 + left);
        ss_i4_store(lasts + y, rows.last.i4 + left + 1);
    }
    ss_i4 overlap = {0};
    uint32_t bottom = start / ss_row_stride(1), *row = &worker->owners[bottom * ss_row_stride(1)];
    taken += bottom;
    SS_ROLLED for (uint32_t y = 0; y < height; y++, row += ss_row_stride(1), taken++) {
        int32_t first = firsts[y], end = lasts[y];
        if (end <= first) continue;
        ss_i4 pixels = pixels_before((uint32_t)end) ^ pixels_before((uint32_t)first);
        overlap |= *taken & pixels;
        *taken |= pixels;
        fill(row + first, row + end, triangle);
    }
    return overlap;
}

bool ss_fill_spans(ss_worker *worker, uint32_t count, const ss_placed *placed) {
    ss_i4 taken[SS_TILE_HEIGHT] = {0};
    ss_setup setup;
    for (uint32_t i = 0; i < count; i++) {
        if (i % 4 == 0) ss_set_up(worker, &placed[i / 4], &setup);
        if (ss_i4_any(fill_triangle(worker, &setup, i % 4, 1 + i, taken))) return false;
    }
    return true;
}
