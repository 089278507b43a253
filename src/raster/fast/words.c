/* Blending and writing floats and integers. */
#include "raster/fast/words.h"

enum { ROW = SS_BATCH / 4 };

typedef struct painter {
    const ss_blend_state *blend; /* NULL to replace what is there */
    bool are_floats;
    ss_precision precision;
    ss_i4 channels; /* a mask of those that are written */
} painter;

static painter painter_for(const ss_worker *worker, uint32_t output) {
    const ss_surface *surface = &worker->trip->target->colors[output];
    const ss_state *state = &worker->job->draw->state;
    bool are_floats = surface->format == SS_RGBA32F;
    return (painter){are_floats && state->blend.enabled ? &state->blend : NULL, are_floats,
                     surface->precision,
                     ((ss_i4){1, 2, 4, 8} & (state->kept_channels | surface->missing_channels)) == 0};
}

/* What the quad at `first` would hold if the fragment took all of it: a texel for each pixel. `red` is a
 * vector of the shader's output, and the other channels follow, a row apart. */
SS_INLINE void mix(const painter *self, const ss_f4 *red, const uint32_t *first, ss_f4 texels[4]) {
    SS_UNROLL for (int i = 0; i < 4; i++) texels[i] = red[i * ROW];
    if (self->blend) {
        ss_f4 source[4] = {texels[0], texels[1], texels[2], texels[3]}, target[4];
        ss_blend_terms terms;
        ss_load_across(first, target);
        ss_blend_colors(self->blend, self->precision == SS_PRECISION_10_10_10_2, source, target, &terms);
        SS_UNROLL for (int i = 0; i < 4; i++) texels[i] = terms.result[i];
    }
    ss_f4_transpose(texels);
    if (!self->are_floats) return;
    SS_UNROLL for (int i = 0; i < 4; i++) texels[i] =
        ss_with_one_nan(ss_round_texel(self->precision, texels[i]));
}

/* `live` has a lane for each pixel. */
SS_INLINE void paint(const painter *self, const ss_f4 *red, uint32_t *first, ss_i4 live) {
    ss_f4 texels[4], masks[4];
    mix(self, red, first, texels);
    ss_f4_spread((ss_f4)live, masks);
    SS_UNROLL for (uint32_t pixel = 0; pixel < 4; pixel++)
        ss_change_quad(first, pixel, 4, self->channels & (ss_i4)masks[pixel], (ss_i4)texels[pixel]);
}

/* Fills in a mask of the quad's live pixels for each sample. Gives how many of those samples need painting.
 */
static uint32_t count_samples(ss_worker *worker, const painter *self, uint32_t output, uint32_t number,
                              ss_f4 live[4]) {
    SS_UNROLL for (uint32_t pixel = 0; pixel < 4; pixel++) live[pixel] =
        (ss_f4)ss_is_live(worker->quad_depths[4 * number + pixel]);
    ss_f4_transpose(live);
    ss_i4 all = (ss_i4)live[0] & (ss_i4)live[1] & (ss_i4)live[2] & (ss_i4)live[3],
          any = (ss_i4)live[0] | (ss_i4)live[1] | (ss_i4)live[2] | (ss_i4)live[3];
    ss_spot quad = worker->spots[number];
    bool *is_split = &worker->more_samples[output].is_split[ss_spot_y(quad) / 2][ss_spot_x(quad) / 2];
    if (!self->blend && ss_i4_signs(all & self->channels) == 0xf) *is_split = false;
    if (ss_i4_any(all ^ any)) ss_split_quad(worker, output, quad);
    return *is_split ? 4 : 1;
}

void ss_paint_word_quads(ss_worker *worker, uint32_t output) {
    const painter self = painter_for(worker, output);
    const ss_f4 *red = ss_fragment_outputs(worker)[4 * output].f4;
    for (uint32_t i = 0; i < worker->quad_count; i++, red++) {
        ss_f4 live[4] = {(ss_f4)ss_is_live(worker->quad_depths[i])};
        uint32_t count = worker->samples == 1 ? 1 : count_samples(worker, &self, output, i, live);
        SS_ROLLED for (uint32_t s = 0; s < count; s++) {
            uint32_t *plane = s ? worker->more_samples[output].planes[s - 1] : worker->layered_colors[output];
            paint(&self, red, plane + ss_spot_index(worker->spots[i], 4), (ss_i4)live[s]);
        }
    }
}

void ss_paint_word_runs(ss_worker *worker, const ss_run *runs, uint32_t count) {
    const painter self = painter_for(worker, 0);
    const ss_f4 *red = ss_fragment_outputs(worker)->f4;
    for (const ss_run *run = runs; run < runs + count; run++) {
        uint32_t *quad = worker->layered_colors[0] + ss_spot_index(run->first, 4);
        SS_ROLLED for (const ss_f4 *end = red + run->groups; red != end; red++, quad += 8)
            paint(&self, red, quad, ss_i4_splat(-1));
    }
}
