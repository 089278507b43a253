/* For a WebGL context's draws, which are to match Chromium's: frame.h gives the rules. A first reading can
 * skip this file. */
#include "raster/reference/reference.h"

void ss_reference_coarsen_corner(const context *c, double at[4]) {
    const float sixteenths[2] = {8.0f * (float)c->draw->viewport.width,
                                 8.0f * (float)c->draw->viewport.height};
    for (int axis = 0; axis < 2; axis++) {
        float place = rintf((float)at[axis] * (1 / (float)at[3]) * sixteenths[axis]);
        if (isfinite(place)) at[axis] = place * at[3] / sixteenths[axis];
    }
}

static int64_t rounded(double place) { return 16 * (int64_t)floor(place / 16 + 0.5); }

/* Keeps the part of a strip where sign × at[axis] <= sign × limit, if that cuts off just one end. */
static void cut_end(double at[4][2], int axis, double sign, double limit) {
    double past[4];
    for (int k = 0; k < 4; k++) past[k] = sign * (at[k][axis] - limit);
    if ((past[0] > 0) != (past[3] > 0) || (past[1] > 0) != (past[2] > 0) || (past[0] > 0) == (past[1] > 0))
        return;
    const int other_end[4] = {1, 0, 3, 2};
    for (int k = 0; k < 4; k++)
        for (int i = 0; i < 2 && past[k] > 0; i++)
            at[k][i] += (at[other_end[k]][i] - at[k][i]) * past[k] / (past[k] - past[other_end[k]]);
}

static vertex abreast(vertex a, vertex b, vertex v) {
    double x = (double)rounded((double)a.x), dx = (double)rounded((double)b.x) - x;
    double y = (double)rounded((double)a.y), dy = (double)rounded((double)b.y) - y;
    if (dx == 0 && dy == 0) return v;
    double t = (((double)v.x - x) * dx + ((double)v.y - y) * dy) / (dx * dx + dy * dy);
    v.z = (1 - t) * a.z + t * b.z;
    if ((1 - t) * a.inverse_w + t * b.inverse_w < fmin(a.inverse_w, b.inverse_w) / 2) t = clamp(t);
    v.inverse_w = (1 - t) * a.inverse_w + t * b.inverse_w;
    for (int i = 0; i < 3; i++)
        v.shares[i] = ((1 - t) * a.inverse_w * a.shares[i] + t * b.inverse_w * b.shares[i]) / v.inverse_w;
    return v;
}

void ss_reference_coarsen_strip(const context *c, vertex a, vertex b, vertex corners[4]) {
    bool is_line = c->draw->primitive == SS_PRIMITIVE_LINES;
    ss_rectangle view = c->draw->viewport;
    double at[4][2];
    for (int k = 0; k < 4; k++) at[k][0] = (double)corners[k].x, at[k][1] = (double)corners[k].y;
    if (is_line) {
        cut_end(at, 0, -1, 256.0 * view.left);
        cut_end(at, 0, 1, 256.0 * view.left + 256.0 * view.width);
        cut_end(at, 1, -1, 256.0 * view.bottom);
        cut_end(at, 1, 1, 256.0 * view.bottom + 256.0 * view.height);
    }
    for (int k = 0; k < 4; k++) {
        corners[k].x = rounded(at[k][0]), corners[k].y = rounded(at[k][1]);
        if (is_line) corners[k] = abreast(a, b, corners[k]);
    }
}
