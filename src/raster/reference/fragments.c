/* From a triangle on the screen to a colour for each pixel that it covers. Start with reference.h. */
#include "raster/reference/reference.h"

/* ---- 5. A sample is covered if it is on the inner side of all three edges (3.6.1) ---- */

/* Twice the area of the triangle p, q, (x, y): positive if the point is left of the way from p to q. */
static int64_t edge(vertex p, vertex q, int64_t x, int64_t y) {
    return (q.x - p.x) * (y - p.y) - (q.y - p.y) * (x - p.x);
}

/* The corners run counter-clockwise. A sample exactly on an edge belongs to the triangle on its right, or
 * above it if the edge is level. So of two triangles that share the edge, exactly one takes it. */
static bool covers(const vertex t[3], int64_t x, int64_t y) {
    for (int k = 0; k < 3; k++) {
        vertex p = t[k], q = t[(k + 1) % 3];
        bool owns_edge = q.y < p.y || (q.y == p.y && q.x > p.x);
        if (edge(p, q, x, y) < (owns_edge ? 0 : 1)) return false;
    }
    return true;
}

/* Where a pixel's samples lie, in 256ths from its corner, by their number. Four make a turned square, which
 * gives a nearly level or upright edge four steps of coverage. */
static const int64_t SAMPLES[5][4][2] = {
    [1] = {{128, 128}}, [4] = {{96, 32}, {224, 96}, {32, 160}, {160, 224}}};

/* A pixel, and those of its samples that the triangle covers. */
typedef struct fragment {
    int64_t x, y;
    uint32_t count;
    struct {
        uint32_t number;
        double x, y;
    } covered[4];
} fragment;

static fragment cover(const context *c, const vertex t[3], int64_t x, int64_t y) {
    fragment f = {.x = x, .y = y};
    for (uint32_t s = 0; s < c->target->samples; s++) {
        const int64_t *offset = SAMPLES[c->target->samples][s];
        if (!covers(t, 256 * x + offset[0], 256 * y + offset[1])) continue;
        f.covered[f.count].number = s;
        f.covered[f.count].x = (double)(256 * x + offset[0]);
        f.covered[f.count++].y = (double)(256 * y + offset[1]);
    }
    return f;
}

/* ---- 6. Interpolation mixes the corners' values for a place in the triangle (3.6.1) ---- */

typedef struct mixture {
    double z, inverse_w, shares[3];
} mixture;

/* The place cuts the triangle in three, and a corner's weight is the area of the part that faces it. That is
 * right for z and 1/w, which change evenly on screen. But a step on screen is a longer step on the surface
 * where that is further away, so for the varyings each weight is divided by w, and the three are scaled to
 * add up to 1. */
static mixture mix_at(const vertex t[3], double x, double y) {
    mixture mix = {t[0].z, 0, {0}};
    for (int k = 0; k < 3; k++) {
        vertex p = t[(k + 1) % 3], q = t[(k + 2) % 3];
        double part = (double)(q.x - p.x) * (y - (double)p.y) - (double)(q.y - p.y) * (x - (double)p.x);
        double weight = part / (double)edge(t[0], t[1], t[2].x, t[2].y);
        mix.z += weight * (t[k].z - t[0].z);
        mix.inverse_w += weight * t[k].inverse_w;
        for (int i = 0; i < 3; i++) mix.shares[i] += weight * t[k].inverse_w * t[k].shares[i];
    }
    for (int i = 0; i < 3; i++) mix.shares[i] /= mix.inverse_w;
    return mix;
}

/* Varyings are taken at the pixel's centre, even if the triangle misses that. `centroid` ones are taken at
 * the mean of the samples that it covers. A `flat` one is the last corner's. */
static void fill_inputs(context *c, const vertex t[3], const fragment *f, int lane) {
    double x = 256 * (double)f->x + 128, y = 256 * (double)f->y + 128, sum_x = 0, sum_y = 0;
    for (uint32_t i = 0; i < f->count; i++) sum_x += f->covered[i].x, sum_y += f->covered[i].y;
    mixture centre = mix_at(t, x, y);
    mixture centroid = f->count ? mix_at(t, sum_x / f->count, sum_y / f->count) : centre;

    const ss_program *program = c->program;
    ss_word(*corners)[SS_COUNT(c->corners[0][0])] = c->corners[c->front ? 0 : 1];
    ss_row *row = c->fragment.inputs;
    for (uint32_t i = 0; i < program->smooth_count; i++, row++) {
        const double *shares =
            i < program->smooth_count - program->centroid_count ? centre.shares : centroid.shares;
        row->f[lane] = (float)(shares[0] * corners[0][4 + i].f + shares[1] * corners[1][4 + i].f +
                               shares[2] * corners[2][4 + i].f);
    }
    for (uint32_t i = 0; i < program->flat_count; i++, row++)
        row->i[lane] = corners[2][4 + program->smooth_count + i].i;

    const double frag_coord[4] = {x / 256, y / 256, clamp(centre.z), centre.inverse_w};
    for (int i = 0; i < 4 && program->uses_frag_coord; i++, row++) row->f[lane] = (float)frag_coord[i];
    if (program->uses_front_facing) row++->i[lane] = c->front ? -1 : 0;
    vertex from = c->point_from, to = c->point_to;
    const double inside[2] = {x - (double)from.x, (double)to.y - y},
                 sides[2] = {(double)(to.x - from.x), (double)(to.y - from.y)};
    for (int i = 0; i < 2 && program->uses_point_coord; i++, row++)
        row->f[lane] = c->draw->primitive == SS_PRIMITIVE_POINTS ? (float)(inside[i] / sides[i]) : 0;
}

/* ---- 7. The fragment shader gives a colour, or discards the fragment (3.9) ---- */

static bool is_within(ss_rectangle bounds, const fragment *f) {
    return f->x >= bounds.left && f->x < bounds.left + (int64_t)bounds.width && f->y >= bounds.bottom &&
           f->y < bounds.bottom + (int64_t)bounds.height;
}

/* A derivative is the difference between neighbours, and a texture's mip level comes from derivatives. So the
 * four pixels of a 2×2 quad are shaded together, one a lane, even if the triangle covers only one.
 * Coverage and depth belong to each sample, but the colour is worked out once for the whole pixel. */
static void draw_quad(context *c, const vertex t[3], ss_rectangle bounds, int64_t x, int64_t y) {
    fragment quad[4];
    for (int lane = 0; lane < 4; lane++) quad[lane] = cover(c, t, x + lane % 2, y + lane / 2);
    if (quad[0].count + quad[1].count + quad[2].count + quad[3].count == 0) return;
    for (int lane = 0; lane < 4; lane++) fill_inputs(c, t, &quad[lane], lane);
    run(&c->fragment);

    const ss_program *program = c->program;
    const ss_row *outputs = c->fragment.outputs;
    for (int lane = 0; lane < 4; lane++) {
        const fragment *f = &quad[lane];
        if (!is_within(bounds, f) || (program->can_discard && outputs[program->discard_row].i[lane]))
            continue;
        size_t first = (size_t)(f->y * c->target->width + f->x) * c->target->samples;
        bool thins = c->draw->state.alpha_to_coverage && c->target->samples > 1;
        for (uint32_t i = 0; i < f->count; i++) {
            float number = (float)f->covered[i].number;
            float needed = c->draw->state.is_like_swiftshader ? (number + 1) / 5 : (number + 0.5f) / 4;
            if (thins && !(outputs[3].f[lane] >= needed)) continue;
            if (c->target->samples > 1 && c->draw->state.dropped_samples >> f->covered[i].number & 1)
                continue;
            ss_reference_draw_sample(c, lane, first + f->covered[i].number,
                                     program->writes_depth ? outputs[program->depth_row].f[lane]
                                                           : mix_at(t, f->covered[i].x, f->covered[i].y).z);
        }
    }
}

/* ---- Those three, for one triangle ---- */

/* A draw may keep to a part of the depths, so as to lie in front of all others, or behind them (2.13.1). */
static void move_into_range(const ss_state *state, vertex t[3]) {
    double near = state->depth_range[0], far = state->depth_range[1];
    for (int k = 0; k < 3 && state->has_depth_range; k++) t[k].z = near + (far - near) * t[k].z;
}

/* A bias moves a triangle in depth, so that it does not fight with another in the same plane. A steep one
 * needs more, as its depth changes more within a pixel (3.6.2). */
static void add_bias(const ss_state *state, vertex t[3]) {
    double x = (double)t[0].x, y = (double)t[0].y;
    double slope = fmax(fabs(mix_at(t, x + 256, y).z - t[0].z), fabs(mix_at(t, x, y + 256).z - t[0].z));
    for (int k = 0; k < 3; k++)
        t[k].z += state->depth_bias_factor * slope + state->depth_bias_units * 0x1p-24;
}

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }
static int64_t most(int64_t a, int64_t b) { return a > b ? a : b; }

/* The way that the corners run on screen tells which side is seen: the area is positive if they run
 * counter-clockwise. Steps 5 and 6 expect that, so the others have two corners swapped. */
void ss_reference_draw_triangle(context *c, vertex a, vertex b, vertex last) {
    const ss_state *state = &c->draw->state;
    int64_t area = edge(a, b, last.x, last.y);
    if (area == 0) return;
    vertex t[3] = {area > 0 ? a : b, area > 0 ? b : a, last};
    move_into_range(state, t);
    c->front = true; /* as lines and points always are */
    if (c->draw->primitive == SS_PRIMITIVE_TRIANGLES) {
        c->front = (area < 0) == state->clockwise;
        if (state->cull == (c->front ? SS_CULL_FRONT : SS_CULL_BACK)) return;
        add_bias(state, t);
    }

    /* Only the pixels in the box around it can be covered. */
    ss_rectangle bounds = ss_draw_bounds(c->draw, c->target);
    int64_t left = most(least(least(a.x, b.x), last.x) / 256, bounds.left);
    int64_t right = least(most(most(a.x, b.x), last.x) / 256, bounds.left + (int64_t)bounds.width - 1);
    int64_t bottom = most(least(least(a.y, b.y), last.y) / 256, bounds.bottom);
    int64_t top = least(most(most(a.y, b.y), last.y) / 256, bounds.bottom + (int64_t)bounds.height - 1);
    for (int64_t y = bottom - bottom % 2; y <= top; y += 2)
        for (int64_t x = left - left % 2; x <= right; x += 2) draw_quad(c, t, bounds, x, y);
}
