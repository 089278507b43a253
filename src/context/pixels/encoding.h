/* How a pixel's bits stand for numbers. One description serves for an internal format (RGB565), for a
 * client's format and type (RGB, UNSIGNED_BYTE), and for the engine's storage. web/webgl/textures/formats.ts
 * has the table. */
#pragma once

#include "texture/texture.h"

typedef enum ss_number_kind {
    SS_NUMBER_UNORM,
    SS_NUMBER_SNORM,
    SS_NUMBER_FLOAT, /* of 32 or 16 bits, or of 11 or 10 with no sign */
    SS_NUMBER_INT,
    SS_NUMBER_UINT,
    SS_NUMBER_SHARED, /* RGB9_E5: the fourth channel's bits are the exponent of the other three */
} ss_number_kind;

/* From the lowest bit: the sizes of red, green, blue and alpha, 0 for one that is missing; the kind; the
 * flags. A pixel is a little-endian number with red lowest, which covers arrays and the types named _REV
 * alike. */
typedef uint32_t ss_encoding;

enum {
    SS_ENCODING_SIZE_BITS = 6,
    SS_ENCODING_KIND_SHIFT = 24,
    SS_ENCODING_RED_HIGHEST = 1 << 27, /* as in UNSIGNED_SHORT_5_6_5 */
    SS_ENCODING_LUMINANCE = 1 << 28,   /* green and blue read as red */
    SS_ENCODING_SRGB = 1 << 29,        /* only chooses the storage: conversions leave the curve alone */
    SS_ENCODING_DEPTH = 1 << 30,       /* red is a depth, green a stencil value, and blue is padding */
};

#define SS_ENCODING(kind, r, g, b, a)                                                                        \
    ((ss_encoding)((r) | (g) << SS_ENCODING_SIZE_BITS | (b) << 2 * SS_ENCODING_SIZE_BITS |                   \
                   (a) << 3 * SS_ENCODING_SIZE_BITS | (kind) << SS_ENCODING_KIND_SHIFT))

static inline uint32_t ss_channel_bits(ss_encoding encoding, int channel) {
    return encoding >> channel * SS_ENCODING_SIZE_BITS & ((1 << SS_ENCODING_SIZE_BITS) - 1);
}

static inline ss_number_kind ss_kind_of_numbers(ss_encoding encoding) {
    return (ss_number_kind)(encoding >> SS_ENCODING_KIND_SHIFT & 7);
}

/* In bytes. */
static inline uint32_t ss_pixel_size(ss_encoding encoding) {
    uint32_t bits = 0;
    for (int channel = 0; channel < 4; channel++) bits += ss_channel_bits(encoding, channel);
    return bits / 8;
}

/* The smallest of the engine's formats that holds all of an internal format's values. */
static inline ss_texel_format ss_storage_of(ss_encoding format) {
    ss_number_kind kind = ss_kind_of_numbers(format);
    if (format & SS_ENCODING_DEPTH) return SS_DEPTH32F;
    if (format & SS_ENCODING_SRGB) return SS_SRGB8_ALPHA8;
    if (kind == SS_NUMBER_INT) return SS_RGBA32I;
    if (kind == SS_NUMBER_UINT) return SS_RGBA32UI;
    return kind == SS_NUMBER_UNORM && ss_channel_bits(format, 0) <= 8 ? SS_RGBA8 : SS_RGBA32F;
}

static inline ss_encoding ss_encoding_of(ss_texel_format storage) {
    if (ss_holds_bytes(storage)) return SS_ENCODING(SS_NUMBER_UNORM, 8, 8, 8, 8);
    if (storage == SS_DEPTH32F) return SS_ENCODING(SS_NUMBER_FLOAT, 32, 0, 0, 0) | SS_ENCODING_DEPTH;
    if (storage == SS_RGBA32F) return SS_ENCODING(SS_NUMBER_FLOAT, 32, 32, 32, 32);
    return SS_ENCODING(storage == SS_RGBA32I ? SS_NUMBER_INT : SS_NUMBER_UINT, 32, 32, 32, 32);
}

/* What a draw into an internal format must round to. */
static inline ss_precision ss_precision_of(ss_encoding format) {
    uint32_t bits = ss_channel_bits(format, 0);
    if (format & SS_ENCODING_DEPTH) return SS_PRECISION_FULL;
    if (ss_kind_of_numbers(format) == SS_NUMBER_UNORM)
        return bits == 10 ? SS_PRECISION_10_10_10_2 : SS_PRECISION_FULL;
    if (ss_kind_of_numbers(format) != SS_NUMBER_FLOAT) return SS_PRECISION_FULL;
    return bits == 16 ? SS_PRECISION_HALF : bits == 11 ? SS_PRECISION_11_11_10 : SS_PRECISION_FULL;
}

/* A bit for each channel that reads as 0, or as 1 for alpha, whatever was written. Red is the lowest. */
static inline uint8_t ss_missing_channels(ss_encoding format) {
    uint8_t missing = ss_kind_of_numbers(format) == SS_NUMBER_SHARED ? 8 : 0;
    for (int channel = 0; channel < 4; channel++)
        if (ss_channel_bits(format, channel) == 0) missing |= (uint8_t)(1 << channel);
    return format & SS_ENCODING_DEPTH ? 14 : format & SS_ENCODING_LUMINANCE ? missing & 8 : missing;
}
