/* From a triangle's corners to its edge functions and its plane of depths. */
#include "raster/edges.h"

/* The fill rule. A sample exactly on an edge belongs to the triangle to its right, or above it if the edge is
 * level, so that of two triangles sharing the edge exactly one takes it. The other has 1 taken from E. */
SS_INLINE ss_i4 fill_rule_bias(ss_i4 a, ss_i4 b) { return (a + ss_i4_opaque(b < 1)) >> 31; }

/* Works out c for the three edges, and gives their sum, which is twice the area. Edge k faces corner k. */
SS_INLINE ss_f4 start_small_edges(const ss_corners *at, uint32_t samples, ss_setup *out) {
    ss_i4 area = {0};
    SS_UNROLL for (int k = 0; k < 3; k++) {
        int p = (k + 1) % 3, q = (k + 2) % 3;
        ss_i4 c = at->x[p] * at->y[q] - at->x[q] * at->y[p];
        area += c;
        c += fill_rule_bias(out->a[k].i4, out->b[k].i4);
        out->whole[k].i4 = c >> SS_SUBPIXEL_BITS;
        if (samples > 1) out->fraction[k].i4 = c & (SS_SUBPIXELS - 1);
    }
    return ss_f4_from_int(area);
}

/* The same in 64 bits. Crossing a tile changes E / 256 by less than 2^30, so a larger value can be cut to
 * that. */
static ss_f4 start_large_edges(const ss_corners *at, ss_setup *out) {
    const int64_t limit = 1 << 30;
    ss_f4 areas = {0};
    for (int lane = 0; lane < 4; lane++) {
        int64_t area = 0;
        for (int k = 0; k < 3; k++) {
            int p = (k + 1) % 3, q = (k + 2) % 3;
            int64_t c = (int64_t)at->x[p][lane] * at->y[q][lane] - (int64_t)at->x[q][lane] * at->y[p][lane];
            area += c;
            c += fill_rule_bias(out->a[k].i4, out->b[k].i4)[lane];
            int64_t whole = c >> SS_SUBPIXEL_BITS;
            out->whole[k].i[lane] = (int32_t)(whole > limit ? limit : whole < -limit ? -limit : whole);
            out->fraction[k].i[lane] = (int32_t)(c & (SS_SUBPIXELS - 1));
        }
        areas[lane] = (float)area;
    }
    return areas;
}

/* Finds the box, and measures the corners from its first pixel's centre. E there is then just c. */
SS_INLINE void place(const ss_triangle triangles[4], const ss_window *window, uint32_t samples,
                     ss_corners *corners, ss_setup *out) {
    ss_corners at = ss_load_corners(triangles[0].corners, triangles[1].corners, triangles[2].corners,
                                    triangles[3].corners);
    SS_UNROLL for (int k = 0; k < 3; k++) corners->z[k] = at.z[k];
    ss_box4 tile = window->pixels, box = ss_overlap(ss_sample_bounds(at.x, at.y, window), tile);
    out->start.i4 = (box.bottom - tile.bottom) * (int32_t)ss_row_stride(samples) +
                    (box.left - tile.left) * (int32_t)samples;
    out->width.i4 = box.right - box.left + 1;
    out->height.i4 = box.top - box.bottom + 1;
    ss_i4 origin_x = ss_i4_opaque(box.left * SS_SUBPIXELS + SS_SUBPIXELS / 2);
    ss_i4 origin_y = ss_i4_opaque(box.bottom * SS_SUBPIXELS + SS_SUBPIXELS / 2);
    SS_UNROLL for (int k = 0; k < 3; k++) {
        corners->x[k] = at.x[k] - origin_x;
        corners->y[k] = at.y[k] - origin_y;
    }
}

SS_INLINE ss_f4 start_edges(const ss_corners *stored, uint32_t samples, ss_setup *out) {
    ss_corners copy = *stored, *at = &copy;
    ss_i4 sizes = {0};
    SS_UNROLL for (int k = 0; k < 3; k++) {
        out->a[k].i4 = at->y[(k + 1) % 3] - at->y[(k + 2) % 3];
        out->b[k].i4 = at->x[(k + 2) % 3] - at->x[(k + 1) % 3];
        sizes |= ss_i4_abs(at->x[k]) | ss_i4_abs(at->y[k]);
    }
    const int32_t small = 1 << 14; /* below this, c fits in 32 bits */
    out->are_specks = !ss_i4_signs(sizes > SS_SPECK_SIZE * SS_SUBPIXELS - 1);
    return ss_i4_signs(sizes > small - 1) ? start_large_edges(stored, out)
                                          : start_small_edges(at, samples, out);
}

/* After the divide by w, depth is a plane: z0 + (z1 − z0)·E1 / area + (z2 − z0)·E2 / area. */
SS_INLINE void start_depths(const ss_corners *at, ss_f4 area, ss_setup *out) {
    ss_f4 rise1 = (at->z[1] - at->z[0]) / area, rise2 = (at->z[2] - at->z[0]) / area;
    ss_f4 per_x = rise1 * ss_f4_from_int(out->a[1].i4) + rise2 * ss_f4_from_int(out->a[2].i4);
    ss_f4 per_y = rise1 * ss_f4_from_int(out->b[1].i4) + rise2 * ss_f4_from_int(out->b[2].i4);
    out->z.f4 = at->z[0] - (per_x * ss_f4_from_int(at->x[0]) + per_y * ss_f4_from_int(at->y[0]));
    out->z_per_x.f4 = per_x * SS_SUBPIXELS;
    out->z_per_y.f4 = per_y * SS_SUBPIXELS;
}

/* Two loops, because one would have more values in hand than there are registers. */
SS_INLINE void set_up(const ss_worker *worker, uint32_t first, uint32_t count, uint32_t samples,
                      ss_setup *setups) {
    const ss_triangle *triangles = worker->triangles + first;
    ss_corners corners[SS_BLOCK_SIZE / 4], *at = corners;
    const ss_setup *end = setups + (count + 3) / 4;
    SS_ROLLED for (ss_setup *out = setups; out != end; out++, at++, triangles += 4)
        place(triangles, &worker->window, samples, at, out);
    at = corners;
    SS_ROLLED for (ss_setup *out = setups; out != end; out++, at++)
        start_depths(at, start_edges(at, samples, out), out);
}

void ss_set_up(const ss_worker *worker, uint32_t first, uint32_t count, ss_setup setups[SS_BLOCK_SIZE / 4]) {
    if (worker->samples == 1)
        set_up(worker, first, count, 1, setups);
    else
        set_up(worker, first, count, 4, setups);
}
