/* The rows of the table of dialects for a context's two languages. They bind no names and read no comments.
 */
#include "context/programs/compiled.h"
#include "glsl/dialects/glsl/hosts.h"

static bool converts(ss_conversion_place place, const ss_type *from, const ss_type *to) {
    return ss_es300.converts(place, from, to);
}

const ss_dialect ss_context_es300 = {
    .name = "context300",
    .keywords = ss_es300_keywords,
    .has_version_line = {true, true},
    .keeps_normals = true,
    .is_cpu_only = true,
    .converts = converts,
    .preludes = {ss_es300_vertex_prelude, ss_es300_fragment_prelude},
};

/* ---- GLSL ES 1.00 ---- */

/* The word `version` if the text starts with that directive; and then `number` is what follows it. */
static bool starts_with_version(ss_unit *unit, ss_token *word, ss_token *number) {
    ss_lexer lexer = ss_lexer_create(unit, unit->source, 0, 0);
    do *word = ss_lex(&lexer);
    while (word->kind == SS_TOKEN_NEWLINE);
    if (word->kind != '#') return false;
    *word = ss_lex(&lexer);
    *number = ss_lex(&lexer);
    return ss_spells(word, "version");
}

static void read_version(ss_unit *unit, const ss_token *name) {
    ss_token first, number;
    if (!starts_with_version(unit, &first, &number) || first.start != name->start)
        ss_reject(unit, name, "#version must come before all else but comments");
    if (!ss_spells(name + 1, "100") || !ss_ends_line(name + 2))
        ss_reject(unit, name + 1, "WebGL2 takes '#version 300 es' and '#version 100', and no other");
}

/* WebGL2 has no extension for these shaders, but one may be asked for, even after code (WebGL 1, "GLSL ES
 * #extension directive location"). */
static bool asks_for_extension(const ss_token *name) {
    return ss_token_is_word(name) && name[1].kind == ':' &&
           (ss_spells(name + 2, "warn") || (ss_spells(name + 2, "enable") && !ss_spells(name, "all"))) &&
           ss_ends_line(name + 3);
}

static bool read_directive(ss_unit *unit, const ss_token *name) {
    if (ss_spells(name, "extension")) return asks_for_extension(name + 1);
    if (ss_spells(name, "version")) {
        read_version(unit, name);
        return true;
    }
    if (!ss_spells(name + 1, "STDGL")) return false;
    ss_compiled_of(unit)->is_all_invariant |=
        ss_spells(name + 2, "invariant") && name[3].kind == '(' && ss_spells(name + 4, "all");
    return true;
}

#define ES100                                                                                                \
    "#define __VERSION__ 100\n#define GL_ES 1\n#define GL_FRAGMENT_PRECISION_HIGH 1\n"                       \
    "precision lowp sampler2D;\nprecision lowp samplerCube;\n"

const ss_dialect ss_context_es100 = {
    .name = "context100",
    .host = SS_HOST_WEBGL1,
    .keywords = ss_es300_keywords,
    .directive = read_directive,
    .frees_names = true,
    .starts_globals = true,
    .keeps_normals = true,
    .is_cpu_only = true,
    .is_es100 = true,
    .converts = converts,
    .preludes =
        {ES100 "precision highp float;\nprecision highp int;\n",
         ES100 "precision mediump int;\nout mediump vec4 gl_FragColor;\nout mediump vec4 gl_FragData[1];\n"},
};

void ss_choose_version(ss_compiled *compiled) {
    ss_token word, number;
    if (!starts_with_version(compiled->unit, &word, &number) || !ss_spells(&number, "300"))
        compiled->dialect = ss_context_es100;
}
