/* Reads the source a line at a time, and carries out the directives. */
#include "glsl/preprocess/preprocess.h"

#include "glsl/check/hint.h"
#include "glsl/dialects/dialect.h"

#include <string.h>

/* One `#if` that has not met its `#endif`. */
typedef struct conditional {
    ss_token opening;
    bool outer_skipped; /* the whole of it is in text that is left out */
    bool taken;         /* one of its groups has been chosen */
    bool has_else;
} conditional;

typedef struct reader {
    ss_preprocessor *preprocessor;
    ss_unit *unit;
    ss_lexer lexer;
    ss_token_list line; /* ending with its newline */
    ss_token_list text; /* lines whose macros are yet to be expanded, since a use may span several */
    SS_LIST(conditional) conditionals;
    bool skipping;
    bool has_code;
} reader;

static void read_line(reader *r) {
    r->line.count = 0;
    do SS_PUSH(r->unit->arena, r->line, ss_lex(&r->lexer));
    while (!ss_ends_line(&r->line.items[r->line.count - 1]));
    r->preprocessor->read_tokens += r->line.count;
    if (r->preprocessor->read_tokens > SS_MAX_READ_TOKENS)
        ss_reject_limit(r->unit, r->line.items, "with its includes, the shader passes the limit of %u tokens",
                        SS_MAX_READ_TOKENS);
}

static uint32_t tokens_from(const reader *r, const ss_token *token) {
    return r->line.count - 1 - (uint32_t)(token - r->line.items);
}

static void expand_text(reader *r) {
    if (r->text.count) ss_expand(r->preprocessor, r->text.items, r->text.count, &r->unit->tokens);
    r->text.count = 0;
}

static _Noreturn void refuse_spare_token(const reader *r, const ss_token *next) {
    ss_reject(r->unit, next, "unexpected %s in #%s", ss_describe_token(r->unit, next),
              r->line.items[1].name->text);
}

static void expect_line_end(const reader *r, const ss_token *next) {
    if (!ss_ends_line(next) && !ss_allows(r->unit, SS_ALLOWS_LOOSE_DIRECTIVES)) refuse_spare_token(r, next);
}

/* ---- #version ---- */

static bool is_directive(const reader *r, const char *name) {
    return r->line.items[0].kind == '#' && ss_spells(&r->line.items[1], name);
}

static _Noreturn void refuse_late_version(const reader *r) {
    ss_reject(r->unit, r->line.items,
              "#version must be the very first line: WebGL2 allows no blank line or comment above it");
}

static void read_version(reader *r) {
    read_line(r);
    const ss_token first = r->line.items[0];
    if (!is_directive(r, "version")) {
        for (; r->line.items[r->line.count - 1].kind != SS_TOKEN_END; read_line(r))
            if (is_directive(r, "version")) break;
        if (is_directive(r, "version")) refuse_late_version(r);
        if (first.kind == SS_TOKEN_STRAY) ss_reject_token(r->unit, &first, "'#version 300 es'");
        ss_reject(r->unit, &first, "the first line must be '#version 300 es'%s", ss_dialect_hint(r->unit));
    }
    const ss_token *line = r->line.items;
    if (ss_token_line(line) != 1) refuse_late_version(r);
    if (!ss_spells(&line[2], "300") || !ss_spells(&line[3], "es"))
        ss_reject(r->unit, &line[2], "the version must be '#version 300 es', the GLSL of WebGL2%s",
                  ss_dialect_hint(r->unit));
    expect_line_end(r, &line[4]);
}

/* ---- Conditionals ---- */

static bool test_condition(reader *r, const ss_token *name) {
    const ss_token *next = name + 1;
    bool holds;
    if (ss_spells(name, "ifdef") || ss_spells(name, "ifndef")) {
        if (!ss_token_is_word(next)) ss_reject(r->unit, next, "expected the name of a macro");
        holds = (next++->name->macro != NULL) == ss_spells(name, "ifdef");
    } else {
        next = ss_expand_condition(r->preprocessor, next, tokens_from(r, next));
        holds = ss_evaluate_condition(r->preprocessor, &next) != 0;
        /* To go on would be to guess at what the test was. */
        if (next->kind == '(' || next->kind == '=') refuse_spare_token(r, next);
    }
    expect_line_end(r, next);
    return holds;
}

static void open_conditional(reader *r, const ss_token *name) {
    bool holds = !r->skipping && test_condition(r, name);
    SS_PUSH(r->unit->arena, r->conditionals,
            (conditional){.opening = *name, .outer_skipped = r->skipping, .taken = holds});
    r->skipping = !holds;
}

/* #elif, #else and #endif. */
static void continue_conditional(reader *r, const ss_token *name) {
    if (r->conditionals.count == 0) ss_reject(r->unit, name, "#%s without #if", name->name->text);
    conditional *open = &r->conditionals.items[r->conditionals.count - 1];
    if (ss_spells(name, "endif")) {
        expect_line_end(r, name + 1);
        r->skipping = open->outer_skipped;
        r->conditionals.count--;
        return;
    }
    if (open->outer_skipped) return;
    if (open->has_else) ss_reject(r->unit, name, "#%s after #else", name->name->text);
    open->has_else = ss_spells(name, "else");
    if (open->has_else) expect_line_end(r, name + 1);
    r->skipping = open->taken || !(open->has_else || test_condition(r, name));
    open->taken |= !r->skipping;
}

/* ---- The other directives ---- */

static void line_directive(reader *r, const ss_token *next) {
    uint32_t following_line = ss_token_line(&r->line.items[r->line.count - 1]) + 1;
    expect_line_end(r, ss_renumber(r->preprocessor, next, tokens_from(r, next), following_line));
}

/* There are no extensions, and one that is not required may be missing. */
static void extension_directive(const reader *r, const ss_token *name) {
    if (!ss_token_is_word(name) || name[1].kind != ':')
        ss_reject(r->unit, name, "expected '#extension NAME : BEHAVIOR'");
    const ss_token *behavior = name + 2;
    bool required = ss_spells(behavior, "require"), wanted = required || ss_spells(behavior, "enable");
    if (!wanted && !ss_spells(behavior, "warn") && !ss_spells(behavior, "disable"))
        ss_reject(r->unit, behavior, "expected 'require', 'enable', 'warn' or 'disable'");
    expect_line_end(r, behavior + 1);
    if (r->has_code) ss_reject(r->unit, name - 1, "#extension must come before any code");
    if (wanted && ss_spells(name, "all"))
        ss_reject(r->unit, behavior, "'#extension all' takes only 'warn' or 'disable'");
    if (required)
        ss_reject(r->unit, name, "the extension '%s' is not available%s", name->name->text,
                  ss_name_hint(r->unit, name->name));
}

/* A pragma changes nothing here. WebGL2 ignores those that it cannot read, but refuses these few. */
static void pragma_directive(const reader *r, const ss_token *name) {
    if (ss_allows(r->unit, SS_ALLOWS_INCLUDE) && ss_spells(name, "once"))
        ss_include_once(r->preprocessor, name->file);
    if (ss_allows(r->unit, SS_ALLOWS_LOOSE_DIRECTIVES)) return;
    bool standard = ss_spells(name, "STDGL");
    name += standard;
    uint32_t count = tokens_from(r, name);
    bool has_value = count == 4 && name[1].kind == '(' && ss_token_is_word(&name[2]) && name[3].kind == ')';
    if (standard) {
        if (has_value && ss_spells(name, "invariant") && ss_spells(&name[2], "all") &&
            r->unit->stage == SS_STAGE_FRAGMENT)
            ss_reject(r->unit, name, "'#pragma STDGL invariant(all)' is only for vertex shaders");
    } else if (ss_spells(name, "optimize") || ss_spells(name, "debug")) {
        if (count == 1 || (has_value && !ss_spells(&name[2], "on") && !ss_spells(&name[2], "off")))
            ss_reject(r->unit, name, "'#pragma %s' takes (on) or (off)", name->name->text);
    }
}

static _Noreturn void error_directive(const reader *r, const ss_token *name) {
    const char *message = "#error";
    for (const ss_token *next = name + 1; !ss_ends_line(next) && next - name < 100; next++)
        message =
            ss_format(r->unit->arena, "%s%s%s", message, next->after_space ? " " : "", next->name->text);
    ss_reject(r->unit, name, "%s", message);
}

static bool is_left_to_dialect(const reader *r, const ss_token *name) {
    return r->unit->dialect->directive &&
           (ss_spells(name, "version") || ss_spells(name, "extension") || ss_spells(name, "pragma")) &&
           r->unit->dialect->directive(r->unit, name);
}

static void active_directive(reader *r, const ss_token *name) {
    if (is_left_to_dialect(r, name)) return;
    /* These four change how later text expands, so the text before them goes first. */
    if (ss_spells(name, "define")) {
        expand_text(r);
        ss_define_macro(r->preprocessor, name + 1, tokens_from(r, name + 1));
    } else if (ss_spells(name, "undef")) {
        expand_text(r);
        ss_undefine_macro(r->preprocessor, name + 1);
        expect_line_end(r, name + 2);
    } else if (ss_spells(name, "line")) {
        expand_text(r);
        line_directive(r, name + 1);
    } else if (ss_allows(r->unit, SS_ALLOWS_INCLUDE) && ss_starts_with(name->name->text, "include")) {
        expand_text(r);
        ss_include(r->preprocessor, name, tokens_from(r, name + 1));
    } else if (ss_spells(name, "extension")) {
        extension_directive(r, name + 1);
    } else if (ss_spells(name, "pragma")) {
        pragma_directive(r, name + 1);
    } else if (ss_spells(name, "error")) {
        error_directive(r, name);
    } else if (ss_spells(name, "version")) {
        ss_reject(r->unit, name, "#version may stand only once, on the first line");
    } else if (ss_spells(name, "include")) {
        ss_reject(r->unit, name, "GLSL has no #include: paste the code that you need into this file");
    } else if (!ss_ends_line(name) &&
               !(ss_spells(name, "warning") && ss_allows(r->unit, SS_ALLOWS_LOOSE_DIRECTIVES))) {
        ss_reject(r->unit, name, "%s is not a preprocessor directive", ss_describe_token(r->unit, name));
    }
}

static void directive(reader *r, const ss_token *name) {
    if (ss_spells(name, "if") || ss_spells(name, "ifdef") || ss_spells(name, "ifndef"))
        open_conditional(r, name);
    else if (ss_spells(name, "elif") || ss_spells(name, "else") || ss_spells(name, "endif"))
        continue_conditional(r, name);
    else if (!r->skipping)
        active_directive(r, name);
}

/* ---- Files ---- */

ss_token ss_read_file(ss_preprocessor *preprocessor, ss_file *file, uint32_t start, uint32_t end) {
    ss_unit *unit = preprocessor->unit;
    reader r = {.preprocessor = preprocessor, .unit = unit, .lexer = ss_lexer_create(unit, file, start, end)};
    if (file == unit->source && start == 0 && unit->dialect->has_version_line[unit->stage]) read_version(&r);

    while (!r.line.count || r.line.items[r.line.count - 1].kind != SS_TOKEN_END) {
        if (r.skipping) ss_skip_to_directive(&r.lexer);
        read_line(&r);
        if (r.line.items[0].kind == '#') {
            directive(&r, &r.line.items[1]);
        } else {
            for (uint32_t i = 0; i + 1 < r.line.count; i++) SS_PUSH(unit->arena, r.text, r.line.items[i]);
            r.has_code |= r.line.count > 1;
        }
    }
    if (r.conditionals.count) {
        const ss_token *opening = &r.conditionals.items[r.conditionals.count - 1].opening;
        ss_reject(unit, opening, "this #%s has no #endif", opening->name->text);
    }
    expand_text(&r);
    return r.line.items[r.line.count - 1];
}

static ss_file *open_text(ss_unit *unit, const char *name, const char *text) {
    return ss_add_file(unit, &(ss_piece){.name = name, .source = {text, strlen(text)}, .is_library = true});
}

static bool is_same_text(const ss_piece *a, const ss_piece *b) {
    return a->source.text == b->source.text && a->source.size == b->source.size;
}

/* Gives the token that ends the last piece of the unit's own source. */
static ss_token read_pieces(ss_preprocessor *preprocessor) {
    ss_unit *unit = preprocessor->unit;
    const ss_stage_input *stage = &unit->input->stages[unit->stage];
    const ss_piece *own = ss_own_piece(stage);
    ss_file **files = SS_NEW(unit->arena, ss_file *, stage->count);
    ss_token end = {0};
    for (uint32_t i = 0; i < stage->count; i++) {
        const ss_piece *piece = &stage->pieces[i];
        for (uint32_t k = 0; k < i; k++)
            if (is_same_text(piece, &stage->pieces[k])) files[i] = files[k];
        if (!files[i]) files[i] = is_same_text(piece, own) ? unit->source : ss_add_file(unit, piece);
        preprocessor->line_shift = 0;
        ss_token last = ss_read_file(preprocessor, files[i], piece->start, piece->end);
        if (files[i] == unit->source) end = last;
    }
    return end;
}

void ss_preprocess(ss_unit *unit) {
    const char *prelude_text = unit->dialect->preludes[unit->stage];
    const char *wrapper = unit->dialect->wrappers[unit->stage];
    ss_file *prelude = open_text(unit, unit->stage == SS_STAGE_VERTEX ? "<vertex prelude>" : "<prelude>",
                                 prelude_text ? prelude_text : "");
    ss_preprocessor preprocessor = {.unit = unit, .prelude = prelude};
    ss_predefine_macros(&preprocessor);
    ss_read_file(&preprocessor, prelude, 0, 0);
    const char *functions = unit->dialect->functions;
    if (functions) ss_read_file(&preprocessor, open_text(unit, "<functions>", functions), 0, 0);
    ss_token end = read_pieces(&preprocessor);
    if (wrapper && !unit->input->is_call)
        ss_read_file(&preprocessor, open_text(unit, "<wrapper>", wrapper), 0, 0);
    SS_PUSH(unit->arena, unit->tokens, end);
}
