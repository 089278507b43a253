/* Stage 3: coverage and depth. Each sample of a tile ends up with the nearest triangle that covers it. */
#include "raster/edges.h"

/* Steps through the blocks of a tile's bins, in the mesh's order. Start one with only `tile` set. */
typedef struct block_walk {
    uint32_t tile, slice;
    uint32_t first, end, bin_end; /* places in the pass's triangles */
} block_walk;

static bool next_block(const ss_pass *pass, block_walk *walk) {
    if (walk->end != walk->bin_end) {
        walk->first = pass->next_blocks[walk->first / SS_BLOCK_SIZE] * SS_BLOCK_SIZE;
    } else {
        ss_bin bin = {0};
        while (!bin.end && walk->slice < pass->slice_count)
            bin = pass->bins[walk->slice++ * pass->tile_count + walk->tile];
        if (!bin.end) return false;
        walk->first = bin.first_block * SS_BLOCK_SIZE;
        walk->bin_end = bin.end;
    }
    bool is_last = walk->first / SS_BLOCK_SIZE == (walk->bin_end - 1) / SS_BLOCK_SIZE;
    walk->end = is_last ? walk->bin_end : walk->first + SS_BLOCK_SIZE;
    return true;
}

/* A large mesh's vertices are far from the cache by now, and WebAssembly cannot prefetch. A short loop that
 * only reads has many loads under way at once, which the long set-up cannot. */
__attribute__((noinline)) static void fetch_ahead(const ss_pass *pass, uint32_t tile) {
    const volatile ss_triangle *triangles = pass->triangles;
    for (block_walk walk = {.tile = tile}; next_block(pass, &walk);)
        for (uint32_t i = 0; i < SS_BLOCK_SIZE; i += 4) (void)triangles[walk.first + i].source;
    for (block_walk walk = {.tile = tile}; next_block(pass, &walk);)
        for (uint32_t i = walk.first; i < walk.end; i += 4)
            (void)((const volatile ss_vertex *)triangles[i].corners[1])->x;
}

/* The columns past the picture's right edge start nearer than anything, so that no triangle takes them. */
static void clear_tile(ss_worker *worker) {
    uint32_t count = worker->stride * (SS_TILE_HEIGHT + 3), used = worker->width * worker->samples;
    memset(worker->depths, 0x7f, count * sizeof worker->depths[0]); /* 3.4e38 */
    memset(worker->owners, 0, count * sizeof worker->owners[0]);
    for (uint32_t y = 0; y < worker->height; y++)
        ss_f4_store(&worker->depths[y * worker->stride + used], ss_f4_splat(-INFINITY));
}

/* Triangles are set up four at a time, so a list repeats its last one up to a multiple of four. */
static void pad(ss_triangle *triangles, uint32_t count) {
    for (; count % 4; count++) triangles[count] = triangles[count - 1];
}

static void cover_few(ss_worker *worker, uint32_t tile, uint32_t count) {
    const ss_pass *pass = worker->pass;
    worker->triangles = worker->few_triangles;
    ss_triangle *to = worker->few_triangles + 1;
    for (block_walk walk = {.tile = tile}; next_block(pass, &walk); to += walk.end - walk.first)
        memcpy(to, &pass->triangles[walk.first], (walk.end - walk.first) * sizeof *to);
    pad(worker->few_triangles + 1, count);
    ss_make_facets(worker, count);

    for (uint32_t done = 0; done < count; done += SS_BLOCK_SIZE) {
        ss_setup setups[SS_BLOCK_SIZE / 4];
        uint32_t size = ss_min(count - done, SS_BLOCK_SIZE);
        ss_set_up(worker, 1 + done, size, setups);
        ss_scan(worker, 1 + done, size, setups);
    }
}

static void cover_many(ss_worker *worker, uint32_t tile) {
    const ss_pass *pass = worker->pass;
    worker->triangles = pass->triangles;
    bool plain = worker->samples == 1 && !pass->job->program->can_discard;
    fetch_ahead(pass, tile);
    for (block_walk walk = {.tile = tile}; next_block(pass, &walk);) {
        ss_setup setups[SS_BLOCK_SIZE / 4];
        uint32_t size = walk.end - walk.first;
        pad(&pass->triangles[walk.first], size);
        ss_set_up(worker, walk.first, size, setups);
        (plain ? ss_plot_specks : ss_scan)(worker, walk.first, size, setups);
    }
}

bool ss_cover_tile(ss_worker *worker, uint32_t tile) {
    const ss_pass *pass = worker->pass;
    uint32_t count = 0;
    for (block_walk walk = {.tile = tile}; next_block(pass, &walk);) count += walk.end - walk.first;
    if (!count) return false;
    clear_tile(worker);

    worker->has_facets = count <= SS_MAX_FACETS;
    if (worker->has_facets)
        cover_few(worker, tile, count);
    else
        cover_many(worker, tile);
    ss_settle_candidates(worker);
    return true;
}
