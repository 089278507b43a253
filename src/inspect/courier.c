/* Takes an analysis's values from its tiles to the caller.
 *
 * They are 16 bytes a pixel, and most of a picture is often background. So only a span of each tile's row is
 * copied, straight from the cache, and the rest is named as zeros afterwards. Only the calling thread can
 * hand parts over: the others leave theirs in a depot. */
#include "inspect/parts.h"

struct ss_courier {
    ss_part_fn *on_part; /* or NULL, where the depot is the caller's own array */
    float *depot;
    uint32_t width, height, columns;
    struct stretch {
        uint8_t left, right; /* within the tile */
        bool is_in_depot;
    } * stretches; /* for each row of the picture, and each column of tiles */
};
_Static_assert(SS_TILE_WIDTH <= UINT8_MAX, "a stretch's ends must fit");

ss_courier *ss_courier_create(const ss_inspector *inspector, const ss_findings *findings) {
    uint32_t width = inspector->picture->width, height = inspector->picture->height,
             columns = (width - 1) / SS_TILE_WIDTH + 1;
    ss_courier *self = SS_NEW(inspector->arena, ss_courier, 1);
    *self = (ss_courier){findings->on_values,
                         findings->values,
                         width,
                         height,
                         columns,
                         SS_NEW(inspector->arena, struct stretch, (size_t)columns * height)};
    if (self->on_part && ss_thread_count(inspector) > 1)
        self->depot = SS_NEW_RAW(inspector->arena, float, (size_t)4 * width * height);
    return self;
}

/* The values of the background in a span of whole blocks. */
static void clear_gaps(const uint8_t *flags, ss_span span, float *values) {
    for (uint32_t block = span.left; block < span.right; block += SS_FLAGS_A_BLOCK) {
        if (!ss_i4_any(~ss_i4_load(flags + block) & SS_PIXEL_COVERED * SS_EACH_BYTE)) continue;
        SS_UNROLL for (size_t x = block; x < block + SS_FLAGS_A_BLOCK; x++)
            ss_i4_store(values + 4 * x, ss_i4_load(values + 4 * x) & -(flags[x] & SS_PIXEL_COVERED));
    }
}

void ss_send_values(const ss_courier *self, ss_surveyed *tile, const ss_span *covered) {
    const bool to_depot = !self->on_part || tile->thread;
    for (uint32_t y = 0; y < tile->height; y++) {
        uint32_t left = covered[y].left, right = ss_min(covered[y].right, tile->width),
                 first = (uint32_t)ss_surveyed_row(tile, y) + left;
        if (!right) continue;
        float *values = tile->values + (size_t)4 * y * SS_SURVEY_STRIDE;
        clear_gaps(tile->flags + (size_t)y * SS_SURVEY_STRIDE, covered[y], values);
        if (to_depot)
            memcpy(self->depot + (size_t)4 * first, values + (size_t)4 * left,
                   sizeof(float[4]) * (right - left));
        else
            self->on_part(first, right - left, (const uint32_t *)values + (size_t)4 * left);
        self->stretches[(self->height - 1 - tile->bottom - y) * self->columns + tile->left / SS_TILE_WIDTH] =
            (struct stretch){(uint8_t)left, (uint8_t)right, to_depot};
    }
}

static void send_zeros(const ss_courier *self, uint32_t first, uint32_t end) {
    if (first == end) return;
    if (self->on_part)
        self->on_part(first, end - first, NULL);
    else
        memset(self->depot + (size_t)4 * first, 0, sizeof(float[4]) * (end - first));
}

void ss_send_the_rest(const ss_courier *self) {
    uint32_t done = 0;
    const struct stretch *it = self->stretches;
    for (uint32_t y = 0; y < self->height; y++)
        for (uint32_t x = 0; x < self->width; x += SS_TILE_WIDTH, it++) {
            if (!it->right) continue;
            uint32_t first = y * self->width + x + it->left;
            send_zeros(self, done, first);
            done = first + it->right - it->left;
            if (it->is_in_depot && self->on_part)
                self->on_part(first, done - first, (const uint32_t *)self->depot + (size_t)4 * first);
        }
    send_zeros(self, done, self->width * self->height);
}
