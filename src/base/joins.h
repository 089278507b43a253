/* A quad of pixels that triangles share is in a batch once for each, and each needs only its own pixels. The
 * other lanes are there for derivatives, so work that no derivative depends on can be done once for all. */
#pragma once

#include "base/row.h"

/* A quad whose own lanes are to join those of an earlier one. No other of that leader's has any of them. */
typedef struct ss_follower {
    ss_i4 lanes; /* a mask */
    uint32_t leader;
} ss_follower;

/* A batch's leaders are its first quads, and its followers the rest. There is at least one of each. */
typedef struct ss_joins {
    uint32_t leader_count, follower_count;
    ss_follower followers[SS_BATCH / 4];
} ss_joins;

/* In `count` rows. Each points at its quad's place in the first. */
SS_INLINE void ss_join_lanes(ss_i4 lanes, const ss_f4 *from, ss_f4 *to, uint32_t count) {
    SS_UNROLL for (uint32_t i = 0; i < count; i++) to[i * SS_BATCH / 4] =
        ss_f4_select(lanes, from[i * SS_BATCH / 4], to[i * SS_BATCH / 4]);
}

/* Gives the leaders their followers' lanes of a colour's four rows. */
SS_INLINE void ss_join_colors(const ss_joins *joins, ss_row rgba[4]) {
    const ss_f4 *from = rgba->f4 + joins->leader_count;
    SS_ROLLED for (const ss_follower *it = joins->followers, *end = it + joins->follower_count; it != end;
                   it++, from++) ss_join_lanes(it->lanes, from, rgba->f4 + it->leader, 4);
}
