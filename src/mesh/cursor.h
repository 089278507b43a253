/* A place in a file, and the words and numbers of the text formats. */
#pragma once

#include "mesh/builder.h"

typedef struct ss_cursor {
    const uint8_t *start, *at, *end;
    ss_builder *builder;
} ss_cursor;

typedef struct ss_span {
    const uint8_t *at;
    size_t size;
} ss_span;

static inline bool ss_is_digit(int c) { return c >= '0' && c <= '9'; }
static inline bool ss_is_letter(int c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
static inline bool ss_is_line_break(int c) { return c == '\n' || c == '\r'; }

/* The next byte. The end of the file reads as the end of a line. */
static inline int ss_peek(const ss_cursor *cursor) { return cursor->at < cursor->end ? *cursor->at : '\n'; }

static inline size_t ss_remaining(const ss_cursor *cursor) { return (size_t)(cursor->end - cursor->at); }

/* Makes this the place that messages name, and reports progress. */
static inline void ss_mark(const ss_cursor *cursor) {
    ss_builder *builder = cursor->builder;
    size_t place = (size_t)(cursor->at - cursor->start);
    bool passed_64_kb = (place ^ builder->place) >> 16;
    builder->place = place;
    if (passed_64_kb)
        ss_report(builder, SS_READING_SHARE * (double)place / (double)(cursor->end - cursor->start));
}

/* Makes messages give lines, and leaves out the padding that some systems put after text. */
void ss_begin_text(ss_cursor *cursor);

/* The size of the tab, no-break space, continued line or other unusual space that comes next; or 0. */
size_t ss_unusual_space(const ss_cursor *cursor);

/* Skips the spaces within a line, and tells whether the line holds more, other than a # comment. */
static inline bool ss_line_has_more(ss_cursor *cursor) {
    for (;;) {
        int c = ss_peek(cursor);
        if (c == ' ') {
            cursor->at++;
        } else if (c > ',' && c <= '9') {
            return true;
        } else if (ss_is_line_break(c) || c == '#') {
            return false;
        } else {
            size_t size = ss_unusual_space(cursor);
            if (size == 0) return true;
            cursor->at += size;
        }
    }
}

/* Whether a word or a number may end here. */
static inline bool ss_at_separator(const ss_cursor *cursor) {
    int c = ss_peek(cursor);
    return c == ' ' || ss_is_line_break(c) || c == '#' || ss_unusual_space(cursor);
}

/* Moves to the line's end, or to the file's. */
static inline void ss_skip_to_line_end(ss_cursor *cursor) {
    while (!ss_is_line_break(ss_peek(cursor))) cursor->at++;
}

/* Skips spaces, comments and line endings, and tells whether the file holds more. */
bool ss_file_has_more(ss_cursor *cursor);

/* The next word of the line, which is empty if there is none. */
ss_span ss_read_word(ss_cursor *cursor);

/* Compares without regard to case. `word` is in lower case. */
bool ss_span_is(ss_span span, const char *word);

/* Reads a number that is followed by a separator, or else returns false without moving. It takes decimal
 * commas, Fortran's exponents, and the C libraries' many names for infinity and NaN, which all give NaN. */
bool ss_scan_number(ss_cursor *cursor, double *value);

/* The same, but refuses the file if there is none. */
double ss_read_number(ss_cursor *cursor);

/* Refuses the file, saying what was expected here and what was found, or that the file is truncated. */
_Noreturn void ss_refuse_word(ss_cursor *cursor, const char *expected);
