/* A unit: one stage's source, and all that the passes learn about it. Each pass has a folder, and they run
 * in this order:
 *
 *   preprocess → parse → check → link → lower (for the CPU), print (for the GPU)
 *
 * A pass that finds a fault calls ss_reject, which jumps out. All memory is in one arena. */
#pragma once

#include "glsl/glsl.h"
#include "glsl/tree/ast.h"
#include "glsl/tree/limits.h"

typedef SS_LIST(ss_note) ss_note_list;

/* A `#line`: what it adds to the lines from `first_line` on, and the number of their source string. */
typedef struct ss_renumbering {
    uint32_t first_line, shift, file;
} ss_renumbering;

typedef struct ss_unit {
    ss_arena *arena;
    ss_stage stage;
    const struct ss_dialect *dialect;
    const ss_glsl_input *input; /* only until the stages are linked */
    const char *entry;          /* as in ss_stage_input */
    ss_file *source;            /* of the piece with no name, or else the user's last */
    ss_name *names;
    ss_note_list *notes; /* shared by the stages */

    /* From the preprocessor. */
    ss_token_list tokens;     /* of all its files, ending with SS_TOKEN_END */
    SS_LIST(ss_file *) files; /* all that were read, `source` first */
    uint32_t comment_bytes_read;
    uint32_t version;          /* from a `#version` that the dialect has read, or 0 */
    bool works_out_attributes; /* so they are globals, whose first values are not constants */

    /* From the checker. */
    SS_LIST(const ss_statement *) top_level;
    SS_LIST(ss_variable *) variables; /* all of them, in order; a variable's `id` is its index here */
    SS_LIST(ss_function *) functions;
    SS_LIST(const ss_block *) blocks;
    bool has_loops, has_dynamic_indices;
    bool chooses_samplers; /* it indexes, at run time, an array of structs that hold them */
    uint32_t used_slots;   /* from the linker: a bit for each sampler of the uniforms in use */
    const ss_function *main;
    const struct ss_hlsl_state *hlsl;
    const struct ss_unit *next; /* of a vertex shader: the fragment shader, which is checked first, or NULL */
    /* Of a fragment shader, by location. An array is at several. */
    const ss_variable *outputs[SS_MAX_OUTPUTS];

    bool is_opaque; /* as ss_glsl_make_opaque asks */

    SS_LIST(ss_renumbering) renumberings; /* in the order read. Only a context's logs heed them */
} ss_unit;

/* A vertex shader's output, or a fragment shader's input. */
static inline bool ss_is_varying(const ss_unit *unit, ss_storage storage) {
    return storage == (unit->stage == SS_STAGE_VERTEX ? SS_STORAGE_OUTPUT : SS_STORAGE_INPUT);
}

/* A new unit, which knows the dialect's own words. The stage must have a piece. */
ss_unit *ss_unit_create(ss_arena *arena, const ss_glsl_input *input, ss_stage stage, ss_note_list *notes);

/* The piece that a unit's `source` is made from. */
const ss_piece *ss_own_piece(const ss_stage_input *stage);

/* Copies a piece's whole text into a new file of the unit's. */
ss_file *ss_add_file(ss_unit *unit, const ss_piece *piece);

/* Formats into the arena. The text is cut at the length of a message. */
SS_PRINTF(2, 3) const char *ss_format(ss_arena *arena, const char *format, ...);

/* Not valid in the dialect. */
SS_PRINTF(3, 4) _Noreturn void ss_reject(const ss_unit *unit, const ss_token *at, const char *format, ...);
/* Valid, but out of our reach. The message names what is. */
SS_PRINTF(3, 4)
_Noreturn void ss_reject_unsupported(const ss_unit *unit, const ss_token *at, const char *format, ...);
/* Past a limit. `format` has one %u, for the limit. */
_Noreturn void ss_reject_limit(const ss_unit *unit, const ss_token *at, const char *format, unsigned limit);

/* Adds a note, unless it is there already. `at` may be NULL. */
SS_PRINTF(4, 5)
void ss_add_note(const ss_unit *unit, ss_note_kind kind, const ss_token *at, const char *format, ...);
void ss_keep_note(ss_arena *arena, ss_note_list *notes, ss_note note);

/* Whether any expression names one of the stage's predefined variables. */
bool ss_uses(const ss_unit *unit, ss_predefined which);

/* ---- type.c ---- */

/* As the unit's language spells it: vec3, or float3. */
const char *ss_type_name(const ss_unit *unit, const ss_type *type);
/* With the precision of the word that it, or what it is a part of, was declared with: half3. That may be
 * NULL. Only an array's name takes memory. */
const char *ss_type_as_written(const ss_unit *unit, ss_arena *arena, const ss_type *type,
                               const ss_token *word);
const ss_type *ss_array_type(const ss_unit *unit, const ss_type *element, uint32_t count);

/* ---- names.c ---- */

ss_name *ss_intern(ss_unit *unit, const char *text, size_t size);
ss_name *ss_intern_text(ss_unit *unit, const char *text);
void ss_intern_keywords(ss_unit *unit);

/* The same name as another unit holds it, or NULL. */
const ss_name *ss_find_name(const ss_unit *unit, const char *text);

bool ss_spells(const ss_token *token, const char *text);
bool ss_starts_with(const char *text, const char *prefix);
