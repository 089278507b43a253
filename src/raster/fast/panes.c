/* A shortcut for a pane: a large triangle of an ordered draw, which writes no depth and lies in front of all
 * that its tile holds, as most blended layers do, or is not tested, as in a pass over the whole screen.
 *
 * Its depths are never worked out. Only the quads on its edges are tested for coverage, and those between
 * them are shaded and painted in runs. */
#include "raster/fast/ordered.h"
#include "raster/fast/setup.h"
#include "raster/fast/weights.h"

enum { QUADS_A_BATCH = SS_BATCH / 4, LEAST_WIDTH = 24, LEAST_HEIGHT = 8 };

/* ---- Is it in front? ---- */

static float nearest_depth(ss_worker *worker) {
    if (!isnan(worker->nearest_depth)) return worker->nearest_depth;
    ss_f4 least = ss_f4_splat(INFINITY);
    for (uint32_t y = 0, count = worker->width * worker->samples; y < worker->height; y++) {
        const float *row = &worker->depths[y * worker->stride];
        /* The last vector goes back, to stop short of the guards. */
        for (uint32_t i = 0; i < count; i += 4)
            least = ss_f4_min(least, ss_f4_load(row + ss_min(i, count - 4)));
    }
    least = ss_f4_min(least, SS_SHUFFLE(least, least, 2, 3, 0, 1));
    return worker->nearest_depth = least[0] < least[1] ? least[0] : least[1];
}

/* No depth that scan.c would find is beyond this. It gets there in under 256 sums, each within 2^-24. */
static float furthest_depth(const ss_setup *from, uint32_t lane) {
    float z = from->z.f[lane], rise = fabsf(from->z_per_x.f[lane]) * (float)from->width.i[lane] +
                                      fabsf(from->z_per_y.f[lane]) * (float)from->height.i[lane];
    return z + rise + (fabsf(z) + rise) * 0x1p-15f;
}

/* ---- Coverage ---- */

typedef struct pane {
    ss_worker *worker;
    uint32_t triangle;
    ss_box quads;
    int32_t a[3], b[3];
    ss_i4 edges[3]; /* E / 256 at the samples of the bottom left pixel of `quads` */

    ss_run runs[QUADS_A_BATCH];
    uint32_t run_count, quad_count;
} pane;

/* The pixels of four rows that have some sample inside, and those that have all. */
static void find_spans(const pane *self, int32_t y, ss_spans *touched, ss_spans *filled) {
    *touched = *filled = (ss_spans){.last = ss_i4_splat(self->quads.right - self->quads.left)};
    SS_ROLLED for (int k = 0; k < 3; k++) {
        ss_i4 edge = self->edges[k], turned = SS_SHUFFLE(edge, edge, 2, 3, 0, 1);
        ss_i4 most = ss_i4_max(edge, turned), least = ss_i4_min(edge, turned);
        ss_i4 rows = self->b[k] * (y + (ss_i4){0, 1, 2, 3});
        ss_cut_spans(touched, rows + (most[0] > most[1] ? most[0] : most[1]), self->a[k]);
        ss_cut_spans(filled, rows + (least[0] < least[1] ? least[0] : least[1]), self->a[k]);
    }
}

static ss_spot spot_in(const pane *self, int32_t x, int32_t y) {
    return ss_spot_at(self->triangle, (uint32_t)(self->quads.left + x), (uint32_t)(self->quads.bottom + y));
}

/* Any depth will do for a live sample, since it is not tested again. */
static void queue_quads(const pane *self, int32_t x, int32_t end, int32_t y, bool are_filled) {
    ss_worker *worker = self->worker;
    for (uint32_t samples = worker->samples; x < end; x += 2) {
        ss_f4 *depths = &worker->quad_depths[worker->quad_count * samples];
        ss_i4 all_outside = ss_i4_splat(-1);
        SS_ROLLED for (int32_t v = 0; v < (int32_t)samples; v++) {
            ss_i4 outside = {0};
            if (!are_filled) {
                ss_i4 xs = ss_i4_splat(x + v % 2), ys = ss_i4_splat(y + v / 2);
                if (samples == 1) xs += SS_QUAD_X, ys += SS_QUAD_Y;
                SS_UNROLL for (int k = 0; k < 3; k++) outside |=
                    self->edges[k] + self->a[k] * xs + self->b[k] * ys;
            }
            depths[v] = (ss_f4)(outside >> 31);
            all_outside &= outside;
        }
        if (ss_i4_signs(all_outside) == 0xf) continue;
        worker->spots[worker->quad_count++] = spot_in(self, x, y);
        if (worker->quad_count == QUADS_A_BATCH) ss_settle_quads(worker);
    }
}

/* ---- Runs ---- */

static void draw_runs(pane *self) {
    ss_shade_quad_runs(self->worker, self->runs, self->run_count, self->quad_count);
    ss_paint_runs(self->worker, self->runs, self->run_count);
    self->run_count = self->quad_count = 0;
}

/* For a tile that is only covered. */
static void own_run(const pane *self, int32_t x, int32_t end, int32_t y) {
    ss_worker *worker = self->worker;
    const uint32_t samples = worker->samples, stride = worker->stride;
    const ss_i4 triangle = ss_i4_splat((int32_t)self->triangle);
    uint32_t *first = worker->owners + ss_spot_index(spot_in(self, x, y), samples),
             count = (uint32_t)(end - x) * samples;
    if (count == 2) ss_store_pairs(first, first + stride, triangle);
    SS_ROLLED for (uint32_t i = 0; count > 2 && i < count; i += 4) {
        uint32_t *four = first + ss_min(i, count - 4);
        ss_i4_store(four, triangle);
        ss_i4_store(four + stride, triangle);
    }
}

static void add_run(pane *self, int32_t x, int32_t end, int32_t y) {
    while (x < end) {
        uint32_t quads = ss_min((uint32_t)(end - x) / 2, QUADS_A_BATCH - self->quad_count);
        self->runs[self->run_count++] = (ss_run){spot_in(self, x, y), quads};
        self->quad_count += quads;
        x += 2 * (int32_t)quads;
        if (self->quad_count == QUADS_A_BATCH) draw_runs(self);
    }
}

static void draw(pane *self) {
    bool has_runs = self->worker->only_covers || ss_can_paint_runs(self->worker);
    /* Runs overtake the queue, which is safe once it holds only this triangle. */
    if (has_runs) ss_settle_quads(self->worker);
    ss_spans touched = {0}, filled = {0};
    for (int32_t y = 0; y < self->quads.top - self->quads.bottom; y += 2) {
        if (y % 4 == 0) find_spans(self, y, &touched, &filled);
        /* Each pair of rows, as first, start, stop and end: whole quads lie from the second to the third. */
        ss_f4 rows[4] = {(ss_f4)touched.first, (ss_f4)(filled.first + 1), (ss_f4)(filled.last + 1),
                         (ss_f4)(touched.last + 2)};
        ss_f4_transpose(rows);
        ss_i4 lower = (ss_i4)rows[y % 4], upper = (ss_i4)rows[y % 4 + 1];
        ss_i4 x = SS_SHUFFLE(ss_i4_min(lower, upper), ss_i4_max(lower, upper), 0, 5, 2, 7) & ~1;
        if (x[1] >= x[2]) x[1] = x[2] = x[0];
        queue_quads(self, x[0], x[1], y, false);
        if (self->worker->only_covers)
            own_run(self, x[1], x[2], y);
        else if (has_runs)
            add_run(self, x[1], x[2], y);
        else
            queue_quads(self, x[1], x[2], y, true);
        queue_quads(self, x[2], x[3], y, false);
    }
    if (self->run_count) draw_runs(self);
}

bool ss_draw_pane(ss_worker *worker, uint32_t triangle, ss_box box, const ss_setup *from, uint32_t lane) {
    ss_box quads = ss_whole_quads(box);
    if (from->width.i[lane] < LEAST_WIDTH || from->height.i[lane] < LEAST_HEIGHT || ss_tests_last(worker) ||
        !ss_box_holds(worker->fence, quads))
        return false;
    bool is_tested = worker->job->draw->state.depth_test != SS_ALWAYS;
    if (is_tested && !(furthest_depth(from, lane) <= nearest_depth(worker))) return false;

    pane self = {.worker = worker, .triangle = triangle, .quads = quads};
    for (int k = 0; k < 3; k++) {
        int32_t a = self.a[k] = from->a[k].i[lane], b = self.b[k] = from->b[k].i[lane];
        self.edges[k] = ss_i4_splat(from->whole[k].i[lane] - a * (box.left % 2) - b * (box.bottom % 2));
        if (worker->samples > 1)
            self.edges[k] += ss_edge_to_samples(from->fraction[k].i[lane], ss_i4_splat(a), ss_i4_splat(b));
    }
    draw(&self);
    return true;
}
