/* Normals for corners that have none.
 *
 * The triangles around a vertex form fans, parted by creases: edges where the surface bends sharply. The
 * corners of one fan share a normal, which is the mean of their triangles' normals, each weighted by its
 * angle at the vertex (Thürmer and Wüthrich, 1998). That does not depend on how polygons were cut up. */
#include "mesh/builder.h"

/* cos 58°. An eight-sided tube is round, and a six-sided nut keeps its edges. */
#define CREASE_COSINE 0.53

/* Positions in one cell of this grid are one vertex, so the seams that a file cuts for its texture
 * coordinates do not show. The model's longest side is 1. */
#define WELD_CELLS 1048576.0

/* An edge has two triangles, or four where the surface is doubled. This bounds the work on others. */
enum { MAX_EDGE_TRIANGLES = 4 };

/* One triangle's corner at the vertex in hand. */
typedef struct wedge {
    uint32_t corner;
    uint32_t leaving, arriving; /* the vertices at the far ends of its two edges */
    uint32_t same_edge;         /* another wedge with the same `leaving`, or SS_NONE */
    uint32_t parent;            /* towards the root of its fan */
    uint32_t normal_index;      /* at a root: the fan's normal, once it is stored */
    ss_point normal;            /* the triangle's: unit, or zero if it has no area */
    ss_point sum;               /* its weighted normal, and at a root the whole fan's */
} wedge;

typedef struct smoother {
    ss_builder *builder;
    uint32_t vertex_count;
    uint32_t *vertex_of;     /* by position */
    uint32_t *first_corner;  /* by vertex: a list of its corners, linked by `next_corner` */
    uint32_t *next_corner;   /* by corner */
    uint32_t *wedge_leaving; /* by vertex: a wedge whose edge leaves for it, or SS_NONE */
    uint32_t *normal_of;     /* by corner: the result, which is SS_NONE until it has one */
    SS_ARRAY(wedge) wedges;
} smoother;

static uint32_t store_normal(ss_builder *builder, ss_point normal) {
    /* A triangle with no area covers no pixel, but its vertices are still shaded. */
    if (ss_point_dot(normal, normal) == 0) normal.z = 1;
    return ss_add_attribute(builder, SS_NORMAL, (double[]){normal.x, normal.y, normal.z});
}

static void weld_positions(smoother *s) {
    ss_pool *pool = &s->builder->pool;
    const ss_points *positions = &s->builder->positions;
    ss_welder welder = {0};
    ss_points cells = {0};
    s->vertex_of = SS_POOL_NEW(pool, uint32_t, positions->count);
    SS_RESERVE(pool, cells, positions->count);
    ss_welder_reserve(pool, &welder, &cells, positions->count + 1);
    for (uint32_t i = 0; i < positions->count; i++) {
        ss_point p = ss_point_scale(positions->items[i], WELD_CELLS);
        s->vertex_of[i] = ss_weld(pool, &welder, &cells, (ss_point){rint(p.x), rint(p.y), rint(p.z)});
    }
    s->vertex_count = cells.count;
    ss_pool_free(pool, cells.items);
    ss_pool_free(pool, welder.slots);
}

static void link_corners(smoother *s) {
    const ss_indices *corners = &s->builder->corners;
    s->first_corner = ss_pool_indices(&s->builder->pool, s->vertex_count);
    s->next_corner = SS_POOL_NEW(&s->builder->pool, uint32_t, corners->count);
    for (uint32_t corner = 0; corner < corners->count; corner++) {
        uint32_t *first = &s->first_corner[s->vertex_of[corners->items[corner]]];
        s->next_corner[corner] = *first;
        *first = corner;
    }
}

/* The angle, from 0 to π, whose sine and cosine are in this ratio, to within 0.0016. It is only a weight,
 * and atan2 would take a third of the time of a load. */
static double angle_of(double sine, double cosine) {
    double run = fabs(cosine), t = sine < run ? sine / run : run / sine;
    double angle = t * (M_PI / 4 + (1 - t) * (0.2447 + 0.0663 * t)); /* Rajan and others, 2006 */
    if (sine >= run) angle = M_PI / 2 - angle;
    return cosine < 0 ? M_PI - angle : angle;
}

static wedge make_wedge(const smoother *s, uint32_t corner) {
    const uint32_t *triangle = &s->builder->corners.items[corner - corner % 3];
    uint32_t here = triangle[corner % 3], next = triangle[(corner + 1) % 3],
             last = triangle[(corner + 2) % 3];
    const ss_point *positions = s->builder->positions.items;
    ss_point a = ss_point_sub(positions[next], positions[here]);
    ss_point b = ss_point_sub(positions[last], positions[here]);
    ss_point cross = ss_point_cross(a, b);
    double sine = ss_point_length(cross), cosine = ss_point_dot(a, b);

    wedge w = {.corner = corner,
               .leaving = s->vertex_of[next],
               .arriving = s->vertex_of[last],
               .parent = s->wedges.count,
               .normal_index = SS_NONE};
    if (sine == 0) return w;
    w.normal = ss_point_scale(cross, 1 / sine);
    /* Three points nearly in line make a wide angle, but their normal is mostly rounding error. */
    bool is_straight = sine < -1e-3 * cosine;
    w.sum = ss_point_scale(w.normal, is_straight ? 1e-6 : angle_of(sine, cosine));
    return w;
}

static uint32_t root_of(wedge *wedges, uint32_t i) {
    while (wedges[i].parent != i) i = wedges[i].parent = wedges[wedges[i].parent].parent;
    return i;
}

/* Two triangles that are wound alike run along their shared edge in opposite directions. */
static void join_fans(smoother *s) {
    wedge *wedges = s->wedges.items;
    for (uint32_t i = 0; i < s->wedges.count; i++) {
        wedges[i].same_edge = s->wedge_leaving[wedges[i].leaving];
        s->wedge_leaving[wedges[i].leaving] = i;
    }
    for (uint32_t i = 0; i < s->wedges.count; i++) {
        uint32_t j = s->wedge_leaving[wedges[i].arriving];
        for (int tried = 0; j != SS_NONE && tried < MAX_EDGE_TRIANGLES; tried++, j = wedges[j].same_edge) {
            if (ss_point_dot(wedges[i].normal, wedges[j].normal) < CREASE_COSINE) continue;
            uint32_t a = root_of(wedges, i), b = root_of(wedges, j);
            if (a == b) continue;
            wedges[b].parent = a;
            wedges[a].sum = ss_point_add(wedges[a].sum, wedges[b].sum);
        }
    }
    for (uint32_t i = 0; i < s->wedges.count; i++) s->wedge_leaving[wedges[i].leaving] = SS_NONE;
}

static void smooth_vertex(smoother *s, uint32_t vertex) {
    s->wedges.count = 0;
    for (uint32_t corner = s->first_corner[vertex]; corner != SS_NONE; corner = s->next_corner[corner])
        SS_APPEND(&s->builder->pool, s->wedges, make_wedge(s, corner));
    join_fans(s);
    for (uint32_t i = 0; i < s->wedges.count; i++) {
        uint32_t *result = &s->normal_of[s->wedges.items[i].corner];
        if (*result != SS_NONE) continue;
        wedge *root = &s->wedges.items[root_of(s->wedges.items, i)];
        if (root->normal_index == SS_NONE) root->normal_index = store_normal(s->builder, root->sum);
        *result = root->normal_index;
    }
}

static void make_smooth_normals(ss_builder *builder, uint32_t *normal_of) {
    smoother s = {.builder = builder, .normal_of = normal_of};
    weld_positions(&s);
    link_corners(&s);
    s.wedge_leaving = ss_pool_indices(&builder->pool, s.vertex_count);
    for (uint32_t vertex = 0; vertex < s.vertex_count; vertex++) {
        smooth_vertex(&s, vertex);
        if (vertex % 4096 == 0) ss_report(builder, SS_READING_SHARE + 0.05 + 0.15 * vertex / s.vertex_count);
    }
    void *scratch[] = {s.vertex_of, s.first_corner, s.next_corner, s.wedge_leaving, s.wedges.items};
    for (size_t i = 0; i < SS_COUNT(scratch); i++) ss_pool_free(&builder->pool, scratch[i]);
}

static void make_flat_normals(ss_builder *builder, uint32_t *normal_of) {
    const ss_point *positions = builder->positions.items;
    for (uint32_t i = 0; i < builder->corners.count; i += 3) {
        const uint32_t *triangle = &builder->corners.items[i];
        ss_point normal =
            ss_triangle_normal(positions[triangle[0]], positions[triangle[1]], positions[triangle[2]]);
        normal_of[i] = normal_of[i + 1] = normal_of[i + 2] = store_normal(builder, normal);
    }
}

/* The index of the corner's own normal, or SS_NONE if it has none that points anywhere. */
static uint32_t given_normal(const ss_builder *builder, uint32_t corner) {
    const ss_stream *stream = &builder->streams[SS_NORMAL];
    uint32_t index = ss_stream_index(builder, stream, corner);
    if (index >= ss_attribute_count(builder, SS_NORMAL)) return SS_NONE;
    const float *normal = &stream->values.items[3 * index];
    return fabsf(normal[0]) + fabsf(normal[1]) + fabsf(normal[2]) > 0 ? index : SS_NONE;
}

void ss_make_normals(ss_builder *builder, bool flat) {
    uint32_t count = builder->corners.count, given = 0;
    while (given < count && given_normal(builder, given) != SS_NONE) given++;
    if (given == count) return;

    uint32_t *normal_of = SS_POOL_NEW(&builder->pool, uint32_t, count);
    for (uint32_t corner = 0; corner < count; corner++) normal_of[corner] = given_normal(builder, corner);
    ss_stream *stream = &builder->streams[SS_NORMAL];
    ss_pool_free(&builder->pool, stream->corners.items);
    stream->corners = (ss_indices){normal_of, count, count};
    stream->indexing = SS_INDEX_OWN;
    (flat ? make_flat_normals : make_smooth_normals)(builder, normal_of);
}
