/* What the overlays share. Faults and the wireframe are painted a tile at a time. Hairs cross tiles, so they
 * come last. */
#pragma once

#include "inspect/parts.h"

typedef struct ss_wirer ss_wirer;

typedef struct ss_easel {
    const ss_inspector *inspector;
    uint32_t overlays;
    ss_survey survey;
    uint32_t *pixels;
    float scale;        /* of line widths and patterns: 1, or more in a large picture */
    atomic_bool **seen; /* by a draw's coat, and then by instance. Only filled where it is asked */
    bool has_screen;    /* and other draws besides */
    uint32_t period;    /* of the faults' stripes, in pixels */
    const float *stripes, *mirrored_stripes;
    ss_wirer *wirer;
    ss_patchwork nearness; /* for hairs: of what each pixel shows; 0 or less if that hides none */
} ss_easel;

/* ---- overlay.c ---- */

/* Fills `seen` by a survey of its own. */
void ss_find_seen(ss_easel *easel);

/* ---- faces.c ---- */

enum { SS_FACE_BUCKET_BITS = 10 };

typedef struct ss_face_bucket {
    int32_t triangle;
    uint32_t face;
} ss_face_bucket;

/* The faces that have been met in a tile. Number 0 is the background, which may have others too. */
typedef struct ss_face_book {
    uint32_t count;
    uint32_t first_places[SS_MOST_FACES];             /* by face: a pixel that shows it */
    ss_face_bucket buckets[1 << SS_FACE_BUCKET_BITS]; /* by a triangle's hash: the last that had it */
} ss_face_book;

void ss_forget_faces(ss_face_book *book);
/* Of a row's pixels. The book must have room for more than that many new ones. `with` is the survey's. */
void ss_number_faces(ss_face_book *book, const ss_surveyed *tile, uint32_t with, uint32_t y,
                     uint32_t faces[SS_TILE_WIDTH]);

/* ---- wireframe.c ---- */

/* It runs the vertex shaders, so the passes that they read must have been drawn. */
ss_wirer *ss_wirer_create(ss_easel *easel);
void ss_wire_tile(const ss_wirer *self, const ss_surveyed *tile);

/* ---- hairs.c ---- */

/* Fills the tile's part of `nearness`. */
void ss_keep_nearness(const ss_easel *easel, const ss_surveyed *tile);
void ss_draw_hairs(const ss_easel *easel);

/* ---- Painting ---- */

#define SS_LANES ((ss_i4){0, 1, 2, 3})

/* The pixels of a tile's row. */
SS_INLINE uint32_t *ss_row_of(const ss_easel *easel, const ss_surveyed *tile, uint32_t y) {
    return (tile->pixels ? tile->pixels : easel->pixels + tile->corner) + (ptrdiff_t)y * tile->up;
}

/* Pixels are not premultiplied. Over opaque ones alpha rounds to exactly 1, which spares four divisions. */
SS_INLINE ss_i4 ss_mix_over(ss_i4 old, const float color[3], ss_f4 opacity, bool is_opaque) {
    ss_f4 below = is_opaque
                      ? 1.0f - opacity
                      : ss_f4_from_int(ss_i4_opaque((ss_i4)((ss_u4)old >> 24))) / 255.0f * (1.0f - opacity);
    ss_f4 alpha = opacity + below;
    ss_u4 mixed = (ss_u4)(is_opaque ? ss_i4_splat(255) : ss_i4_round_small(alpha * 255.0f)) << 24;
    SS_UNROLL for (int channel = 0; channel < 3; channel++) {
        ss_f4 sum =
            color[channel] * opacity + ss_f4_from_int(ss_i4_opaque(old >> 8 * channel & 0xff)) * below;
        mixed += (ss_u4)ss_i4_round_small(is_opaque ? sum : (ss_f4)(sum / alpha)) << 8 * channel;
    }
    return (ss_i4)mixed;
}

/* Four pixels, with a colour from 0 to 255 over them, each at its own opacity. */
SS_INLINE ss_i4 ss_painted(ss_i4 old, const float color[3], ss_f4 opacity) {
    if (ss_i4_signs(old >> 24 == -1) == 0xf) return ss_mix_over(old, color, opacity, true);
    return ss_i4_select(opacity > 0.0f, ss_mix_over(old, color, opacity, false), old);
}

/* These two take `count` words in a row, or the first four. They make no call, which would cost a loop its
 * registers. */
SS_INLINE ss_i4 ss_load_some(const uint32_t *words, uint32_t count) {
    if (__builtin_expect(count >= 4, true)) return ss_i4_load(words);
    return (ss_i4)(ss_u4){words[0], words[count / 2], words[count - 1], words[0]};
}
SS_INLINE void ss_store_some(uint32_t *to, uint32_t count, ss_i4 words) {
    if (__builtin_expect(count >= 4, true)) {
        ss_i4_store(to, words);
        return;
    }
    to[0] = (uint32_t)words[0];
    if (count > 1) to[1] = (uint32_t)words[1];
    if (count > 2) to[2] = (uint32_t)words[2];
}

SS_INLINE void ss_paint_over(uint32_t *pixels, uint32_t count, const float color[3], ss_f4 opacity) {
    ss_store_some(pixels, count, ss_painted(ss_load_some(pixels, count), color, opacity));
}

/* How much of a pixel a line covers, given how far apart their centres are. */
SS_INLINE ss_f4 ss_line_coverage(ss_f4 distance, float width) {
    return ss_f4_within((width + 1) / 2 - distance, 0, 1);
}
