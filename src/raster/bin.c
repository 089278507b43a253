/* Stage 2: culling and binning. Most triangles end here: they face away, lie off screen, or are so small
 * that they fall between the samples. The rest are listed under each tile that they touch. */
#include "raster/pipeline.h"

/* Blocks are claimed several at a time, so that threads seldom meet at the shared counter. */
enum { BLOCKS_A_CLAIM = 8 };

typedef struct binner {
    ss_worker *worker;
    ss_pass *pass;
    ss_bin *bins;
    int32_t columns, rows; /* of the region */
    ss_box4 picture;
    ss_window window;               /* the region's part of the picture */
    ss_i4 wide_columns, first_tile; /* for numbering the region's tiles, four at a time */
    ss_f4 facing;                   /* times a triangle's area, this is negative if the triangle is culled */
    uint32_t next_block, spare_blocks;
    bool full;
} binner;

SS_INLINE bool chain_block(binner *self, ss_bin *bin) {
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

SS_INLINE void append(binner *self, ss_bin *bin, ss_triangle *triangles, const ss_vertex *const corners[3],
                      uint32_t source) {
    if (__builtin_expect(bin->end % SS_BLOCK_SIZE == 0, 0) && !chain_block(self, bin)) return;
    triangles[bin->end++] = (ss_triangle){{corners[0], corners[1], corners[2]}, source};
}

/* Swapping the first two corners makes a clockwise triangle counter-clockwise, and keeps its last. */
SS_INLINE void turn_over(const ss_vertex *corners[3]) {
    const ss_vertex *first = corners[0];
    corners[0] = corners[1];
    corners[1] = first;
}

/* ---- Any triangle, one at a time ---- */

/* False if the whole tile is outside one of the edges: true at the corner that is furthest inside. */
static bool may_touch(const ss_pass *pass, ss_triangle triangle, int32_t column, int32_t row) {
    for (int k = 0; k < 3; k++) {
        const ss_vertex *from = triangle.corners[k], *to = triangle.corners[(k + 1) % 3];
        int64_t a = from->y - to->y, b = to->x - from->x;
        int32_t x = (pass->region.left + column + (a > 0)) * SS_TILE_WIDTH * SS_SUBPIXELS;
        int32_t y = (pass->region.bottom + row + (b > 0)) * SS_TILE_HEIGHT * SS_SUBPIXELS;
        if (a * (x - from->x) + b * (y - from->y) < 0) return false;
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
                append(self, &self->bins[row * self->columns + column], self->pass->triangles,
                       triangle.corners, triangle.source);
}

static void bin_exactly(binner *self, const ss_vertex *const corners[3], uint32_t source) {
    ss_corners at = ss_load_corners(corners, corners, corners, corners);
    /* Twice the signed area: positive when the corners run counter-clockwise. */
    int64_t area = (int64_t)(at.x[1][0] - at.x[0][0]) * (at.y[2][0] - at.y[0][0]) -
                   (int64_t)(at.x[2][0] - at.x[0][0]) * (at.y[1][0] - at.y[0][0]);
    if (area == 0 || (float)area * self->facing[0] < 0) return;

    ss_box4 pixels = ss_overlap(ss_sample_bounds(at.x, at.y, &self->window), self->picture);
    if (pixels.right[0] < pixels.left[0] || pixels.top[0] < pixels.bottom[0]) return;
    ss_box region = self->pass->region;
    ss_box tiles = {
        pixels.left[0] / SS_TILE_WIDTH - region.left, pixels.bottom[0] / SS_TILE_HEIGHT - region.bottom,
        pixels.right[0] / SS_TILE_WIDTH - region.left, pixels.top[0] / SS_TILE_HEIGHT - region.bottom};
    if ((area < 0) != self->pass->job->draw->clockwise) source |= SS_BACK_FACING;
    ss_triangle triangle = {{corners[0], corners[1], corners[2]}, source};
    if (area < 0) turn_over(triangle.corners);
    append_to_tiles(self, triangle, tiles);
}

static void bin_carefully(binner *self, const ss_vertex *const corners[3], uint32_t source) {
    bool needs_clipping = false;
    int32_t shared_sides = ~0;
    for (int k = 0; k < 3; k++) {
        needs_clipping |= corners[k]->x == SS_OUTSIDE;
        shared_sides &= corners[k]->x == SS_OUTSIDE ? corners[k]->y : 0;
    }
    if (!needs_clipping) {
        bin_exactly(self, corners, source);
    } else if (!shared_sides) {
        const ss_vertex *polygon[SS_MAX_POLYGON];
        uint32_t count = ss_clip_triangle(self->worker, source, polygon);
        for (uint32_t i = 2; i < count; i++)
            bin_exactly(self, (const ss_vertex *[]){polygon[0], polygon[i - 1], polygon[i]}, source);
    }
}

/* ---- The usual triangle, four at a time ---- */

enum { BATCH = 64 };

/* Up to BATCH triangles, and what is known about them. Each mask has one bit a triangle. */
typedef struct batch {
    const ss_vertex *corners[3 * BATCH];
    uint64_t kept;
    /* In several tiles, in need of clipping, or too thin for floats to tell which way it faces. */
    uint64_t awkward;
    uint64_t clockwise;                /* of the others */
    _Alignas(16) int32_t tiles[BATCH]; /* that the others are in */
} batch;

/* Four vertices' addresses at a time. */
SS_INLINE void locate(const ss_pass *pass, const uint32_t *indices, uint32_t count, const ss_vertex **to) {
    typedef uintptr_t addresses __attribute__((vector_size(4 * sizeof(uintptr_t))));
    uintptr_t first = (uintptr_t)pass->vertices, size = pass->vertex_size;
    SS_UNROLL for (uint32_t i = 0; i < count; i += 12, indices += 12, to += 12) {
        SS_UNROLL for (uint32_t k = 0; k < 12; k += 4) {
            addresses four =
                first + __builtin_convertvector((ss_u4)ss_i4_load(indices + k), addresses) * size;
            memcpy(to + k, &four, sizeof four);
        }
    }
}

/* A short batch is filled up with vertex 0. */
static void find_corners(const ss_pass *pass, uint32_t first, uint32_t count, batch *out) {
    const uint32_t *indices = pass->job->draw->mesh->indices + 3 * (size_t)first;
    uint32_t padded[3 * BATCH];
    if (count < BATCH) {
        memset(padded, 0, sizeof padded);
        indices = memcpy(padded, indices, 3 * count * sizeof *indices);
    }
    locate(pass, indices, 3 * BATCH, out->corners);
}

/* It may wrap around, but only for a vertex that is outside. */
SS_INLINE ss_f4 rise(ss_i4 from, ss_i4 to) { return ss_f4_from_int((ss_i4)((ss_u4)to - (ss_u4)from)); }

static void judge(const binner *self, uint32_t count, batch *in) {
    uint64_t kept = 0, awkward = 0, clockwise = 0;
    const ss_vertex *const *corners = in->corners;
    for (uint32_t i = 0; i < count; i += 4, corners += 12) {
        ss_corners at = ss_load_corners(corners, corners + 3, corners + 6, corners + 9);
        ss_i4 outside = ss_i4_opaque(ss_i4_min(ss_i4_min(at.x[0], at.x[1]), at.x[2]) == SS_OUTSIDE);

        /* Rounding can make the area's two products equal, but never swaps their order. */
        ss_f4 area =
            rise(at.x[0], at.x[1]) * rise(at.y[0], at.y[2]) - rise(at.x[0], at.x[2]) * rise(at.y[0], at.y[1]);
        ss_i4 culled = ss_i4_opaque(area * self->facing < 0.0f) & ~outside;
        if (ss_i4_signs(culled) == 0xf) continue;

        ss_box4 box = ss_sample_bounds(at.x, at.y, &self->window),
                seen = ss_overlap(box, self->window.pixels);
        ss_i4 empty = (seen.right - seen.left) | (seen.top - seen.bottom); /* in the sign bit */
        kept |= (uint64_t)(ss_i4_signs((culled | empty) & ~outside) ^ 0xf) << i;

        ss_i4 column = box.left >> SS_TILE_WIDTH_BITS, row = box.bottom >> SS_TILE_HEIGHT_BITS;
        ss_i4 straddles =
            (column - (box.right >> SS_TILE_WIDTH_BITS)) | (row - (box.top >> SS_TILE_HEIGHT_BITS));
        awkward |= (uint64_t)ss_i4_signs(straddles | outside | ss_i4_opaque(area == 0.0f)) << i;
        clockwise |= (uint64_t)ss_i4_signs((ss_i4)area) << i;
        ss_i4_store(&in->tiles[i], row * self->wide_columns + column - self->first_tile);
    }
    in->kept = kept & UINT64_MAX >> (BATCH - count);
    in->awkward = awkward & in->kept;
    in->clockwise = clockwise & in->kept & ~awkward;
}

SS_INLINE void append_each(binner *self, const batch *all, uint64_t which, uint32_t first,
                           uint64_t back_facing) {
    ss_triangle *triangles = self->pass->triangles;
    ss_bin *bins = self->bins;
    for (; which; which &= which - 1) {
        uint32_t i = (uint32_t)__builtin_ctzll(which);
        append(self, &bins[all->tiles[i]], triangles, &all->corners[3 * i],
               first + i + (uint32_t)(back_facing >> i & 1) * SS_BACK_FACING);
    }
}

static void bin_batch(binner *self, uint32_t first, uint32_t count) {
    batch all;
    find_corners(self->pass, first, count, &all);
    judge(self, count, &all);
    for (uint64_t left = all.clockwise; left; left &= left - 1)
        turn_over(&all.corners[3 * __builtin_ctzll(left)]);
    uint64_t back_facing = self->pass->job->draw->clockwise ? ~all.clockwise : all.clockwise;

    /* The mesh's order is kept: the simple triangles up to an awkward one, then that one, and so on. */
    for (uint64_t left = all.kept; left;) {
        uint64_t awkward = left & all.awkward, next = awkward & -awkward, simple = left & (next - 1);
        if (simple & back_facing)
            append_each(self, &all, simple, first, back_facing);
        else
            append_each(self, &all, simple, first, 0);
        if (!next) break;
        uint32_t i = (uint32_t)__builtin_ctzll(next);
        bin_carefully(self, &all.corners[3 * i], first + i);
        left ^= simple | next;
    }
}

void ss_bin_slice(ss_worker *worker, uint32_t slice) {
    ss_pass *pass = worker->pass;
    const ss_draw *draw = pass->job->draw;
    ss_box region = pass->region, picture = ss_all_pixels(draw);
    ss_box pixels = {region.left * SS_TILE_WIDTH, region.bottom * SS_TILE_HEIGHT,
                     (int32_t)ss_min((uint32_t)(region.right + 1) * SS_TILE_WIDTH, draw->width) - 1,
                     (int32_t)ss_min((uint32_t)(region.top + 1) * SS_TILE_HEIGHT, draw->height) - 1};
    binner self = {
        .worker = worker,
        .pass = pass,
        .bins = pass->bins + slice * pass->tile_count,
        .columns = region.right - region.left + 1,
        .rows = region.top - region.bottom + 1,
        .picture = ss_window_of(picture, 1).pixels,
        .window = ss_window_of(pixels, draw->samples),
        .wide_columns = ss_i4_splat(region.right - region.left + 1),
        .first_tile = ss_i4_splat(region.bottom * (region.right - region.left + 1) + region.left),
        .facing = ss_f4_splat(draw->two_sided   ? 0
                              : draw->clockwise ? -1
                                                : 1),
    };
    memset(self.bins, 0, pass->tile_count * sizeof *self.bins);

    uint64_t total = draw->mesh->triangle_count;
    uint32_t next = (uint32_t)(total * slice / pass->slice_count);
    uint32_t end = (uint32_t)(total * (slice + 1) / pass->slice_count);
    for (; next < end && !self.full; next += BATCH) bin_batch(&self, next, ss_min(end - next, BATCH));
}
