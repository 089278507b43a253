/* The general steps of a conversion, on a run of pixels that are four numbers each. */
#pragma once

#include "base/wide.h"
#include "context/pixels/encoding.h"

/* Floats, or integers if the encoding's kind is one. */
typedef union ss_pixel_value {
    ss_f4 all;
    float f[4];
    int32_t i[4];
    uint32_t u[4];
} ss_pixel_value;

void ss_read_values(ss_encoding encoding, const uint8_t *pixels, ss_pixel_value *values, size_t count);
/* An integer alpha is a share of the largest that `encoding` can hold. */
void ss_premultiply_values(ss_encoding encoding, ss_pixel_value *values, size_t count);
/* To the nearest that `format` can hold. Its missing channels are left alone. */
void ss_round_values(ss_encoding format, ss_pixel_value *values, size_t count);
/* Gives the channels that `format` lacks what they read as. */
void ss_fill_values(ss_encoding format, ss_pixel_value *values, size_t count);
/* Clamps and rounds as it must, and spoils `values`. */
void ss_write_values(ss_encoding encoding, ss_pixel_value *values, uint8_t *pixels, size_t count);
/* The same at one step, for an encoding of halves and for texels that halves can hold. */
void ss_write_halves(ss_encoding encoding, const uint8_t *texels, uint8_t *pixels, size_t count);

/* Where a channel starts, in bits from the pixel's lowest. */
static inline uint32_t ss_channel_start(ss_encoding encoding, int channel) {
    uint32_t start = 0;
    for (int other = 0; other < 4; other++)
        if (encoding & SS_ENCODING_RED_HIGHEST ? other > channel : other < channel)
            start += ss_channel_bits(encoding, other);
    return start;
}
