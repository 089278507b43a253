#include "sampling.h"

typedef struct reading {
    const ss_texture *texture;
    const ss_sampler *sampler;
    const ss_lookup *lookup;
    double place[3], reference;
    int layer;
    expected_read expected;
} reading;

static int clamp(int x, int low, int high) { return x < low ? low : x > high ? high : x; }

/* For choices that jump at whole numbers. */
static int step_of(reading *r, double x) {
    r->expected.is_close_call |= fabs(x - round(x)) < 1e-4;
    return (int)floor(x);
}

double reference_texel(const ss_texture *texture, uint32_t level, int x, int y, int z, int channel) {
    const ss_level *it = &texture->levels[level];
    size_t texel = ((size_t)z * it->height + y) * it->width + x, at = 4 * texel + channel;
    switch (texture->format) {
    case SS_RGBA32F: return ((const float *)it->texels)[at];
    case SS_RGBA32I: return ((const int32_t *)it->texels)[at];
    case SS_RGBA32UI: return ((const uint32_t *)it->texels)[at];
    case SS_DEPTH32F: return channel == 0 ? ((const float *)it->texels)[texel] : channel == 3 ? 1.0 : 0.0;
    default: break;
    }
    double c = ((const uint8_t *)it->texels)[at] / 255.0;
    if (texture->format == SS_RGBA8 || channel == 3) return c;
    return c <= 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4);
}

/* ---- Cubes: table 3.21 ---- */

static int face_of(const double r[3]) {
    int axis = fabs(r[0]) > fmax(fabs(r[1]), fabs(r[2])) ? 0 : fabs(r[1]) > fabs(r[2]) ? 1 : 2;
    return 2 * axis + (r[axis] < 0);
}

static void onto_face(int face, const double r[3], double st[2]) {
    const double rows[6][2] = {{-r[2], -r[1]}, {r[2], -r[1]}, {r[0], r[2]},
                               {r[0], -r[2]},  {r[0], -r[1]}, {-r[0], -r[1]}};
    for (int i = 0; i < 2; i++) st[i] = (rows[face][i] / fabs(r[face / 2]) + 1) / 2;
}

void reference_direction(int face, double s, double t, double direction[3]) {
    double a = 2 * s - 1, b = 2 * t - 1;
    const double rows[6][3] = {{1, -b, -a}, {-1, -b, a}, {a, 1, b}, {a, -1, -b}, {a, -b, 1}, {-a, -b, -1}};
    memcpy(direction, rows[face], sizeof rows[face]);
}

/* ---- Texels ---- */

static double compared(const reading *r, uint32_t level, int x, int y, int z, int channel) {
    double d = reference_texel(r->texture, level, x, y, z, channel), ref = r->reference;
    const bool holds[] = {[SS_LESS_EQUAL] = ref <= d, [SS_LESS] = (ref < d),
                          [SS_EQUAL] = ref == d,      [SS_GREATER_EQUAL] = ref >= d,
                          [SS_GREATER] = (ref > d),   [SS_NOT_EQUAL] = ref != d,
                          [SS_ALWAYS] = true,         [SS_NEVER] = false};
    return r->lookup->compares && channel == 0 ? holds[r->sampler->comparison] : d;
}

/* Section 3.8.9.1. A texel off the face is the one that its centre points at. */
static double cube_texel(const reading *r, uint32_t level, int x, int y, int channel) {
    int side = (int)r->texture->levels[level].width, in_x = clamp(x, 0, side - 1),
        in_y = clamp(y, 0, side - 1);
    if (in_x != x && in_y != y)
        return (cube_texel(r, level, in_x, in_y, channel) + cube_texel(r, level, x, in_y, channel) +
                cube_texel(r, level, in_x, y, channel)) /
               3;
    double direction[3], st[2];
    reference_direction(r->layer, (x + 0.5) / side, (y + 0.5) / side, direction);
    int face = face_of(direction);
    onto_face(face, direction, st);
    return compared(r, level, (int)(st[0] * side), (int)(st[1] * side), face, channel);
}

/* Table 3.22. */
static int wrap(ss_wrap mode, int at, int size) {
    if (mode == SS_WRAP_CLAMP) return clamp(at, 0, size - 1);
    if (mode == SS_WRAP_REPEAT) return at - size * (int)floor((double)at / size);
    int a = wrap(SS_WRAP_REPEAT, at, 2 * size) - size;
    return size - 1 - (a >= 0 ? a : -(1 + a));
}

/* Equations 3.19 and 3.22. */
static void add_level(reading *r, uint32_t level, bool linear, double share) {
    const ss_level *it = &r->texture->levels[level];
    const int sizes[3] = {(int)it->width, (int)it->height, (int)it->depth};
    int axes = r->lookup->kind == SS_TEXTURE_3D ? 3 : 2;
    bool is_cube = r->lookup->kind == SS_TEXTURE_CUBE;
    for (int corner = 0; corner < (linear ? 1 << axes : 1); corner++) {
        int at[3] = {0, 0, r->layer};
        double weight = share;
        for (int axis = 0; axis < axes; axis++) {
            double u = r->place[axis] * sizes[axis] + r->lookup->offset[axis],
                   fraction = u - 0.5 - floor(u - 0.5);
            int is_high = corner >> axis & 1;
            at[axis] = linear ? (int)floor(u - 0.5) + is_high : step_of(r, u);
            if (linear) weight *= is_high ? fraction : 1 - fraction;
            if (!is_cube || !linear)
                at[axis] = wrap(is_cube ? SS_WRAP_CLAMP : r->sampler->wraps[axis], at[axis], sizes[axis]);
        }
        for (int c = 0; c < 4; c++)
            r->expected.result[c] += weight * (is_cube ? cube_texel(r, level, at[0], at[1], c)
                                                       : compared(r, level, at[0], at[1], at[2], c));
    }
}

/* ---- Levels ---- */

/* The length in texels of a step of the coordinates `p`. A cube's is found numerically. */
static double texels_of(const reading *r, const double p[3], const double step[3]) {
    const ss_level *base = r->texture->levels;
    if (r->lookup->kind != SS_TEXTURE_CUBE)
        return hypot(hypot(step[0] * base->width, step[1] * base->height),
                     r->lookup->kind == SS_TEXTURE_3D ? step[2] * base->depth : 0);
    const double h = 1e-7;
    double st[2];
    onto_face(r->layer, (double[]){p[0] + h * step[0], p[1] + h * step[1], p[2] + h * step[2]}, st);
    return hypot(st[0] - r->place[0], st[1] - r->place[1]) / h * base->width;
}

static double lambda_of(const reading *r, const double p[3], const ss_word quad[][4], const ss_word rest[][4],
                        int lane) {
    if (r->lookup->mode == SS_LOOKUP_LOD) return rest[0][lane].f;
    bool is_given = r->lookup->mode == SS_LOOKUP_GRADIENT;
    int count = r->lookup->kind == SS_TEXTURE_2D || r->lookup->kind == SS_TEXTURE_ARRAY ? 2 : 3;
    double rho = 0;
    for (int way = 0; way < 2; way++) {
        double step[3] = {0};
        for (int i = 0; i < count; i++)
            step[i] = is_given ? rest[way * count + i][lane].f : (double)quad[i][1 + way].f - quad[i][0].f;
        rho = fmax(rho, texels_of(r, p, step));
    }
    return log2(rho) + (r->lookup->has_bias ? rest[0][lane].f : 0);
}

/* Equations 3.23 to 3.25. */
static void add_levels(reading *r, double lambda) {
    bool blends = r->texture->format != SS_RGBA32I && r->texture->format != SS_RGBA32UI &&
                  (r->texture->format != SS_DEPTH32F || r->lookup->compares);
    bool linear = blends && (lambda > 0 ? r->sampler->linear_minify : r->sampler->linear_magnify);
    uint32_t q = r->texture->level_count - 1;
    r->expected.is_close_call |= fabs(lambda) < 1e-4;
    if (lambda <= 0 || r->sampler->mips == SS_MIPS_NONE) {
        add_level(r, 0, linear, 1);
    } else if (lambda >= q) {
        add_level(r, q, linear, 1);
    } else if (r->sampler->mips == SS_MIPS_NEAREST || !blends) {
        add_level(r, (uint32_t)(-step_of(r, -(lambda + 0.5)) - 1), linear, 1);
    } else {
        add_level(r, (uint32_t)lambda, linear, 1 - (lambda - floor(lambda)));
        add_level(r, (uint32_t)lambda + 1, linear, lambda - floor(lambda));
    }
}

static expected_read fetch(const ss_texture *texture, const ss_lookup *lookup, const ss_word quad[][4],
                           int lane) {
    expected_read expected = {0};
    int count = lookup->kind == SS_TEXTURE_2D ? 2 : 3, at[3] = {0};
    uint32_t level = quad[count][lane].u;
    if (level >= texture->level_count) return expected;
    const uint32_t sizes[3] = {texture->levels[level].width, texture->levels[level].height,
                               texture->levels[level].depth};
    for (int i = 0; i < count; i++) {
        at[i] = quad[i][lane].i + lookup->offset[i];
        if (at[i] < 0 || at[i] >= (int)sizes[i]) return expected;
    }
    for (int c = 0; c < 4; c++) expected.result[c] = reference_texel(texture, level, at[0], at[1], at[2], c);
    return expected;
}

expected_read reference_sample(const ss_binding *binding, const ss_lookup *lookup, const ss_word quad[][4],
                               int lane) {
    if (lookup->mode == SS_LOOKUP_FETCH) return fetch(binding->texture, lookup, quad, lane);
    reading r = {.texture = binding->texture, .sampler = &binding->sampler, .lookup = lookup};
    int count = lookup->kind == SS_TEXTURE_2D ? 2 : 3;
    double p[3] = {0};
    for (int i = 0; i < count; i++) r.place[i] = p[i] = quad[i][lane].f;
    if (lookup->compares) r.reference = quad[count++][lane].f;
    if (lookup->kind == SS_TEXTURE_CUBE) {
        r.layer = face_of(p);
        onto_face(r.layer, p, r.place);
    }
    if (lookup->kind == SS_TEXTURE_ARRAY)
        r.layer = clamp((int)nearbyint(p[2]), 0, (int)r.texture->levels->depth - 1);
    r.expected.lambda = lambda_of(&r, p, quad, quad + count, lane);
    if (r.sampler->has_lod_range)
        r.expected.lambda = fmin(fmax(r.expected.lambda, r.sampler->lod_range[0]), r.sampler->lod_range[1]);
    add_levels(&r, r.expected.lambda);
    return r.expected;
}
