/* Draws vertex normals as hairs. */
#include "inspect/easel.h"

enum {
    FEW_VERTICES = 700, /* up to here each has a hair */
    GRID = 15,          /* past it, one for each cell of a grid, and each of six ways to face in the cell */
    CELL_COUNT = GRID * GRID * GRID * 6,
};

static const float LENGTH = 0.09f, CROWDED_LENGTH = 0.05f; /* of the model's longest side */
static const float WIDTH = 1.3f, HALO_WIDTH = 3;           /* pixels */
static const float DEPTH_SLACK = 3;       /* pixels' widths that a hair may be below a surface */
static const float PRECISE_REACH = 16384; /* pixels, within which floats are good to ROUNDING */
static const float ROUNDING = 0.125f;

typedef struct choice {
    uint32_t vertex; /* plus 1; 0 for none */
    float off_center;
} choice;

/* Lists the vertices that get a hair. The grid is fixed to the model, so the same hairs stay while it turns.
 */
static uint32_t thin_out(const ss_mesh *mesh, float side, choice cells[CELL_COUNT], uint32_t *chosen) {
    memset(cells, 0, CELL_COUNT * sizeof *cells);
    for (uint32_t first = 0; first < mesh->vertex_count; first += 4) {
        /* The last four may overlap those before, which changes nothing. */
        uint32_t vertex = ss_min(first, mesh->vertex_count - 4);
        ss_i4 cell = {0}, facing = {0};
        ss_f4 off_center = {0}, strongest = ss_f4_load(mesh->channels[SS_CHANNEL_NORMAL] + vertex);
        SS_UNROLL for (int32_t axis = 0; axis < 3; axis++) {
            ss_f4 at =
                ss_f4_within((ss_f4_load(mesh->channels[axis] + vertex) - mesh->min[axis]) / side, 0, 1) *
                (GRID - 1.0f);
            ss_f4 off = at - ss_f4_nearest(at),
                  normal = ss_f4_load(mesh->channels[SS_CHANNEL_NORMAL + axis] + vertex);
            cell = cell * GRID + ss_i4_round_small(at);
            off_center += off * off;
            ss_i4 is_stronger = ss_f4_abs(normal) > ss_f4_abs(strongest);
            facing = ss_i4_select(is_stronger, ss_i4_splat(axis), facing);
            strongest = ss_f4_select(is_stronger, normal, strongest);
        }
        cell = cell * 6 + facing * 2 - (strongest < 0.0f);
        SS_UNROLL for (uint32_t lane = 0; lane < 4; lane++) {
            choice *best = &cells[cell[lane]];
            if (!best->vertex || off_center[lane] < best->off_center)
                *best = (choice){vertex + lane + 1, off_center[lane]};
        }
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < CELL_COUNT; i++)
        if (cells[i].vertex) chosen[count++] = cells[i].vertex - 1;
    return count;
}

void ss_keep_nearness(const ss_easel *easel, const ss_surveyed *tile) {
    for (uint32_t y = 0; y < tile->height; y++) {
        const uint32_t start = y * SS_SURVEY_STRIDE;
        float *to = (float *)easel->nearness.words + ss_surveyed_row(tile, y);
        if (tile->width < SS_TILE_WIDTH) {
            memcpy(to, tile->nearness + start, tile->width * sizeof *to);
        } else {
            SS_UNROLL_ALL for (uint32_t x = 0; x < SS_TILE_WIDTH; x += 4)
                ss_f4_store(to + x, ss_f4_load(tile->nearness + start + x));
        }
        /* A `screen` lies behind all else. */
        for (uint32_t x = 0; easel->has_screen && x < tile->width; x++)
            if (tile->triangles[start + x] != SS_NO_TRIANGLE &&
                ss_coat_of(easel->inspector->composition, tile->draws[start + x])->mesh->role ==
                    SS_MESH_SCREEN)
                to[x] = 0;
    }
    ss_patchwork_note(&easel->nearness, tile);
}

/* Four pixels in a row that a hair may cross. */
typedef struct group {
    int32_t x, y;
} group;

/* The same while they are painted. */
typedef struct stroke {
    ss_f4 distance; /* from the hair; infinite where that is hidden */
    ss_i4 colors;
    uint32_t *pixels, count;
} stroke;

enum { GROUPS_A_TURN = 64 };

/* Its ends are (x, y, 1 / distance), all of which change evenly across the picture. */
typedef struct hair {
    ss_f4 from, along;
    int32_t right; /* no pixel from here on is painted */
    float slack, halo_width;
} hair;

/* In short loops, so that the processor has several groups under way. Each row is far from the cache, so the
 * first loop only reads. */
static void paint_groups(const ss_easel *easel, const hair *it, const group *groups, uint32_t count) {
    static const float ink[3] = {255, 150, 20}, halo[3] = {12, 14, 20};
    const size_t width = easel->inspector->picture->width;
    const ss_f4 from = it->from, along = it->along;
    const float length_squared = along[0] * along[0] + along[1] * along[1], halo_width = it->halo_width,
                ink_width = WIDTH * easel->scale, slack = it->slack;
    const float *nearness = easel->nearness.words;
    const int32_t right = it->right;
    uint32_t *pixels = easel->pixels;
    stroke strokes[GROUPS_A_TURN], *end = strokes;
    SS_ROLLED for (const group *at = groups; at != groups + count; at++) {
        size_t pixel = (size_t)at->y * width + (size_t)at->x;
        (void)((const volatile uint32_t *)pixels)[pixel];
        (void)((const volatile float *)nearness)[pixel];
    }
    SS_ROLLED for (const group *at = groups; at != groups + count; at++) {
        size_t pixel = (size_t)at->y * width + (size_t)at->x;
        end->pixels = pixels + pixel;
        end->count = (uint32_t)(right - at->x);
        end->colors = ss_load_some(pixels + pixel, end->count);
        ss_f4 surface = 1.0f / ss_f4_load(nearness + pixel);
        ss_f4 across = ss_f4_from_int(at->x + SS_LANES) + 0.5f - from[0],
              down = ss_f4_from_int(ss_i4_splat(at->y)) + 0.5f - from[1];
        ss_f4 t = ss_f4_within((across * along[0] + down * along[1]) / length_squared, 0, 1);
        ss_f4 off_x = across - along[0] * t, off_y = down - along[1] * t;
        ss_f4 distance = ss_f4_sqrt(off_x * off_x + off_y * off_y);
        ss_i4 is_under = (surface > 0.0f) & ((from[2] + along[2] * t) * surface * slack < 1.0f);
        end++->distance = ss_f4_select(is_under, ss_f4_splat(INFINITY), distance);
    }
    SS_ROLLED for (stroke *at = strokes; at != end; at++) at->colors =
        ss_painted(at->colors, halo, 0.4f * ss_line_coverage(at->distance, halo_width));
    SS_ROLLED for (stroke *at = strokes; at != end; at++) ss_store_some(
        at->pixels, at->count, ss_painted(at->colors, ink, ss_line_coverage(at->distance, ink_width)));
}

static void draw_line(const ss_easel *easel, ss_f4 from, ss_f4 to) {
    const ss_target *picture = easel->inspector->picture;
    float halo_width = HALO_WIDTH * easel->scale, reach = (halo_width + 1) / 2;
    ss_f4 along = to - from, size = {(float)picture->width, (float)picture->height}, zero = {0};
    ss_i4 low = ss_i4_from_float(ss_f4_max(zero, ss_f4_min(from, to) - reach));
    ss_i4 high = ss_i4_from_float(ss_f4_min(size, ss_f4_max(from, to) + reach + 1.0f));
    if (low[0] >= high[0] || low[1] >= high[1]) return;
    hair it = {from, along, (int32_t)picture->width,
               1 + DEPTH_SLACK * easel->scale * ss_pixel_width(easel->inspector), halo_width};
    ss_patchwork_mend(&easel->nearness, (uint32_t)low[0], (uint32_t)low[1],
                      ss_min((uint32_t)high[0] + 3, picture->width), (uint32_t)high[1]);

    /* In a row, only the pixels this near to where the line crosses it can be painted. */
    float slope = along[0] / along[1], spread = (reach + ROUNDING) * sqrtf(1 + slope * slope);
    bool is_short = along[0] * along[0] + along[1] * along[1] < PRECISE_REACH * PRECISE_REACH;
    if (!is_short) it.right = high[0];
    group groups[GROUPS_A_TURN];
    uint32_t count = 0;
    for (int32_t y = low[1]; y < high[1]; y++) {
        float crossing = from[0] + slope * ((float)y + 0.5f - from[1]);
        int32_t left = low[0], right = high[0];
        if (fabsf(crossing) + spread < PRECISE_REACH && is_short) {
            int32_t first = (int32_t)(crossing - spread), end = (int32_t)(crossing + spread + 0.5f);
            left = first > left ? first : left;
            right = end < right ? end : right;
        }
        for (int32_t x = left; x < right; x += 4) {
            groups[count++] = (group){x, y};
            if (count < GROUPS_A_TURN) continue;
            paint_groups(easel, &it, groups, count);
            count = 0;
        }
    }
    paint_groups(easel, &it, groups, count);
}

/* Hairs from the far side would only crowd the silhouette. */
static bool is_hidden(const ss_easel *easel, ss_f4 root, float slack) {
    const ss_target *picture = easel->inspector->picture;
    if (!(root[0] >= 0 && root[0] < (float)picture->width && root[1] >= 0 &&
          root[1] < (float)picture->height))
        return false;
    uint32_t x = (uint32_t)root[0], y = (uint32_t)root[1];
    ss_patchwork_mend(&easel->nearness, x, y, x + 1, y + 1);
    float surface = 1 / ((const float *)easel->nearness.words)[(size_t)y * picture->width + x];
    return surface > 0 && surface + slack < 1 / root[2];
}

/* It grows from where the vertex shader put the vertex, and is left out if it reaches the near plane. */
static void draw_hair(const ss_easel *easel, const ss_object *object, uint32_t vertex, ss_f4 root,
                      float length) {
    ss_matrix view, projection;
    ss_eye_matrices(easel->inspector->composition, object, easel->inspector->eye, &view, &projection);
    float normal[4] = {0};
    ss_vertex_vector(object, SS_LOCATION_NORMAL, vertex, normal);
    ss_normal_to_world(object, normal);

    ss_f4 ends[2] = {root,
                     root + ss_transform(&projection, ss_transform(&view, ss_f4_load(normal) * length))};
    for (int i = 0; i < 2; i++) {
        if (!(ends[i][3] > 0 && ends[i][2] >= -ends[i][3])) return;
        ss_f4 point = ss_clip_to_picture(easel->inspector->picture, ends[i]);
        ends[i] = (ss_f4){point[0], point[1], 1} / point[2];
        if (!isfinite(ends[i][0] + ends[i][1])) return;
    }
    if (!is_hidden(easel, ends[0], length / 2)) draw_line(easel, ends[0], ends[1]);
}

/* The mean length that the model matrix gives to the three axes. */
static float mean_scale(const ss_matrix *model) {
    float sum = 0;
    for (int i = 0; i < 3; i++) {
        const float *axis = model->columns[i];
        sum += sqrtf(axis[0] * axis[0] + axis[1] * axis[1] + axis[2] * axis[2]);
    }
    return sum / 3;
}

typedef struct scratch {
    ss_placer placer;
    const ss_mesh *mesh; /* whose vertices are listed. Many objects often have the same */
    uint32_t count;
    choice cells[CELL_COUNT];
    uint32_t vertices[CELL_COUNT];
    ss_f4 roots[CELL_COUNT];
} scratch;

/* Those of its instances that are in sight, and the first in any case. */
static void draw_hairs_of(const ss_easel *easel, uint32_t coat, scratch *room) {
    const ss_object *object = &easel->inspector->composition->objects[coat];
    const ss_mesh *mesh = object->mesh;
    if (mesh->role == SS_MESH_SCREEN) return;
    float side = 0;
    for (int axis = 0; axis < 3; axis++) side = fmaxf(side, mesh->max[axis] - mesh->min[axis]);
    bool is_crowded = mesh->vertex_count > FEW_VERTICES;
    if (room->mesh != mesh) {
        room->mesh = mesh;
        room->count = is_crowded ? thin_out(mesh, side, room->cells, room->vertices) : mesh->vertex_count;
        for (uint32_t i = 0; !is_crowded && i < room->count; i++) room->vertices[i] = i;
    }
    const uint32_t count = room->count;
    float length = side * mean_scale(&object->model) * (is_crowded ? CROWDED_LENGTH : LENGTH);

    ss_placer_take(&room->placer, easel->inspector, object);
    for (uint32_t instance = 0; instance < ss_draw_instances(&room->placer.draw); instance++) {
        if (instance && !easel->seen[coat][instance]) continue;
        ss_place_some(&room->placer, instance, room->vertices, count, room->roots);
        for (uint32_t i = 0; i < count; i++)
            draw_hair(easel, object, room->vertices[i], room->roots[i], length);
    }
}

void ss_draw_hairs(const ss_easel *easel) {
    scratch *room = SS_NEW(easel->inspector->arena, scratch, 1);
    const ss_pass *pass = easel->inspector->frame.passes;
    for (const ss_draw *draw = pass->draws; draw < pass->draws + pass->draw_count; draw++)
        if (ss_starts_object(pass, draw)) draw_hairs_of(easel, draw->coat, room);
}
