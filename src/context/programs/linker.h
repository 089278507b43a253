/* The inside of a linked program. Unlike a scene's shader, it has only what is active, and nothing is bound
 * by its name.
 *
 *   linked.c       runs the passes
 *   attributes.c   locations
 *   uniforms.c     words and slots, and the list of active uniforms
 *   blocks.c       uniform blocks, and reading them from buffers
 *   captures.c     the varyings that transform feedback takes
 *   lowering.c     the kernels
 *   feedback.c     running transform feedback
 *   describe.c     all that GL's queries need, as JSON */
#pragma once

#include "api/shader.h"
#include "context/programs/captures.h"
#include "context/programs/compiled.h"
#include "glsl/link/link.h"

enum {
    SS_DEPTH_RANGE_WORDS = 3, /* every program's words start with gl_DepthRange's */
    SS_NO_WORD = -1,
};

/* A uniform as GL lists it: of a basic or a sampler type, or an array of one. */
typedef struct ss_active_uniform {
    const char *name; /* without an array's `[0]` */
    const ss_type *type;
    int32_t word;  /* its first; SS_NO_WORD for a block's member that is never read */
    uint32_t slot; /* of its first sampler */
    int32_t block; /* the first that holds it, or −1 */
    uint32_t at;   /* the word of that block at which it starts */
    bool by_row;
} ss_active_uniform;

/* A block, or one element of an array of them. */
typedef struct ss_active_block {
    const char *name;
    uint32_t size;         /* in bytes */
    uint32_t first, count; /* of its members among the uniforms */
    uint32_t shift;        /* from their words to this element's */
    bool is_in[2];         /* by stage */
} ss_active_block;

/* What linking gives to a variable. */
typedef struct ss_placement {
    uint32_t offset, first_slot;
    bool linked;
} ss_placement;

struct ss_linked {
    ss_belonging belonging;
    uint32_t holders;
    ss_compiled *stages[2];
    ss_build build; /* its `glsl` has the arena of all below, and borrows the stages' units */

    ss_placement *placements[2]; /* by stage, and a variable's id */
    uint32_t used_slots[2];
    uint32_t locations;

    SS_LIST(ss_active_uniform) uniforms;
    SS_LIST(ss_active_block) blocks;
    ss_word *words;

    ss_captures captures;
    ss_variant capturing;
};

/* `bindings` is what bindAttribLocation asked for, as "3 position 0 normal ", and `captures` what
 * transformFeedbackVaryings did, as "age speeds[1] ". NULL if linking fails. */
SS_API ss_linked *ss_linked_create(ss_context *context, ss_compiled *vertex, ss_compiled *fragment,
                                   const char *bindings, const char *captures, bool are_separate);

/* The `Description` of web/webgl/programs/description.ts. Free it with ss_text_destroy. */
SS_API char *ss_linked_describe(ss_linked *linked, ss_error *error);

/* Takes a block's members from a buffer's bytes. False, and nothing is read, if there are too few. */
SS_API bool ss_linked_read_block(ss_linked *linked, uint32_t index, const uint8_t *bytes, size_t size);

/* ---- The passes ---- */

/* Gives the stages' variables this program's offsets, which another's link may have changed. */
void ss_place_variables(ss_linked *linked);

/* Gives a bit for each location of the active ones. */
uint32_t ss_locate_attributes(const ss_compiled *vertex, const char *bindings);
void ss_list_uniforms(ss_linked *linked);
void ss_list_blocks(ss_linked *linked);
/* Last of all: it changes the offsets of the varyings. */
void ss_link_captures(ss_linked *linked, const char *names);
/* Fills in as much of the ss_reflection as a trace shows. */
void ss_reflect_uniforms(ss_linked *linked);

/* Gives the variable, and its twin in the other stage if that is not NULL, the next words. */
void ss_allot_words(ss_linked *linked, ss_variable *variable, ss_variable *twin);

/* Adds the uniform to the list, or each of its parts if it is made of structs. */
void ss_add_active_uniform(ss_linked *linked, ss_active_uniform whole);

/* Three texts as one. Names may be longer than ss_format's result. */
const char *ss_join(ss_arena *arena, const char *first, const char *second, const char *third);
