#include "glsl/preprocess/lexer.h"

#include "glsl/preprocess/characters.h"

enum { END = -1 };

static uint32_t newline_size(const char *text) { return text[0] == '\r' && text[1] == '\n' ? 2 : 1; }

/* Whether bytes are characters in UTF-8, none of them the U+FFFD that stands for bytes that were not. */
static bool is_legible(const char *at, const char *end) {
    while (at < end) {
        if (ss_starts_with(at, "\xEF\xBF\xBD")) return false;
        unsigned char lead = (unsigned char)*at++;
        if (lead < 0x80) continue;
        if (lead < 0xC2 || lead > 0xF4) return false;
        for (int rest = 1 + (lead >= 0xE0) + (lead >= 0xF0); rest > 0; rest--)
            if ((*at++ & 0xC0) != 0x80) return false;
    }
    return true;
}

/* A backslash at the end of a line joins the next one to it. But in Shift-JIS, GBK and Big5 the same byte is
 * also the second half of some characters, so it joins nothing where it ends text that cannot be read.
 * Gives the bytes to step over, or 0. */
static uint32_t joint_size(const ss_lexer *lexer) {
    const char *text = lexer->file->text;
    uint32_t at = lexer->at, after = at + 1;
    if (ss_allows(lexer->unit, SS_ALLOWS_LOOSE_SPACES))
        while (ss_is_blank(text[after])) after++;
    if (after >= lexer->end || !ss_is_newline(text[after])) return 0;
    if (at > 0 && text[at - 1] & 0x80) {
        uint32_t line = at;
        while (line > 0 && !ss_is_newline(text[line - 1])) line--;
        if (!is_legible(text + line, text + at)) return 0;
    }
    return after + newline_size(text + after) - at;
}

/* The next character, after stepping over any backslash that continues the line. */
static int peek(ss_lexer *lexer) {
    const char *text = lexer->file->text;
    for (uint32_t size; text[lexer->at] == '\\' && (size = joint_size(lexer));) lexer->at += size;
    return lexer->at < lexer->end ? (unsigned char)text[lexer->at] : END;
}

static int peek_second(ss_lexer lexer) {
    if (peek(&lexer) == END) return END;
    lexer.at++;
    return peek(&lexer);
}

static void skip_line_comment(ss_lexer *lexer) {
    ss_comment comment = {.start = lexer->at, .alone = !lexer->line_has_token};
    const char *text = lexer->file->text;
    for (int c; (c = peek(lexer)) != END && !ss_is_newline(c);) {
        uint32_t at = lexer->at + 1;
        while (at < lexer->end && !ss_is_newline(text[at]) && text[at] != '\\') at++;
        lexer->at = at;
    }
    comment.end = lexer->at;
    /* They stay in order, though the file be read again. */
    uint32_t count = lexer->file->comments.count;
    if (!count || lexer->file->comments.items[count - 1].start < comment.start)
        SS_PUSH(lexer->unit->arena, lexer->file->comments, comment);
}

static void skip_block_comment(ss_lexer *lexer, uint32_t start) {
    for (int previous = 0;;) {
        int c = peek(lexer);
        if (c == END)
            ss_reject(lexer->unit, &(ss_token){.file = lexer->file, .blame = start},
                      "this comment is never closed with '*/'");
        lexer->at++;
        if (previous == '*' && c == '/') return;
        previous = c;
    }
}

/* Returns whether there was any space or comment. */
static bool skip_space(ss_lexer *lexer) {
    for (bool skipped = false;; skipped = true) {
        int c = peek(lexer);
        uint32_t size = c >= 0x80 && ss_allows(lexer->unit, SS_ALLOWS_LOOSE_SPACES)
                            ? ss_odd_space_size(lexer->file->text + lexer->at)
                            : ss_is_blank(c);
        lexer->at += size;
        if (size) continue;
        int second = c == '/' ? peek_second(*lexer) : END;
        if (second != '/' && second != '*') return skipped;
        uint32_t start = lexer->at++;
        peek(lexer);
        lexer->at++;
        if (second == '/')
            skip_line_comment(lexer);
        else
            skip_block_comment(lexer, start);
    }
}

/* Whether `c` belongs to the token that `text` begins. As in C, a number takes in all that might be part
 * of one, and is checked later. */
static bool continues(unsigned kind, const char *text, size_t size, int c) {
    switch (kind) {
    case SS_TOKEN_IDENTIFIER: return ss_is_word_part(c);
    case SS_TOKEN_STRING: return c != END && (size == 1 || text[size - 1] != '"');
    case SS_TOKEN_NUMBER:
        if (c == '+' || c == '-') return ss_is_one_of(text[size - 1], "eE") && !ss_is_one_of(text[1], "xX");
        return ss_is_word_part(c) || c == '.';
    case SS_TOKEN_STRAY: return (text[0] & 0x80) && size < 4 && c != END && (c & 0xC0) == 0x80;
    default:
        if (size == 1 && c == text[0] && ss_is_one_of(c, "+-&|^<>")) return true;
        if (c != '=') return false;
        return size == 1 ? ss_is_one_of(text[0], "+-*/%&|^<>=!") : size == 2 && ss_is_one_of(text[1], "<>");
    }
}

/* There are no escapes, since a string is a path, and a path may hold backslashes. */
static bool starts_string(const ss_lexer *lexer) {
    if (!ss_allows(lexer->unit, SS_ALLOWS_INCLUDE)) return false;
    const char *text = lexer->file->text;
    uint32_t close = lexer->at + 1 + (uint32_t)strcspn(text + lexer->at + 1, "\"\r\n");
    return close < lexer->end && text[close] == '"';
}

/* HLSL has 1.#INF, and takes components of numbers: 1.xxx and 0.5.rr. */
static bool continues_c_number(const ss_lexer *lexer, const char *text, size_t size, int c) {
    const char *rest = lexer->file->text + lexer->at;
    if (c == '.') return !memchr(text, '.', size) && !ss_is_one_of(rest[1], "xr");
    return ss_starts_with(rest, "#INF") || continues(SS_TOKEN_NUMBER, text, size, c);
}

static unsigned kind_of_start(const ss_lexer *lexer, int c) {
    if (ss_is_letter(c)) return SS_TOKEN_IDENTIFIER;
    if (ss_is_digit(c) || (c == '.' && ss_is_digit(peek_second(*lexer)))) return SS_TOKEN_NUMBER;
    if (c == '"' && starts_string(lexer)) return SS_TOKEN_STRING;
    return ss_is_one_of(c, "+-*/%<>=!&|^~?:;,.()[]{}#") ? (unsigned)c : SS_TOKEN_STRAY;
}

ss_lexer ss_lexer_create(ss_unit *unit, ss_file *file, uint32_t start, uint32_t end) {
    return (ss_lexer){.unit = unit,
                      .file = file,
                      .at = start ? start : file->mark_size,
                      .end = end ? end : file->size,
                      .nothing = ss_intern_text(unit, "")};
}

void ss_skip_to_directive(ss_lexer *lexer) {
    uint32_t comment_count = lexer->file->comments.count;
    for (bool starts_line = true;; lexer->at++) {
        skip_space(lexer);
        int c = peek(lexer);
        if (c == END || (c == '#' && starts_line)) break;
        starts_line = ss_is_newline(c);
        /* Most of a shader of three.js is skipped. Only these can end a line, join one or start a comment. */
        if (!starts_line)
            lexer->at = ss_min(lexer->at + (uint32_t)strcspn(lexer->file->text + lexer->at + 1, "\n\r\\/"),
                               lexer->end - 1);
    }
    lexer->file->comments.count = comment_count;
}

ss_token ss_lex(ss_lexer *lexer) {
    ss_token token = {.file = lexer->file, .after_space = skip_space(lexer)};
    token.start = token.end = token.blame = lexer->at;

    int c = peek(lexer);
    lexer->line_has_token = !ss_is_newline(c);
    if (c == END || ss_is_newline(c)) {
        if (c != END) lexer->at += newline_size(lexer->file->text + lexer->at);
        token.kind = c == END ? SS_TOKEN_END : SS_TOKEN_NEWLINE;
        token.name = lexer->nothing;
        return token;
    }

    unsigned kind = kind_of_start(lexer, c);
    bool is_c_number = kind == SS_TOKEN_NUMBER && ss_allows(lexer->unit, SS_ALLOWS_C_NUMBERS);
    char text[SS_MAX_TOKEN_LENGTH];
    size_t size = 0;
    text[1] = 0;
    do {
        if (size == sizeof text)
            ss_reject_limit(lexer->unit, &token, "this word is longer than the limit of %u characters",
                            SS_MAX_TOKEN_LENGTH);
        text[size++] = (char)c;
        token.end = ++lexer->at;
        c = peek(lexer);
    } while (is_c_number ? continues_c_number(lexer, text, size, c) : continues(kind, text, size, c));

    token.name = ss_intern(lexer->unit, text, text[0] ? size : 0);
    token.kind = (uint8_t)(token.name->kind == SS_TOKEN_IDENTIFIER ? kind : token.name->kind);
    return token;
}
