/* Stage 2: culling and binning. Most triangles end here: they face away, lie off screen, or are so small
 * that they fall between the samples. The rest are listed under each tile that they touch. */
#include "raster/pipeline.h"

/* Blocks are claimed several at a time, so that threads seldom meet at the shared counter. */
enum { BLOCKS_A_CLAIM = 16 };

typedef struct binner {
    ss_worker *worker;
    ss_pass *pass;
    ss_bin *bins;
    int32_t columns, rows; /* of the region */
    ss_box pixels;         /* of the whole picture */
    int32_t reach;
    bool keep_clockwise, keep_counter_clockwise;
    uint32_t next_block, spare_blocks;
    bool full;
} binner;

static bool chain_block(binner *self, ss_bin *bin) {
    if (!self->spare_blocks) {
        if (self->full) return false;
        self->next_block = atomic_fetch_add(&self->pass->block_count, BLOCKS_A_CLAIM);
        self->full = self->next_block + BLOCKS_A_CLAIM > self->pass->block_capacity;
        if (self->full) return false;
        self->spare_blocks = BLOCKS_A_CLAIM;
    }
    uint32_t block = self->next_block++;
    self->spare_blocks--;
    if (bin->end)
        self->pass->next_blocks[bin->end / SS_BLOCK_SIZE - 1] = block;
    else
        bin->first_block = block;
    bin->end = block * SS_BLOCK_SIZE;
    return true;
}

SS_INLINE void append(binner *self, int32_t tile, ss_triangle triangle) {
    ss_bin *bin = &self->bins[tile];
    if (bin->end % SS_BLOCK_SIZE == 0 && !chain_block(self, bin)) return;
    self->pass->triangles[bin->end++] = triangle;
}

/* Swapping the first two vertices makes a clockwise triangle counter-clockwise, and keeps its last. */
SS_INLINE ss_triangle orient(const uint32_t vertices[3], uint32_t source, bool clockwise,
                             bool front_clockwise) {
    return (ss_triangle){{vertices[clockwise], vertices[!clockwise], vertices[2]},
                         clockwise == front_clockwise ? source : source | SS_BACK_FACING};
}

/* ---- Any triangle, one at a time ---- */

/* False if the whole tile is outside one of the edges: true at the corner that is furthest inside. */
static bool may_touch(const ss_pass *pass, ss_triangle triangle, int32_t column, int32_t row) {
    for (int k = 0; k < 3; k++) {
        ss_screen_vertex from = pass->vertices[triangle.vertices[k]];
        ss_screen_vertex to = pass->vertices[triangle.vertices[(k + 1) % 3]];
        int64_t a = from.y - to.y, b = to.x - from.x;
        int32_t x = (pass->region.left + column + (a > 0)) * SS_TILE_WIDTH * SS_SUBPIXELS;
        int32_t y = (pass->region.bottom + row + (b > 0)) * SS_TILE_HEIGHT * SS_SUBPIXELS;
        if (a * (x - from.x) + b * (y - from.y) < 0) return false;
    }
    return true;
}

/* `tiles` counts from the region's corner, and may reach outside it. */
static void append_to_tiles(binner *self, ss_triangle triangle, ss_box tiles) {
    bool has_corners = tiles.right > tiles.left && tiles.top > tiles.bottom;
    for (int32_t row = tiles.bottom > 0 ? tiles.bottom : 0; row <= tiles.top && row < self->rows; row++)
        for (int32_t column = tiles.left > 0 ? tiles.left : 0;
             column <= tiles.right && column < self->columns; column++)
            if (!has_corners || may_touch(self->pass, triangle, column, row))
                append(self, row * self->columns + column, triangle);
}

SS_INLINE ss_box4 tiles_of(ss_box4 pixels, ss_box region) {
    return (ss_box4){(pixels.left >> SS_TILE_WIDTH_BITS) - region.left,
                     (pixels.bottom >> SS_TILE_HEIGHT_BITS) - region.bottom,
                     (pixels.right >> SS_TILE_WIDTH_BITS) - region.left,
                     (pixels.top >> SS_TILE_HEIGHT_BITS) - region.bottom};
}

static void bin_exactly(binner *self, const uint32_t vertices[3], uint32_t source) {
    ss_corners at = ss_load_corners(self->pass->vertices, vertices, vertices, vertices, vertices);
    /* Twice the signed area: positive when the corners run counter-clockwise. */
    int64_t area = (int64_t)(at.x[1][0] - at.x[0][0]) * (at.y[2][0] - at.y[0][0]) -
                   (int64_t)(at.x[2][0] - at.x[0][0]) * (at.y[1][0] - at.y[0][0]);
    if (!(area > 0 && self->keep_counter_clockwise) && !(area < 0 && self->keep_clockwise)) return;

    ss_box4 pixels = ss_sample_bounds(at.x, at.y, self->reach, self->pixels);
    if (pixels.right[0] < pixels.left[0] || pixels.top[0] < pixels.bottom[0]) return;
    ss_box4 tiles = tiles_of(pixels, self->pass->region);
    append_to_tiles(self, orient(vertices, source, area < 0, self->pass->job->draw->clockwise),
                    (ss_box){tiles.left[0], tiles.bottom[0], tiles.right[0], tiles.top[0]});
}

static void bin_carefully(binner *self, const uint32_t vertices[3], uint32_t source) {
    bool needs_clipping = false;
    int32_t shared_sides = ~0;
    for (int k = 0; k < 3; k++) {
        ss_screen_vertex vertex = self->pass->vertices[vertices[k]];
        needs_clipping |= vertex.x == SS_OUTSIDE;
        shared_sides &= vertex.x == SS_OUTSIDE ? vertex.y : 0;
    }
    if (!needs_clipping) {
        bin_exactly(self, vertices, source);
    } else if (!shared_sides) {
        uint32_t polygon[SS_MAX_POLYGON];
        uint32_t count = ss_clip_triangle(self->worker, source, polygon);
        for (uint32_t i = 2; i < count; i++)
            bin_exactly(self, (uint32_t[]){polygon[0], polygon[i - 1], polygon[i]}, source);
    }
}

/* ---- The usual triangle, four at a time ---- */

/* In several tiles, outside the region, in need of clipping, or too thin for floats to tell which way it
 * faces. */
enum { NOT_SIMPLE = -1 };

/* What is known about a batch of triangles. Each mask has one bit a triangle. */
typedef struct verdicts {
    uint64_t kept;
    uint64_t clockwise;
    ss_row tiles; /* the one tile that it is in, or NOT_SIMPLE */
} verdicts;

static void judge(const binner *self, const uint32_t *indices, uint32_t count, verdicts *out) {
    const ss_screen_vertex *vertices = self->pass->vertices;
    ss_box picture = self->pixels, region = self->pass->region;
    int32_t reach = self->reach;
    ss_i4 keep_clockwise = ss_i4_splat(-self->keep_clockwise);
    ss_i4 keep_counter_clockwise = ss_i4_splat(-self->keep_counter_clockwise);
    uint64_t kept = 0, clockwise = 0;
    int32_t columns = self->columns, rows = self->rows;

    for (uint32_t i = 0; i < count; i += 4, indices += 12) {
        ss_corners at = ss_load_corners(vertices, indices, indices + 3, indices + 6, indices + 9);
        ss_i4 outside = ss_i4_min(ss_i4_min(at.x[0], at.x[1]), at.x[2]) == SS_OUTSIDE;
        SS_UNROLL for (int k = 0; k < 3; k++) at.x[k] &= ~outside; /* so that nothing below overflows */

        /* The area's two products. Rounding can make them equal, but never swaps their order. */
        ss_f4 forward = ss_f4_from_int(at.x[1] - at.x[0]) * ss_f4_from_int(at.y[2] - at.y[0]);
        ss_f4 backward = ss_f4_from_int(at.x[2] - at.x[0]) * ss_f4_from_int(at.y[1] - at.y[0]);
        ss_i4 wanted =
            ((forward >= backward) & keep_counter_clockwise) | ((forward <= backward) & keep_clockwise);

        ss_box4 pixels = ss_sample_bounds(at.x, at.y, reach, picture);
        ss_i4 empty = (pixels.right - pixels.left) | (pixels.top - pixels.bottom); /* in the sign bit */
        kept |= (uint64_t)ss_i4_signs((wanted & ~empty) | outside) << i;
        clockwise |= (uint64_t)ss_i4_signs(forward < backward) << i;

        ss_box4 tiles = tiles_of(pixels, region);
        ss_i4 in_region = ((ss_u4)tiles.left < (uint32_t)columns) & ((ss_u4)tiles.bottom < (uint32_t)rows);
        /* The products are equal for a triangle with a vertex outside, too. */
        ss_i4 simple =
            (tiles.left == tiles.right) & (tiles.bottom == tiles.top) & in_region & (forward != backward);
        out->tiles.i4[i / 4] = (tiles.bottom * columns + tiles.left) | ~simple;
    }
    out->kept = kept;
    out->clockwise = clockwise;
}

/* `count` is a multiple of 4, up to SS_BATCH. */
static void bin_batch(binner *self, const uint32_t *indices, uint32_t first, uint32_t count) {
    verdicts batch;
    judge(self, indices, count, &batch);
    bool front_clockwise = self->pass->job->draw->clockwise;
    for (uint64_t kept = batch.kept; kept; kept &= kept - 1) {
        uint32_t i = (uint32_t)__builtin_ctzll(kept);
        if (batch.tiles.i[i] == NOT_SIMPLE)
            bin_carefully(self, indices + 3 * i, first + i);
        else
            append(self, batch.tiles.i[i],
                   orient(indices + 3 * i, first + i, batch.clockwise >> i & 1, front_clockwise));
    }
}

void ss_bin_slice(ss_worker *worker, uint32_t slice) {
    ss_pass *pass = worker->pass;
    const ss_draw *draw = pass->job->draw;
    ss_box region = pass->region;
    binner self = {
        .worker = worker,
        .pass = pass,
        .bins = pass->bins + slice * pass->tile_count,
        .columns = region.right - region.left + 1,
        .rows = region.top - region.bottom + 1,
        .pixels = ss_all_pixels(draw),
        .reach = draw->samples > 1 ? SS_SAMPLE_REACH : 0,
        .keep_clockwise = draw->two_sided || draw->clockwise,
        .keep_counter_clockwise = draw->two_sided || !draw->clockwise,
    };
    memset(self.bins, 0, pass->tile_count * sizeof *self.bins);

    uint64_t total = draw->mesh->triangle_count;
    uint32_t next = (uint32_t)(total * slice / pass->slice_count);
    uint32_t end = (uint32_t)(total * (slice + 1) / pass->slice_count);
    while (next < end && !self.full) {
        const uint32_t *indices = draw->mesh->indices + 3 * (size_t)next;
        uint32_t count = ss_min(end - next, SS_BATCH) / 4 * 4;
        if (count)
            bin_batch(&self, indices, next, count);
        else
            bin_carefully(&self, indices, next);
        next += ss_max(count, 1);
    }
}
