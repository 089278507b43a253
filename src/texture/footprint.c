/* From a place to the four texels round it, and their weights (OpenGL ES 3.0, section 3.8.10.2). */
#include "texture/read.h"

/* ---- Over the edges of a cube ---- */

/* Where a texel lies in a face: at either side, or as far along the edge as on the face that was left, or
 * from its other end. */
enum { FIRST, LAST, ALONG, AGAINST };

/* The face, x and y of the texel that lies one step off each face: left, right, below and above. See cube.h.
 */
static const uint8_t OVER_EDGES[6][4][3] = {
    {{4, LAST, ALONG}, {5, FIRST, ALONG}, {2, LAST, AGAINST}, {3, LAST, ALONG}},
    {{5, LAST, ALONG}, {4, FIRST, ALONG}, {2, FIRST, ALONG}, {3, FIRST, AGAINST}},
    {{1, ALONG, FIRST}, {0, AGAINST, FIRST}, {5, AGAINST, FIRST}, {4, ALONG, FIRST}},
    {{1, AGAINST, LAST}, {0, ALONG, LAST}, {4, ALONG, LAST}, {5, AGAINST, LAST}},
    {{1, LAST, ALONG}, {0, FIRST, ALONG}, {2, ALONG, LAST}, {3, ALONG, FIRST}},
    {{0, LAST, ALONG}, {1, FIRST, ALONG}, {2, AGAINST, FIRST}, {3, AGAINST, LAST}},
};

/* Its number within its level. */
SS_INLINE int32_t texel_over_edge(int32_t face, int edge, int32_t side, int32_t along) {
    const uint8_t *it = OVER_EDGES[face][edge];
    const int32_t places[] = {[FIRST] = 0, [LAST] = side - 1, [ALONG] = along, [AGAINST] = side - 1 - along};
    return (it[0] * side + places[it[2]]) * side + places[it[1]];
}

/* A quad that reaches over an edge. */
typedef struct crossing {
    uint32_t quad, lanes; /* a bit for each lane that does */
    ss_i4 left, bottom;   /* before they were clamped */
} crossing;

/* A corner has no fourth texel. The mean of the other three stands for it, so they share its weight. */
static void cross_edges(ss_read *read, const crossing *it, bool upper_level) {
    const ss_place *place = &read->places[it->quad];
    ss_footprint *footprint = &read->footprints[it->quad];
    uint32_t texel_size = read->has_light ? 8 : ss_texel_size(read->texture->format);
    SS_ROLLED for (uint32_t lanes = it->lanes; lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        const ss_level *level =
            &read->texture
                 ->levels[ss_min((uint32_t)place->level[lane] + upper_level, read->texture->level_count - 1)];
        int32_t side = (int32_t)level->width;
        const int32_t low[2] = {((const int32_t *)&it->left)[lane], ((const int32_t *)&it->bottom)[lane]};
        ss_i4 xs = low[0] + (ss_i4){0, 1, 0, 1}, ys = low[1] + (ss_i4){0, 0, 1, 1};
        uint32_t off_x = ss_i4_signs(xs | (side - 1 - xs)), off_y = ss_i4_signs(ys | (side - 1 - ys));
        uintptr_t start = (uintptr_t)(read->has_light ? level->light : level->texels);
        SS_ROLLED for (uint32_t left = off_x ^ off_y; left; left &= left - 1) {
            int i = __builtin_ctz(left);
            int32_t number = off_x >> i & 1
                                 ? texel_over_edge(place->layer[lane], i % 2, side, low[1] + i / 2)
                                 : texel_over_edge(place->layer[lane], 2 + i / 2, side, low[0] + i % 2);
            footprint->texels[i][lane] = start + (uintptr_t)number * texel_size;
        }
        if (!(off_x & off_y)) continue;
        int corner = __builtin_ctz(off_x & off_y);
        ss_f4 *weights = footprint->weights;
        float spare = weights[corner][lane], third = spare / 3 + read->rounder - read->rounder;
        weights[corner][lane] = 0;
        weights[corner ^ 1][lane] += third;
        weights[corner ^ 2][lane] += third;
        weights[corner ^ 3][lane] += spare - 2 * third;
    }
}

/* ---- A sweep ---- */

/* Lists the quads of a cube that reach over an edge, and gives the list's end. Their texels are left clamped.
 * `kind` is a constant for the commonest two. */
SS_INLINE crossing *sweep(ss_read *read, bool upper_level, bool upper_slice, ss_texture_kind kind,
                          crossing *list) {
    const ss_texture *texture = read->texture;
    bool has_light = read->has_light, is_cube = kind == SS_TEXTURE_CUBE;
    const int32_t offset[3] = {is_cube ? 0 : read->lookup->offset[0], is_cube ? 0 : read->lookup->offset[1],
                               read->lookup->offset[2]};
    const ss_wrap wraps[3] = {is_cube ? SS_WRAP_CLAMP : read->sampler.wraps[0],
                              is_cube ? SS_WRAP_CLAMP : read->sampler.wraps[1], read->sampler.wraps[2]};
    uint32_t size_bits = (uint32_t)__builtin_ctz(has_light ? 8 : ss_texel_size(texture->format)), quad = 0;
    ss_i4 last = ss_i4_splat((int32_t)texture->level_count - 1), levels = ss_i4_splat(-1);
    ss_i4 width = {0}, height = {0}, depth = {0};
    ss_addresses start = {0};
    ss_f4 rounder = ss_f4_splat(read->rounder);
    ss_footprint *footprint = read->footprints;
    SS_ROLLED for (const ss_place *place = read->places, *end = place + read->quads; place < end;
                   place++, footprint++, quad++) {
        ss_i4 before = levels;
        levels = ss_i4_min(place->level + (int32_t)upper_level, last);
        if (ss_i4_any(levels ^ before)) {
            SS_UNROLL for (int i = 0; i < 4; i++) {
                const ss_level *level = &texture->levels[levels[i]];
                width[i] = (int32_t)level->width;
                height[i] = (int32_t)level->height;
                depth[i] = (int32_t)level->depth;
                start[i] = (uintptr_t)(has_light ? level->light : level->texels);
            }
        }
        if (is_cube) height = width;

        ss_f4 total = upper_level ? place->upper_weight : (ss_f4)(1.0f - place->upper_weight);
        ss_i4 layer = {0};
        if (kind == SS_TEXTURE_3D) {
            ss_texel_span z = ss_span_at(place->coordinates[2], place->linear, depth, offset[2]);
            z = ss_wrap_span(z, wraps[2], depth, offset[2]);
            ss_f4 upper = ss_round_weight(total * z.fraction, rounder);
            total = upper_slice ? upper : (ss_f4)(total - upper);
            layer = upper_slice ? z.high : z.low;
        } else if (kind != SS_TEXTURE_2D) {
            layer = place->layer;
        }

        ss_texel_span u = ss_span_at(place->coordinates[0], place->linear, width, offset[0]);
        ss_texel_span v = ss_span_at(place->coordinates[1], place->linear, height, offset[1]);
        ss_texel_span x = ss_wrap_span(u, wraps[0], width, offset[0]),
                      y = ss_wrap_span(v, wraps[1], height, offset[1]);
        /* A cube's texels go on past the edge that they are clamped to. */
        ss_weigh(total, is_cube ? u.fraction : x.fraction, is_cube ? v.fraction : y.fraction, rounder,
                 footprint->weights);
        if (is_cube) { /* written first and counted after, since the branch cannot be predicted */
            *list = (crossing){quad, ss_i4_signs(((x.low == x.high) | (y.low == y.high)) & place->linear),
                               u.low, v.low};
            list += list->lanes != 0;
        }
        ss_i4 bottom = (layer * height + y.low) * width, top = (layer * height + y.high) * width;
        ss_i4 numbers[4] = {bottom + x.low, bottom + x.high, top + x.low, top + x.high};
        SS_UNROLL for (int i = 0; i < 4; i++) footprint->texels[i] =
            start + __builtin_convertvector((ss_u4)numbers[i] << size_bits, ss_addresses);
    }
    return list;
}

void ss_find_footprints(ss_read *read, bool upper_level, bool upper_slice) {
    ss_texture_kind kind = read->texture->kind;
    if (kind == SS_TEXTURE_2D) {
        sweep(read, upper_level, false, SS_TEXTURE_2D, NULL);
    } else if (kind != SS_TEXTURE_CUBE) {
        sweep(read, upper_level, upper_slice, kind == SS_TEXTURE_3D ? kind : SS_TEXTURE_ARRAY, NULL);
    } else {
        crossing all[SS_QUADS], *end = sweep(read, upper_level, false, SS_TEXTURE_CUBE, all);
        for (const crossing *it = all; it != end; it++) cross_edges(read, it, upper_level);
    }
}
