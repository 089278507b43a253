/* Smooth normals.
 *
 * The triangles around a vertex form fans, parted by creases: edges where the surface bends sharply. The
 * corners of one fan share a normal, which is the mean of their triangles' normals, each weighted by its
 * angle at the vertex (Thürmer and Wüthrich, 1998). That does not depend on how polygons were cut up.
 *
 * Most vertices are on no crease. So all are first taken to be one fan, which needs only a pass over the
 * triangles, and fans are traced only where some triangle strays far from the result. */
#include "mesh/normals.h"

/* cos 58°. An eight-sided tube is round, and a six-sided nut keeps its edges. */
#define CREASE_COSINE 0.53
#define HALF_CREASE_COSINE 0.875

/* Positions in one cell of this grid are one vertex, so the seams that a file cuts for its texture
 * coordinates do not show. The model's longest side is 1. */
#define WELD_CELLS 1048576.0

/* An edge has two triangles, or four where the surface is doubled. This bounds the work on others. */
enum { MAX_EDGE_TRIANGLES = 4 };

enum { CORNERS_A_BATCH = 3 * 256 };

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
    uint32_t done;       /* corners or vertices, of the pass in hand */
    uint32_t *normal_of; /* by corner: the result, which is SS_NONE until it has one */
    uint32_t *vertex_of; /* by position */

    /* By vertex. */
    ss_point *means;
    bool *is_rough;          /* it may be on a crease */
    uint32_t *first_corner;  /* if so, a list of its corners, linked by `next_corner` */
    uint32_t *wedge_leaving; /* a wedge whose edge leaves for it, or SS_NONE */

    uint32_t *next_corner;
    SS_ARRAY(wedge) wedges;
} smoother;

/* ---- Seams ---- */

static uint32_t scramble(uint32_t index) {
    index *= 0x9e3779b9u;
    return index ^ index >> 15;
}

/* Where triangles surround a position, each edge that leaves it also arrives. This is a checksum of the
 * difference, so it is zero for them, and for the positions on a seam or a border it is not. */
static uint32_t *find_open_positions(ss_builder *builder) {
    uint32_t *sums = SS_POOL_ZEROS(&builder->pool, uint32_t, builder->positions.count);
    for (uint32_t i = 0; i < builder->corners.count; i += 3) {
        const uint32_t *t = &builder->corners.items[i];
        uint32_t a = scramble(t[0]), b = scramble(t[1]), c = scramble(t[2]);
        sums[t[0]] += b - c;
        sums[t[1]] += c - a;
        sums[t[2]] += a - b;
    }
    return sums;
}

/* A vertex is known by the first of its positions. Only open ones need to look for others. */
static void weld_positions(smoother *s) {
    ss_pool *pool = &s->builder->pool;
    const ss_points *positions = &s->builder->positions;
    ss_welder welder = {0};
    ss_points cells = {0};
    uint32_t *first_in_cell = ss_pool_indices(pool, positions->count);
    s->vertex_of = find_open_positions(s->builder);
    for (uint32_t i = 0; i < positions->count; i++) {
        bool is_open = s->vertex_of[i] != 0;
        s->vertex_of[i] = i;
        if (!is_open) continue;
        ss_point p = ss_point_scale(positions->items[i], WELD_CELLS);
        uint32_t cell = ss_weld(pool, &welder, &cells, (ss_point){rint(p.x), rint(p.y), rint(p.z)});
        if (first_in_cell[cell] == SS_NONE) first_in_cell[cell] = i;
        s->vertex_of[i] = first_in_cell[cell];
    }
    ss_pool_free(pool, cells.items);
    ss_pool_free(pool, first_in_cell);
    ss_pool_free(pool, welder.slots);
}

/* ---- Every vertex as one fan ---- */

/* A corner's weight: the angle whose sine and cosine are in this ratio, to within 0.002. With atan2 it would
 * take much of a load's time. */
static float weight_of(double sine, double cosine) {
    /* Three points nearly in line make a wide angle, but their normal is mostly rounding error. */
    if (sine == 0 || sine < -1e-3 * cosine) return 1e-6f;
    float t = (float)((sine - fabs(cosine)) / (sine + fabs(cosine))); /* tan(acute angle - π/4) */
    float arctangent = t * (0.995f + t * t * (-0.288f + t * t * 0.0783f));
    return (float)M_PI_2 - copysignf((float)M_PI_4 - arctangent, (float)cosine);
}

static uint32_t end_of_batch(const smoother *s) {
    uint32_t count = s->builder->corners.count;
    return count - s->done > CORNERS_A_BATCH ? s->done + CORNERS_A_BATCH : count;
}

static double sum_triangles(void *job) {
    smoother *s = job;
    const ss_point *positions = s->builder->positions.items;
    for (uint32_t end = end_of_batch(s); s->done < end; s->done += 3) {
        const uint32_t *t = &s->builder->corners.items[s->done];
        ss_point edges[3];
        for (int i = 0; i < 3; i++) edges[i] = ss_point_sub(positions[t[(i + 1) % 3]], positions[t[i]]);
        ss_point cross = ss_point_cross(edges[0], edges[1]);
        double sine = ss_point_length(cross), inverse = sine > 0 ? 1 / sine : 0;
        for (int i = 0; i < 3; i++) {
            double weight = weight_of(sine, -ss_point_dot(edges[i], edges[(i + 2) % 3]));
            ss_point *mean = &s->means[s->vertex_of[t[i]]];
            *mean = ss_point_add(*mean, ss_point_scale(cross, weight * inverse));
        }
    }
    return (double)s->done / s->builder->corners.count;
}

/* Triangles that are all within half the crease angle of their mean cannot have a crease between them. */
static double find_strays(void *job) {
    smoother *s = job;
    for (uint32_t end = end_of_batch(s); s->done < end; s->done += 3) {
        ss_point normal = ss_face_normal(s->builder, s->done);
        double least = HALF_CREASE_COSINE * ss_point_length(normal);
        for (uint32_t corner = s->done; corner < s->done + 3; corner++) {
            uint32_t vertex = s->vertex_of[s->builder->corners.items[corner]];
            if (ss_point_dot(normal, s->means[vertex]) < least) s->is_rough[vertex] = true;
        }
    }
    return (double)s->done / s->builder->corners.count;
}

/* Gives the other vertices' corners their mean, and lists the corners of the rough ones. */
static void use_means(smoother *s) {
    ss_builder *builder = s->builder;
    uint32_t *stored = ss_pool_indices(&builder->pool, builder->positions.count); /* each mean's index */
    for (uint32_t corner = 0; corner < builder->corners.count; corner++) {
        uint32_t vertex = s->vertex_of[builder->corners.items[corner]];
        if (s->is_rough[vertex]) {
            s->next_corner[corner] = s->first_corner[vertex];
            s->first_corner[vertex] = corner;
        } else if (s->normal_of[corner] == SS_NONE) {
            if (stored[vertex] == SS_NONE) stored[vertex] = ss_add_normal(builder, s->means[vertex]);
            s->normal_of[corner] = stored[vertex];
        }
    }
    ss_pool_free(&builder->pool, stored);
}

/* ---- Fans at a crease ---- */

static void add_wedge(smoother *s, uint32_t corner) {
    const uint32_t *here = &s->builder->corners.items[corner];
    uint32_t side = corner % 3, next = here[side == 2 ? -2 : 1], last = here[side == 0 ? 2 : -1];
    const ss_point *positions = s->builder->positions.items;
    ss_point a = ss_point_sub(positions[next], positions[*here]);
    ss_point b = ss_point_sub(positions[last], positions[*here]);
    ss_point cross = ss_point_cross(a, b);
    double sine = ss_point_length(cross), cosine = ss_point_dot(a, b);

    SS_RESERVE(&s->builder->pool, s->wedges, s->wedges.count + 1);
    wedge *w = &s->wedges.items[s->wedges.count];
    w->corner = corner;
    w->leaving = s->vertex_of[next];
    w->arriving = s->vertex_of[last];
    w->parent = s->wedges.count++;
    w->normal_index = SS_NONE;
    w->normal = ss_point_scale(cross, sine > 0 ? 1 / sine : 0);
    w->sum = ss_point_scale(w->normal, weight_of(sine, cosine));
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

static double trace_fans(void *job) {
    smoother *s = job;
    uint32_t count = s->builder->positions.count;
    while (s->done < count - 1 && s->first_corner[s->done] == SS_NONE) s->done++;
    s->wedges.count = 0;
    for (uint32_t corner = s->first_corner[s->done]; corner != SS_NONE; corner = s->next_corner[corner])
        add_wedge(s, corner);
    join_fans(s);
    for (uint32_t i = 0; i < s->wedges.count; i++) {
        uint32_t *result = &s->normal_of[s->wedges.items[i].corner];
        if (*result != SS_NONE) continue;
        wedge *root = &s->wedges.items[root_of(s->wedges.items, i)];
        if (root->normal_index == SS_NONE) root->normal_index = ss_add_normal(s->builder, root->sum);
        *result = root->normal_index;
    }
    return (double)++s->done / count;
}

/* ---- The whole ---- */

static void run_pass(smoother *s, ss_step_fn *step, double progress) {
    s->done = 0;
    ss_repeat(s->builder, step, s, progress, progress + 0.05);
}

void ss_make_smooth_normals(ss_builder *builder, uint32_t *normal_of) {
    ss_pool *pool = &builder->pool;
    uint32_t count = builder->positions.count;
    smoother s = {.builder = builder, .normal_of = normal_of};
    weld_positions(&s);

    s.means = SS_POOL_ZEROS(pool, ss_point, count);
    run_pass(&s, sum_triangles, SS_READING_SHARE + 0.05);
    for (uint32_t vertex = 0; vertex < count; vertex++) s.means[vertex] = ss_point_unit(s.means[vertex]);
    s.is_rough = SS_POOL_ZEROS(pool, bool, count);
    run_pass(&s, find_strays, SS_READING_SHARE + 0.1);
    s.first_corner = ss_pool_indices(pool, count);
    s.next_corner = SS_POOL_NEW(pool, uint32_t, builder->corners.count);
    use_means(&s);

    s.wedge_leaving = ss_pool_indices(pool, count);
    run_pass(&s, trace_fans, SS_READING_SHARE + 0.15);
    void *scratch[] = {s.vertex_of,   s.means,         s.is_rough,    s.first_corner,
                       s.next_corner, s.wedge_leaving, s.wedges.items};
    for (size_t i = 0; i < SS_COUNT(scratch); i++) ss_pool_free(pool, scratch[i]);
}
