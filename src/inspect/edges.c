/* Finds the pixels that are on or beside a silhouette, another object or a jump in depth.
 *
 * That takes a pixel's eight neighbours. Most are in its own tile, and are looked at while it is in the
 * cache. Where two tiles meet, each leaves two lines of pixels in a seam, which is looked at last. */
#include "inspect/parts.h"

/* How many pixels' widths a surface must leave its own plane by, between two pixels, to count as a jump. */
static const float JUMP = 4;

/* In place of a triangle, beyond the picture's sides. Such a neighbour has no say. */
enum { OUTSIDE = -2 };

/* Lines of pixels, `stride` apart. The last two arrays may be NULL. */
typedef struct sheet {
    const int32_t *triangles;
    const float *nearness;
    const uint32_t *tags, *instances;
    ptrdiff_t stride;
} sheet;

/* All that run one way, with four lines each. Those between columns are laid on their sides, which makes no
 * difference to an edge. There is one at each side of the picture too. */
typedef struct seams {
    sheet lines;
    uint32_t count, length;
    uint32_t spacing, breadth; /* of a tile and of the picture, across them */
} seams;

struct ss_edge_finder {
    uint8_t *flags;
    uint32_t with;
    float tolerance;
    seams between_rows, between_columns;
};

/* ---- Four pixels in a line ---- */

SS_INLINE ptrdiff_t step_towards(int direction, ptrdiff_t stride) {
    return direction ? stride + direction - 2 : 1;
}

SS_INLINE ss_i4 differ(const uint32_t *words, ptrdiff_t step) {
    return ss_i4_opaque(ss_i4_load(words) != ss_i4_load(words + step));
}

/* A bit for each that is at an edge. */
static __attribute__((noinline)) uint32_t find_edges(const sheet *lines, ptrdiff_t at, float tolerance) {
    const ss_i4 own = ss_i4_load(lines->triangles + at);
    const ss_f4 distance = 1.0f / ss_f4_load(lines->nearness + at);
    ss_i4 edges = {0}; /* in the sign bits, which are also what tells the background */
    SS_UNROLL for (int direction = 0; direction < 4; direction++) {
        ss_i4 is_between = ~own, changes = {0};
        ss_f4 ratios[2];
        SS_UNROLL for (int side = 0; side < 2; side++) {
            ptrdiff_t step = step_towards(direction, lines->stride) * (2 * side - 1);
            ss_i4 other = ss_i4_load(lines->triangles + at + step), inside = ss_i4_opaque(other != OUTSIDE),
                  parted = own ^ other;
            if (lines->tags) parted |= ~own & differ(lines->tags + at, step);
            if (lines->instances) parted |= ~own & differ(lines->instances + at, step);
            edges |= parted & inside;
            is_between &= inside;
            changes |= ss_i4_opaque(own != other);
            ratios[side] = distance / (1.0f / ss_f4_load(lines->nearness + at + step));
        }
        /* Across a plane, 1 / distance changes evenly from one pixel to the next. */
        edges |= is_between & changes & ss_i4_opaque(ss_f4_abs(ratios[0] + ratios[1] - 2.0f) > tolerance);
    }
    return ss_i4_signs(edges);
}

/* A shortcut with no division: a mask of those whose nearness is plainly even. The background's is, away from
 * all else. `corner` is the first of their neighbours. */
SS_INLINE ss_i4 are_even(const float *corner, ptrdiff_t stride, ss_f4 tolerance) {
    ss_f4 own = ss_f4_load(corner + (stride + 1)), twice = own + own, squares = {0}, most = own * tolerance;
    SS_UNROLL for (int direction = 0; direction < 4; direction++) {
        ptrdiff_t step = step_towards(direction, stride);
        ss_f4 bend =
            ss_f4_load(corner + (stride + 1 - step)) + ss_f4_load(corner + (stride + 1 + step)) - twice;
        squares = direction ? squares + bend * bend : bend * bend;
    }
    return ss_i4_opaque(squares < most * most);
}

/* A mask of those whose eight neighbours have the same word as they. */
SS_INLINE ss_i4 are_alike(const uint32_t *words, ptrdiff_t stride) {
    ss_i4 own = ss_i4_load(words), changes = {0};
    SS_UNROLL for (int direction = 0; direction < 4; direction++) {
        ptrdiff_t step = step_towards(direction, stride);
        changes |= (own ^ ss_i4_load(words - step)) | (own ^ ss_i4_load(words + step));
    }
    return changes == 0;
}

/* Flags the pixels of a span, in the line that starts at `start`. Their flags lie `step` apart. It reads up
 * to four pixels past the span. */
SS_INLINE void flag_line(const sheet *lines, ptrdiff_t stride, ptrdiff_t start, ss_span span, float tolerance,
                         uint8_t *flags, ptrdiff_t step) {
    /* Less by far more than the two ways can differ in their rounding. */
    const ss_f4 stricter = ss_f4_within(ss_f4_splat(tolerance * 0.9f - 1e-5f), 0, 0.5f);
    for (uint32_t left = span.left; left < span.right; left += SS_TILE_WIDTH) {
        /* A bit for each pixel of a group that is plainly at no edge. */
        uint8_t plain[SS_TILE_WIDTH / 4 + 16] = {0};
        const uint32_t count = ss_min(span.right - left, SS_TILE_WIDTH), groups = (count + 3) / 4;
        const ptrdiff_t first = start + (ptrdiff_t)left;
        const float *corner = lines->nearness + first - stride - 1;
        SS_ROLLED for (uint8_t *to = plain; to != plain + groups; to++, corner += 4) *to =
            (uint8_t)ss_i4_signs(are_even(corner, stride, stricter));
        for (size_t i = 0; (lines->tags || lines->instances) && i < groups; i++) {
            ptrdiff_t at = first + 4 * (ptrdiff_t)i;
            ss_i4 alike = lines->tags ? are_alike(lines->tags + at, stride) : ss_i4_splat(-1);
            if (lines->instances) alike &= are_alike(lines->instances + at, stride);
            plain[i] &= ss_i4_signs(alike | ss_i4_load(lines->triangles + at));
        }
        plain[groups - 1] |= 0xf << (count - 4 * (groups - 1)) & 0xf;
        ss_i4_store(plain + groups, ss_i4_splat(0xf * SS_EACH_BYTE));
        for (uint32_t block = 0; block < groups; block += 16) {
            if (!ss_i4_any(ss_i4_load(plain + block) ^ 0xf * SS_EACH_BYTE)) continue;
            for (uint32_t i = block; i < block + 16; i++) {
                if (plain[i] == 0xf) continue;
                for (uint32_t edges = find_edges(lines, first + 4 * (ptrdiff_t)i, tolerance) & ~plain[i];
                     edges; edges &= edges - 1)
                    flags[(ptrdiff_t)(left + 4 * i + (uint32_t)__builtin_ctz(edges)) * step] |= SS_PIXEL_EDGE;
            }
        }
    }
}

/* ---- Seams ---- */

enum { SEAM_LINES = 4, MARGIN = 4 };

/* Which line of the picture a seam's line is. It is `breadth` or more if there is none. */
static uint32_t line_in_picture(const seams *all, uint32_t line) {
    return ss_min(line / SEAM_LINES * all->spacing, all->breadth) + line % SEAM_LINES - SEAM_LINES / 2;
}

/* They start as background, which is what a tile that is never visited has. */
static seams seams_create(ss_arena *arena, uint32_t with, uint32_t length, uint32_t spacing,
                          uint32_t breadth) {
    seams all = {
        .count = (breadth - 1) / spacing + 2, .length = length, .spacing = spacing, .breadth = breadth};
    size_t stride = (length + 3) / 4 * 4 + MARGIN, size = MARGIN + stride * all.count * SEAM_LINES;
    int32_t *triangles = memset(SS_NEW_RAW(arena, int32_t, size), 0xff, size * sizeof *triangles);
    float *nearness = SS_NEW_RAW(arena, float, size);
    for (size_t i = 0; i < size; i += 4) ss_f4_store(nearness + i, ss_f4_splat(SS_NO_NEARNESS));
    ss_i4_store(triangles, ss_i4_splat(OUTSIDE));
    for (uint32_t line = 0; line < all.count * SEAM_LINES; line++)
        for (size_t i = line_in_picture(&all, line) < breadth ? length : 0; i < stride; i++)
            triangles[MARGIN + line * stride + i] = OUTSIDE;
    all.lines =
        (sheet){triangles + MARGIN, nearness + MARGIN,
                with & SS_WITH_TAGS ? SS_NEW(arena, uint32_t, size) + MARGIN : NULL,
                with & SS_WITH_INSTANCES ? SS_NEW(arena, uint32_t, size) + MARGIN : NULL, (ptrdiff_t)stride};
    return all;
}

/* One way through a tile: where it starts in the picture, for how many pixels, and the step in its arrays. */
typedef struct extent {
    uint32_t start, size, step;
} extent;

static void copy_line(const void *seam, size_t to, const void *words, size_t from, extent along) {
    if (!seam) return;
    uint32_t *own = (uint32_t *)seam + to;
    const uint32_t *given = (const uint32_t *)words + from;
    if (along.step == 1)
        memcpy(own, given, along.size * sizeof *own);
    else
        for (size_t i = 0; i < along.size; i++) memcpy(own + i, given + i * along.step, sizeof *own);
}

/* A tile has lines in the seams at its two sides, and in the one after, if the last tile is one pixel across.
 */
static void leave_lines(const seams *all, const ss_surveyed *tile, extent along, extent across) {
    uint32_t first = across.start / all->spacing;
    for (uint32_t line = first * SEAM_LINES; line < ss_min(first + 3, all->count) * SEAM_LINES; line++) {
        uint32_t own = line_in_picture(all, line) - across.start;
        if (own >= across.size) continue;
        size_t to = line * (size_t)all->lines.stride + along.start, from = (size_t)own * across.step;
        copy_line(all->lines.triangles, to, tile->triangles, from, along);
        copy_line(all->lines.nearness, to, tile->nearness, from, along);
        copy_line(all->lines.tags, to, tile->tags, from, along);
        copy_line(all->lines.instances, to, tile->instances, from, along);
    }
}

/* The middle two lines of each. `flags` is at the picture's bottom left. */
static void flag_seams(const seams *all, float tolerance, uint8_t *flags, ptrdiff_t along, ptrdiff_t across) {
    for (uint32_t seam = 0; seam < all->count; seam++)
        for (uint32_t line = seam * SEAM_LINES + 1; line <= seam * SEAM_LINES + 2; line++) {
            uint32_t own = line_in_picture(all, line);
            if (own >= all->breadth) continue;
            flag_line(&all->lines, all->lines.stride, (ptrdiff_t)line * all->lines.stride,
                      (ss_span){0, all->length}, tolerance, flags + (ptrdiff_t)own * across, along);
        }
}

/* ---- The picture ---- */

ss_edge_finder *ss_edge_finder_create(const ss_inspector *inspector, uint32_t with, uint8_t *flags) {
    uint32_t width = inspector->picture->width, height = inspector->picture->height;
    ss_edge_finder *self = SS_NEW(inspector->arena, ss_edge_finder, 1);
    *self = (ss_edge_finder){flags, with, JUMP * ss_pixel_width(inspector),
                             seams_create(inspector->arena, with, width, SS_TILE_HEIGHT, height),
                             seams_create(inspector->arena, with, height, SS_TILE_WIDTH, width)};
    return self;
}

void ss_flag_edges_in(const ss_edge_finder *self, const ss_surveyed *tile, const ss_span *covered) {
    const sheet lines = {tile->triangles, tile->nearness, self->with & SS_WITH_TAGS ? tile->tags : NULL,
                         self->with & SS_WITH_INSTANCES ? tile->instances : NULL, SS_SURVEY_STRIDE};
    for (uint32_t y = 1; y + 1 < tile->height; y++) {
        ss_span near = {tile->width, 0};
        for (const ss_span *row = covered + y - 1; row <= covered + y + 1; row++)
            if (row->right)
                near = (ss_span){ss_min(near.left, ss_max(row->left, 2) - 1),
                                 ss_max(near.right, ss_min(row->right + 1, tile->width - 1))};
        flag_line(&lines, SS_SURVEY_STRIDE, (ptrdiff_t)y * SS_SURVEY_STRIDE, near, self->tolerance,
                  self->flags + ss_surveyed_row(tile, y), 1);
    }
    extent columns = {tile->left, tile->width, 1}, rows = {tile->bottom, tile->height, SS_SURVEY_STRIDE};
    leave_lines(&self->between_rows, tile, columns, rows);
    leave_lines(&self->between_columns, tile, rows, columns);
}

void ss_flag_edges_between(const ss_edge_finder *self) {
    ptrdiff_t width = (ptrdiff_t)self->between_rows.length;
    uint8_t *bottom_left = self->flags + (ptrdiff_t)(self->between_rows.breadth - 1) * width;
    flag_seams(&self->between_rows, self->tolerance, bottom_left, 1, -width);
    flag_seams(&self->between_columns, self->tolerance, bottom_left, -width, 1);
}
