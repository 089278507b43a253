/* From vertices to triangles on the screen. Start with reference.h. */
#include "raster/reference/reference.h"

/* ---- 1. The vertex shader gives each corner a position in clip space, and its varyings ---- */

/* Its outputs are the position's x, y, z and w, and then the varyings, one number each. */
static void shade_corner(context *c, uint32_t instance, uint32_t index, uint32_t corner) {
    ss_draw_fetch_batch(c->draw, instance, index, 1, c->vertex.inputs);
    run(&c->vertex);
    for (uint32_t i = 0; i < c->vertex.kernel->output_count; i++)
        c->corners[0][corner][i].i = c->corners[1][corner][i].i = c->vertex.outputs[i].i[0];
    if (!c->draw->state.turns_normals) return;

    /* The rest is for two-sided lighting, and a first reading can skip it. The back of a surface faces the
     * other way, so what came from the normal is worked out again. */
    ss_turn_normals(c->program, c->vertex.inputs, 4);
    run(&c->vertex);
    for (uint32_t i = 0; i < SS_MAX_REVERSIBLE; i++)
        if (c->program->reversed_varyings >> i & 1)
            c->corners[1][corner][4 + i].i = c->vertex.outputs[4 + i].i[0];
}

/* ---- 2. Clipping cuts off what is too near, too far, or far out of sight (2.18) ---- */

/* A point of the primitive: its clip position x, y, z, w, and then how much of each corner is in it. Before
 * the divide by w, all seven change evenly along an edge. */
typedef struct point {
    double at[7];
} point;
typedef struct polygon {
    point points[20];
    int count;
} polygon;

/* Keeps the part where sign × at[axis] <= reach × w (Sutherland and Hodgman, 1974). Only a triangle has an
 * edge from its last point back to its first. */
static polygon cut(polygon whole, bool is_closed, int axis, double sign, double reach) {
    polygon rest = {.count = 0};
    for (int i = 0; i < whole.count; i++) {
        point from = whole.points[i], to = whole.points[(i + 1) % whole.count], crossing;
        double a = reach * from.at[3] - sign * from.at[axis], b = reach * to.at[3] - sign * to.at[axis];
        if (a >= 0) rest.points[rest.count++] = from;
        if ((a >= 0) == (b >= 0) || (i == whole.count - 1 && !is_closed)) continue;
        for (int k = 0; k < 7; k++) crossing.at[k] = b / (b - a) * from.at[k] + a / (a - b) * to.at[k];
        rest.points[rest.count++] = crossing;
    }
    return rest;
}

/* The sides need no exact cut, since only the picture's own pixels are visited. They are cut 8,192 pixels
 * from the centre, which keeps the numbers of step 5 in range. */
static polygon clip(const context *c) {
    polygon shape = {.count = (int)ss_draw_corners(c->draw)};
    for (int k = 0; k < shape.count; k++) {
        for (int i = 0; i < 4; i++) shape.points[k].at[i] = c->corners[0][k][i].f;
        shape.points[k].at[4 + k] = 1;
        const double *at = shape.points[k].at;
        if (!isfinite(at[0] + at[1] + at[2] + at[3])) return (polygon){.count = 0};
        if (c->draw->state.is_like_swiftshader && shape.count == 3)
            ss_reference_coarsen_corner(c, shape.points[k].at);
    }
    const double reach[3] = {16384.0 / c->draw->viewport.width, 16384.0 / c->draw->viewport.height, 1};
    for (int axis = 2; axis >= 0; axis--)
        for (int sign = -1; sign <= 1; sign += 2)
            shape = cut(shape, c->draw->primitive == SS_PRIMITIVE_TRIANGLES, axis, sign, reach[axis]);
    for (int i = 0; i < shape.count; i++)
        if (shape.points[i].at[3] <= 0) shape.count = 0;
    return shape;
}

/* ---- 3. Dividing by w makes distant things small, and the viewport gives pixels (2.13) ---- */

/* From −1 to 1, to the viewport's `size` pixels from `start`. It is snapped to a whole 256th of a pixel, so
 * that step 5 has exact answers. It works in floats, as ../fast does, so that the two snap alike. */
static int64_t snap(float coordinate, int64_t start, uint32_t size) {
    int64_t half = 128 * (int64_t)size;
    return 256 * start + half + llrintf(coordinate * (float)half);
}

static vertex project(const context *c, point p) {
    ss_rectangle view = c->draw->viewport;
    float inverse_w = 1 / (float)p.at[3];
    return (vertex){.x = snap((float)p.at[0] * inverse_w, view.left, view.width),
                    .y = snap((float)p.at[1] * inverse_w, view.bottom, view.height),
                    .z = (double)((float)p.at[2] * inverse_w) / 2 + 0.5,
                    .inverse_w = inverse_w,
                    .shares = {p.at[4], p.at[5], p.at[6]}};
}

/* ---- 4. A line or a point has no area, so it is widened into two triangles (3.4 and 3.5) ---- */

static vertex moved(vertex v, int64_t x, int64_t y) {
    v.x += x, v.y += y;
    return v;
}

/* The strip from a to b that reaches (x, y) to each side. */
static void draw_strip(context *c, vertex a, vertex b, int64_t x, int64_t y) {
    vertex corners[4] = {moved(a, -x, -y), moved(b, -x, -y), moved(b, x, y), moved(a, x, y)};
    if (c->draw->state.is_like_swiftshader) ss_reference_coarsen_strip(c, a, b, corners);
    c->point_from = corners[0], c->point_to = corners[2];
    ss_reference_draw_triangle(c, corners[0], corners[1], corners[2]);
    ss_reference_draw_triangle(c, corners[0], corners[2], corners[3]);
}

/* With 4 samples it is a rectangle, a pixel wide. With one, a line that is more level than upright is a pixel
 * high instead, so that it takes exactly one pixel in each column; and the other way about. */
static void draw_line(context *c, vertex a, vertex b) {
    double x = (double)(b.x - a.x), y = (double)(b.y - a.y), length = hypot(x, y);
    if (length == 0) return;
    if (c->target->samples > 1)
        draw_strip(c, a, b, llrint(-128 * y / length), llrint(128 * x / length));
    else if (fabs(x) >= fabs(y))
        draw_strip(c, a, b, 0, 128);
    else
        draw_strip(c, a, b, 128, 0);
}

static void draw_point(context *c, vertex centre) {
    double size = c->program->writes_point_size ? c->corners[0][0][c->program->point_size_row].f : 1;
    int64_t half = llrint(128 * fmin(fmax(size, 1), SS_MAX_POINT_SIZE));
    draw_strip(c, moved(centre, -half, 0), moved(centre, half, 0), 0, half);
}

/* ---- Those four, for one primitive ---- */

void ss_reference_draw_primitive(context *c, uint32_t instance, uint32_t primitive) {
    uint32_t room[3];
    const uint32_t *indices = ss_draw_indices(c->draw, primitive, 1, room);
    /* A line or a point repeats its last vertex, so that the steps to come always have three. */
    for (uint32_t k = 0; k < 3; k++)
        shade_corner(c, instance, indices[ss_min(k, ss_draw_corners(c->draw) - 1)], k);

    polygon shape = clip(c);
    vertex v[SS_COUNT(shape.points)];
    for (int i = 0; i < shape.count; i++) v[i] = project(c, shape.points[i]);
    if (shape.count == 1 && c->draw->primitive == SS_PRIMITIVE_POINTS) draw_point(c, v[0]);
    if (shape.count == 2 && c->draw->primitive == SS_PRIMITIVE_LINES) draw_line(c, v[0], v[1]);
    for (int i = 2; i < shape.count; i++) ss_reference_draw_triangle(c, v[0], v[i - 1], v[i]); /* a fan */
}
