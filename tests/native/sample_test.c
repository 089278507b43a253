/* The sampler, over seeded random textures, samplers and lookups. Each level is a block of its exact size, so
 * the sanitizers catch a read outside it. */
#include "base/color.h"
#include "check.h"
#include "sampling.h"
#include "texture/anisotropy.h"
#include "texture/texel.h"
#include "triangles.h"

#include <float.h>

/* The bounds of docs/textures.md, for texels from 0 to 1. */
static const double BYTE_BOUND = 0x1p-12, FLOAT_BOUND = 2e-5, LAMBDA_BOUND = 1e-4;

typedef struct trial {
    uint64_t seed;
    ss_texture texture;
    ss_binding binding;
    ss_lookup lookup;
    uint32_t lanes;
    ss_row arguments[SS_MAX_LOOKUP_ARGUMENTS], results[4];
} trial;

static float between(trial *t, float low, float high) {
    return low + (high - low) * (float)next_random(&t->seed);
}
static uint32_t below(trial *t, uint32_t end) { return (uint32_t)between(t, 0, (float)end) % end; }

static void fill_level(trial *t, ss_level *level, bool has_light) {
    ss_texel_format format = t->texture.format;
    size_t count = (size_t)level->width * level->height * level->depth,
           words = count * ss_texel_size(format) / 4;
    ss_word *texels = level->texels = malloc(4 * words);
    CHECK(texels);
    for (size_t i = 0; i < words; i++) {
        texels[i].u = below(t, 65536) << 16 | below(t, 65536);
        if (format == SS_RGBA32F) texels[i].f = between(t, 0, 1);
        if (format == SS_DEPTH32F) texels[i].f = (float)below(t, 5) / 4; /* so that some equal a reference */
    }
    if (!has_light) return;
    level->light = malloc(8 * count);
    CHECK(level->light);
    for (size_t i = 0; i < count; i++)
        memcpy(level->light + 4 * i, (ss_s8[]){ss_light_of_texel((uint8_t *)&texels[i])}, 8);
}

/* With `dyadic`, sizes are powers of two. */
static void choose_texture(trial *t, bool dyadic) {
    ss_texture *it = &t->texture;
    *it = (ss_texture){.kind = below(t, 3) ? below(t, 4) : SS_TEXTURE_2D, .format = below(t, 6)};
    uint32_t sizes[3], first_light = it->format == SS_SRGB8_ALPHA8 ? below(t, 3) : SS_MAX_LEVELS;
    for (int i = 0; i < 3; i++) sizes[i] = dyadic ? 1u << below(t, 4) : 1 + below(t, i < 2 ? 20 : 5);
    if (it->kind == SS_TEXTURE_2D) sizes[2] = 1;
    if (it->kind == SS_TEXTURE_CUBE) sizes[1] = sizes[0], sizes[2] = 6;
    for (uint32_t longest = 2; longest > 1 && (it->level_count == 0 || below(t, 8)); it->level_count++) {
        ss_level *level = &it->levels[it->level_count];
        *level = (ss_level){.width = sizes[0], .height = sizes[1], .depth = sizes[2]};
        fill_level(t, level, it->level_count >= first_light);
        longest = 0;
        for (int i = 0; i < (it->kind == SS_TEXTURE_3D ? 3 : 2); i++) {
            longest = ss_max(longest, sizes[i]);
            sizes[i] = ss_max(sizes[i] / 2, 1);
        }
    }
}

static void choose_lookup(trial *t) {
    ss_texture_kind kind = t->texture.kind;
    ss_sampler sampler = {below(t, 3), below(t, 3),
                          below(t, 3), {below(t, 3), below(t, 3), below(t, 3)},
                          below(t, 8), .has_lod_range = t->seed % 5 == 0};
    sampler.lod_range[0] = (float)(t->seed >> 8 & 7) / 4 - 0.625f;
    sampler.lod_range[1] = sampler.lod_range[0] + (float)(t->seed >> 16 & 7) / 4;
    t->binding =
        (ss_binding){&t->texture, below(t, 3) ? sampler : ss_sampler_of(SS_FILTER_TRILINEAR, SS_WRAP_REPEAT)};
    ss_lookup *it = &t->lookup;
    *it = (ss_lookup){.mode = (uint8_t)below(t, kind == SS_TEXTURE_CUBE ? 3 : 4), .kind = kind};
    it->compares = t->texture.format == SS_DEPTH32F && kind != SS_TEXTURE_3D && it->mode != SS_LOOKUP_FETCH &&
                   below(t, 4);
    it->has_bias = it->mode == SS_LOOKUP_IMPLICIT && !below(t, 3);
    bool has_offset = kind != SS_TEXTURE_CUBE && !below(t, 3);
    for (uint32_t i = 0; has_offset && i < ss_gradient_count(kind); i++)
        it->offset[i] = (int8_t)((int)below(t, 16) - 8);
    t->lanes = 4 * (1 + below(t, below(t, 8) ? 5 : SS_BATCH / 4));
}

static void choose_arguments(trial *t, bool dyadic) {
    const ss_lookup *it = &t->lookup;
    uint32_t coordinates = ss_coordinate_count(it->kind);
    for (uint32_t first = 0; first < t->lanes; first += 4) {
        float spread = exp2f(between(t, -7, 0));
        for (uint32_t i = 0; i < ss_lookup_argument_count(it); i++) {
            float centre = between(t, -2, 3);
            for (uint32_t lane = first; lane < first + 4; lane++) {
                float *x = &t->arguments[i].f[lane];
                *x = between(t, -spread, spread);
                if (i < coordinates) *x += centre;
                if (i >= coordinates && it->mode != SS_LOOKUP_GRADIENT) *x = between(t, -2, 5);
                if (dyadic) *x = roundf(*x * 8) / 8;
                if (i == coordinates && it->compares) *x = (float)below(t, 7) / 4 - 0.25f;
                if (it->mode == SS_LOOKUP_FETCH)
                    t->arguments[i].i[lane] =
                        (int32_t)below(t, i < 2 ? 10 : 4) - 1 - (i < coordinates ? it->offset[i] : 0);
            }
        }
    }
}

static trial *start(uint32_t seed, bool dyadic) {
    trial *t = calloc(1, sizeof *t);
    CHECK(t);
    t->seed = seed * 0x9e3779b97f4a7c15u;
    choose_texture(t, dyadic);
    choose_lookup(t);
    choose_arguments(t, dyadic);
    return t;
}

static void finish(trial *t) {
    for (uint32_t i = 0; i < t->texture.level_count; i++) {
        free(t->texture.levels[i].texels);
        free(t->texture.levels[i].light);
    }
    free(t);
}

static void quad_of(const trial *t, uint32_t lane, ss_word quad[][4]) {
    for (int i = 0; i < SS_MAX_LOOKUP_ARGUMENTS; i++) ss_i4_store(quad[i], t->arguments[i].i4[lane / 4]);
}

static double number_of(ss_texel_format format, ss_word word) {
    return format == SS_RGBA32I ? (double)word.i : format == SS_RGBA32UI ? (double)word.u : word.f;
}

/* The report gives the batch's bits, and its texels and weights are the texture's and add up to them. */
static ss_read_report check_report(const trial *t, uint32_t lane) {
    ss_word quad[SS_MAX_LOOKUP_ARGUMENTS][4];
    quad_of(t, lane, quad);
    ss_read_report report;
    ss_explain_sample(&t->binding, &t->lookup, quad, lane % 4, &report);
    for (int c = 0; c < 4; c++) {
        CHECK(report.result[c].i == t->results[c].i[lane]);
        double sum = 0, total = 0;
        for (const ss_level_report *level = report.levels; level < report.levels + report.level_count;
             level++) {
            for (const ss_texel_report *it = level->texels; it < level->texels + level->texel_count; it++) {
                double value = number_of(t->texture.format, it->value[c]);
                if (!t->lookup.compares)
                    CHECK_NEAR(value,
                               reference_texel(&t->texture, it->level, (int)it->x, (int)it->y, (int)it->z, c),
                               1e-5);
                CHECK(it->weight >= 0);
                sum += (double)level->weight * it->weight * value;
                total += (double)level->weight * it->weight;
            }
        }
        CHECK_NEAR(sum, number_of(t->texture.format, report.result[c]), 5e-7);
        CHECK_NEAR(total, report.level_count > 0, 2e-7);
    }
    return report;
}

/* With `dyadic` nothing rounds, so the ties must go as the specification says. */
static void test_against_the_reference(uint32_t trials, bool dyadic) {
    uint32_t lanes = 0, close_calls = 0;
    for (uint32_t seed = 1; seed <= trials; seed++) {
        trial *t = start(seed, dyadic);
        ss_texel_format format = t->texture.format;
        bool is_exact = dyadic && t->lookup.mode == SS_LOOKUP_LOD && t->lookup.kind != SS_TEXTURE_CUBE;
        double bound = ss_holds_bytes(format) ? BYTE_BOUND : ss_holds_integers(format) ? 0 : FLOAT_BOUND;
        ss_sample(&t->binding, &t->lookup, t->arguments, t->results, t->lanes);
        for (uint32_t lane = 0; lane < t->lanes && (is_exact || !dyadic); lane++) {
            ss_word quad[SS_MAX_LOOKUP_ARGUMENTS][4];
            quad_of(t, lane, quad);
            expected_read expected = reference_sample(&t->binding, &t->lookup, quad, (int)lane % 4);
            lanes++;
            close_calls += expected.is_close_call;
            if (expected.is_close_call && !is_exact) continue;
            for (int c = 0; c < 4; c++)
                CHECK_NEAR(number_of(format, (ss_word){.i = t->results[c].i[lane]}), expected.result[c],
                           bound);
            if (lane % 5) continue;
            ss_read_report report = check_report(t, lane);
            if (t->lookup.mode != SS_LOOKUP_FETCH) CHECK_NEAR(report.lambda, expected.lambda, LAMBDA_BOUND);
        }
        finish(t);
    }
    CHECK(dyadic ? close_calls > lanes / 10 : close_calls < lanes / 500);
}

/* Whatever the arguments, the weights fall on texels of the texture and add up to 1. */
static void test_hostile_arguments(void) {
    const float floats[] = {NAN,     -NAN,         INFINITY, -INFINITY, FLT_MAX, -FLT_MAX,
                            0x1p31f, -0x1p31f,     0x1p22f,  1e9f,      0,       -0.0f,
                            -1e-30f, FLT_TRUE_MIN, 1,        -1,        2,       0x1.fffffep-1f};
    for (uint32_t seed = 1; seed <= 2000; seed++) {
        trial *t = start(seed, false);
        for (int i = 0; i < SS_MAX_LOOKUP_ARGUMENTS; i++) {
            for (uint32_t lane = 0; lane < t->lanes; lane++) {
                uint32_t choice = below(t, 30);
                if (choice < sizeof floats / sizeof *floats) t->arguments[i].f[lane] = floats[choice];
                if (choice >= 28) t->arguments[i].i[lane] = choice == 28 ? INT32_MAX : INT32_MIN;
            }
        }
        for (int i = 0; i < 3; i++)
            if (t->lookup.offset[i] && seed % 2) t->lookup.offset[i] = below(t, 2) ? INT8_MAX : INT8_MIN;
        ss_sample(&t->binding, &t->lookup, t->arguments, t->results, t->lanes);
        for (uint32_t lane = 0; lane < t->lanes; lane += 3)
            CHECK(check_report(t, lane).level_count > 0 || t->lookup.mode == SS_LOOKUP_FETCH);
        finish(t);
    }
}

static void read_at(const ss_binding *binding, ss_lookup lookup, const float *arguments, float result[4]) {
    ss_row rows[SS_MAX_LOOKUP_ARGUMENTS];
    for (uint32_t i = 0; i < ss_lookup_argument_count(&lookup); i++)
        rows[i].f4[0] = ss_f4_splat(arguments[i]);
    ss_sample(binding, &lookup, rows, rows, 4);
    for (int c = 0; c < 4; c++) result[c] = rows[c].f[3];
}

/* A whole batch takes the shortcut, and a report never does. Its quads differ in level, and lie on both sides
 * of where a texel's neighbour is over an edge. */
static void test_shortcut_near_edges(void) {
    uint32_t trials = 0;
    for (uint32_t seed = 1; trials < 400; seed++) {
        trial *t = start(seed, false);
        const ss_texture *texture = &t->texture;
        bool is_depth = texture->format == SS_DEPTH32F;
        if (texture->kind == SS_TEXTURE_2D && !ss_holds_integers(texture->format)) {
            trials++;
            t->binding.sampler =
                ss_sampler_of(is_depth ? SS_FILTER_LINEAR : SS_FILTER_TRILINEAR, below(t, 3));
            t->lookup = (ss_lookup){.mode = SS_LOOKUP_LOD, .compares = is_depth};
            t->lanes = SS_BATCH - 4 * below(t, 4);
            for (uint32_t quad = 0; quad < t->lanes / 4; quad++) {
                t->arguments[2].f4[quad] = ss_f4_splat(between(t, 0, is_depth ? 1 : 1.5f));
                t->arguments[0].f4[quad] = ss_f4_splat(between(t, 0.3f, 0.7f));
                t->arguments[1].f4[quad] = ss_f4_splat(between(t, 0.3f, 0.7f));
                uint32_t axis = below(t, 2);
                const ss_level *level = &texture->levels[below(t, texture->level_count)];
                float centre = 0.5f / (float)(axis ? level->height : level->width);
                float place = (float)below(t, 3) - 1 + (below(t, 2) ? centre : 1 - centre);
                const float places[] = {
                    place, nextafterf(place, -9), nextafterf(place, 9), roundf(place), NAN, INFINITY, -1e30f};
                if (quad)
                    t->arguments[axis].f[4 * quad + below(t, 4)] =
                        places[below(t, sizeof places / sizeof *places)];
            }
            ss_sample(&t->binding, &t->lookup, t->arguments, t->results, t->lanes);
            for (uint32_t lane = 0; lane < t->lanes; lane++) check_report(t, lane);
        }
        finish(t);
    }
}

/* Splits each of some quads' lanes among a leader and up to three followers. `takers` gets, for each lane of
 * a leader, the quad that has it. */
static void choose_joins(trial *t, ss_joins *joins, uint32_t takers[SS_BATCH]) {
    uint32_t leaders = 8 + below(t, 16), quad = leaders;
    for (uint32_t lane = 0; lane < 4 * leaders; lane++) takers[lane] = lane / 4;
    for (uint32_t tries = 0; tries < 20 && quad < SS_BATCH / 4; tries++) {
        ss_follower follower = {.leader = below(t, leaders)};
        for (uint32_t k = 1; k < 4; k++) {
            uint32_t *taker = &takers[4 * follower.leader + k];
            if (*taker != follower.leader || (tries && below(t, 2))) continue;
            *taker = quad;
            follower.lanes[k] = -1;
        }
        if (ss_i4_any(follower.lanes)) joins->followers[quad++ - leaders] = follower;
    }
    joins->leader_count = leaders;
    joins->follower_count = quad - leaders;
}

/* Each lane gets the bits that its own quad gives when nothing is joined. Odd seeds take the shortcut, with
 * followers at their leaders' levels and at others. */
static void test_joined_quads(void) {
    for (uint32_t seed = 1; seed <= 1200; seed++) {
        trial *t = start(seed, false);
        if (seed % 2 && t->texture.kind == SS_TEXTURE_2D) {
            t->binding.sampler =
                ss_sampler_of(below(t, 4) ? SS_FILTER_TRILINEAR : SS_FILTER_LINEAR, below(t, 3));
            t->lookup = (ss_lookup){.mode = SS_LOOKUP_IMPLICIT};
        }
        if (seed % 10 == 0) t->binding.sampler.max_anisotropy = 4;
        ss_joins joins;
        uint32_t takers[SS_BATCH];
        choose_joins(t, &joins, takers);
        t->lanes = 4 * (joins.leader_count + joins.follower_count);
        choose_arguments(t, false);
        ss_sample(&t->binding, &t->lookup, t->arguments, t->results, t->lanes);
        for (int to_leaders = 0; to_leaders < 2; to_leaders++) {
            ss_row arguments[SS_MAX_LOOKUP_ARGUMENTS], results[4] = {0};
            memcpy(arguments, t->arguments, sizeof arguments);
            ss_sample_joined(&t->binding, &t->lookup, arguments, results,
                             to_leaders ? 4 * joins.leader_count : t->lanes, &joins);
            for (uint32_t lane = 0; lane < 4 * joins.leader_count; lane++) {
                uint32_t own = 4 * takers[lane] + lane % 4;
                for (int c = 0; c < 4; c++)
                    CHECK(results[c].i[to_leaders ? lane : own] == t->results[c].i[own]);
            }
        }
        finish(t);
    }
}

/* The result is the mean of the reference's reads along the longer step, at the level of the footprint's
 * width. A report, which is of one quad, gives the batch's bits, whatever the other quads hold. */
static void test_anisotropy(void) {
    uint32_t slanted = 0;
    for (uint32_t seed = 1; seed <= 1500; seed++) {
        trial *t = start(seed, false);
        t->binding.sampler = ss_sampler_of(SS_FILTER_TRILINEAR, below(t, 3));
        t->binding.sampler.max_anisotropy = between(t, 1, SS_MAX_ANISOTROPY);
        bool applies = ss_is_anisotropic(&t->binding, &t->lookup);
        t->arguments[0].f[t->lanes - 4 + seed % 4] = seed % 3 ? INFINITY : NAN;
        ss_sample(&t->binding, &t->lookup, t->arguments, t->results, t->lanes);
        for (uint32_t lane = 0; applies && lane + 4 < t->lanes; lane += 3) {
            ss_word quad[SS_MAX_LOOKUP_ARGUMENTS][4];
            quad_of(t, lane, quad);
            ss_read_report it;
            ss_explain_sample(&t->binding, &t->lookup, quad, lane % 4, &it);
            double across = hypotf(it.dx[0], it.dx[1]), up = hypotf(it.dy[0], it.dy[1]),
                   length = fmax(across, up);
            double width = fabs((double)it.dx[0] * it.dy[1] - (double)it.dx[1] * it.dy[0]) / length;
            CHECK_NEAR(it.lambda, log2(fmax(width, length / t->binding.sampler.max_anisotropy)) + it.bias,
                       LAMBDA_BOUND);
            slanted += it.read_count > 1;

            ss_lookup plain = t->lookup;
            plain.mode = SS_LOOKUP_LOD;
            plain.has_bias = false;
            quad[ss_coordinate_count(plain.kind)][lane % 4].f = it.lambda;
            const float *step = across >= up ? it.dx : it.dy;
            const float sizes[2] = {(float)t->texture.levels->width, (float)t->texture.levels->height};
            double means[4] = {0};
            for (uint32_t turn = 0; turn < it.read_count; turn++) {
                float share = ((float)turn + 0.5f) / (float)it.read_count - 0.5f;
                for (int axis = 0; axis < 2; axis++)
                    quad[axis][lane % 4].f = t->arguments[axis].f[lane] + share * step[axis] / sizes[axis];
                expected_read one = reference_sample(&t->binding, &plain, quad, (int)lane % 4);
                for (int c = 0; c < 4; c++) means[c] += one.result[c] / it.read_count;
            }
            for (int c = 0; c < 4; c++) {
                CHECK(it.result[c].i == t->results[c].i[lane]);
                CHECK_NEAR(it.result[c].f, means[c], BYTE_BOUND);
            }
        }
        finish(t);
    }
    CHECK(slanted > 100);
}

/* Floats take the shortcut too, where a texel's centre has its very bits, whatever lies beside it. */
static void test_centres_of_floats(void) {
    float texels[2][2][4] = {{{-0.0f, 1, -2, 0}, {1, 1, 1, 1}}, {{INFINITY, NAN, 0, 0}, {0, 0, 0, 0}}},
          result[4];
    for (uint32_t height = 1; height <= 2; height++) {
        ss_texture texture = {
            .format = SS_RGBA32F, .level_count = 1, .levels = {{2, height, 1, texels, NULL}}};
        read_at(&(ss_binding){&texture, ss_sampler_of(SS_FILTER_LINEAR, SS_WRAP_CLAMP)},
                (ss_lookup){.mode = SS_LOOKUP_LOD}, (float[]){0.25f, 0.25f, 0}, result);
        CHECK(result[0] == 0 && signbit(result[0]) && result[1] == 1 && result[2] == -2);
    }
}

/* An opaque picture stays opaque, and a texel's centre has nothing of its neighbours. */
static void test_exact_results(void) {
    uint8_t bytes[3][4] = {{0, 77, 255, 255}, {0, 77, 255, 255}, {0, 77, 255, 255}};
    ss_texture texture = {.level_count = 1, .levels = {{3, 1, 1, bytes, NULL}}};
    ss_binding binding = {&texture, ss_sampler_of(SS_FILTER_LINEAR, SS_WRAP_REPEAT)};
    float got[4], floats[2][4] = {{INFINITY, NAN, 1, 1}, {-3, 1e30f, 0.1f, 1}};
    for (int i = 0; i < 100; i++) {
        read_at(&binding, (ss_lookup){0}, (float[]){0.0137f * (float)i, 0.311f * (float)i}, got);
        CHECK(got[0] == 0 && !signbit(got[0]) && got[1] == 77 / 255.0f && got[2] == 1 && got[3] == 1);
    }
    texture = (ss_texture){.format = SS_RGBA32F, .level_count = 1, .levels = {{2, 1, 1, floats, NULL}}};
    read_at(&binding, (ss_lookup){0}, (float[]){0.75f, 0.5f}, got);
    for (int c = 0; c < 4; c++) CHECK(got[c] == floats[1][c]);

    /* Halfway along the top row, the bottom one counts for nothing. */
    float square[4][4] = {{INFINITY, NAN}, {NAN, -INFINITY}, {1, 2}, {3, 6}}, zero[4] = {-0.0f};
    texture.levels[0] = (ss_level){2, 2, 1, square, NULL};
    read_at(&binding, (ss_lookup){0}, (float[]){0.5f, 0.75f}, got);
    CHECK(got[0] == 2 && got[1] == 4);

    /* A texel keeps its bits while other lanes add a second level. */
    texture = (ss_texture){.format = SS_RGBA32F,
                           .level_count = 2,
                           .levels = {{1, 1, 1, zero, NULL}, {1, 1, 1, square[2], NULL}}};
    binding.sampler = ss_sampler_of(SS_FILTER_TRILINEAR, SS_WRAP_CLAMP);
    ss_row rows[4] = {[2] = {.f = {0, 0.5f, 0.5f, 0.5f}}};
    ss_sample(&binding, &(ss_lookup){.mode = SS_LOOKUP_LOD}, rows, rows, 4);
    CHECK(rows[0].i[0] == INT32_MIN && rows[0].f[1] == 0.5f);
}

static void test_sizes_and_missing_textures(void) {
    ss_texture texture = {
        .kind = SS_TEXTURE_3D, .level_count = 2, .levels = {{5, 3, 2, NULL, NULL}, {2, 1, 1, NULL, NULL}}};
    ss_row rows[4] = {{.i = {0, 1, 2, -1}}};
    ss_sample(&(ss_binding){.texture = &texture}, &(ss_lookup){.mode = SS_LOOKUP_SIZE, .kind = SS_TEXTURE_3D},
              rows, rows, 4);
    CHECK(!ss_i4_any((rows[0].i4[0] ^ (ss_i4){5, 2}) | (rows[1].i4[0] ^ (ss_i4){3, 1}) |
                     (rows[2].i4[0] ^ (ss_i4){2, 1})));
    for (int has_other_kind = 0; has_other_kind < 2; has_other_kind++) {
        float got[4];
        read_at(&(ss_binding){.texture = has_other_kind ? &texture : NULL}, (ss_lookup){0},
                (float[]){0.5f, 0.5f}, got);
        CHECK(got[0] == 0 && got[1] == 0 && got[2] == 0 && got[3] == 1);
    }
}

int main(void) {
    for (int byte = 0; byte < 256; byte++)
        CHECK(ss_light_of_byte[byte] == lround(65535 * ss_srgb_to_linear(byte / 255.0)));
    test_against_the_reference(4000, false);
    test_against_the_reference(2000, true);
    test_hostile_arguments();
    test_shortcut_near_edges();
    test_joined_quads();
    test_anisotropy();
    test_centres_of_floats();
    test_exact_results();
    test_sizes_and_missing_textures();
}
