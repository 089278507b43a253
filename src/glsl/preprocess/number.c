/* The values of numbers (sections 4.1.3 and 4.1.4). */
#include "glsl/dialects/dialect.h"
#include "glsl/preprocess/characters.h"
#include "glsl/preprocess/lexer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Nearly every number in a shader has few digits. They and their power of ten are then exact doubles, so one
 * operation rounds rightly (Clinger, "How to read floating point numbers accurately", 1990). Rounding again,
 * to a float, is right too, unless the double lies just between two. */
static bool read_quickly(const char *digits, size_t count, long exponent, bool single, double *value) {
    if (count > 15 || labs(exponent) > 22) return false;
    double whole = 0, scale = 1;
    for (size_t i = 0; i < count; i++) whole = 10 * whole + (digits[i] - '0');
    for (long i = labs(exponent); i > 0; i--) scale *= 10;
    *value = exponent < 0 ? whole / scale : whole * scale;
    if (!single) return true;
    uint64_t bits;
    memcpy(&bits, value, sizeof bits);
    *value = (float)*value;
    return (bits & 0x1fffffff) != 0x10000000;
}

size_t ss_read_decimal(const char *text, bool single, double *value) {
    /* strtod takes its decimal point from the locale, so hand it whole digits and an exponent. */
    char digits[SS_MAX_TOKEN_LENGTH + 16];
    size_t count = 0;
    long exponent = 0;
    const char *at = text;
    for (bool after_point = false; count < SS_MAX_TOKEN_LENGTH; at++) {
        if (ss_is_digit(*at)) {
            digits[count++] = *at;
            exponent -= after_point;
        } else if (*at == '.' && !after_point) {
            after_point = true;
        } else {
            break;
        }
    }
    if (count == 0) return 0;

    if (ss_is_one_of(*at, "eE") && ss_is_digit(at[ss_is_one_of(at[1], "+-") ? 2 : 1])) {
        long sign = at[1] == '-' ? -1 : 1, written = 0;
        for (at += ss_is_digit(at[1]) ? 1 : 2; ss_is_digit(*at); at++)
            if (written < 100000) written = written * 10 + *at - '0';
        exponent += sign * written;
    }
    if (read_quickly(digits, count, exponent, single, value)) return (size_t)(at - text);
    snprintf(digits + count, sizeof digits - count, "e%ld", exponent);
    *value = single ? strtof(digits, NULL) : strtod(digits, NULL);
    return (size_t)(at - text);
}

static unsigned digit_value(char c) {
    if (ss_is_digit(c)) return (unsigned)(c - '0');
    return ss_is_letter(c) ? (unsigned)((c | 0x20) - 'a' + 10) : UINT32_MAX;
}

/* The type that a suffix gives to a number that would be `plain`, or NULL. */
static const ss_type *suffixed_type(const ss_unit *unit, const char *suffix, const ss_type *plain) {
    bool is_c = ss_allows(unit, SS_ALLOWS_C_NUMBERS), is_whole = plain->base == SS_INT;
    size_t longs = is_c ? strspn(suffix, "lL") : 0;
    const char *letter = suffix + longs;
    if (!*letter) return longs <= 2 ? plain : NULL;
    if (is_whole && ss_is_one_of(*letter, "uU") && !letter[1 + (is_c ? strspn(letter + 1, "lL") : 0)])
        return ss_scalar_type(SS_UINT);
    bool is_float = ss_is_one_of(*letter, is_c ? "fFhH" : is_whole ? "" : "fF") && !letter[1];
    return is_float ? ss_scalar_type(SS_FLOAT) : NULL;
}

const ss_type *ss_number_value(const ss_unit *unit, const ss_token *token, ss_word *value) {
    const char *text = token->name->text;
    unsigned radix = text[0] != '0' ? 10 : ss_is_one_of(text[1], "xX") ? 16 : 8;

    /* HLSL's literals have 64 bits, so `x * 10000000000` is a product of floats. */
    bool is_c = ss_allows(unit, SS_ALLOWS_C_NUMBERS);
    size_t size = strlen(text);
    bool is_long = unit->dialect->expressions && radix == 10 && strspn(text, "0123456789") == size &&
                   (size > 10 || (size == 10 && strcmp(text, "4294967295") > 0));
    if (is_long || (radix != 16 && strpbrk(text, is_c ? ".eEfFhH" : ".eE"))) {
        double number = 0;
        const char *rest = text + ss_read_decimal(text, true, &number);
        value->f = (float)number;
        if (ss_starts_with(rest, "#INF")) {
            value->f = INFINITY;
            rest += 4;
        }
        if (suffixed_type(unit, rest, ss_scalar_type(SS_FLOAT))) return ss_scalar_type(SS_FLOAT);
        if (ss_allows(unit, SS_ALLOWS_C_NUMBERS)) ss_reject(unit, token, "'%.64s' is not a number", text);
        ss_reject(unit, token, "'%.64s' is not a number that GLSL can read", text);
    }

    const char *digits = radix == 16 ? text + 2 : text, *rest = digits;
    uint64_t number = 0;
    for (; digit_value(*rest) < radix; rest++) {
        number = number * radix + digit_value(*rest);
        if (number > UINT32_MAX) ss_reject(unit, token, "'%.64s' does not fit in 32 bits", text);
    }
    value->u = (uint32_t)number;
    const ss_type *type = suffixed_type(unit, rest, ss_scalar_type(SS_INT));
    if (rest > digits && type && ss_is_integer(type)) return type;
    if (ss_allows(unit, SS_ALLOWS_C_NUMBERS)) ss_reject(unit, token, "'%.64s' is not a number", text);
    if (ss_is_one_of(*rest, "fF") && !rest[1])
        ss_reject(unit, token, "a float needs a decimal point: write %u.0, not %.64s", value->u, text);
    ss_reject(unit, token, "'%.64s' is not a number that GLSL can read%s", text,
              ss_is_digit(*rest) ? ": an integer that starts with 0 is octal" : "");
}
