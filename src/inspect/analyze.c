/* Flags and counts every pixel: whether it is covered, whether it is at an edge, and what is wrong with its
 * colour. */
#include "inspect/parts.h"

typedef struct analyst {
    uint8_t *flags;
    ss_courier *courier; /* NULL if no values are wanted */
    ss_edge_finder *edges;
    ss_patchwork marks;
    ss_pixel_counts counts[SS_MAX_THREADS];
} analyst;

/* ---- Tiles ---- */

/* The sum of all its bytes. */
static uint32_t total_of(ss_u4 bytes) {
    ss_u4 pairs = (bytes & 0x00ff00ff) + (bytes >> 8 & 0x00ff00ff), sums = (pairs & 0xffff) + (pairs >> 16);
    return sums[0] + sums[1] + sums[2] + sums[3];
}

/* How many of the flags in a row have that one. */
static uint32_t count_in_row(const uint8_t *flags, uint32_t flag) {
    ss_u4 counts = {0};
    SS_UNROLL_ALL for (uint32_t x = 0; x < SS_TILE_WIDTH; x += SS_FLAGS_A_BLOCK) counts +=
        (ss_u4)ss_i4_load(flags + x) >> __builtin_ctz(flag) & SS_EACH_BYTE;
    return total_of(counts);
}

/* Copies and counts a row's flags. Gives the blocks in which pixels are covered. */
static ss_span take_row(const uint8_t *flags, uint32_t width, uint8_t *to, ss_pixel_counts *counts) {
    ss_i4 all = {0};
    uint32_t blocks = 0;
    SS_UNROLL_ALL for (uint32_t x = 0; x < SS_TILE_WIDTH; x += SS_FLAGS_A_BLOCK) {
        ss_i4 block = ss_i4_load(flags + x);
        all |= block;
        blocks |= (uint32_t)ss_i4_any(block) << x / SS_FLAGS_A_BLOCK;
        if (width == SS_TILE_WIDTH) ss_i4_store(to + x, block);
    }
    if (!blocks) return (ss_span){0};
    if (width < SS_TILE_WIDTH) memcpy(to, flags, width);
    counts->covered += count_in_row(flags, SS_PIXEL_COVERED);
    if (ss_i4_any(all & ~(SS_PIXEL_COVERED * SS_EACH_BYTE))) {
        counts->nan += count_in_row(flags, SS_PIXEL_NAN);
        counts->negative += count_in_row(flags, SS_PIXEL_NEGATIVE);
        counts->clipped += count_in_row(flags, SS_PIXEL_CLIPPED);
    }
    return (ss_span){SS_FLAGS_A_BLOCK * (uint32_t)__builtin_ctz(blocks),
                     SS_FLAGS_A_BLOCK * (32 - (uint32_t)__builtin_clz(blocks))};
}

static void take_marks(void *context, ss_surveyed *tile) {
    analyst *self = context;
    if (!tile->has_marks) return;
    ss_i4 unmarked = {0};
    for (uint32_t y = 0; y < tile->height; y++) {
        const uint32_t *row = tile->marks + (size_t)y * SS_SURVEY_STRIDE;
        memcpy((uint32_t *)self->marks.words + ss_surveyed_row(tile, y), row, tile->width * sizeof *row);
        for (uint32_t x = 0; x < SS_TILE_WIDTH; x += 4) unmarked -= ss_i4_load(row + x) == 0;
    }
    self->counts[tile->thread].marked +=
        SS_TILE_WIDTH * tile->height - (uint32_t)(unmarked[0] + unmarked[1] + unmarked[2] + unmarked[3]);
    ss_patchwork_note(&self->marks, tile);
}

static void analyze_tile(void *context, ss_surveyed *tile) {
    analyst *self = context;
    ss_pixel_counts counts = self->counts[tile->thread];
    ss_span covered[SS_TILE_HEIGHT];
    for (uint32_t y = 0; y < tile->height; y++)
        covered[y] = take_row(tile->flags + (size_t)y * SS_SURVEY_STRIDE, tile->width,
                              self->flags + ss_surveyed_row(tile, y), &counts);
    self->counts[tile->thread] = counts;
    ss_flag_edges_in(self->edges, tile, covered);
    take_marks(self, tile);
    if (self->courier) ss_send_values(self->courier, tile, covered);
}

/* ---- The picture ---- */

static ss_pixel_counts sum_of(const analyst *self) {
    ss_pixel_counts all = {0};
    for (const ss_pixel_counts *own = self->counts; own < self->counts + SS_MAX_THREADS; own++)
        all = (ss_pixel_counts){all.covered + own->covered, all.nan + own->nan, all.negative + own->negative,
                                all.clipped + own->clipped, all.marked + own->marked};
    return all;
}

void ss_inspector_analyze(const ss_inspector *inspector, const ss_findings *findings) {
    const uint32_t width = inspector->picture->width, height = inspector->picture->height;
    analyst self = {findings->flags, .marks = ss_patchwork_create(inspector, findings->marks)};
    if (findings->values || findings->on_values) self.courier = ss_courier_create(inspector, findings);
    uint32_t with = SS_WITH_TRIANGLES | SS_WITH_NEARNESS | SS_WITH_TAGS | SS_WITH_INSTANCES | SS_WITH_FLAGS |
                    (findings->marks ? SS_WITH_MARKS : 0) | (self.courier ? SS_WITH_VALUES : 0);
    ss_survey survey = ss_survey_create(inspector, with, analyze_tile, &self);
    self.edges = ss_edge_finder_create(inspector, survey.with, findings->flags);
    memset(findings->flags, 0, (size_t)width * height);
    ss_take_survey(inspector, &survey);
    ss_flag_edges_between(self.edges);
    if (self.courier) ss_send_the_rest(self.courier);

    ss_pixel_counts all = sum_of(&self);
    if (all.marked) ss_patchwork_mend(&self.marks, 0, 0, width, height);
    if (findings->counts) *findings->counts = all;
}

uint32_t ss_inspector_read_marks(const ss_inspector *inspector, uint32_t *marks) {
    analyst self = {.marks = ss_patchwork_create(inspector, marks)};
    ss_survey survey = ss_survey_create(inspector, SS_WITH_MARKS, take_marks, &self);
    ss_take_survey(inspector, &survey);
    ss_patchwork_mend(&self.marks, 0, 0, inspector->picture->width, inspector->picture->height);
    return sum_of(&self).marked;
}
