/* Ragged quads with one sample a pixel. The triangles that share one have its pixels between them, so their
 * lanes are joined as soon as the shader allows, and the quad is written once: see base/joins.h. */
#include "raster/fast/groups.h"

enum { QUADS_A_BATCH = SS_BATCH / 4 };

/* Each group gives two leaders, with the triangles of their first pixels. Masks have a bit for each leader.
 */
typedef struct batch {
    ss_spot quads[QUADS_A_BATCH + 4];
    ss_i4 owners[QUADS_A_BATCH + 4];
    uint32_t fresh[3]; /* by later pixel: it has a triangle that none before it has */
    uint32_t gaps;     /* some pixel has none */
    ss_joins joins;
} batch;

/* ---- Listing ---- */

SS_INLINE const uint32_t *owners_at(const ss_worker *worker, uint32_t place) {
    return worker->owners + (place >> 16) * ss_row_stride(1) + (place & 0xffff);
}

/* Gives each pixel with no triangle its quad's leader. A quad with none repeats the other in its group. */
SS_INLINE void fill_gaps(ss_i4 pixels[4], ss_i4 *places) {
    ss_i4 any = (ss_i4)ss_u4_max(ss_u4_max((ss_u4)pixels[0], (ss_u4)pixels[1]),
                                 ss_u4_max((ss_u4)pixels[2], (ss_u4)pixels[3]));
    ss_i4 leaders = ss_i4_select(pixels[0] == 0, any, pixels[0]);
    *places = ss_i4_select(any == 0, SS_SHUFFLE(*places, *places, 1, 0, 3, 2), *places);
    leaders = ss_i4_select(any == 0, SS_SHUFFLE(leaders, leaders, 1, 0, 3, 2), leaders);
    SS_UNROLL for (int k = 0; k < 4; k++) pixels[k] |= leaders & ss_i4_opaque(pixels[k] == 0);
}

/* Takes as many groups as fit, two at a time. So it may look at one after the last. */
static void list_leaders(const ss_worker *worker, const uint32_t *groups, uint32_t count, batch *out) {
    uint64_t fresh[3] = {0}, gaps = 0;
    uint32_t leaders = 0, quads = 0;
    SS_ROLLED for (; leaders < 2 * count; leaders += 4, groups += 2) {
        if (quads >= QUADS_A_BATCH) break;
        const uint32_t *first = owners_at(worker, groups[0]), *second = owners_at(worker, groups[1]);
        ss_i4 rows[4] = {ss_i4_load(first), ss_i4_load(first + ss_row_stride(1)), ss_i4_load(second),
                         ss_i4_load(second + ss_row_stride(1))};
        ss_i4 pixels[4], places = ss_i4_load_low(groups, 8);
        places = SS_SHUFFLE(places, places, 0, 0, 1, 1) + (ss_i4){0, 2, 0, 2};
        SS_UNROLL for (size_t i = 0; i < 2; i++) {
            out->owners[leaders + 2 * i] = SS_SHUFFLE(rows[2 * i], rows[2 * i + 1], 0, 1, 4, 5);
            out->owners[leaders + 2 * i + 1] = SS_SHUFFLE(rows[2 * i], rows[2 * i + 1], 2, 3, 6, 7);
            pixels[2 * i] = SS_SHUFFLE(rows[i], rows[i + 2], 0, 2, 4, 6);
            pixels[2 * i + 1] = SS_SHUFFLE(rows[i], rows[i + 2], 1, 3, 5, 7);
        }
        uint32_t empty =
            ss_i4_signs(ss_i4_min(ss_i4_min(pixels[0], pixels[1]), ss_i4_min(pixels[2], pixels[3])) == 0);
        if (empty) {
            gaps |= (uint64_t)empty << leaders;
            fill_gaps(pixels, &places);
        }
        ss_store_spots(out->quads + leaders, pixels[0], places);
        quads += 16;
        SS_UNROLL for (int k = 1; k < 4; k++) {
            ss_i4 seen = {0};
            SS_UNROLL for (int before = 0; before < k; before++) seen |= pixels[k] == pixels[before];
            uint32_t bits = ss_i4_signs(seen);
            fresh[k - 1] |= (uint64_t)bits << leaders;
            quads -= (uint32_t)__builtin_popcount(bits);
        }
    }
    for (leaders = ss_min(leaders, ss_min(2 * count, QUADS_A_BATCH));; leaders -= 2) {
        quads = leaders;
        SS_UNROLL for (int k = 0; k < 3; k++) {
            out->fresh[k] = (uint32_t)(~fresh[k] & (((uint64_t)1 << leaders) - 1));
            quads += (uint32_t)__builtin_popcount(out->fresh[k]);
        }
        if (quads <= QUADS_A_BATCH) break;
    }
    out->gaps = (uint32_t)gaps;
    out->joins.leader_count = leaders;
    out->joins.follower_count = quads - leaders;
}

static void list_followers(batch *self) {
    ss_spot *to = self->quads + self->joins.leader_count;
    ss_follower *follower = self->joins.followers;
    /* One loop, since the end of each is mispredicted. */
    uint64_t left = self->fresh[0] | (uint64_t)self->fresh[1] << 32;
    SS_UNROLL for (uint32_t first = 1; first < 4; first += 2, left = self->fresh[2]) {
        SS_ROLLED for (; left; left &= left - 1, to++, follower++) {
            uint32_t bit = (uint32_t)__builtin_ctzll(left), leader = bit % 32;
            const int32_t *triangle = (const int32_t *)&self->owners[leader] + first + bit / 32;
            ss_spot quad = {(uint32_t)*triangle, self->quads[leader].place};
            *follower = (ss_follower){self->owners[leader] == ss_i4_broadcast(triangle), leader};
            *to = quad;
        }
    }
}

/* ---- Painting ---- */

/* In a picture with an odd side, a quad can hang over the edge, where nothing may be touched. */
SS_INLINE void paint_owned(uint32_t *to, int32_t up, ss_i4 colors, ss_i4 owners) {
    uint32_t unseen;
    SS_UNROLL for (int lane = 0; lane < 4; lane++) *
        (owners[lane] ? to + (ptrdiff_t)(lane / 2) * up + lane % 2 : &unseen) = (uint32_t)colors[lane];
}

SS_INLINE void paint_groups(const ss_srgb *srgb, bool opaque, const ss_f4 *red, ss_canvas canvas,
                            const uint32_t *groups, const batch *self) {
    const ss_i4 *owners = self->owners;
    uint32_t gaps = self->gaps;
    SS_ROLLED for (const ss_f4 *end = red + self->joins.leader_count; red != end;
                   red += 2, owners += 2, groups++, gaps >>= 2) {
        uint32_t *to = ss_pixel_at(canvas, *groups & 0xffff, *groups >> 16);
        ss_i4 left = ss_encode_vector(srgb, opaque, red), right = ss_encode_vector(srgb, opaque, red + 1);
        if (__builtin_expect(gaps & 3, 0)) {
            paint_owned(to, canvas.up, left, owners[0]);
            paint_owned(to + 2, canvas.up, right, owners[1]);
        } else {
            ss_store_quads(to, canvas.up, left, right);
        }
    }
}

uint32_t ss_draw_joined_quads(ss_worker *worker, ss_canvas canvas, const uint32_t *groups, uint32_t count) {
    batch self;
    list_leaders(worker, groups, count, &self);
    list_followers(&self);
    worker->joins = self.joins.follower_count ? &self.joins : NULL;
    /* Few of these follow one another, and looking for those that do would cost more than it saved. */
    ss_shade_lone_quads(worker, self.quads, self.joins.leader_count + self.joins.follower_count);
    worker->joins = NULL;
    const ss_f4 *red = ss_fragment_outputs(worker)->f4;
    SS_WITH_ENCODING(worker, paint_groups, red, canvas, groups, &self);
    return self.joins.leader_count / 2;
}
