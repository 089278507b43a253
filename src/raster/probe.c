/* Looking inside a picture. These run the same stages as drawing does, and report instead of painting. */
#include "raster/pipeline.h"

/* ---- Every pixel, briefly ---- */

static size_t picture_index(const ss_worker *worker, uint32_t x, uint32_t y) {
    const ss_draw *draw = worker->pass->job->draw;
    return (size_t)(draw->height - 1 - worker->bottom - y) * draw->width + worker->left + x;
}

static uint32_t first_owner(const ss_worker *worker, uint32_t x, uint32_t y) {
    const uint32_t *owners = &worker->owners[ss_sample_index(worker, x, y)];
    for (uint32_t s = 0; s < worker->samples; s++)
        if (owners[s]) return owners[s];
    return 0;
}

static void survey_tile(ss_worker *worker, bool touched, void *context) {
    const ss_survey *survey = context;
    uint32_t total = 0;
    for (uint32_t y = 0; y < worker->height; y++)
        for (uint32_t x = 0; x < worker->width; x++) {
            size_t pixel = picture_index(worker, x, y);
            survey->triangles[pixel] = SS_NO_TRIANGLE;
            survey->distances[pixel] = 0;
            ss_f4_store(&survey->values[4 * pixel], ss_f4_splat(0));
            uint32_t owner = touched ? first_owner(worker, x, y) : 0;
            if (owner) worker->spots[total++] = ss_spot_at(owner, x, y);
        }

    const ss_row *rgba = ss_fragment_outputs(worker);
    for (uint32_t first = 0, count; first < total; first += count) {
        uint8_t lanes[SS_BATCH];
        count = ss_shade_any(worker, worker->spots + first, total - first, lanes);
        for (uint32_t i = 0; i < count; i++) {
            ss_spot spot = worker->spots[first + i];
            size_t pixel = picture_index(worker, ss_spot_x(spot), ss_spot_y(spot));
            survey->triangles[pixel] = (int32_t)ss_mesh_triangle(worker, spot.triangle);
            survey->distances[pixel] = 1 / ss_weigh_spot(worker, spot).inverse_w;
            for (int channel = 0; channel < 4; channel++)
                survey->values[4 * pixel + channel] = rgba[channel].f[lanes[i]];
        }
    }
}

bool ss_raster_survey(ss_raster *raster, const ss_raster_job *job, const ss_survey *survey, ss_error *error) {
    ss_survey into = *survey;
    return ss_raster_run(raster, job, ss_all_pixels(job->draw), survey_tile, &into, error);
}

/* ---- A few pixels, unseen ---- */

static void try_tile(ss_worker *worker, bool touched, void *context) {
    (void)context;
    enum { SPACING = 16 };
    uint32_t total = 0;
    for (uint32_t y = 0; touched && y < worker->height; y += SPACING)
        for (uint32_t x = 0; x < worker->width; x += SPACING) {
            uint32_t owner = first_owner(worker, x, y);
            if (owner) worker->spots[total++] = ss_spot_at(owner, x, y);
        }
    uint8_t lanes[SS_BATCH];
    for (uint32_t first = 0; first < total;)
        first += ss_shade_any(worker, worker->spots + first, total - first, lanes);
}

bool ss_raster_try(ss_raster *raster, const ss_raster_job *job, ss_error *error) {
    return ss_raster_run(raster, job, ss_all_pixels(job->draw), try_tile, NULL, error);
}

/* ---- One pixel, in full ---- */

typedef struct picker {
    uint32_t x, y; /* in the tile */
    ss_pick *pick;
} picker;

/* What was drawn may be a piece of the mesh's triangle, or have two of its corners swapped. */
static void weigh_mesh_corners(const ss_worker *worker, ss_spot spot, ss_picked_fragment *fragment) {
    const ss_pass *pass = worker->pass;
    ss_weights weights = ss_weigh_spot(worker, spot);
    fragment->depth = weights.depth;
    for (int k = 0; k < 3; k++) {
        size_t offset =
            (size_t)((const uint8_t *)worker->triangles[spot.triangle].corners[k] - pass->vertices);
        uint32_t vertex = (uint32_t)(offset / pass->vertex_size), first_made = ss_first_clip_vertex(pass);
        for (int corner = 0; corner < 3; corner++) {
            float share = vertex >= first_made ? pass->clip_weights[vertex - first_made][corner]
                                               : (float)(vertex == fragment->vertices[corner]);
            fragment->barycentrics[corner] += weights.corners[k] * share;
        }
    }
}

static void describe_fragment(ss_worker *worker, ss_spot spot, ss_picked_fragment *fragment) {
    const ss_pass *pass = worker->pass;
    const ss_program *program = pass->job->program;
    fragment->triangle = ss_mesh_triangle(worker, spot.triangle);
    fragment->front_facing = !(worker->triangles[spot.triangle].source & SS_BACK_FACING);

    const ss_row *outputs = ss_shade_corners(worker, fragment->triangle);
    for (int k = 0; k < 3; k++) {
        fragment->vertices[k] = pass->job->draw->mesh->indices[3 * (size_t)fragment->triangle + k];
        for (uint32_t i = 0; i < program->vertex.output_count; i++)
            fragment->vertex_outputs[k][i].i = outputs[i].i[k];
    }
    weigh_mesh_corners(worker, spot, fragment);

    /* Without derivatives all four lanes are the pixel itself. */
    uint8_t lanes[SS_BATCH];
    ss_shade_any(worker, (ss_spot[4]){spot}, 1, lanes);
    fragment->lane = lanes[0];
    for (uint32_t i = 0; i < program->fragment.input_count; i++)
        ss_i4_store(fragment->inputs[i], worker->rows[i].i4[0]);

    const ss_row *rgba = ss_fragment_outputs(worker);
    for (int channel = 0; channel < 4; channel++) fragment->output[channel] = rgba[channel].f[fragment->lane];
    uint32_t color =
        ss_encode(pass->srgb, rgba[0].f4[0], rgba[1].f4[0], rgba[2].f4[0], rgba[3].f4[0])[fragment->lane];
    memcpy(fragment->bytes, &color, sizeof color);
}

static void pick_in_tile(ss_worker *worker, bool touched, void *context) {
    const picker *self = context;
    ss_pick *pick = self->pick;
    if (!touched) return;
    const uint32_t *owners = &worker->owners[ss_sample_index(worker, self->x, self->y)];

    uint32_t colors[16] = {0}, explained = 0;
    for (uint32_t s = 0; s < worker->samples; s++) {
        if (!owners[s]) memcpy(&colors[s], pick->background, sizeof colors[s]);
        if (!owners[s] || explained >> s & 1) continue;
        ss_picked_fragment *fragment = &pick->fragments[pick->fragment_count++];
        describe_fragment(worker, ss_spot_at(owners[s], self->x, self->y), fragment);
        for (uint32_t other = s; other < worker->samples; other++) {
            if (owners[other] != owners[s]) continue;
            fragment->sample_mask |= 1u << other;
            memcpy(&colors[other], fragment->bytes, sizeof colors[other]);
        }
        explained |= fragment->sample_mask;
    }
    uint32_t color = worker->samples > 1 ? ss_resolve(worker->pass->srgb, colors)[0] : colors[0];
    memcpy(pick->color, &color, sizeof color);
}

bool ss_raster_pick(ss_raster *raster, const ss_raster_job *job, uint32_t x, uint32_t y, ss_pick *pick,
                    ss_error *error) {
    const ss_draw *draw = job->draw;
    *pick = (ss_pick){0};
    memcpy(pick->background, draw->background, sizeof pick->background);
    memcpy(pick->color, draw->background, sizeof pick->color);
    for (uint32_t s = 0; s < draw->samples; s++) {
        float spread = draw->samples > 1 ? 1.0f / SS_SUBPIXELS : 0;
        pick->sample_positions[s][0] = 0.5f + spread * (float)SS_SAMPLE_X[s];
        pick->sample_positions[s][1] = 0.5f - spread * (float)SS_SAMPLE_Y[s];
    }
    y = draw->height - 1 - y;
    picker self = {x % SS_TILE_WIDTH, y % SS_TILE_HEIGHT, pick};
    ss_box pixel = {(int32_t)x, (int32_t)y, (int32_t)x, (int32_t)y};
    return ss_raster_run(raster, job, pixel, pick_in_tile, &self, error);
}
