/* Plays one stage's script on four lanes. Unlike a kernel, it keeps every expression's value apart from the
 * others, so that any of them can be changed on the way. */
#pragma once

#include "inspect/replay/replay.h"
#include "ir/code.h"
#include "ir/script.h"

/* One of the user's expressions or steps. Those of both stages are numbered together. */
typedef struct ss_replay_site {
    const ss_script_site *site;
    uint32_t size, offset; /* in scalars. The size is 0 but for a scalar, a vector or a matrix */
    const ss_patch *patch; /* or NULL */
    bool repeats;
    SS_LIST(uint32_t) sources; /* sites whose values it passed on, or whose tests chose its value */
} ss_replay_site;

/* A test that has a say in what a variable holds from node `end` on: after its branch, or all through its
 * loop. */
typedef struct ss_guard {
    uint32_t variable, test, end;
} ss_guard;

typedef struct ss_player {
    const ss_ir *script;
    ss_arena *arena;
    ss_replay_site *sites; /* the last of them, at `output`, stands for the outputs */
    uint32_t output;
    uint32_t *numbers; /* by the script's site: 1 + its place in `sites`, or 0 */

    const ss_draw *draw;
    const float *row;
    ss_f4 *record; /* for the sites' values; or NULL */
    bool notes_sources;
    ss_i4 ports[SS_PORT_COUNT], outputs[SS_PORT_COUNT], discarded;
    uint32_t port_tags[SS_PORT_COUNT], output_tags[SS_PORT_COUNT];

    ss_i4 *values, **variables, *masks;
    uint32_t *tags, **variable_tags; /* 1 + the last site that each value went through */
    uint32_t *scopes;
    uint32_t *next;           /* by node: the next that has something to do */
    SS_LIST(uint32_t) loaded; /* the nodes of uniforms and inputs */
    bool *has_guards;         /* by node */
    SS_LIST(ss_guard) guards;
} ss_player;

/* player.c. It starts once `numbers` is filled in. */
void ss_player_start(ss_player *player);
/* After `draw` or `ports` have changed. */
void ss_player_load(ss_player *player);
/* Takes the nodes that it plays from `work`. False if that runs out. */
bool ss_player_run(ss_player *player, uint32_t *work);

/* sites.c. These serve the player, at the node `at`. */
void ss_pass_site(ss_player *player, uint32_t site, uint32_t at, ss_i4 active);
void ss_note_source(ss_player *player, uint32_t site, ss_value value, uint32_t at);
void ss_note_guards(ss_player *player, uint32_t at, uint32_t depth);

/* At the four pixels, of a value at the vertices. */
static inline ss_f4 ss_blend_corners(const float *spot, ss_f4 corners) {
    const float *weights = spot + SS_SPOT_WEIGHTS;
    return ss_f4_load(weights) * corners[1] + ss_f4_load(weights + 4) * corners[2] +
           ss_f4_load(weights + 8) * corners[3];
}
