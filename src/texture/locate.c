/* From a lookup's arguments to a place in the texture and a level. Equations are OpenGL ES 3.0's. */
#include "texture/read.h"

#include <stddef.h>

/* ---- Cubes ---- */

/* Masks of the lanes whose major axis is x or y, and the sign bit of that axis. */
typedef struct facing {
    ss_i4 x, y, sign;
} facing;

/* z wins a tie, and then y. */
SS_INLINE facing facing_of(const ss_f4 direction[3]) {
    ss_f4 x = ss_f4_abs(direction[0]), y = ss_f4_abs(direction[1]), z = ss_f4_abs(direction[2]);
    ss_i4 is_x = (x > y) & (x > z), is_y = ~is_x & (y > z);
    ss_f4 major = ss_f4_select(is_x, direction[0], ss_f4_select(is_y, direction[1], direction[2]));
    return (facing){is_x, is_y, (ss_i4)major & INT32_MIN};
}

/* A vector along the face's s and t, and along the way that it looks. */
SS_INLINE void turn_to_face(const facing *face, ss_f4 v[3]) {
    ss_i4 x = (ss_i4)v[0], y = (ss_i4)v[1], z = (ss_i4)v[2];
    v[0] = (ss_f4)ss_i4_select(face->x, z ^ face->sign ^ INT32_MIN, x ^ (face->sign & ~face->y));
    v[1] = (ss_f4)ss_i4_select(face->y, z ^ face->sign, y ^ INT32_MIN);
    v[2] = (ss_f4)(ss_i4_select(face->x, x, ss_i4_select(face->y, y, z)) ^ face->sign);
}

/* Gives s and t, and turns `steps` of the direction, if any, into steps of those by the quotient rule. */
SS_INLINE void project_on_cube(const ss_row *direction, uint32_t quad, ss_place *place, ss_f4 (*steps)[3]) {
    ss_f4 p[3] = {direction[0].f4[quad], direction[1].f4[quad], direction[2].f4[quad]};
    facing face = facing_of(p);
    turn_to_face(&face, p);
    ss_f4 across[2] = {p[0] / p[2], p[1] / p[2]};
    for (int axis = 0; axis < 2; axis++) place->coordinates[axis] = 0.5f * across[axis] + 0.5f;
    place->layer = (~face.x & (4 + 2 * face.y)) - (face.sign >> 31);
    for (int way = 0; steps && way < 2; way++) {
        ss_f4 *step = steps[way];
        turn_to_face(&face, step);
        for (int axis = 0; axis < 2; axis++) step[axis] = 0.5f * (step[axis] - across[axis] * step[2]) / p[2];
    }
}

/* ---- The level ---- */

/* What a step is measured by. With constants in the last two, a loop has no branch. */
typedef struct ruler {
    ss_f4 sizes[3];
    bool is_3d;
    ss_read_report *report;
} ruler;

SS_INLINE ruler ruler_of(const ss_read *read, bool is_3d, ss_read_report *report) {
    const ss_level *base = read->texture->levels;
    return (ruler){
        {ss_f4_splat((float)base->width), ss_f4_splat((float)base->height), ss_f4_splat((float)base->depth)},
        is_3d,
        report};
}

/* The square of the longer of the two steps, in texels (3.20). A step that is NaN counts as none. */
SS_INLINE ss_f4 rho_squared(const ruler *by, ss_f4 steps[2][3], uint32_t lane) {
    ss_f4 longest = {0};
    SS_UNROLL for (int way = 0; way < 2; way++) {
        ss_f4 square = {0};
        SS_UNROLL for (int axis = 0; axis < 3; axis++) {
            if (axis == 2 && !by->is_3d) break;
            ss_f4 texels = steps[way][axis] * by->sizes[axis];
            square = axis ? (ss_f4)(square + texels * texels) : (ss_f4)(texels * texels);
            if (by->report) (way ? by->report->dy : by->report->dx)[axis] = texels[lane];
        }
        longest = ss_f4_max(longest, square);
    }
    if (by->report) by->report->rho = sqrtf(longest[lane]);
    return longest;
}

SS_INLINE ss_f4 lambda_of(ss_f4 squared) { return 0.5f * ss_log2(squared); }

/* The steps from a quad's first pixel serve all of it, so a vector holds those of four quads. The last is
 * repeated if there are fewer. */
SS_INLINE ss_f4 squares_of_four(const ruler *by, const ss_f4 *first, uint32_t last) {
    ss_f4 steps[2][3] = {0};
    SS_UNROLL for (uint32_t axis = 0; axis < 3; axis++) {
        if (axis == 2 && !by->is_3d) break;
        ss_f4 pixels[4];
        SS_UNROLL for (uint32_t i = 0; i < 4; i++) pixels[i] = first[axis * SS_QUADS + ss_min(i, last)];
        ss_f4_transpose(pixels);
        steps[0][axis] = pixels[1] - pixels[0];
        steps[1][axis] = pixels[2] - pixels[0];
    }
    return rho_squared(by, steps, 0);
}

void ss_find_quad_lambdas(const ss_read *read, const ss_row *coordinates, ss_f4 lambdas[SS_QUADS / 4]) {
    const ss_f4 *first = coordinates->f4, *end = first + read->quads;
    ss_f4 *to = lambdas;
    bool is_3d = read->lookup->kind == SS_TEXTURE_3D;
    if (!is_3d && !read->report) {
        ruler plain = ruler_of(read, false, NULL);
        SS_ROLLED for (; end - first >= 4; first += 4) *to++ = squares_of_four(&plain, first, 3);
    }
    ruler any = ruler_of(read, is_3d, read->report);
    for (ptrdiff_t i = 0; i < end - first; i += 4)
        *to++ = squares_of_four(&any, first + i, (uint32_t)(end - first - i - 1));
    /* In a short loop, the processor can have several divisions under way. */
    SS_ROLLED for (; lambdas != to; lambdas++) *lambdas = lambda_of(*lambdas);
}

static void find_lambdas_by_lane(ss_read *read, const ss_row *coordinates, const ss_row *gradients,
                                 ss_f4 *lambdas) {
    uint32_t count = ss_gradient_count(read->lookup->kind);
    ruler by = ruler_of(read, read->lookup->kind == SS_TEXTURE_3D, read->report);
    for (uint32_t quad = 0; quad < read->quads; quad++) {
        ss_f4 steps[2][3] = {0}, pixels[4];
        for (uint32_t axis = 0; axis < count; axis++) {
            ss_f4_spread(coordinates[axis].f4[quad], pixels);
            steps[0][axis] = gradients ? gradients[axis].f4[quad] : (ss_f4)(pixels[1] - pixels[0]);
            steps[1][axis] = gradients ? gradients[count + axis].f4[quad] : (ss_f4)(pixels[2] - pixels[0]);
        }
        if (read->lookup->kind == SS_TEXTURE_CUBE)
            project_on_cube(coordinates, quad, &read->places[quad], steps);
        lambdas[quad] = lambda_of(rho_squared(&by, steps, read->lane));
    }
}

static void find_lambdas(ss_read *read, const ss_row *coordinates, const ss_row *rest, ss_f4 *lambdas) {
    const ss_lookup *lookup = read->lookup;
    bool implicit = lookup->mode == SS_LOOKUP_IMPLICIT;
    if (lookup->mode == SS_LOOKUP_LOD) {
        memcpy(lambdas, rest, read->quads * sizeof *lambdas);
    } else if (implicit && lookup->kind != SS_TEXTURE_CUBE) {
        ss_find_quad_lambdas(read, coordinates, lambdas);
        for (uint32_t quad = read->quads; quad-- > 0;)
            lambdas[quad] = ss_f4_splat(((const float *)lambdas)[quad]);
    } else {
        find_lambdas_by_lane(read, coordinates, implicit ? NULL : rest, lambdas);
    }
    if (!implicit || !lookup->has_bias) return;
    for (uint32_t quad = 0; quad < read->quads; quad++) lambdas[quad] += rest->f4[quad];
    if (read->report) read->report->bias = rest->f[read->lane];
}

static void choose_levels(ss_read *read, const ss_f4 *lambdas) {
    const ss_sampler *sampler = &read->sampler;
    float last = sampler->mips == SS_MIPS_NONE ? 0 : (float)(read->texture->level_count - 1);
    ss_i4 minify = ss_i4_splat(-sampler->linear_minify), magnify = ss_i4_splat(-sampler->linear_magnify);
    ss_i4 any_upper = {0}, lowest = ss_i4_splat(SS_MAX_LEVELS);
    ss_f4 rounder = ss_f4_splat(read->rounder);
    bool blends = sampler->mips == SS_MIPS_LINEAR;
    SS_ROLLED for (uint32_t quad = 0; quad < read->quads; quad++) {
        ss_place *place = &read->places[quad];
        place->level = ss_choose_level(lambdas[quad], last, blends, rounder, &place->upper_weight);
        place->linear = ss_i4_select(lambdas[quad] > 0, minify, magnify);
        any_upper |= (ss_i4)place->upper_weight;
        lowest = ss_i4_min(lowest, place->level);
    }
    read->blends_levels = ss_i4_any(any_upper);
    read->has_light = !read->report && read->texture->format == SS_SRGB8_ALPHA8;
    for (int i = 0; read->has_light && i < 4; i++) read->has_light = read->texture->levels[lowest[i]].light;
    if (!read->report) return;
    read->report->lambda = lambdas[0][read->lane];
    read->report->level = ss_f4_within(lambdas[0], 0, last)[read->lane];
    read->report->magnified = !(read->report->lambda > 0);
}

/* ---- The place ---- */

static void find_places(ss_read *read, const ss_row *coordinates) {
    ss_texture_kind kind = read->lookup->kind;
    ss_place *places = read->places;
    if (kind == SS_TEXTURE_CUBE) {
        for (uint32_t quad = 0; quad < read->quads; quad++) {
            project_on_cube(coordinates, quad, &places[quad], NULL);
            for (int i = 0; i < 2; i++)
                places[quad].coordinates[i] = ss_f4_within(places[quad].coordinates[i], 0, 1);
        }
        return;
    }
    SS_ROLLED for (uint32_t axis = 0; axis < ss_gradient_count(kind); axis++) {
        ss_wrap wrap = read->sampler.wraps[axis];
        SS_ROLLED for (uint32_t quad = 0; quad < read->quads; quad++) places[quad].coordinates[axis] =
            ss_first_period(coordinates[axis].f4[quad], wrap);
    }
    if (kind != SS_TEXTURE_ARRAY) return;
    float last = (float)(read->texture->levels->depth - 1);
    SS_ROLLED for (uint32_t quad = 0; quad < read->quads; quad++) {
        places[quad].layer = ss_i4_round_small(ss_f4_within(coordinates[2].f4[quad], 0, last));
    }
}

/* A fetch is a nearest read at a texel's centre. A lane that is outside reads the first texel, and drops it.
 */
static void find_fetched_places(ss_read *read, const ss_row *arguments, ss_f4 *lambdas) {
    uint32_t count = ss_coordinate_count(read->lookup->kind);
    for (uint32_t quad = 0; quad < read->quads; quad++) {
        ss_place *place = &read->places[quad];
        ss_i4 inside = (ss_u4)arguments[count].i4[quad] < read->texture->level_count;
        ss_i4 level = arguments[count].i4[quad] & inside, at = {0};
        ss_f4 sizes[4];
        for (int i = 0; i < 4; i++) {
            const ss_level *it = &read->texture->levels[level[i]];
            sizes[i] = (ss_f4)(ss_u4){it->width, it->height, it->depth};
        }
        ss_f4_transpose(sizes);
        for (uint32_t axis = 0; axis < count; axis++) {
            at = (ss_i4)((ss_u4)arguments[axis].i4[quad] + (uint32_t)read->lookup->offset[axis]);
            inside &= (ss_u4)at < (ss_u4)sizes[axis];
            at &= inside;
            ss_f4 centre = ss_f4_from_int(at - read->lookup->offset[axis]) + 0.5f;
            place->coordinates[axis] = centre / ss_f4_from_int((ss_i4)sizes[axis]);
        }
        place->layer = at;
        place->extra = inside;
        lambdas[quad] = ss_f4_from_int(level);
    }
}

void ss_locate_read(ss_read *read, const ss_row *arguments) {
    const ss_lookup *lookup = read->lookup;
    const ss_row *rest = arguments + ss_coordinate_count(lookup->kind);
    ss_f4 lambdas[SS_QUADS];
    if (lookup->mode == SS_LOOKUP_FETCH) {
        find_fetched_places(read, arguments, lambdas);
    } else {
        if (ss_needs_lambda(read) || read->report)
            find_lambdas(read, arguments, rest + lookup->compares, lambdas);
        else
            memset(lambdas, 0, read->quads * sizeof *lambdas);
        for (uint32_t quad = 0; read->sampler.has_lod_range && quad < read->quads; quad++)
            lambdas[quad] =
                ss_f4_within(lambdas[quad], read->sampler.lod_range[0], read->sampler.lod_range[1]);
        find_places(read, arguments);
        for (uint32_t quad = 0; lookup->compares && quad < read->quads; quad++)
            read->places[quad].extra = rest->i4[quad];
    }
    choose_levels(read, lambdas);
}
