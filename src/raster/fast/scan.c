/* Walks over a triangle's box four samples at a time, and takes those that are inside it and nearest. For an
 * ordered draw it only notes the depths of those inside. */
#include "raster/fast/ordered.h"
#include "raster/fast/setup.h"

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

SS_INLINE probe probe_of(const ss_lanes edges[3], const ss_lanes *z, uint32_t lane) {
    return (probe){{ss_i4_broadcast(&edges[0].i[lane]), ss_i4_broadcast(&edges[1].i[lane]),
                    ss_i4_broadcast(&edges[2].i[lane])},
                   ss_f4_broadcast(&z->f[lane])};
}

SS_INLINE probe first_probe(const ss_setup *from, uint32_t lane, probe right, probe up, bool multisampled) {
    probe at = probe_of(from->whole, &from->z, lane);
    if (!multisampled) return advance(at, times(right, (ss_i4){0, 1, 2, 3}));
    SS_UNROLL for (int k = 0; k < 3; k++) at.edges[k] +=
        ss_edge_to_samples(from->fraction[k].i[lane], right.edges[k], up.edges[k]);
    at.z += right.z * (ss_f4_from_int(SS_SAMPLE_X) / SS_SUBPIXELS) +
            up.z * (ss_f4_from_int(SS_SAMPLE_Y) / SS_SUBPIXELS);
    return at;
}

/* How the loops below are specialised. These are constants wherever they are inlined. */
typedef struct mode {
    bool multisampled, can_discard, in_order;
} mode;

SS_INLINE void test_samples(ss_worker *worker, uint32_t triangle, uint32_t *owners, probe at, mode how) {
    float *nearest = ss_depth_beside(owners);
    /* Outside, some edge is negative. Its sign spreads over the depth, making a NaN that passes no test. */
    ss_f4 z = (ss_f4)((ss_i4)at.z | (at.edges[0] | at.edges[1] | at.edges[2]) >> 31);
    if (how.in_order) {
        ss_f4_store(ss_fresh_depth_beside(owners), z);
        return;
    }
    ss_f4 depths = ss_f4_load(nearest);
    ss_i4 wins = z <= depths;
    if (how.can_discard) {
        if (ss_i4_any(wins))
            ss_propose_samples(worker, triangle, (uint32_t)(owners - worker->owners), z, wins);
        return;
    }
    ss_f4_store(nearest, ss_f4_min(depths, z));
    ss_i4_store(owners, ss_i4_select(wins, ss_i4_splat((int32_t)triangle), ss_i4_load(owners)));
}

/* Where each edge crosses a row, in steps from the left of the box, widened to be safe from rounding. In a
 * wide box this saves testing the samples on either side of the triangle. One edge a lane. */
typedef struct crossings {
    ss_f4 starts, ends, per_row;
} crossings;

SS_INLINE crossings first_crossings(const ss_setup *from, uint32_t lane, float pixels_a_step) {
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

enum { WIDE_BOX_STEPS = 8 };

SS_INLINE void scan(ss_worker *worker, const ss_setup *from, uint32_t lane, uint32_t triangle, mode how) {
    const uint32_t samples = how.multisampled ? 4 : 1, pixels_a_step = 4 / samples;
    const uint32_t stride = ss_row_stride(samples);
    probe right = probe_of(from->a, &from->z_per_x, lane), up = probe_of(from->b, &from->z_per_y, lane);
    probe row = first_probe(from, lane, right, up, how.multisampled);
    probe step = times(right, ss_i4_splat((int32_t)pixels_a_step));

    uint32_t steps = ((uint32_t)from->width.i[lane] + pixels_a_step - 1) / pixels_a_step;
    uint32_t *start = &worker->owners[from->start.i[lane]];
    uint32_t *stop = start + (uint32_t)from->height.i[lane] * stride;

    if (steps < WIDE_BOX_STEPS) {
        /* Column by column: there are fewer columns than rows, and each loop's end is mispredicted. */
        SS_ROLLED for (uint32_t *end = start + 4 * steps; start < end; start += 4, row = advance(row, step)) {
            probe at = row;
            SS_ROLLED for (uint32_t *owners = start; owners < stop; owners += stride, at = advance(at, up))
                test_samples(worker, triangle, owners, at, how);
        }
    } else {
        crossings edges = first_crossings(from, lane, (float)pixels_a_step);
        SS_ROLLED for (; start < stop; start += stride, row = advance(row, up)) {
            ss_i4 span = span_of(edges, steps);
            probe at = advance(row, times(step, SS_SHUFFLE(span, span, 0, 0, 0, 0)));
            SS_ROLLED for (uint32_t *owners = start + 4 * span[0], *last = start + 4 * span[1];
                           owners <= last; owners += 4, at = advance(at, step))
                test_samples(worker, triangle, owners, at, how);
            edges.starts += edges.per_row;
            edges.ends += edges.per_row;
        }
    }
}

SS_INLINE void scan_all(ss_worker *worker, uint32_t first, uint32_t count, const ss_setup *setups, mode how) {
    SS_ROLLED for (uint32_t i = 0; i < count; i++) scan(worker, &setups[i / 4], i % 4, first + i, how);
}

/* A slanted line fills little of its box, so a wide box is queued two rows at a time, between its edges. */
static void queue_box(ss_worker *worker, const ss_depth_rule *rule, uint32_t triangle, ss_box box,
                      const ss_setup *from, uint32_t lane) {
    uint32_t width = (uint32_t)from->width.i[lane];
    if (width < 2 * WIDE_BOX_STEPS) {
        ss_queue_quads(worker, rule, triangle, box);
        return;
    }
    crossings edges = first_crossings(from, lane, 1);
    ss_i4 before = {INT32_MAX, -1};
    SS_ROLLED for (int32_t y = box.bottom; y <= box.top; y++) {
        ss_i4 span = span_of(edges, width);
        ss_box pair = {box.left + ss_i4_min(before, span)[0], y, box.left + ss_i4_max(before, span)[1], y};
        if ((y % 2 || y == box.top) && pair.left <= pair.right) ss_queue_quads(worker, rule, triangle, pair);
        before = y % 2 ? (ss_i4){INT32_MAX, -1} : span;
        edges.starts += edges.per_row;
        edges.ends += edges.per_row;
    }
}

static void scan_in_order(ss_worker *worker, uint32_t first, uint32_t count, const ss_placed *placed,
                          const ss_setup *setups) {
    ss_depth_rule rule = ss_early_depth_rule(worker);
    SS_ROLLED for (uint32_t i = 0; i < count; i++) {
        const ss_setup *from = &setups[i / 4];
        uint32_t lane = i % 4;
        int32_t left = placed[i / 4].left[lane] - (int32_t)worker->left;
        int32_t bottom = placed[i / 4].bottom[lane] - (int32_t)worker->bottom;
        ss_box box = {left, bottom, left + from->width.i[lane] - 1, bottom + from->height.i[lane] - 1};
        if ((rule.is_usual || rule.is_off) && ss_draw_pane(worker, first + i, box, from, lane)) continue;
        scan(worker, from, lane, first + i, (mode){worker->samples > 1, .in_order = true});
        queue_box(worker, &rule, first + i, box, from, lane);
    }
}

void ss_scan(ss_worker *worker, uint32_t first, uint32_t count, const ss_placed *placed) {
    ss_setup setups[SS_COVER_BATCH / 4];
    for (uint32_t i = 0; 4 * i < count; i++) ss_set_up(worker, &placed[i], &setups[i]);
    if (worker->in_order)
        scan_in_order(worker, first, count, placed, setups);
    else if (worker->job->can_discard)
        scan_all(worker, first, count, setups, (mode){worker->samples > 1, .can_discard = true});
    else if (worker->samples > 1)
        scan_all(worker, first, count, setups, (mode){.multisampled = true});
    else
        scan_all(worker, first, count, setups, (mode){0});
}
