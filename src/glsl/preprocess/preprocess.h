/* The preprocessor (section 3.5). */
#pragma once

#include "glsl/preprocess/lexer.h"

/* Fills in the unit's tokens: those of the dialect's prelude, the stage's pieces and the dialect's wrapper.
 */
void ss_preprocess(ss_unit *unit);

/* ---- Shared by the files of this folder ---- */

typedef struct ss_macro {
    SS_LIST(const ss_name *) parameters;
    const ss_token *body;
    uint32_t body_count;
    bool takes_arguments;
    bool is_variadic;   /* its last parameter takes all the arguments that are left */
    bool has_operators; /* `#` or `##` */
    bool predefined;
    bool expanding; /* its expansion is being read, so its name stands for itself */
} ss_macro;

typedef struct ss_preprocessor {
    ss_unit *unit;
    const ss_file *prelude;
    uint32_t line_shift, file; /* from `#line`; they change __LINE__ and __FILE__, but not messages */
    uint32_t macro_tokens;     /* made by expansion so far */
    uint32_t read_tokens;
    uint32_t depth;
    bool keeps_tested_names;      /* the name after `defined` is not expanded */
    struct ss_includer *includer; /* NULL until the first #include */
} ss_preprocessor;

/* Reads from one byte up to another, as ss_lexer_create takes them. Gives the token that ends it. */
ss_token ss_read_file(ss_preprocessor *preprocessor, ss_file *file, uint32_t start, uint32_t end);

/* The token lists below all end with a newline or the end of the source, which is not counted. */

void ss_predefine_macros(ss_preprocessor *preprocessor);
/* `line` starts at the macro's name. */
void ss_define_macro(ss_preprocessor *preprocessor, const ss_token *line, uint32_t count);
void ss_undefine_macro(ss_preprocessor *preprocessor, const ss_token *name);

/* Appends the tokens to `out`, with every macro replaced. */
void ss_expand(ss_preprocessor *preprocessor, const ss_token *tokens, uint32_t count, ss_token_list *out);

/* The index of a macro's parameter, or -1. */
int ss_find_parameter(const ss_macro *macro, const ss_name *name);
/* One argument, with its own macros replaced. */
ss_token_list ss_expand_argument(ss_preprocessor *preprocessor, const ss_token *use, ss_token_list argument);
/* Appends tokens of a macro's body or of an argument to its expansion, placed at its use. */
void ss_add_to_expansion(ss_preprocessor *preprocessor, const ss_token *use, const ss_token *tokens,
                         uint32_t count, bool is_argument, ss_token_list *expansion);

/* Replaces `defined` and macros in the rest of a directive's line. */
const ss_token *ss_expand_condition(ss_preprocessor *preprocessor, const ss_token *line, uint32_t count);
/* Evaluates the integer expression at `*next`, and moves past it. */
int32_t ss_evaluate_condition(ss_preprocessor *preprocessor, const ss_token **next);

/* Carries out a `#line`, given the tokens after that word. Gives the token that follows its numbers. */
const ss_token *ss_renumber(ss_preprocessor *preprocessor, const ss_token *tokens, uint32_t count,
                            uint32_t following_line);

/* ---- extras/: what GLSL ES 3.00 lacks ---- */

/* `name` is the word `include`, and `count` tokens follow it. */
void ss_include(ss_preprocessor *preprocessor, const ss_token *name, uint32_t count);
/* For `#pragma once`. */
void ss_include_once(ss_preprocessor *preprocessor, const ss_file *file);
/* Of a file of the library. */
bool ss_was_included(const ss_unit *unit, const char *name);
/* The index of the file that an `#include` in `from` means, or -1. `from` is NULL for a stage's own source.
 */
int32_t ss_find_include(ss_arena *arena, const ss_piece *files, uint32_t count, const char *from,
                        bool from_library, const char *path);

/* The expansion of a macro that has operators. The arguments are as they were written. */
ss_token_list ss_apply_operators(ss_preprocessor *preprocessor, const ss_token *use,
                                 const ss_token_list *arguments);

static inline bool ss_ends_line(const ss_token *token) { return token->kind <= SS_TOKEN_NEWLINE; }
