/* The shortcut's first steps: each quad's level, and which quads can be read as one. */
#include "texture/shortcut.h"

/* ---- Levels ---- */

/* Returns false if the lanes of some quad are at different levels. */
static bool find_lambdas(const ss_read *read, const ss_row *arguments, ss_f4 lambdas[SS_QUADS / 4]) {
    const ss_lookup *lookup = read->lookup;
    if (lookup->mode == SS_LOOKUP_GRADIENT) return false;
    if (lookup->mode == SS_LOOKUP_IMPLICIT) ss_find_quad_lambdas(read, arguments, lambdas);
    if (lookup->mode == SS_LOOKUP_IMPLICIT && !lookup->has_bias) return true;
    const ss_row *given = &arguments[2 + lookup->compares];
    ss_i4 uneven = {0};
    SS_ROLLED for (uint32_t i = 0; i < read->quads; i++) {
        uneven |= given->i4[i] ^ given->i[4 * i];
        ((float *)lambdas)[i] += given->f[4 * i];
    }
    return !ss_i4_any(uneven);
}

static void choose_levels(ss_shortcut *work, const ss_f4 *lambdas) {
    const ss_read *read = work->read;
    float last = (float)(read->texture->level_count - 1);
    bool blends = read->sampler.mips == SS_MIPS_LINEAR;
    ss_i4 any_upper = {0}, lowest = ss_i4_splat(SS_MAX_LEVELS), highest = {0};
    SS_ROLLED for (uint32_t i = 0, quads = read->quads; i < quads; i += 4) {
        ss_f4 upper;
        ss_i4 levels = ss_choose_level(*lambdas++, last, blends, ss_f4_splat(read->rounder), &upper);
        ss_i4_store(&work->levels[i], levels);
        ss_f4_spread(upper, &work->upper_weights[i]);
        any_upper |= (ss_i4)upper;
        lowest = ss_i4_min(lowest, levels);
        highest = ss_i4_max(highest, levels);
    }
    work->blends_levels = ss_i4_any(any_upper);
    lowest = ss_i4_min(lowest, SS_SHUFFLE(lowest, lowest, 2, 3, 0, 1));
    highest = ss_i4_max(highest, SS_SHUFFLE(highest, highest, 2, 3, 0, 1));
    work->lowest = ss_min((uint32_t)lowest[0], (uint32_t)lowest[1]);
    work->highest = ss_max((uint32_t)highest[0], (uint32_t)highest[1]);
}

/* ---- Quads that triangles share ---- */

/* Moves each follower's lanes into its leader, if the two are at one level. The others close up behind the
 * leaders. `homes` is where each has gone. */
static void join_quads(ss_shortcut *work, ss_f4 *places, uint32_t *homes) {
    const ss_joins *joins = work->read->joins;
    const ss_follower *it = joins->followers;
    uint32_t kept = joins->leader_count;
    SS_ROLLED for (uint32_t quad = kept, end = work->quads; quad != end; quad++, it++) {
        uint32_t level = work->levels[quad], home = it->leader;
        ss_i4 lanes = it->lanes;
        if (level != work->levels[home]) {
            lanes = ss_i4_opaque(ss_i4_splat(-1));
            home = kept++;
            work->levels[home] = level;
        }
        ss_join_lanes(lanes, places + quad, places + home, 2);
        ss_join_lanes(lanes, work->upper_weights + quad, work->upper_weights + home, 1);
        *homes++ = home;
    }
    work->quads = kept;
}

static void deliver_results(const ss_shortcut *work, const uint32_t *homes) {
    const ss_joins *joins = work->read->joins;
    ss_f4 *results = work->results->f4;
    if (work->read->fills_followers) {
        /* From the last, since a follower's home may be an earlier follower's own place. */
        SS_ROLLED for (uint32_t i = joins->follower_count; i--;) {
            const ss_f4 *from = results + homes[i];
            ss_f4 *to = results + joins->leader_count + i;
            SS_UNROLL for (int k = 0; k < 4; k++) to[k * SS_QUADS] = from[k * SS_QUADS];
        }
        return;
    }
    SS_ROLLED for (uint32_t i = 0, home = joins->leader_count; home != work->quads; i++) if (homes[i] == home)
        ss_join_lanes(joins->followers[i].lanes, results + home++, results + joins->followers[i].leader, 4);
}

/* ---- The whole read ---- */

bool ss_take_shortcut(const ss_read *read, const ss_row *arguments, ss_row *results) {
    const ss_sampler *sampler = &read->sampler;
    ss_texel_format format = read->texture->format;
    bool is_shadow = read->lookup->compares && sampler->comparison == SS_LESS_EQUAL && !ss_needs_lambda(read);
    bool is_float = format == SS_RGBA32F && sampler->wraps[0] == SS_WRAP_CLAMP;
    if (read->texture->kind != SS_TEXTURE_2D || read->lookup->mode == SS_LOOKUP_FETCH ||
        !(ss_holds_bytes(format) || is_shadow || is_float) ||
        sampler->linear_minify != sampler->linear_magnify || sampler->has_lod_range)
        return false;
    ss_f4 lambdas[SS_QUADS / 4];
    /* Not a memset, which V8 makes a call of. */
    SS_UNROLL_ALL for (uint32_t i = 0; i < SS_QUADS / 4; i++) lambdas[i] = (ss_f4)ss_i4_opaque((ss_i4){0});
    if (ss_needs_lambda(read) && !find_lambdas(read, arguments, lambdas)) return false;

    ss_shortcut work; /* too large to clear */
    work.read = read;
    work.arguments = arguments;
    work.results = results;
    work.quads = read->quads;
    work.lowest = work.highest = 0;
    work.blends_levels = false;
    if (ss_needs_lambda(read))
        choose_levels(&work, lambdas);
    else
        for (uint32_t i = 0; i < SS_QUADS; i += 4) ss_i4_store(&work.levels[i], ss_i4_opaque((ss_i4){0}));
    uint32_t last = ss_min(work.highest + work.blends_levels, read->texture->level_count - 1);
    if (is_float && read->texture->levels[last].width < 2) return false;
    if (is_shadow) {
        ss_read_shadows(&work);
        return true;
    }
    uint32_t homes[SS_QUADS];
    if (read->joins) join_quads(&work, (ss_f4 *)arguments->f4, homes);
    ss_find_patches(&work);
    if (is_float)
        ss_read_floats(&work);
    else
        ss_read_bytes(&work);
    if (read->joins) deliver_results(&work, homes);
    return true;
}
