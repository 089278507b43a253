#include "texture/anisotropy.h"
#include "texture/read.h"

static ss_sampler sampler_for(const ss_binding *binding, const ss_lookup *lookup) {
    ss_sampler sampler = binding->sampler;
    bool fetches = lookup->mode == SS_LOOKUP_FETCH;
    ss_texel_format format = binding->texture->format;
    if (fetches || ss_holds_integers(format) || (format == SS_DEPTH32F && !lookup->compares)) {
        sampler.linear_magnify = sampler.linear_minify = false;
        if (fetches || sampler.mips == SS_MIPS_LINEAR) sampler.mips = SS_MIPS_NEAREST;
    }
    for (int axis = 0; axis < 3 && (fetches || lookup->kind == SS_TEXTURE_CUBE); axis++)
        sampler.wraps[axis] = SS_WRAP_CLAMP;
    return sampler;
}

/* ---- Reporting ---- */

static void report_texel(const ss_read *read, const ss_level *level, const uint8_t *texel,
                         ss_texel_report *report) {
    ss_texel_format format = read->texture->format;
    uint32_t number = (uint32_t)(texel - (const uint8_t *)level->texels) / ss_texel_size(format);
    report->level = (uint32_t)(level - read->texture->levels);
    report->x = number % level->width;
    report->y = number / level->width % level->height;
    report->z = number / level->width / level->height;
    ss_f4 value = ss_decode_texel(format, texel);
    ss_f4_store(report->stored,
                ss_holds_bytes(format) ? (ss_f4)ss_i4_round_small(ss_stored_numbers(format, texel)) : value);
    if (read->lookup->compares)
        value[0] =
            (float)-ss_compare(read->sampler.comparison, ss_f4_splat(read->report->reference), value)[0];
    ss_f4_store(report->value, value);
}

/* Adds what the sweep in hand reads. */
static void report_footprint(const ss_read *read, bool upper_level, bool upper_slice) {
    const ss_place *place = read->places;
    const ss_footprint *footprint = read->footprints;
    uint32_t lane = read->lane, number = (uint32_t)place->level[lane] + upper_level;
    float weight = upper_level ? place->upper_weight[lane] : 1 - place->upper_weight[lane];
    if (weight == 0 || (upper_slice && !read->report->linear)) return;
    if (read->lookup->mode == SS_LOOKUP_FETCH && !place->extra[lane]) return;

    const ss_level *level = &read->texture->levels[number];
    const uint32_t sizes[3] = {level->width, level->height, level->depth};
    read->report->level_count += !upper_slice;
    ss_level_report *report = &read->report->levels[read->report->level_count - 1];
    report->level = number;
    report->weight = weight;
    for (int axis = 0; axis < (read->lookup->kind == SS_TEXTURE_3D ? 3 : 2); axis++)
        report->position[axis] =
            place->coordinates[axis][lane] * (float)sizes[axis] + (float)read->lookup->offset[axis];
    for (int i = 0; i < (read->report->linear ? 4 : 1); i++) {
        /* Off a cube's corner, a texel has been clamped to the one that is opposite. */
        if (read->lookup->kind == SS_TEXTURE_CUBE &&
            footprint->texels[i][lane] == footprint->texels[i ^ 3][lane] && footprint->weights[i][lane] == 0)
            continue;
        ss_texel_report *texel = &report->texels[report->texel_count++];
        report_texel(read, level, ss_address_in(&footprint->texels[i], (int)lane), texel);
        texel->weight = footprint->weights[i][lane] / weight;
    }
}

static void report_place(const ss_read *read, const ss_row *arguments) {
    const ss_place *place = read->places;
    const ss_lookup *lookup = read->lookup;
    ss_read_report *report = read->report;
    uint32_t lane = read->lane;
    bool is_given = lookup->kind != SS_TEXTURE_CUBE && lookup->mode != SS_LOOKUP_FETCH;
    for (int axis = 0; axis < (lookup->kind == SS_TEXTURE_3D ? 3 : 2); axis++)
        report->coordinates[axis] = is_given ? arguments[axis].f[lane] : place->coordinates[axis][lane];
    if (lookup->kind == SS_TEXTURE_CUBE || lookup->kind == SS_TEXTURE_ARRAY)
        report->layer = (uint32_t)place->layer[lane];
    if (lookup->compares) report->reference = ((ss_f4)place->extra)[lane];
    report->linear = place->linear[lane];
}

/* ---- Reading ---- */

/* A size, or the result of a read that finds no texture to suit it. */
static void answer_without_texels(const ss_texture *texture, bool is_size, ss_word alpha,
                                  const ss_row *arguments, ss_row *results, uint32_t lanes) {
    for (uint32_t lane = 0; lane < lanes; lane++) {
        uint32_t number = is_size ? (uint32_t)arguments->i[lane] : UINT32_MAX;
        ss_level level = texture && number < texture->level_count ? texture->levels[number] : (ss_level){0};
        results[0].i[lane] = (int32_t)level.width;
        results[1].i[lane] = (int32_t)level.height;
        results[2].i[lane] = (int32_t)level.depth;
        results[3].i[lane] = is_size ? 0 : alpha.i;
    }
}

static uint32_t all_lanes(uint32_t lanes, const ss_joins *joins) {
    return joins ? 4 * (joins->leader_count + joins->follower_count) : lanes;
}

/* Gives true if it has seen to the joins. */
static bool sample(const ss_binding *binding, const ss_lookup *lookup, const ss_row *arguments,
                   ss_row *results, uint32_t lanes, const ss_joins *joins, ss_read_report *report,
                   uint32_t lane) {
    const ss_texture *texture = binding->texture;
    if (texture && (texture->kind != lookup->kind || (lookup->compares && texture->format != SS_DEPTH32F)))
        texture = NULL;
    if (!texture || lookup->mode == SS_LOOKUP_SIZE) {
        ss_word alpha = binding->sampler.gives_integers ? (ss_word){.i = 1} : (ss_word){.f = 1};
        answer_without_texels(texture, lookup->mode == SS_LOOKUP_SIZE, alpha, arguments, results,
                              all_lanes(lanes, joins));
        return false;
    }

    ss_read read; /* too large to clear */
    read.texture = texture;
    read.lookup = lookup;
    read.sampler = sampler_for(binding, lookup);
    read.quads = all_lanes(lanes, joins) / 4;
    read.joins = ss_holds_bytes(texture->format) ? joins : NULL;
    read.fills_followers = lanes == 4 * read.quads;
    read.rounder = ss_holds_bytes(texture->format) ? SS_BYTE_ROUNDER : SS_FLOAT_ROUNDER;
    read.exact_quads = 0;
    read.report = report;
    read.lane = lane;
    if (!report && ss_take_shortcut(&read, arguments, results)) return read.joins;
    ss_locate_read(&read, arguments);
    if (report) report_place(&read, arguments);

    bool blends_slices =
        texture->kind == SS_TEXTURE_3D && (read.sampler.linear_magnify || read.sampler.linear_minify);
    SS_ROLLED for (uint32_t quad = 0; quad < read.quads; quad++) {
        SS_UNROLL for (int i = 0; i < 4; i++) read.sums[quad][i] = ss_i4_opaque((ss_i4){0});
    }
    for (int level = 0; level <= read.blends_levels; level++) {
        for (int slice = 0; slice <= blends_slices; slice++) {
            ss_find_footprints(&read, level, slice);
            ss_add_footprints(&read);
            if (report) report_footprint(&read, level, slice);
        }
    }
    ss_finish_sums(&read, results);
    return false;
}

void ss_sample_joined(const ss_binding *binding, const ss_lookup *lookup, const ss_row *arguments,
                      ss_row *results, uint32_t lanes, const ss_joins *joins) {
    if (ss_is_anisotropic(binding, lookup))
        ss_sample_anisotropic(binding, lookup, arguments, results, all_lanes(lanes, joins));
    else if (sample(binding, lookup, arguments, results, lanes, joins, NULL, 0))
        return;
    if (lanes < all_lanes(lanes, joins)) ss_join_colors(joins, results);
}

void ss_sample(const ss_binding *binding, const ss_lookup *lookup, const ss_row *arguments, ss_row *results,
               uint32_t lanes) {
    ss_sample_joined(binding, lookup, arguments, results, lanes, NULL);
}

void ss_explain_sample(const ss_binding *binding, const ss_lookup *lookup, const ss_word arguments[][4],
                       uint32_t lane, ss_read_report *report) {
    ss_row rows[SS_MAX_LOOKUP_ARGUMENTS];
    for (uint32_t i = 0; i < ss_lookup_argument_count(lookup); i++) rows[i].f4[0] = ss_f4_load(arguments[i]);
    if (ss_is_anisotropic(binding, lookup)) {
        ss_explain_anisotropic(binding, lookup, rows, lane, report);
        return;
    }
    *report = (ss_read_report){0};
    sample(binding, lookup, rows, rows, 4, NULL, report, lane);
    for (int i = 0; i < 4; i++) report->result[i].i = rows[i].i[lane];
}
