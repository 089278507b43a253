/* Between the preprocessor and the parser: reserved names, the context's limits, and ES 1.00's words. */
#include "context/programs/compiled.h"
#include "glsl/dialects/glsl/hosts.h"

#include <string.h>

/* ---- Names ---- */

static _Noreturn void refuse_prefix(const ss_unit *unit, const ss_token *name) {
    const char *text = name->name->text;
    ss_reject(unit, name, "names that start with '%.*s' are reserved",
              (int)(strchr(text + 1, '_') - text + 1), text);
}

static void write_number(ss_unit *unit, ss_token *token, unsigned value) {
    token->kind = SS_TOKEN_NUMBER;
    token->name = ss_intern_text(unit, ss_format(unit->arena, "%u", value));
}

static void settle_predefined(ss_unit *unit, ss_token *token) {
    const char *text = token->name->text;
    unsigned before = token[-1].kind;
    if (before == SS_TOKEN_TYPE || before == SS_TOKEN_IDENTIFIER || before == SS_TOKEN_STRUCT)
        refuse_prefix(unit, token);
    if (ss_is_among(text, "gl_MaxVertexUniformVectors gl_MaxFragmentUniformVectors"))
        write_number(unit, token, SS_CONTEXT_UNIFORM_VECTORS);
    if (ss_is_among(text, "gl_MaxVertexTextureImageUnits gl_MaxTextureImageUnits"))
        write_number(unit, token, SS_MAX_SLOTS);
    if (ss_is_among(text, unit->dialect->is_es100 ? "gl_MaxVaryingVectors" : "gl_MaxFragmentInputVectors"))
        write_number(unit, token, SS_CONTEXT_VARYING_VECTORS);
    if (!unit->dialect->is_es100) {
        if (ss_is_among(text, "gl_MaxVertexOutputVectors"))
            write_number(unit, token, SS_CONTEXT_VARYING_VECTORS + 1);
        return;
    }
    if (ss_is_among(text, "gl_FragDepth gl_MaxVertexOutputVectors gl_MaxFragmentInputVectors "
                          "gl_MinProgramTexelOffset gl_MaxProgramTexelOffset"))
        ss_reject(unit, token, "WebGL 1 has no '%.64s': it came with '#version 300 es'", text);
}

/* ES 1.00 frees the names of built-in functions, which turns off the checker's own rule on names. */
static void settle_names(ss_unit *unit) {
    for (ss_token *token = unit->tokens.items; token->kind != SS_TOKEN_END; token++) {
        if (token->kind != SS_TOKEN_IDENTIFIER || token->file->is_library) continue;
        const char *text = token->name->text;
        if (!strchr(text, '_')) continue;
        if (ss_starts_with(text, "webgl_") || ss_starts_with(text, "_webgl_")) refuse_prefix(unit, token);
        if (ss_starts_with(text, "gl_")) settle_predefined(unit, token);
        if (strstr(text, "__")) ss_reject(unit, token, "names with two underscores in a row are reserved");
    }
}

/* ---- GLSL ES 1.00 ---- */

/* The functions that came with an extension of WebGL 1's. WebGL2 has them only in ES 3.00. */
static const char extended_functions[] =
    "dFdx dFdy fwidth texture2DLodEXT texture2DProjLodEXT textureCubeLodEXT texture2DGradEXT "
    "texture2DProjGradEXT textureCubeGradEXT";

static void refuse_later_words(const ss_unit *unit) {
    for (const ss_token *token = unit->tokens.items; token->kind != SS_TOKEN_END; token++) {
        const ss_name *name = token->name;
        if (token->kind == SS_TOKEN_NUMBER && !strpbrk(name->text, "xX") && strpbrk(name->text, "fF"))
            ss_reject(unit, token, "WebGL 1 has no '%.64s': it came with '#version 300 es'", name->text);
        if (name->builtin && token[1].kind == '(' && !(name->marks & SS_MARK_DECLARED) &&
            ss_is_among(name->text, extended_functions))
            ss_reject(unit, token, "'%s' needs an extension that WebGL2 does not have: use '#version 300 es'",
                      name->text);
    }
}

/* Inputs may be invariant too, which ES 3.00 forbids. So the word is dropped, and its names are noted. */
static void note_invariants(ss_compiled *compiled) {
    ss_unit *unit = compiled->unit;
    ss_rewriter rewriter = {.unit = unit};
    for (const ss_token *first = unit->tokens.items, *end; first->kind != SS_TOKEN_END; first = end) {
        end = ss_item_end(first);
        bool is_list = first[1].kind == SS_TOKEN_IDENTIFIER && end[-1].kind == ';';
        for (const ss_token *token = first + 1; is_list && token < end; token += 2)
            is_list = token->kind == SS_TOKEN_IDENTIFIER && (token[1].kind == ',' || token[1].kind == ';');
        if (first->kind == SS_TOKEN_INVARIANT && (is_list || ss_spells(first + 1, "varying"))) {
            for (const ss_token *token = first; token < end; token = ss_skip_brackets(token))
                if (token->kind == SS_TOKEN_IDENTIFIER) SS_PUSH(unit->arena, compiled->invariants, token);
            first = is_list ? end : first + 1;
        }
        ss_copy_tokens(&rewriter, first, end);
    }
    ss_finish_rewriting(&rewriter);
}

void ss_settle_tokens(ss_compiled *compiled) {
    ss_unit *unit = compiled->unit;
    if (unit->dialect->is_es100) ss_adapt_words(unit);
    settle_names(unit);
    if (!unit->dialect->is_es100) return;
    note_invariants(compiled);
    ss_prune_prelude(unit);
    ss_refuse_words(unit);
    refuse_later_words(unit);
}
