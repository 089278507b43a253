/* Stage 3: coverage and depth. Each sample of a tile ends up with the nearest triangle that covers it.
 *
 * An edge from p to q splits the plane by the sign of its edge function (Pineda, "A parallel algorithm for
 * polygon rasterization", 1988):
 *
 *     E(x, y) = a·x + b·y + c,   with a = p.y − q.y,   b = q.x − p.x,   c = p.x·q.y − q.x·p.y
 *
 * A sample is inside a counter-clockwise triangle where all three are positive. E is a whole number, so the
 * test is exact. It can need 45 bits, but a step of one pixel adds a multiple of 256, which never changes its
 * low 8 bits, and those do not affect the sign. So the loop steps E / 256, by a and b, in 32 bits. */
#include "raster/pipeline.h"

/* One number for each of four triangles. */
typedef union lanes {
    ss_i4 i4;
    ss_f4 f4;
    int32_t i[4];
    float f[4];
} lanes;

/* Four triangles, ready to scan. Values are those at the centre of the bottom left pixel of each one's box.
 */
typedef struct setup {
    lanes left, bottom, width, height; /* in the tile's pixels */
    lanes a[3], b[3];
    lanes whole[3], fraction[3]; /* E = 256 × whole + fraction, with the fill rule applied */
    lanes z, z_per_x, z_per_y;
} setup;

/* ---- Setting up ---- */

/* The fill rule. A sample exactly on an edge belongs to the triangle to its right, or above it if the edge is
 * level, so that of two triangles sharing the edge exactly one takes it. The other has 1 taken from E. */
SS_INLINE ss_i4 fill_rule_bias(ss_i4 a, ss_i4 b) { return ~((a > 0) | ((a == 0) & (b > 0))); }

/* Works out c for the three edges, and gives their sum, which is twice the area. Edge k faces corner k. */
SS_INLINE ss_f4 start_small_edges(const ss_corners *at, setup *out) {
    ss_i4 area = {0};
    SS_UNROLL for (int k = 0; k < 3; k++) {
        int p = (k + 1) % 3, q = (k + 2) % 3;
        ss_i4 c = at->x[p] * at->y[q] - at->x[q] * at->y[p];
        area += c;
        c += fill_rule_bias(out->a[k].i4, out->b[k].i4);
        out->whole[k].i4 = c >> SS_SUBPIXEL_BITS;
        out->fraction[k].i4 = c & (SS_SUBPIXELS - 1);
    }
    return ss_f4_from_int(area);
}

/* The same in 64 bits. Crossing a tile changes E / 256 by less than 2^30, so a larger value can be cut to
 * that. */
static ss_f4 start_large_edges(ss_corners at, setup *out) {
    const int64_t limit = 1 << 30;
    ss_f4 areas = {0};
    for (int lane = 0; lane < 4; lane++) {
        int64_t area = 0;
        for (int k = 0; k < 3; k++) {
            int p = (k + 1) % 3, q = (k + 2) % 3;
            int64_t c = (int64_t)at.x[p][lane] * at.y[q][lane] - (int64_t)at.x[q][lane] * at.y[p][lane];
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

SS_INLINE void set_up(const ss_worker *worker, const ss_triangle *triangles, uint32_t count, setup *out) {
    uint32_t last = count - 1;
    ss_corners at =
        ss_load_corners(worker->pass->vertices, triangles[0].vertices, triangles[ss_min(1, last)].vertices,
                        triangles[ss_min(2, last)].vertices, triangles[ss_min(3, last)].vertices);
    ss_box tile = {(int32_t)worker->left, (int32_t)worker->bottom,
                   (int32_t)(worker->left + worker->width - 1),
                   (int32_t)(worker->bottom + worker->height - 1)};
    ss_box4 box = ss_sample_bounds(at.x, at.y, worker->samples > 1 ? SS_SAMPLE_REACH : 0, tile);
    out->left.i4 = box.left - tile.left;
    out->bottom.i4 = box.bottom - tile.bottom;
    out->width.i4 = box.right - box.left + 1;
    out->height.i4 = box.top - box.bottom + 1;

    /* With the origin at the box's first pixel centre, E there is just c. */
    const int32_t small = 1 << 14; /* below this, c fits in 32 bits */
    ss_i4 sizes = {0};
    SS_UNROLL for (int k = 0; k < 3; k++) {
        at.x[k] -= box.left * SS_SUBPIXELS + SS_SUBPIXELS / 2;
        at.y[k] -= box.bottom * SS_SUBPIXELS + SS_SUBPIXELS / 2;
        sizes |= (at.x[k] + small) | (at.y[k] + small);
    }
    SS_UNROLL for (int k = 0; k < 3; k++) {
        out->a[k].i4 = at.y[(k + 1) % 3] - at.y[(k + 2) % 3];
        out->b[k].i4 = at.x[(k + 2) % 3] - at.x[(k + 1) % 3];
    }
    ss_f4 area = ss_i4_any(sizes & -2 * small) ? start_large_edges(at, out) : start_small_edges(&at, out);

    /* After the divide by w, depth is a plane: z0 + (z1 − z0)·E1 / area + (z2 − z0)·E2 / area. */
    ss_f4 rise1 = (at.z[1] - at.z[0]) / area, rise2 = (at.z[2] - at.z[0]) / area;
    ss_f4 per_x = rise1 * ss_f4_from_int(out->a[1].i4) + rise2 * ss_f4_from_int(out->a[2].i4);
    ss_f4 per_y = rise1 * ss_f4_from_int(out->b[1].i4) + rise2 * ss_f4_from_int(out->b[2].i4);
    out->z.f4 = at.z[0] - (per_x * ss_f4_from_int(at.x[0]) + per_y * ss_f4_from_int(at.y[0]));
    out->z_per_x.f4 = per_x * SS_SUBPIXELS;
    out->z_per_y.f4 = per_y * SS_SUBPIXELS;
}

/* ---- Scanning ---- */

/* The three edge functions and the depth at four samples, or how much they change in one step. The four are
 * one pixel's when multisampling, and otherwise the centres of four pixels in a row. */
typedef struct probe {
    ss_i4 edges[3];
    ss_f4 z;
} probe;

SS_INLINE probe advance(probe at, probe step) {
    return (probe){{at.edges[0] + step.edges[0], at.edges[1] + step.edges[1], at.edges[2] + step.edges[2]},
                   at.z + step.z};
}

SS_INLINE probe times(probe step, ss_i4 count) {
    return (probe){{step.edges[0] * count, step.edges[1] * count, step.edges[2] * count},
                   step.z * ss_f4_from_int(count)};
}

SS_INLINE probe probe_of(const lanes edges[3], const lanes *z, uint32_t lane) {
    return (probe){
        {ss_i4_splat(edges[0].i[lane]), ss_i4_splat(edges[1].i[lane]), ss_i4_splat(edges[2].i[lane])},
        ss_f4_splat(z->f[lane])};
}

SS_INLINE probe first_probe(const setup *from, uint32_t lane, probe right, probe up, bool multisampled) {
    probe at = probe_of(from->whole, &from->z, lane);
    if (!multisampled) return advance(at, times(right, (ss_i4){0, 1, 2, 3}));
    SS_UNROLL for (int k = 0; k < 3; k++) {
        ss_i4 offsets = right.edges[k] * SS_SAMPLE_X + up.edges[k] * SS_SAMPLE_Y;
        at.edges[k] += (from->fraction[k].i[lane] + offsets) >> SS_SUBPIXEL_BITS;
    }
    at.z += right.z * (ss_f4_from_int(SS_SAMPLE_X) / SS_SUBPIXELS) +
            up.z * (ss_f4_from_int(SS_SAMPLE_Y) / SS_SUBPIXELS);
    return at;
}

/* How the loops below are specialised. These are constants wherever they are inlined. */
typedef struct mode {
    bool multisampled, can_discard;
} mode;

SS_INLINE void test_samples(ss_worker *worker, uint32_t triangle, uint32_t sample, probe at, mode how) {
    /* Outside, some edge is negative. Its sign spreads over the depth and makes it NaN, which passes no test.
     */
    ss_f4 z = (ss_f4)((ss_i4)at.z | (at.edges[0] | at.edges[1] | at.edges[2]) >> 31);
    ss_f4 depths = ss_f4_load(&worker->depths[sample]);
    ss_i4 wins = z <= depths;
    if (how.can_discard) {
        if (ss_i4_any(wins)) ss_propose_samples(worker, triangle, sample, z, wins);
        return;
    }
    ss_f4_store(&worker->depths[sample], ss_f4_min(depths, z));
    ss_i4_store(&worker->owners[sample],
                ss_i4_select(wins, ss_i4_splat((int32_t)triangle), ss_i4_load(&worker->owners[sample])));
}

/* Where each edge crosses a row, in steps from the left of the box, widened to be safe from rounding. In a
 * wide box this saves testing the samples on either side of the triangle. One edge a lane. */
typedef struct crossings {
    ss_f4 starts, ends, per_row;
} crossings;

SS_INLINE crossings first_crossings(const setup *from, uint32_t lane, float pixels_a_step) {
    ss_f4 a = ss_f4_from_int((ss_i4){from->a[0].i[lane], from->a[1].i[lane], from->a[2].i[lane], 0});
    ss_f4 b = ss_f4_from_int((ss_i4){from->b[0].i[lane], from->b[1].i[lane], from->b[2].i[lane], 0});
    ss_f4 e =
        ss_f4_from_int((ss_i4){from->whole[0].i[lane], from->whole[1].i[lane], from->whole[2].i[lane], 0});
    ss_f4 scale = ss_f4_select(a == 0.0f, ss_f4_splat(0), -1.0f / (a * pixels_a_step));
    ss_f4 margin = (ss_f4_abs(b) * 0.4f + 2.0f) * ss_f4_abs(scale) + 0.4f / pixels_a_step;
    return (crossings){.starts = ss_f4_select(a > 0.0f, e * scale - margin, ss_f4_splat(-INFINITY)),
                       .ends = ss_f4_select(a < 0.0f, e * scale + margin, ss_f4_splat(INFINITY)),
                       .per_row = b * scale};
}

/* Lane 0 is the row's first step, and lane 1 its last. */
SS_INLINE ss_i4 span_of(crossings row, uint32_t steps) {
    ss_f4 ends = -row.ends;
    ss_f4 pairs =
        ss_f4_max(SS_SHUFFLE(row.starts, ends, 0, 4, 1, 5), SS_SHUFFLE(row.starts, ends, 2, 6, 3, 7));
    ss_f4 span = ss_f4_max(pairs, SS_SHUFFLE(pairs, pairs, 2, 3, 0, 1)) * (ss_f4){1, -1, 0, 0};
    span = ss_f4_min(ss_f4_max(span, (ss_f4){0, -1, 0, 0}), (float)steps - (ss_f4){0, 1, 0, 0});
    return ss_i4_round_small(ss_f4_floor(span));
}

enum { WIDE_BOX_STEPS = 10 };

SS_INLINE void scan(ss_worker *worker, const setup *from, uint32_t lane, uint32_t triangle, mode how) {
    const uint32_t samples = how.multisampled ? 4 : 1, pixels_a_step = 4 / samples;
    const uint32_t stride = SS_TILE_WIDTH * samples + 4;
    probe right = probe_of(from->a, &from->z_per_x, lane), up = probe_of(from->b, &from->z_per_y, lane);
    probe row = first_probe(from, lane, right, up, how.multisampled);
    probe step = times(right, ss_i4_splat((int32_t)pixels_a_step));

    uint32_t steps = ((uint32_t)from->width.i[lane] + pixels_a_step - 1) / pixels_a_step;
    uint32_t start = (uint32_t)from->bottom.i[lane] * stride + (uint32_t)from->left.i[lane] * samples;
    uint32_t stop = start + (uint32_t)from->height.i[lane] * stride;

    if (steps < WIDE_BOX_STEPS) {
        /* Column by column: there are fewer columns than rows, and each loop's end is mispredicted. */
        SS_ROLLED for (uint32_t end = start + 4 * steps; start < end; start += 4, row = advance(row, step)) {
            probe at = row;
            SS_ROLLED for (uint32_t sample = start; sample < stop; sample += stride, at = advance(at, up))
                test_samples(worker, triangle, sample, at, how);
        }
    } else {
        crossings edges = first_crossings(from, lane, (float)pixels_a_step);
        SS_ROLLED for (; start < stop; start += stride, row = advance(row, up)) {
            ss_i4 span = span_of(edges, steps);
            probe at = advance(row, times(step, ss_i4_splat(span[0])));
            SS_ROLLED for (int32_t i = span[0]; i <= span[1]; i++, at = advance(at, step))
                test_samples(worker, triangle, start + 4 * (uint32_t)i, at, how);
            edges.starts += edges.per_row;
            edges.ends += edges.per_row;
        }
    }
}

SS_INLINE void cover_block(ss_worker *worker, uint32_t first, uint32_t end, mode how) {
    setup ready[SS_BLOCK_SIZE / 4];
    for (uint32_t i = 0; first + i < end; i += 4)
        set_up(worker, &worker->triangles[first + i], end - first - i, &ready[i / 4]);
    for (uint32_t i = 0; first + i < end; i++) scan(worker, &ready[i / 4], i % 4, first + i, how);
}

/* `first` to `end` are at most a block of the worker's triangles. */
static void cover_triangles(ss_worker *worker, uint32_t first, uint32_t end) {
    bool multisampled = worker->samples > 1;
    if (worker->pass->job->program->can_discard)
        cover_block(worker, first, end, (mode){multisampled, true});
    else if (multisampled)
        cover_block(worker, first, end, (mode){true, false});
    else
        cover_block(worker, first, end, (mode){false, false});
}

/* Steps through the blocks of a tile's bins, in the mesh's order. Start one with only `tile` set. */
typedef struct block_walk {
    uint32_t tile, slice;
    uint32_t first, end, bin_end; /* places in the pass's triangles */
} block_walk;

static bool next_block(const ss_pass *pass, block_walk *walk) {
    if (walk->end != walk->bin_end) {
        walk->first = pass->next_blocks[walk->first / SS_BLOCK_SIZE] * SS_BLOCK_SIZE;
    } else {
        ss_bin bin = {0};
        while (!bin.end && walk->slice < pass->slice_count)
            bin = pass->bins[walk->slice++ * pass->tile_count + walk->tile];
        if (!bin.end) return false;
        walk->first = bin.first_block * SS_BLOCK_SIZE;
        walk->bin_end = bin.end;
    }
    bool is_last = walk->first / SS_BLOCK_SIZE == (walk->bin_end - 1) / SS_BLOCK_SIZE;
    walk->end = is_last ? walk->bin_end : walk->first + SS_BLOCK_SIZE;
    return true;
}

/* A large mesh's vertices are far from the cache by now, and WebAssembly cannot prefetch. A short loop that
 * only reads has many loads under way at once, which the long set-up cannot. */
static void fetch_ahead(const ss_pass *pass, block_walk block) {
    const volatile ss_screen_vertex *vertices = pass->vertices;
    for (uint32_t i = block.first; i < block.end; i++) {
        SS_UNROLL for (int k = 0; k < 3; k++)(void) vertices[pass->triangles[i].vertices[k]].x;
    }
}

/* The columns past the picture's right edge start nearer than anything, so that no triangle takes them. */
static void clear_tile(ss_worker *worker) {
    uint32_t count = worker->stride * SS_TILE_HEIGHT, used = worker->width * worker->samples;
    for (uint32_t i = 0; i < count; i += 4) ss_f4_store(&worker->depths[i], ss_f4_splat(INFINITY));
    memset(worker->owners, 0, count * sizeof worker->owners[0]);
    for (uint32_t y = 0; y < worker->height; y++)
        ss_f4_store(&worker->depths[y * worker->stride + used], ss_f4_splat(-INFINITY));
}

bool ss_cover_tile(ss_worker *worker, uint32_t tile) {
    const ss_pass *pass = worker->pass;
    uint32_t count = 0;
    for (block_walk walk = {.tile = tile}; next_block(pass, &walk);) count += walk.end - walk.first;
    if (!count) return false;
    clear_tile(worker);

    worker->has_facets = count <= SS_MAX_FACETS;
    worker->triangles = worker->has_facets ? worker->few_triangles : pass->triangles;
    if (worker->has_facets) {
        ss_triangle *to = worker->few_triangles + 1;
        for (block_walk walk = {.tile = tile}; next_block(pass, &walk); to += walk.end - walk.first)
            memcpy(to, &pass->triangles[walk.first], (walk.end - walk.first) * sizeof *to);
        ss_make_facets(worker, count);
        for (uint32_t first = 1; first <= count; first += SS_BLOCK_SIZE)
            cover_triangles(worker, first, ss_min(first + SS_BLOCK_SIZE, count + 1));
    } else {
        for (block_walk walk = {.tile = tile}; next_block(pass, &walk);) {
            fetch_ahead(pass, walk);
            cover_triangles(worker, walk.first, walk.end);
        }
    }
    ss_settle_candidates(worker);
    return true;
}
