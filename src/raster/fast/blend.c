/* Blending, and writing an ordered draw's colours (OpenGL ES 3.0, sections 4.1.7 and 4.2.2):
 *
 *     result = source × source factor + target × target factor
 *
 * A vector holds one channel of a quad's four pixels. */
#include "raster/fast/words.h"

/* ---- Any blend ---- */

static ss_f4 factor_of(ss_blend_factor factor, int channel, const ss_f4 *const colors[3]) {
    if (factor == SS_FACTOR_SOURCE_ALPHA_SATURATE)
        return channel == 3 ? ss_f4_splat(1) : ss_f4_min(colors[0][3], 1.0f - colors[1][3]);
    /* The factors come in pairs: for 0, for the three colours, and for their three alphas. */
    uint32_t pair = factor / 2;
    ss_f4 value = pair == 0 ? ss_f4_splat(0) : pair <= 3 ? colors[pair - 1][channel] : colors[pair - 4][3];
    if (factor % 2) value = 1.0f - value;
    return value;
}

static ss_f4 combine(ss_blend_op op, ss_f4 source, ss_f4 source_factor, ss_f4 target, ss_f4 target_factor) {
    switch (op) {
    case SS_EQUATION_ADD: break;
    case SS_EQUATION_SUBTRACT: return source * source_factor - target * target_factor;
    case SS_EQUATION_REVERSE_SUBTRACT: return target * target_factor - source * source_factor;
    case SS_EQUATION_MIN: return ss_f4_min(source, target);
    case SS_EQUATION_MAX: return ss_f4_max(source, target);
    }
    return source * source_factor + target * target_factor;
}

void ss_blend_colors(const ss_blend_state *blend, bool clamps, const ss_f4 source[4], const ss_f4 target[4],
                     ss_blend_terms *terms) {
    ss_f4 constant[4], given = ss_f4_load(blend->constant);
    ss_f4_spread(clamps ? ss_clamp(given) : given, constant);
    for (int i = 0; i < 4; i++) terms->source[i] = clamps ? ss_clamp(source[i]) : source[i];
    const ss_f4 *const colors[3] = {terms->source, target, constant};
    for (int i = 0; i < 4; i++) {
        terms->source_factor[i] = factor_of(i < 3 ? blend->source_color : blend->source_alpha, i, colors);
        terms->target_factor[i] = factor_of(i < 3 ? blend->target_color : blend->target_alpha, i, colors);
        terms->result[i] = combine(i < 3 ? blend->color_op : blend->alpha_op, terms->source[i],
                                   terms->source_factor[i], target[i], terms->target_factor[i]);
    }
}

/* ---- One of the target's 8-bit colours. words.c has the others ---- */

typedef struct painter {
    const ss_blend_state *blend; /* NULL to replace what is there */
    const ss_srgb *srgb;
    ss_i4 channels; /* the bits of a texel that are written */

    /* Most blends add, and each of their factors is base + slope × the source's alpha. These are the source's
     * and the target's for colour, and then theirs for alpha. They give ss_blend_colors's bits. */
    bool by_alpha;
    ss_f4 bases[4], slopes[4];
    bool lays_over; /* the commonest of those: source × its alpha + target × the rest, and not in sRGB */
} painter;

static painter painter_for(const ss_worker *worker, uint32_t output) {
    const ss_state *state = &worker->job->draw->state;
    const ss_blend_state *blend = &state->blend;
    const ss_srgb *srgb = ss_srgb_for(worker->trip, output);
    uint32_t kept = state->kept_channels | worker->trip->target->colors[output].missing_channels;
    painter self = {blend->enabled ? blend : NULL, srgb, .channels = ~ss_bytes_of_channels(kept)};
    const ss_blend_factor factors[] = {blend->source_color, blend->target_color, blend->source_alpha,
                                       blend->target_alpha};
    self.by_alpha =
        blend->enabled && blend->color_op == SS_EQUATION_ADD && blend->alpha_op == SS_EQUATION_ADD;
    self.lays_over = self.by_alpha && !srgb && factors[0] == SS_FACTOR_SOURCE_ALPHA &&
                     factors[2] == SS_FACTOR_ONE && factors[1] == SS_FACTOR_ONE_MINUS_SOURCE_ALPHA &&
                     factors[3] == factors[1];
    for (int i = 0; i < 4 && !self.lays_over; i++) {
        bool is_alpha = factors[i] / 2 == SS_FACTOR_SOURCE_ALPHA / 2, is_complement = factors[i] % 2;
        self.by_alpha &= is_alpha || factors[i] <= SS_FACTOR_ONE;
        self.bases[i] = ss_f4_splat(is_complement);
        self.slopes[i] = ss_f4_splat(!is_alpha ? 0.0f : is_complement ? -1.0f : 1.0f);
    }
    return self;
}

enum { ROW = SS_BATCH / 4 };

/* `red` is a vector of the shader's output. The other channels follow, a row apart. */
SS_INLINE ss_i4 blend_by_alpha(const painter *self, const ss_srgb *srgb, const ss_f4 *red, ss_i4 stored) {
    ss_f4 colors[4], alpha = ss_clamp(red[3 * ROW]);
    ss_decode(srgb, (ss_u4)stored, colors);
    ss_f4 own = self->bases[0] + self->slopes[0] * alpha, other = self->bases[1] + self->slopes[1] * alpha;
    SS_UNROLL for (int i = 0; i < 3; i++) colors[i] = ss_clamp(red[i * ROW]) * own + colors[i] * other;
    colors[3] = alpha * (self->bases[2] + self->slopes[2] * alpha) +
                colors[3] * (self->bases[3] + self->slopes[3] * alpha);
    if (srgb) return (ss_i4)ss_encode(srgb, colors[0], colors[1], colors[2], colors[3]);
    ss_i4 bytes[4]; /* as ss_encode gives them, since nothing here is negative */
    SS_UNROLL for (int i = 0; i < 4; i++) bytes[i] =
        ss_i4_round_small(ss_f4_min(ss_f4_splat(1), colors[i]) * 255.0f);
    return (ss_i4)ss_pack(bytes[0], bytes[1], bytes[2], bytes[3]);
}

/* The same bits again. The result lies between the two colours, so it needs no clamping. */
SS_INLINE ss_i4 lay_over(const ss_f4 *red, ss_i4 stored) {
    ss_f4 colors[4], alpha = ss_clamp(red[3 * ROW]), rest = 1.0f - alpha;
    ss_decode(NULL, (ss_u4)stored, colors);
    ss_i4 bytes[4];
    SS_UNROLL for (int i = 0; i < 4; i++) {
        ss_f4 source = alpha;
        if (i < 3) source *= ss_clamp(red[i * ROW]);
        bytes[i] = ss_i4_round_small((source + colors[i] * rest) * 255.0f);
    }
    return (ss_i4)ss_pack(bytes[0], bytes[1], bytes[2], bytes[3]);
}

static ss_i4 blend_bytes(const painter *self, const ss_f4 *red, ss_i4 stored) {
    if (self->lays_over) return lay_over(red, stored);
    if (self->by_alpha) return blend_by_alpha(self, self->srgb, red, stored);
    const ss_f4 source[4] = {red[0], red[ROW], red[2 * ROW], red[3 * ROW]}, *result = source;
    ss_blend_terms terms;
    if (self->blend) {
        ss_f4 target[4];
        ss_decode(self->srgb, (ss_u4)stored, target);
        ss_blend_colors(self->blend, true, source, target, &terms);
        result = terms.result;
    }
    return (ss_i4)ss_encode(self->srgb, result[0], result[1], result[2], result[3]);
}

/* A constant, so that the commonest cases have loops of their own. The first two are not for sRGB. */
typedef enum way { OVER, BY_ALPHA, ANY } way;

SS_INLINE ss_i4 blend_as(way how, const painter *self, const ss_f4 *red, ss_i4 stored) {
    if (how == OVER) return lay_over(red, stored);
    return how == BY_ALPHA ? blend_by_alpha(self, NULL, red, stored) : blend_bytes(self, red, stored);
}

SS_INLINE void paint_pixels(const ss_worker *worker, const painter *self, const ss_f4 *red, uint32_t *tile,
                            way how) {
    const ss_f4 *depths = worker->quad_depths;
    ss_i4 channels = self->channels;
    SS_ROLLED for (const ss_spot *quad = worker->spots, *end = quad + worker->quad_count; quad != end;
                   quad++, red++, depths++) {
        uint32_t *first = tile + ss_spot_index(*quad, 1);
        ss_i4 stored = ss_load_quad(first, 0, 1);
        ss_i4 blended = blend_as(how, self, red, stored);
        ss_store_quad(first, 0, 1, ss_i4_select(ss_is_live(*depths) & channels, blended, stored));
    }
}

/* Away from edges a pixel's samples are alike, and one blend serves for all four. */
static void paint_samples(const ss_worker *worker, const painter *self, const ss_f4 *red, uint32_t *tile) {
    for (uint32_t i = 0; i < worker->quad_count; i++, red++) {
        uint32_t *first = tile + ss_spot_index(worker->spots[i], 4);
        ss_f4 stored[4], blended[4];
        ss_load_across(first, stored);
        ss_i4 lead = (ss_i4)stored[0];
        if (self->blend &&
            ss_i4_any((lead ^ (ss_i4)stored[1]) | (lead ^ (ss_i4)stored[2]) | (lead ^ (ss_i4)stored[3]))) {
            SS_UNROLL for (int s = 0; s < 4; s++) blended[s] =
                (ss_f4)blend_bytes(self, red, (ss_i4)stored[s]);
            ss_f4_transpose(blended);
        } else {
            ss_f4_spread((ss_f4)blend_bytes(self, red, lead), blended);
        }
        SS_UNROLL for (uint32_t pixel = 0; pixel < 4; pixel++)
            ss_change_quad(first, pixel, 4, ss_is_live(worker->quad_depths[4 * i + pixel]) & self->channels,
                           (ss_i4)blended[pixel]);
    }
}

void ss_paint_quads(ss_worker *worker) {
    for (uint32_t left = worker->job->outputs; left; left &= left - 1) {
        uint32_t output = (uint32_t)__builtin_ctz(left), *tile = worker->layered_colors[output];
        if (!ss_holds_bytes(worker->trip->target->colors[output].format)) {
            ss_paint_word_quads(worker, output);
            continue;
        }
        const ss_f4 *red = ss_fragment_outputs(worker)[4 * output].f4;
        painter self = painter_for(worker, output);
        if (worker->samples > 1)
            paint_samples(worker, &self, red, tile);
        else if (self.lays_over)
            paint_pixels(worker, &self, red, tile, OVER);
        else if (self.by_alpha && !self.srgb)
            paint_pixels(worker, &self, red, tile, BY_ALPHA);
        else
            paint_pixels(worker, &self, red, tile, ANY);
    }
}

/* ---- Runs of whole quads ---- */

bool ss_can_paint_runs(const ss_worker *worker) {
    return worker->job->outputs == 1 && !worker->only_covers && worker->samples == 1;
}

SS_INLINE void paint_runs(ss_worker *worker, const painter *self, const ss_run *runs, uint32_t count,
                          way how) {
    const ss_f4 *red = ss_fragment_outputs(worker)->f4;
    for (const ss_run *run = runs; run < runs + count; run++) {
        uint32_t *quad = worker->layered_colors[0] + ss_spot_index(run->first, 1);
        SS_ROLLED for (const ss_f4 *end = red + run->groups; red != end; red++, quad += 2) {
            ss_i4 stored = ss_load_quad(quad, 0, 1), blended = blend_as(how, self, red, stored);
            ss_store_quad(quad, 0, 1, how == ANY ? ss_i4_select(self->channels, blended, stored) : blended);
        }
    }
}

void ss_paint_runs(ss_worker *worker, const ss_run *runs, uint32_t count) {
    if (!ss_holds_bytes(worker->trip->target->colors->format)) {
        ss_paint_word_runs(worker, runs, count);
        return;
    }
    painter self = painter_for(worker, 0);
    bool is_whole = self.channels[0] == -1;
    if (is_whole && self.lays_over)
        paint_runs(worker, &self, runs, count, OVER);
    else if (is_whole && self.by_alpha && !self.srgb)
        paint_runs(worker, &self, runs, count, BY_ALPHA);
    else
        paint_runs(worker, &self, runs, count, ANY);
}
