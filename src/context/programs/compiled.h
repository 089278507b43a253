/* A shader of a WebGL2 context, checked by itself. Each program that it is linked into shares its tree.
 *
 *   compiled.c    runs the front end's passes
 *   dialects.c    the two languages, and their directives
 *   tokens.c      what is settled between the preprocessor and the parser
 *   es100.c       what GLSL ES 1.00 lacks, and its tree may yet hold
 *   activity.c    which variables main can reach */
#pragma once

#include "context/context.h"
#include "context/programs/limits.h"
#include "glsl/dialects/dialect.h"
#include "glsl/tree/unit.h"

typedef struct ss_compiled {
    ss_belonging belonging;
    ss_arena arena;
    uint32_t holders;
    ss_dialect dialect; /* a row of dialects.c, which a text may change */
    ss_glsl_input input;
    ss_note_list notes;
    ss_unit *unit;

    /* By a variable's id. A uniform or an attribute that main cannot reach has lost its `first_use`. */
    bool *is_named;

    /* Of GLSL ES 1.00, whose stages must agree on them. */
    SS_LIST(const ss_token *) invariants;
    bool is_all_invariant;
    bool *is_invariant; /* by id */

    const struct ss_linked *placed_for; /* the program whose offsets the variables have now */
} ss_compiled;

/* `text` is UTF-8. NULL if it is refused. */
SS_API ss_compiled *ss_compiled_create(ss_context *context, ss_stage stage, const char *text, size_t size);
SS_API void ss_compiled_release(ss_compiled *compiled);

/* For a log: gives the error the line that `#line` asks for, and the source string's number as its `file`. */
void ss_renumber_error(const ss_compiled *compiled, ss_error *error);

static inline ss_compiled *ss_compiled_of(const ss_unit *unit) {
    return (ss_compiled *)((char *)unit->arena - offsetof(ss_compiled, arena));
}

/* Whether the shader's own text declares it, with this storage. */
static inline bool ss_is_declared_as(const ss_variable *variable, ss_storage storage) {
    return variable->storage == storage && !variable->predefined;
}

/* ---- The passes ---- */

extern const ss_dialect ss_context_es300, ss_context_es100;

/* Gives the unit the dialect that its first line asks for. */
void ss_choose_version(ss_compiled *compiled);
void ss_settle_tokens(ss_compiled *compiled);
/* Once the tree is checked. */
void ss_check_es100(ss_compiled *compiled);
void ss_find_activity(ss_compiled *compiled);

/* ---- walk.c ---- */

/* Put it first in a struct of your own. Each function sees a node before its parts, and may be NULL. */
typedef struct ss_visitor {
    void (*statement)(struct ss_visitor *self, const ss_statement *statement);
    void (*expression)(struct ss_visitor *self, const ss_expression *expression);
} ss_visitor;

/* Both take NULL. Neither follows a call. */
void ss_visit_statement(ss_visitor *visitor, const ss_statement *statement);
void ss_visit_expression(ss_visitor *visitor, const ss_expression *expression);
