/* Cuts the builder's polygons into triangles, keeping the faces in their order. */
#include "mesh/builder.h"
#include "mesh/ears.h"

#include <string.h>

static ss_point corner_position(const ss_builder *builder, uint32_t corner) {
    return builder->positions.items[builder->corners.items[corner]];
}

/* The sum over a fan, which is right for concave polygons and the best plane for warped ones. */
static ss_point polygon_normal(const ss_builder *builder, ss_polygon polygon) {
    ss_point sum = {0, 0, 0}, hub = corner_position(builder, polygon.first);
    for (uint32_t i = polygon.first + 2; i < polygon.first + polygon.count; i++)
        sum = ss_point_add(
            sum, ss_triangle_normal(hub, corner_position(builder, i - 1), corner_position(builder, i)));
    return sum;
}

/* Cuts from the first corner, as modelling tools do, unless that cut would leave the quad. */
static void cut_quad(const ss_builder *builder, uint32_t first, uint32_t *triangles) {
    ss_point p[4];
    for (uint32_t i = 0; i < 4; i++) p[i] = corner_position(builder, first + i);
    ss_point left = ss_triangle_normal(p[0], p[1], p[2]), right = ss_triangle_normal(p[0], p[2], p[3]);
    bool from_first = ss_point_dot(left, right) > 0;
    if (!from_first) {
        double other =
            ss_point_dot(ss_triangle_normal(p[1], p[2], p[3]), ss_triangle_normal(p[1], p[3], p[0]));
        from_first = other <= ss_point_dot(left, right);
    }
    static const uint32_t cuts[2][6] = {{1, 2, 3, 1, 3, 0}, {0, 1, 2, 0, 2, 3}};
    memcpy(triangles, cuts[from_first], sizeof cuts[0]);
}

/* Drops the axis that the polygon most nearly faces. Seen this way, it runs counter-clockwise. */
static ss_point project(ss_point p, ss_point normal) {
    double x = fabs(normal.x), y = fabs(normal.y), z = fabs(normal.z);
    if (z >= x && z >= y) return (ss_point){p.x, normal.z > 0 ? p.y : -p.y, 0};
    if (y >= x) return (ss_point){p.z, normal.y > 0 ? p.x : -p.x, 0};
    return (ss_point){p.y, normal.x > 0 ? p.z : -p.z, 0};
}

static void cut_polygon(const ss_builder *builder, ss_polygon polygon, ss_clipper *clipper,
                        uint32_t *triangles) {
    ss_point normal = polygon_normal(builder, polygon), origin = corner_position(builder, polygon.first);
    double reach = 0;
    for (uint32_t i = 0; i < polygon.count; i++) {
        ss_point p = project(ss_point_sub(corner_position(builder, polygon.first + i), origin), normal);
        reach = fmax(reach, fmax(fabs(p.x), fabs(p.y)));
    }
    /* Scaling by a power of two keeps round numbers exact, and so keeps points in line. */
    int exponent;
    frexp(reach, &exponent);
    int shift = SS_EAR_COORDINATE_BITS - exponent;

    SS_RESERVE(clipper->pool, clipper->corners, polygon.count);
    clipper->corners.count = polygon.count;
    for (uint32_t i = 0; i < polygon.count; i++) {
        ss_point p = project(ss_point_sub(corner_position(builder, polygon.first + i), origin), normal);
        clipper->corners.items[i].at[0] = (int32_t)rint(ldexp(p.x, shift));
        clipper->corners.items[i].at[1] = (int32_t)rint(ldexp(p.y, shift));
    }
    ss_clip_ears(clipper, triangles);
}

/* For each corner of each triangle, which of the faces' corners it is. */
static uint32_t *cut_faces(ss_builder *builder) {
    uint32_t *order = SS_POOL_NEW(&builder->pool, uint32_t, 3 * builder->triangle_count);
    uint32_t *next = order, corner = 0;
    ss_clipper clipper = {.pool = &builder->pool};
    for (uint32_t i = 0; i < builder->polygons.count; i++) {
        ss_polygon polygon = builder->polygons.items[i];
        while (corner < polygon.first) *next++ = corner++;
        if (polygon.count == 4)
            cut_quad(builder, polygon.first, next);
        else
            cut_polygon(builder, polygon, &clipper, next);
        for (uint32_t j = 0; j < 3 * (polygon.count - 2); j++) *next++ += polygon.first;
        corner += polygon.count;
        ss_report(builder, SS_READING_SHARE + 0.05 * i / builder->polygons.count);
    }
    while (corner < builder->corners.count) *next++ = corner++;
    ss_clipper_release(&clipper);
    return order;
}

static void reorder(ss_builder *builder, ss_indices *corners, const uint32_t *order) {
    uint32_t count = 3 * builder->triangle_count;
    uint32_t *items = SS_POOL_NEW(&builder->pool, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) items[i] = corners->items[order[i]];
    ss_pool_free(&builder->pool, corners->items);
    *corners = (ss_indices){items, count, count};
}

void ss_triangulate(ss_builder *builder) {
    if (builder->polygons.count == 0) return;
    uint32_t *order = cut_faces(builder);
    reorder(builder, &builder->corners, order);
    for (ss_attribute attribute = 0; attribute < SS_ATTRIBUTE_COUNT; attribute++)
        if (builder->streams[attribute].indexing == SS_INDEX_OWN)
            reorder(builder, &builder->streams[attribute].corners, order);
    ss_pool_free(&builder->pool, order);
}
