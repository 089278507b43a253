/* Tints each pixel by how near it is to an edge of the triangle that it shows. Hidden edges are then never
 * drawn, and the lines are smooth.
 *
 * A face is a triangle that a tile shows, by a small number. Its lines are worked out once. */
#include "inspect/easel.h"

static const float LINE_WIDTH = 1.1f;      /* pixels */
static const float INK[3] = {0, 132, 200}; /* as clear on black as on white */

/* A triangle's three lines a·x + b·y + c, scaled to give distances in pixels. The fourth lane gives their
 * opacity. */
typedef struct outline {
    ss_d2 a[2], b[2], c[2];
    ss_f4 clearance; /* a group of four pixels whose second is further from each line than this gets no ink */
} outline;

/* A thread's own memory. */
typedef struct bench {
    ss_d2 across[SS_TILE_WIDTH]; /* the centres of the tile's columns */
    ss_face_book book;
    outline outlines[SS_MOST_FACES + 1]; /* by face. They are made in pairs, so there is one to spare */
} bench;

struct ss_wirer {
    const ss_easel *easel;
    ss_f4 ***vertices; /* by coat, instance and vertex: as ss_clip_to_picture gives them */
    bench *benches;
};

/* ---- Outlines ---- */

/* One side of two triangles, one a lane. */
typedef struct side {
    ss_d2 a, b, c, length;
    ss_d2 opposite[3]; /* the corner that faces it */
    ss_f4 height;      /* of that corner above it */
} side;

/* The line through two points (x·w, y·w, w) is their cross product, even if one is behind the camera. */
SS_INLINE void join_corners(const ss_f4 corners[2][3], side sides[3]) {
    ss_d2 points[3][3];
    SS_UNROLL for (int k = 0; k < 3; k++) {
        ss_f4 places = SS_SHUFFLE(corners[0][k], corners[1][k], 0, 4, 1, 5);
        points[k][0] = ss_d2_from_floats(places);
        points[k][1] = ss_d2_from_floats(SS_SHUFFLE(places, places, 2, 3, 2, 3));
        points[k][2] = ss_d2_from_floats(SS_SHUFFLE(corners[0][k], corners[1][k], 2, 6, 3, 7));
        SS_UNROLL for (int i = 0; i < 3; i++) sides[(k + 1) % 3].opposite[i] = points[k][i];
    }
    SS_UNROLL for (int k = 0; k < 3; k++) {
        const ss_d2 *p = points[k], *q = points[(k + 1) % 3];
        ss_d2 a = sides[k].a = p[1] * q[2] - p[2] * q[1], b = sides[k].b = p[2] * q[0] - p[0] * q[2];
        sides[k].c = p[0] * q[1] - p[1] * q[0];
        sides[k].length = ss_d2_sqrt(a * a + b * b);
    }
}

SS_INLINE void scale_to_pixels(side *it) {
    ss_d2 a = it->a /= it->length, b = it->b /= it->length, c = it->c /= it->length;
    ss_d2 height = (a * it->opposite[0] + b * it->opposite[1]) / it->opposite[2] + c;
    it->height = ss_f4_from_doubles(height, height);
}

SS_INLINE void finish_outlines(const side sides[3], float scale, outline to[2]) {
    ss_f4 height = ss_f4_splat(INFINITY);
    SS_UNROLL for (int k = 0; k < 3; k++) height = ss_f4_min(height, ss_f4_abs(sides[k].height));
    /* Where triangles are hardly wider than the lines, faint lines keep the shading in sight. */
    ss_d2 opacity = ss_d2_from_floats(0.3f + 0.6f * ss_f4_within(height / (8 * scale), 0, 1));

    /* A group's last pixel is 2 from its second. The hundredth is for rounding. */
    const float reach = (LINE_WIDTH * scale + 1) / 2 + 0.01f;
    SS_UNROLL for (int i = 0; i < 2; i++) {
        ss_d2 first = {sides[0].a[i], sides[1].a[i]}, third = {sides[2].a[i], 0};
        to[i] =
            (outline){{first, third},
                      {{sides[0].b[i], sides[1].b[i]}, {sides[2].b[i], 0}},
                      {{sides[0].c[i], sides[1].c[i]}, {sides[2].c[i], opacity[i]}},
                      2.0f * ss_f4_abs(ss_f4_from_doubles(first, third)) + (ss_f4){reach, reach, reach, 0}};
    }
}

enum { ORDERS_A_TURN = SS_TILE_WIDTH };

/* Triangles whose corners are still to be fetched. */
typedef struct orders {
    struct {
        const ss_f4 *vertices;
        const uint32_t *indices;
    } each[ORDERS_A_TURN];
    uint32_t room[ORDERS_A_TURN][3];
} orders;

/* Where one instance of a draw has its corners. */
typedef struct source {
    const ss_draw *draw;
    uint32_t instance;
    const ss_f4 *vertices;   /* NULL if it has no triangles */
    const uint32_t *indices; /* NULL unless they can be read in place */
} source;

static source source_of(const ss_wirer *self, const ss_draw *draw, uint32_t instance) {
    if (draw->primitive != SS_PRIMITIVE_TRIANGLES) return (source){draw, instance, NULL, NULL};
    return (source){draw, instance, self->vertices[draw->coat][instance], ss_draw_indices(draw, 0, 0, NULL)};
}

/* What is no triangle has corners of 0, and so lines of NaN, which cover nothing. `last` starts zeroed. */
SS_INLINE void order(const ss_wirer *self, orders *list, uint32_t i, source *last, const ss_draw *draw,
                     ss_face face) {
    static const ss_f4 NOWHERE;
    static const uint32_t FIRST[3];
    bool is_covered = face.triangle != SS_NO_TRIANGLE;
    if (is_covered && (!last->draw || draw != last->draw || face.instance != last->instance))
        *last = source_of(self, draw, face.instance);
    bool is_triangle = is_covered && last->vertices;
    list->each[i].vertices = is_triangle ? last->vertices : &NOWHERE;
    list->each[i].indices = !is_triangle ? FIRST
                            : last->indices
                                ? last->indices + (size_t)3 * (uint32_t)face.triangle
                                : ss_draw_indices(draw, (uint32_t)face.triangle, 1, list->room[i]);
}

/* In short loops, so that the processor has many loads, or many divisions, under way. A large mesh is far
 * from the cache. */
static void draw_outlines(const orders *list, uint32_t count, float scale, outline *to) {
    ss_f4 corners[ORDERS_A_TURN + 1][3];
    SS_UNROLL for (uint32_t i = 0; i < count; i++)(void)((const volatile uint32_t *)list->each[i].indices)[1];
    SS_ROLLED for (uint32_t i = 0; i < count; i++) {
        SS_UNROLL for (int k = 0; k < 3; k++) corners[i][k] =
            list->each[i].vertices[list->each[i].indices[k]];
    }
    corners[count][0] = corners[count][1] = corners[count][2] = ss_f4_splat(0);
    side sides[3 * ORDERS_A_TURN / 2], *end = sides;
    SS_ROLLED for (uint32_t i = 0; i < count; i += 2, end += 3)
        join_corners((const ss_f4(*)[3])corners + i, end);
    SS_ROLLED for (side *it = sides; it != end; it++) scale_to_pixels(it);
    SS_ROLLED for (const side *it = sides; it != end; it += 3, to += 2) finish_outlines(it, scale, to);
}

/* Of all the faces that the survey has numbered. */
static void outline_given(const ss_wirer *self, bench *own, const ss_surveyed *tile) {
    orders list;
    source last = {0};
    for (uint32_t first = 1; first < tile->face_count; first += ORDERS_A_TURN) {
        uint32_t count = ss_min(tile->face_count - first, ORDERS_A_TURN);
        for (uint32_t i = 0; i < count; i++)
            order(self, &list, i, &last, tile->draw, tile->by_face[first + i]);
        draw_outlines(&list, count, self->easel->scale, own->outlines + first);
    }
}

/* Numbers a row's faces, and outlines those that are new. */
static void outline_row(const ss_wirer *self, bench *own, const ss_surveyed *tile, uint32_t y,
                        uint32_t *faces) {
    const ss_easel *easel = self->easel;
    ss_face_book *book = &own->book;
    if (!y || book->count + SS_TILE_WIDTH >= SS_MOST_FACES) ss_forget_faces(book);
    uint32_t first = book->count;
    ss_number_faces(book, tile, easel->survey.with, y, faces);
    orders list;
    source last = {0};
    const uint32_t count = book->count - first;
    SS_ROLLED for (uint32_t i = 0; i < count; i++) {
        uint32_t place = book->first_places[first + i];
        order(self, &list, i, &last, ss_draw_at(easel->inspector, &easel->survey, tile, place),
              (ss_face){tile->triangles[place], ss_instance_at(&easel->survey, tile, place)});
    }
    draw_outlines(&list, count, easel->scale, own->outlines + first);
}

/* ---- Painting ---- */

/* To each of the three lines; and then the opacity. */
SS_INLINE ss_f4 distances_at(const outline *it, ss_d2 across, ss_d2 down) {
    return ss_f4_from_doubles(it->a[0] * across + it->b[0] * down + it->c[0],
                              it->a[1] * across + it->b[1] * down + it->c[1]);
}

/* In short loops over a list, because a branch on where the lines are cannot be predicted. */
static void wire_row(const bench *own, const uint32_t *faces, double row, float width, uint32_t *pixels,
                     uint32_t count) {
    enum { GROUPS = SS_TILE_WIDTH / 4 };
    const ss_d2 down = {row, row};
    uint32_t columns[GROUPS + 1], *end = columns;
    SS_ROLLED for (uint32_t block = 0; block < count; block += 16) {
        const uint32_t *first = faces + block;
        if (!ss_i4_any(ss_i4_load(first) | ss_i4_load(first + 4) | ss_i4_load(first + 8) |
                       ss_i4_load(first + 12)))
            continue;
        /* Among small triangles, every group is near a line. */
        if (!ss_i4_any((ss_i4)((ss_u4){first[0], first[4], first[8], first[12]} ==
                               (ss_u4){first[3], first[7], first[11], first[15]}))) {
            ss_i4_store(end, (int32_t)block + 4 * SS_LANES);
            end += 4;
            continue;
        }
        SS_UNROLL for (uint32_t x = block; x < block + 16; x += 4) {
            const outline *it = &own->outlines[faces[x]];
            ss_i4 is_near = ss_f4_abs(distances_at(it, own->across[x + 1], down)) < it->clearance;
            *end = x;
            end += ss_i4_any(ss_i4_opaque(is_near) |
                             (ss_i4_load(faces + x) ^ ss_i4_broadcast((const int32_t *)faces + x)));
        }
    }
    ss_f4 lines[GROUPS][4], (*to)[4] = lines;
    SS_ROLLED for (const uint32_t *x = columns; x != end; x++, to++) {
        const uint32_t *four = faces + *x;
        const ss_d2 *across = own->across + *x;
        SS_UNROLL for (uint32_t k = 0; k < 4; k++)(*to)[k] =
            distances_at(&own->outlines[four[k]], across[k], down);
    }
    SS_ROLLED for (ss_f4(*at)[4] = lines; at != to; at++) {
        ss_f4 by_line[4] = {(*at)[0], (*at)[1], (*at)[2], (*at)[3]}, clear = ss_f4_splat(1);
        ss_f4_transpose(by_line);
        SS_UNROLL for (int k = 0; k < 3; k++) clear *= 1.0f - ss_line_coverage(ss_f4_abs(by_line[k]), width);
        (*at)[0] = (1.0f - clear) * by_line[3];
    }
    to = lines;
    SS_ROLLED for (const uint32_t *x = columns; x != end; x++, to++)
        ss_paint_over(pixels + *x, count - *x, INK, (*to)[0]);
}

void ss_wire_tile(const ss_wirer *self, const ss_surveyed *tile) {
    const ss_easel *easel = self->easel;
    const uint32_t top = easel->inspector->picture->height - 1 - tile->bottom;
    bench *own = &self->benches[tile->thread];
    for (uint32_t x = 0; x < SS_TILE_WIDTH; x++) own->across[x] = (ss_d2){0.5, 0.5} + (tile->left + x);
    own->outlines[0] = (outline){0}; /* the background's */
    if (tile->faces) outline_given(self, own, tile);
    for (uint32_t y = 0; y < tile->height; y++) {
        uint32_t numbered[SS_TILE_WIDTH];
        if (!tile->faces) outline_row(self, own, tile, y, numbered);
        wire_row(own, tile->faces ? tile->faces + (size_t)y * SS_SURVEY_STRIDE : numbered, top - y + 0.5,
                 LINE_WIDTH * easel->scale, ss_row_of(easel, tile, y), tile->width);
    }
}

/* ---- Before the first tile ---- */

static ss_f4 **place_coat(const ss_easel *easel, uint32_t coat, bool only_seen, ss_placer *placer) {
    const ss_inspector *inspector = easel->inspector;
    ss_placer_take(placer, inspector, &inspector->composition->objects[coat]);
    const ss_target picture = *inspector->picture;
    ss_f4 **instances = SS_NEW(inspector->arena, ss_f4 *, ss_draw_instances(&placer->draw));
    for (uint32_t instance = 0; instance < ss_draw_instances(&placer->draw); instance++) {
        if (only_seen && !easel->seen[coat][instance]) continue;
        ss_f4 *all = instances[instance] = SS_NEW_RAW(inspector->arena, ss_f4, placer->draw.vertex_count);
        ss_place_vertices(placer, instance, all);
        for (uint32_t i = 0; i < placer->draw.vertex_count; i++)
            all[i] = ss_clip_to_picture(&picture, all[i]);
    }
    return instances;
}

/* Whether to learn what is in sight before placing it. That takes a survey, which is worth it if the objects
 * and instances have very many vertices besides the largest's. It also stops at a loop that never ends, which
 * placing would not. */
static bool must_look_first(const ss_inspector *inspector) {
    enum { MANY = 1 << 20 }; /* 16 MB of them */
    const ss_pass *pass = inspector->frame.passes;
    uint64_t total = 0, largest = 0;
    for (const ss_draw *draw = pass->draws; draw < pass->draws + pass->draw_count; draw++) {
        if (!ss_starts_object(pass, draw)) continue;
        ss_draw whole = ss_whole_draw(ss_coat_of(inspector->composition, draw), inspector->eye);
        if (whole.executable->program->vertex.has_loops) return true;
        total += (uint64_t)whole.vertex_count * ss_draw_instances(&whole);
        if (whole.vertex_count > largest) largest = whole.vertex_count;
    }
    return total - largest > MANY;
}

ss_wirer *ss_wirer_create(ss_easel *easel) {
    const ss_inspector *inspector = easel->inspector;
    ss_wirer *self = SS_NEW(inspector->arena, ss_wirer, 1);
    *self = (ss_wirer){easel, SS_NEW(inspector->arena, ss_f4 **, inspector->composition->coat_count),
                       SS_NEW_RAW(inspector->arena, bench, ss_thread_count(inspector))};
    bool only_seen = must_look_first(inspector);
    if (only_seen) ss_find_seen(easel);
    ss_placer placer = {0};
    const ss_pass *pass = inspector->frame.passes;
    for (const ss_draw *draw = pass->draws; draw < pass->draws + pass->draw_count; draw++)
        if (draw->primitive == SS_PRIMITIVE_TRIANGLES && !self->vertices[draw->coat])
            self->vertices[draw->coat] = place_coat(easel, draw->coat, only_seen, &placer);
    return self;
}
