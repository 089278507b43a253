/* Stage 3: coverage and depth. Each sample of a tile ends up with the nearest triangle that covers it. */
#include "raster/fast/edges.h"
#include "raster/fast/ordered.h"

/* ---- The tile's triangles, draw by draw ---- */

/* Leaves the walk with an empty stretch at its next triangle, which may be in another block or another slice.
 * False if there is none. */
static bool find_triangle(const ss_worker *worker, ss_walk *walk) {
    const ss_trip *trip = worker->trip;
    walk->first = walk->end;
    if (walk->end != walk->block_end) return true;
    if (walk->end != walk->bin_end) {
        walk->first = trip->next_blocks[walk->end / SS_BLOCK_SIZE - 1] * SS_BLOCK_SIZE;
    } else {
        ss_bin bin = {0};
        while (!bin.end && walk->next_slice < trip->slice_count)
            bin = trip->bins[walk->next_slice++ * trip->tile_count + worker->tile];
        if (!bin.end) return false;
        walk->first = bin.first_block * SS_BLOCK_SIZE;
        walk->bin_end = bin.end;
    }
    bool is_last = walk->first / SS_BLOCK_SIZE == (walk->bin_end - 1) / SS_BLOCK_SIZE;
    walk->block_end = is_last ? walk->bin_end : walk->first + SS_BLOCK_SIZE;
    walk->end = walk->first;
    return true;
}

/* Moves on to the next stretch that is the draw in hand's. False if there is none. */
static bool next_stretch(const ss_worker *worker, ss_walk *walk) {
    if (!find_triangle(worker, walk)) return false;
    const ss_triangle *triangles = worker->trip->triangles;
    uint32_t end_source = worker->job->end_source;
    if (ss_source_of(&triangles[walk->block_end - 1]) < end_source)
        walk->end = walk->block_end;
    else
        while (ss_source_of(&triangles[walk->end]) < end_source) walk->end++;
    return walk->end != walk->first;
}

const ss_job *ss_find_job(ss_worker *worker) {
    if (!find_triangle(worker, &worker->walk)) return NULL;
    return ss_job_of(worker->trip, ss_source_of(&worker->trip->triangles[worker->walk.first]));
}

uint32_t ss_skip_job(ss_worker *worker) {
    uint32_t count = 0;
    while (next_stretch(worker, &worker->walk)) count += worker->walk.end - worker->walk.first;
    return count;
}

bool ss_has_more_than(const ss_worker *worker, const ss_job *job) {
    const ss_trip *trip = worker->trip;
    const ss_bin *last = &trip->bins[(trip->slice_count - 1) * trip->tile_count + worker->tile];
    while (!last->end) last -= trip->tile_count;
    return ss_source_of(&trip->triangles[last->end - 1]) >= job->end_source;
}

/* ---- Clearing ---- */

void ss_guard_depths(ss_worker *worker) {
    uint32_t stride = worker->stride, used = worker->width * worker->samples;
    memset(worker->depths + stride * worker->height, 0xfe,
           SS_SPARE_ROWS * stride * sizeof(float)); /* −1.7e38 */
    for (uint32_t y = 0; y < worker->height; y++)
        ss_f4_store(&worker->depths[y * stride + used], ss_f4_splat(-INFINITY));
}

void ss_clear_depths(ss_worker *worker) {
    memset(worker->depths, SS_FAR_BYTE, worker->stride * worker->height * sizeof(float));
    ss_guard_depths(worker);
}

/* A little more than the tile, since coverage may stray. */
static size_t size_with_spares(const ss_worker *worker) {
    return sizeof(uint32_t) * worker->stride * (worker->height + SS_SPARE_ROWS);
}

/* After a tile's first draw, only the last one's box needs it. */
static void clear_owners(ss_worker *worker) {
    ss_box box = worker->covered;
    if (!worker->has_owners) memset(worker->owners, 0, size_with_spares(worker));
    for (int32_t y = box.bottom; worker->has_owners && y <= box.top; y++) {
        uint32_t *row = worker->owners + (uint32_t)y * worker->stride;
        SS_ROLLED for (uint32_t i = (uint32_t)box.left * worker->samples,
                       last = (uint32_t)box.right * worker->samples;
                       i <= last; i += 4) ss_i4_store(row + i, ss_i4_splat(0));
    }
    worker->has_owners = true;
    worker->covered = (ss_box){0, 0, (int32_t)worker->width - 1, (int32_t)worker->height - 1};
}

/* ---- Covering ---- */

/* Gives whether all four are specks. */
SS_INLINE bool place(const ss_triangle triangles[4], const ss_window *tile, ss_placed *out) {
    ss_corners at;
    SS_UNROLL for (int k = 0; k < 3; k++) {
        ss_load_corner(&at, k, triangles[0].corners, triangles[1].corners, triangles[2].corners,
                       triangles[3].corners);
        out->z[k] = at.z[k];
        if (k == 2) break;
        ss_f4_settle((ss_f4)at.x[k]);
        ss_f4_settle((ss_f4)at.y[k]);
    }
    ss_box4 box = ss_overlap(ss_sample_bounds(at.x, at.y, tile), tile->pixels);
    ss_i4 origin_x = ss_i4_opaque(box.left * SS_SUBPIXELS + SS_SUBPIXELS / 2);
    ss_i4 origin_y = ss_i4_opaque(box.bottom * SS_SUBPIXELS + SS_SUBPIXELS / 2);
    out->left = box.left;
    out->bottom = box.bottom;
    SS_UNROLL for (int k = 0; k < 3; k++) {
        out->x[k] = at.x[k] - origin_x;
        out->y[k] = at.y[k] - origin_y;
    }
    return ss_all_within(out, SS_SPECK_SIZE);
}

/* Triangles go four at a time, so the last is repeated up to a multiple of four. Gives a bit for each four
 * that are all specks. */
static uint32_t place_all(const ss_worker *worker, uint32_t first, uint32_t count, ss_placed *to) {
    const ss_triangle *four = &worker->triangles[first];
    ss_triangle last_four[4];
    uint32_t specks = 0;
    SS_ROLLED for (uint32_t done = 0; done < count; done += 4, four += 4) {
        if (count - done < 4) {
            SS_ROLLED for (uint32_t i = 0; i < 4; i++) last_four[i] = four[ss_min(i, count - done - 1)];
            four = last_four;
        }
        specks |= (uint32_t)place(four, &worker->window, to++) << done / 4;
    }
    return specks;
}

static bool has_shortcuts(const ss_worker *worker) {
    return worker->samples == 1 && !worker->in_order && !worker->job->can_discard;
}

/* The worker's triangles from `first` up to `end`. */
static void cover_triangles(ss_worker *worker, uint32_t first, uint32_t end) {
    for (; first < end; first += SS_COVER_BATCH) {
        uint32_t count = ss_min(end - first, SS_COVER_BATCH);
        ss_placed placed[SS_COVER_BATCH / 4];
        uint32_t specks = place_all(worker, first, count, placed);
        if (has_shortcuts(worker))
            ss_plot_specks(worker, first, count, placed, specks);
        else
            ss_scan(worker, first, count, placed);
    }
}

/* Where there are several draws, most are small, and need not cost a whole tile each. */
static void shrink_covered(ss_worker *worker, uint32_t count) {
    ss_i4 low = ss_i4_splat(INT32_MAX), high = ss_i4_splat(INT32_MIN); /* lanes 0 and 1 are x and y */
    for (const ss_triangle *each = worker->triangles + 1; each <= worker->triangles + count; each++) {
        SS_UNROLL for (int k = 0; k < 3; k++) {
            low = ss_i4_min(low, ss_i4_load(each->corners[k]));
            high = ss_i4_max(high, ss_i4_load(each->corners[k]));
        }
    }
    ss_i4 corner = {(int32_t)worker->left, (int32_t)worker->bottom};
    low = (low >> SS_SUBPIXEL_BITS) - corner, high = (high >> SS_SUBPIXEL_BITS) - corner;
    worker->covered = ss_box_overlap(worker->covered, (ss_box){low[0], low[1], high[0], high[1]});
}

static void cover_few(ss_worker *worker, ss_walk walk, uint32_t count, bool sets_owners) {
    const ss_trip *trip = worker->trip;
    worker->triangles = worker->few_triangles;
    for (ss_triangle *to = worker->few_triangles + 1; next_stretch(worker, &walk);
         to += walk.end - walk.first)
        memcpy(to, &trip->triangles[walk.first], (walk.end - walk.first) * sizeof *to);
    if (worker->job->is_shaded && !worker->only_depths) ss_make_facets(worker, count);
    if (worker->is_layered && sets_owners) shrink_covered(worker, count);

    if (count <= SS_MAX_SPANNED && !worker->is_layered && has_shortcuts(worker)) {
        ss_placed placed[SS_MAX_SPANNED / 4];
        place_all(worker, 1, count, placed);
        if (ss_fill_spans(worker, count, placed)) return;
        /* The owners that it left are all covered again, so they need no clearing. */
    }
    if (!worker->is_layered) ss_clear_depths(worker);
    cover_triangles(worker, 1, 1 + count);
}

/* A large mesh's vertices are far from the cache by now, and WebAssembly cannot prefetch. A short loop that
 * only reads has many loads under way at once. Neighbours share cache lines, so a few corners are enough. */
static void fetch_ahead(const ss_worker *worker, ss_walk walk) {
    const ss_triangle *all = worker->triangles;
    while (next_stretch(worker, &walk))
        SS_ROLLED for (const ss_triangle *it = all + walk.first; it + 3 < all + walk.end; it += 4) {
            SS_UNROLL for (int k = 0; k < 3; k++)(void)((const volatile ss_vertex *)it[k & 2].corners[k])->x;
        }
}

static void cover_many(ss_worker *worker, ss_walk walk) {
    worker->triangles = worker->trip->triangles;
    fetch_ahead(worker, walk);
    if (!worker->is_layered) ss_clear_depths(worker);
    while (next_stretch(worker, &walk)) cover_triangles(worker, walk.first, walk.end);
}

void ss_cover_tile(ss_worker *worker) {
    ss_walk start = worker->walk;
    uint32_t count = ss_skip_job(worker);

    bool sets_owners = !worker->in_order || worker->only_covers;
    if (sets_owners) clear_owners(worker);
    if (worker->in_order && !worker->has_fresh_depths)
        memset(worker->fresh_depths, 0xff, size_with_spares(worker));
    worker->has_fresh_depths |= worker->in_order;

    worker->has_one_owner = false;
    worker->has_facets = count <= SS_MAX_FACETS;
    if (worker->has_facets)
        cover_few(worker, start, count, sets_owners);
    else
        cover_many(worker, start);
    if (worker->in_order)
        ss_settle_quads(worker);
    else if (worker->candidate_count)
        ss_settle_candidates(worker);
}
