/* The part of a survey that needs no shading: which triangle each pixel shows, whose it is, and how near. */
#include "raster/fast/surveyor.h"
#include "raster/fast/weights.h"

SS_INLINE ss_f4 area_of(const ss_blend *mix) { return mix->areas[0] + mix->areas[1] + mix->areas[2]; }

SS_INLINE ss_f4 nearness_of(const ss_sight *at) {
    ss_blend mix = ss_weigh(at);
    return mix.total * ss_reciprocal_or_zero(area_of(&mix));
}

/* A group's lanes go only where the mask says. */
SS_INLINE void store_some(void *to, ss_i4 mask, ss_i4 words) {
    ss_i4_store(to, ss_i4_select(mask, words, ss_i4_load(to)));
}

/* What turns a triangle's source into its index. With instances, tell_whose puts that right. */
static uint32_t source_offset(const ss_worker *worker) {
    return worker->job->draw->first_primitive - worker->job->first_source;
}

/* The groups of a row that one triangle fills, as runs. */
SS_INLINE void tell_runs(const ss_surveyor *self, uint32_t y, bool with_triangles, bool with_nearness) {
    const ss_worker *worker = self->worker;
    const uint32_t *owners = &worker->owners[ss_sample_index(worker, 0, y)], offset = source_offset(worker),
                   samples = worker->samples;
    int32_t *triangles = self->tile->triangles + y * SS_SURVEY_STRIDE;
    float *nearness = self->tile->nearness + y * SS_SURVEY_STRIDE;
    for (ss_run_ends left = ss_find_runs(self->rows[y]); left.firsts; ss_next_run(&left)) {
        uint32_t x = ss_first_x(left.firsts), last = ss_first_x(left.lasts);
        const ss_triangle *triangle = &worker->triangles[owners[x * samples]];
        ss_i4 index = ss_i4_splat((int32_t)(ss_source_of(triangle) + offset));
        ss_sight at;
        if (with_nearness)
            at = ss_look_at_one(worker, triangle->corners,
                                (int32_t)ss_spot_at(0, x, y).place + ss_vector_shape(false));
        SS_ROLLED for (; x <= last; x += 4) {
            if (with_triangles) ss_i4_store(triangles + x, index);
            if (!with_nearness) continue;
            ss_f4_store(nearness + x, nearness_of(&at));
            /* These are whole numbers below 2^24, so the steps are exact. */
            SS_UNROLL for (int k = 0; k < 3; k++) at.x[k] -= 4.0f * SS_SUBPIXELS;
        }
    }
}

/* The row's other groups. In short loops, so that the processor has several divisions under way. */
SS_INLINE void tell_others(const ss_surveyor *self, uint32_t y, uint32_t samples, bool with_triangles,
                           bool with_nearness) {
    const ss_worker *worker = self->worker;
    const ss_triangle *all = worker->triangles;
    const ss_i4 offset = ss_i4_splat((int32_t)source_offset(worker)),
                first = (int32_t)ss_spot_at(0, 0, y).place + ss_vector_shape(false),
                first_x = ss_centre_x(worker, first), centre_y = ss_centre_y(worker, first);
    int32_t *triangles = self->tile->triangles + y * SS_SURVEY_STRIDE;
    float *nearness = self->tile->nearness + y * SS_SURVEY_STRIDE;
    struct {
        ss_i4 owners, taken;
        ss_f4 total, area;
        uint32_t x;
    } groups[SS_TILE_WIDTH / 4], *end = groups, *it;
    SS_ROLLED for (uint32_t left = self->rows[y].shared; left; left &= left - 1, end++) {
        end->x = ss_first_x(left);
        end->owners = ss_i4_load(&worker->owners[y * ss_row_stride(1) + end->x]);
        end->taken = ss_i4_splat(-1);
    }
    SS_ROLLED for (uint32_t left = self->rows[y].ragged; left; left &= left - 1) {
        end->x = ss_first_x(left);
        ss_i4 owners = ss_speakers_at(self, end->x, y, samples),
              taken = end->taken = ss_i4_opaque(owners != 0);
        /* A lane with no triangle borrows one, to have something to read. */
        ss_i4 any = ss_i4_max(owners, SS_SHUFFLE(owners, owners, 1, 0, 3, 2));
        end->owners = ss_i4_select(taken, owners, ss_i4_max(any, SS_SHUFFLE(any, any, 2, 3, 0, 1)));
        end += ss_i4_any(taken);
    }
    SS_ROLLED for (it = groups; it != end; it++) {
        const volatile uint32_t *owners = (const uint32_t *)&it->owners;
        const ss_triangle *a = all + owners[0], *b = all + owners[1], *c = all + owners[2],
                          *d = all + owners[3];
        if (with_triangles) {
            ss_u4 sources = {a->source, b->source, c->source, d->source};
            store_some(triangles + it->x, it->taken,
                       (ss_i4)((sources & ~(uint32_t)SS_BACK_FACING) + (ss_u4)offset));
        }
        if (!with_nearness) continue;
        const ss_i4 centre_x = first_x + ss_i4_opaque(ss_i4_splat((int32_t)it->x * SS_SUBPIXELS));
        ss_corners corners;
        ss_sight at;
        SS_UNROLL for (int k = 0; k < 3; k++) {
            ss_load_corner(&corners, k, a->corners, b->corners, c->corners, d->corners);
            at.x[k] = ss_f4_from_int(corners.x[k] - centre_x);
            at.y[k] = ss_f4_from_int(corners.y[k] - centre_y);
            at.inverse_w[k] = corners.inverse_w[k];
            if (k < 2) ss_f4_settle(at.x[k]), ss_f4_settle(at.y[k]), ss_f4_settle(at.inverse_w[k]);
        }
        ss_blend mix = ss_weigh(&at);
        it->total = mix.total;
        it->area = area_of(&mix);
    }
    SS_ROLLED for (it = groups; with_nearness && it != end; it++)
        store_some(nearness + it->x, it->taken, (ss_i4)(it->total * ss_reciprocal_or_zero(it->area)));
}

SS_INLINE void tell_rows(const ss_surveyor *self, bool with_triangles, bool with_nearness) {
    for (int32_t y = self->box.bottom; y <= self->box.top; y++) {
        tell_runs(self, (uint32_t)y, with_triangles, with_nearness);
        if (self->worker->samples == 1)
            tell_others(self, (uint32_t)y, 1, with_triangles, with_nearness);
        else
            tell_others(self, (uint32_t)y, 4, with_triangles, with_nearness);
    }
}

/* The draws, the tags and the instances of a row. */
static void tell_whose(const ss_surveyor *self, uint32_t y) {
    const ss_job *job = self->worker->job;
    const ss_draw *draw = job->draw;
    const uint32_t offset = source_offset(self->worker), with = self->with;
    const bool has_instances = ss_draw_instances(draw) > 1;
    ss_surveyed *tile = self->tile;
    const ss_groups row = self->rows[y];
    for (uint32_t left = row.uniform | row.shared | row.ragged; left; left &= left - 1) {
        uint32_t x = ss_first_x(left), place = y * SS_SURVEY_STRIDE + x;
        ss_i4 taken = row.uniform >> x / 4 & 1
                          ? ss_i4_splat(-1)
                          : (ss_i4)(ss_speakers_at(self, x, y, self->worker->samples) != 0);
        if (with & SS_WITH_TAGS) store_some(tile->tags + place, taken, ss_i4_splat((int32_t)draw->tag));
        if (with & SS_WITH_INSTANCES) store_some(tile->instances + place, taken, ss_i4_splat(0));
        for (uint32_t lanes = has_instances || with & SS_WITH_DRAWS ? ss_i4_signs(taken) : 0; lanes;
             lanes &= lanes - 1) {
            uint32_t at = place + (uint32_t)__builtin_ctz(lanes);
            if (with & SS_WITH_DRAWS) tile->draws[at] = draw;
            if (!has_instances) continue;
            ss_origin origin = ss_origin_of(job, (uint32_t)tile->triangles[at] - offset);
            tile->triangles[at] = (int32_t)origin.primitive;
            tile->instances[at] = origin.instance;
        }
    }
}

void ss_survey_surfaces(const ss_surveyor *self) {
    if (!(self->with & SS_WITH_TRIANGLES)) {
        tell_rows(self, false, true);
        return;
    }
    if (self->with & SS_WITH_NEARNESS)
        tell_rows(self, true, true);
    else
        tell_rows(self, true, false);
    if (self->with & (SS_WITH_DRAWS | SS_WITH_TAGS | SS_WITH_INSTANCES) ||
        ss_draw_instances(self->worker->job->draw) > 1)
        for (int32_t y = self->box.bottom; y <= self->box.top; y++) tell_whose(self, (uint32_t)y);
}

/* Such a tile's owners are small numbers already. With 4 samples, or where the tile will be covered again,
 * `triangles` lends its room to the first of each pixel. */
void ss_survey_faces(const ss_surveyor *self) {
    _Static_assert((int)SS_MAX_FACETS < (int)SS_MOST_FACES, "each must have a number");
    const ss_worker *worker = self->worker;
    ss_surveyed *tile = self->tile;
    const bool is_single =
        worker->samples == 1 && ss_row_stride(1) == SS_SURVEY_STRIDE && !worker->is_layered;
    ss_i4 most = {0};
    for (uint32_t y = 0; y < worker->height; y++) {
        const uint32_t *owners = &worker->owners[ss_sample_index(worker, 0, y)];
        if (is_single) {
            SS_UNROLL_ALL for (uint32_t x = 0; x < SS_TILE_WIDTH; x += 4) most =
                ss_i4_max(most, ss_i4_load(owners + x));
            continue;
        }
        SS_ROLLED for (uint32_t x = 0, samples = worker->samples; x < SS_TILE_WIDTH; x += 4) {
            ss_i4 sample, first = ss_first_owners(owners + x * samples, samples, &sample);
            ss_i4_store(tile->triangles + y * SS_SURVEY_STRIDE + x, first);
            most = ss_i4_max(most, first);
        }
    }
    tile->faces = is_single ? worker->owners : (const uint32_t *)tile->triangles;
    tile->draw = worker->job->draw;
    tile->face_count = 1 + ss_max(ss_max((uint32_t)most[0], (uint32_t)most[1]),
                                  ss_max((uint32_t)most[2], (uint32_t)most[3]));
    for (uint32_t face = 1; face < tile->face_count; face++) {
        ss_origin origin = ss_origin_of(worker->job, ss_source_of(&worker->triangles[face]));
        tile->by_face[face] = (ss_face){(int32_t)origin.primitive, origin.instance};
    }
}
