/* The weighted sum of each footprint's texels. Depths are summed with a vector for a quad, and all else with
 * a vector for a lane's red, green, blue and alpha. */
#include "texture/read.h"

/* ---- Bytes, in integers ---- */

/* Bytes as they are, a level's `light`, or sRGB bytes that are decoded one by one. */
typedef enum source { BYTES, LIGHT, SRGB } source;

SS_INLINE ss_s8 load(source from, const void *texel) {
    return from == BYTES   ? ss_s8_widen(ss_i4_load_low(texel, 4))
           : from == LIGHT ? (ss_s8)ss_i4_load_low(texel, 8)
                           : ss_light_of_texel(texel);
}

SS_INLINE void add_bytes(ss_read *read, source from) {
    ss_i4 *sums = read->sums[0];
    for (const ss_footprint *it = read->footprints, *end = it + read->quads; it < end; it++, sums += 4) {
        SS_ROLLED for (int x = 0; x < 2; x++) {
            ss_f4 weights[4];
            ss_f4_spread(
                (ss_f4)ss_s8_pair(ss_short_weight(it->weights[x]), ss_short_weight(it->weights[x + 2])),
                weights);
            SS_UNROLL for (int lane = 0; lane < 4; lane++) {
                ss_s8 bottom = load(from, ss_address_in(&it->texels[x], lane)),
                      top = load(from, ss_address_in(&it->texels[x + 2], lane));
                sums[lane] += ss_i4_dot(ss_s8_zip(bottom, top), (ss_s8)weights[lane]);
            }
        }
    }
}

/* ---- Words ---- */

/* A texel with no weight adds nothing, even if it is infinite or NaN, and one with all of it keeps its bits.
 * Of integers, only one has any. */
static void add_with_care(const ss_footprint *it, bool blends, ss_i4 sums[4]) {
    SS_ROLLED for (int lane = 0; lane < 4; lane++) {
        ss_f4 sum = (ss_f4)sums[lane];
        SS_UNROLL for (int i = 0; i < 4; i++) {
            float weight = ((const float *)&it->weights[i])[lane];
            if (weight == 0) continue;
            ss_f4 texel = ss_f4_load(ss_address_in(&it->texels[i], lane));
            sum = blends && weight != 1 ? (ss_f4)(sum + weight * texel) : texel;
        }
        sums[lane] = (ss_i4)sum;
    }
}

/* With no branch. It gives up, leaving the sums as they were, where a NaN shows that care may be needed. */
SS_INLINE bool add_floats(const ss_footprint *it, ss_i4 sums[4]) {
    ss_f4 added[4];
    SS_UNROLL for (int lane = 0; lane < 4; lane++) {
        added[lane] = (ss_f4)sums[lane];
        SS_UNROLL for (int i = 0; i < 4; i++) added[lane] +=
            ss_f4_broadcast((const float *)&it->weights[i] + lane) *
            ss_f4_load(ss_address_in(&it->texels[i], lane));
        if (lane < 3) ss_f4_settle(added[lane]);
    }
    ss_f4 all = (added[0] + added[1]) + (added[2] + added[3]);
    if (ss_i4_any(all != all)) return false; /* NOLINT(misc-redundant-expression): true for NaN */
    SS_UNROLL for (int lane = 0; lane < 4; lane++) sums[lane] = (ss_i4)added[lane];
    return true;
}

static void add_words(ss_read *read) {
    bool blends = read->texture->format == SS_RGBA32F;
    uint32_t exact = read->exact_quads, awkward = 0, bit = 1;
    ss_i4 *sums = read->sums[0];
    SS_ROLLED for (const ss_footprint *it = read->footprints, *end = it + read->quads; it < end;
                   it++, sums += 4, bit *= 2) {
        const ss_f4 *weights = it->weights;
        if (ss_i4_any(ss_f4_max(ss_f4_max(weights[0], weights[1]), ss_f4_max(weights[2], weights[3])) ==
                      1.0f))
            exact |= bit;
        if (!(exact & bit)) {
            if (!add_floats(it, sums)) awkward |= bit;
        } else if (ss_i4_signs(weights[0] == 1.0f) == 0xf) {
            SS_UNROLL for (int lane = 0; lane < 4; lane++) sums[lane] =
                ss_i4_load(ss_address_in(it->texels, lane));
        } else {
            awkward |= bit;
        }
    }
    read->exact_quads = exact;
    for (; awkward; awkward &= awkward - 1)
        add_with_care(&read->footprints[__builtin_ctz(awkward)], blends, read->sums[__builtin_ctz(awkward)]);
}

static void add_depths(ss_read *read) {
    bool compares = read->lookup->compares;
    ss_comparison comparison = read->sampler.comparison;
    for (uint32_t quad = 0; quad < read->quads; quad++) {
        const ss_footprint *it = &read->footprints[quad];
        ss_f4 sum = (ss_f4)read->sums[quad][0];
        SS_ROLLED for (int i = 0; i < 4; i++) {
            ss_f4 depths = {0}, weights = it->weights[i];
            SS_UNROLL for (int lane = 0; lane < 4; lane++) {
                depths[lane] = *(const float *)ss_address_in(&it->texels[i], lane);
            }
            sum += compares
                       ? ss_f4_where(ss_compare(comparison, (ss_f4)read->places[quad].extra, depths), weights)
                       : ss_f4_where(weights != 0, depths);
        }
        read->sums[quad][0] = (ss_i4)sum;
    }
}

/* ---- All formats ---- */

void ss_add_footprints(ss_read *read) {
    ss_texel_format format = read->texture->format;
    if (format == SS_RGBA8)
        add_bytes(read, BYTES);
    else if (read->has_light)
        add_bytes(read, LIGHT);
    else if (format == SS_SRGB8_ALPHA8)
        add_bytes(read, SRGB);
    else if (format == SS_DEPTH32F)
        add_depths(read);
    else
        add_words(read);
}

void ss_finish_sums(const ss_read *read, ss_row *results) {
    ss_texel_format format = read->texture->format;
    SS_ROLLED for (uint32_t quad = 0; quad < read->quads; quad++) {
        const ss_i4 *sums = read->sums[quad];
        ss_f4 values[4] = {(ss_f4)sums[0], (ss_f4)sums[1], (ss_f4)sums[2], (ss_f4)sums[3]};
        if (format == SS_DEPTH32F)
            values[3] = ss_f4_splat(1);
        else
            ss_f4_transpose(values);
        if (ss_holds_bytes(format)) {
            SS_UNROLL for (int i = 0; i < 4; i++) values[i] =
                ss_finish_bytes((ss_i4)values[i], format == SS_SRGB8_ALPHA8);
        }
        SS_UNROLL for (int i = 0; i < 4; i++) results[i].f4[quad] = values[i];
    }
    for (uint32_t quad = 0; read->lookup->mode == SS_LOOKUP_FETCH && quad < read->quads; quad++)
        for (int i = 0; i < 4; i++) results[i].i4[quad] &= read->places[quad].extra;
}
