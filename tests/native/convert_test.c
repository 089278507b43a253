/* The context's texel converter. Every row is a block of its exact size, so the sanitizers catch a vector
 * that reaches past its end. tests/node/webgl-texels.test.js holds the values to the specification. */
#include "check.h"
#include "context/pixels/convert.h"
#include "context/pixels/values.h"

static const size_t COUNTS[] = {1, 2, 3, 4, 5, 6, 7, 15, 16, 17, 255, 256, 259};

static uint8_t *random_pixels(ss_encoding encoding, size_t count) {
    size_t size = count * ss_pixel_size(encoding);
    uint8_t *bytes = malloc(size);
    CHECK(bytes);
    uint32_t seed = encoding + (uint32_t)count;
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)((seed = seed * 1664525 + 1013904223) >> 24);
    return bytes;
}

static uint8_t *converted(ss_conversion conversion, const uint8_t *pixels, size_t count) {
    uint8_t *result = malloc(count * ss_pixel_size(conversion.to));
    CHECK(result);
    ss_convert_pixels(&conversion, pixels, result, count);
    return result;
}

/* Texels that are read out in their own format and uploaded again are the same. Bits need not be: there are
 * many NaNs, two ways to write −1, and several for most numbers with a shared exponent. */
static void test_round_trip(ss_encoding format) {
    ss_texel_format held_as = ss_storage_of(format);
    ss_encoding storage = ss_encoding_of(held_as);
    ss_conversion upload = {format, format, storage, false}, download = {storage, format, format, false};
    for (const size_t *count = COUNTS; count < COUNTS + sizeof COUNTS / sizeof *COUNTS; count++) {
        uint8_t *pixels = random_pixels(format, *count), *texels = converted(upload, pixels, *count);
        uint8_t *read = converted(download, texels, *count), *again = converted(upload, read, *count);
        for (size_t at = 0; at < *count * ss_texel_size(held_as); at += 4) {
            float before, after;
            memcpy(&before, texels + at, 4);
            memcpy(&after, again + at, 4);
            CHECK(!memcmp(texels + at, again + at, 4) ||
                  (held_as == SS_RGBA32F && isnan(before) && isnan(after)));
        }
        ss_number_kind kind = ss_kind_of_numbers(format);
        if (kind == SS_NUMBER_UNORM || kind == SS_NUMBER_INT || kind == SS_NUMBER_UINT)
            CHECK(!memcmp(pixels, read, *count * ss_pixel_size(format)));
        free(pixels);
        free(texels);
        free(read);
        free(again);
    }
}

static void test_bytes_against_the_general_steps(ss_conversion conversion) {
    for (const size_t *count = COUNTS; count < COUNTS + sizeof COUNTS / sizeof *COUNTS; count++) {
        uint8_t *pixels = random_pixels(conversion.from, *count),
                *texels = converted(conversion, pixels, *count);
        for (size_t i = 0; i < *count; i++) {
            ss_pixel_value value;
            uint8_t expected[4];
            ss_read_values(conversion.from, pixels + i * ss_pixel_size(conversion.from), &value, 1);
            if (conversion.premultiplies) ss_premultiply_values(conversion.from, &value, 1);
            ss_fill_values(conversion.format, &value, 1);
            ss_write_values(conversion.to, &value, expected, 1);
            CHECK(!memcmp(texels + 4 * i, expected, 4));
        }
        free(pixels);
        free(texels);
    }
}

static ss_encoding array_of(ss_number_kind kind, uint32_t bits, uint32_t channels) {
    return SS_ENCODING(kind, bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0, channels > 3 ? bits : 0);
}

int main(void) {
    for (uint32_t channels = 1; channels <= 4; channels++) {
        test_round_trip(array_of(SS_NUMBER_UNORM, 8, channels));
        test_round_trip(array_of(SS_NUMBER_SNORM, 8, channels));
        for (uint32_t bits = 8; bits <= 32; bits *= 2) {
            test_round_trip(array_of(SS_NUMBER_INT, bits, channels));
            test_round_trip(array_of(SS_NUMBER_UINT, bits, channels));
            if (bits > 8) test_round_trip(array_of(SS_NUMBER_FLOAT, bits, channels));
        }
    }
    test_round_trip(SS_ENCODING(SS_NUMBER_UNORM, 5, 6, 5, 0) | SS_ENCODING_RED_HIGHEST);
    test_round_trip(SS_ENCODING(SS_NUMBER_UNORM, 4, 4, 4, 4) | SS_ENCODING_RED_HIGHEST);
    test_round_trip(SS_ENCODING(SS_NUMBER_UNORM, 5, 5, 5, 1) | SS_ENCODING_RED_HIGHEST);
    test_round_trip(SS_ENCODING(SS_NUMBER_UNORM, 10, 10, 10, 2));
    test_round_trip(SS_ENCODING(SS_NUMBER_UINT, 10, 10, 10, 2));
    test_round_trip(SS_ENCODING(SS_NUMBER_FLOAT, 11, 11, 10, 0));
    test_round_trip(SS_ENCODING(SS_NUMBER_SHARED, 9, 9, 9, 5));
    test_round_trip(SS_ENCODING(SS_NUMBER_UNORM, 16, 0, 0, 0) | SS_ENCODING_DEPTH);

    const ss_encoding bytes[] = {array_of(SS_NUMBER_UNORM, 8, 1),
                                 array_of(SS_NUMBER_UNORM, 8, 2),
                                 array_of(SS_NUMBER_UNORM, 8, 3),
                                 array_of(SS_NUMBER_UNORM, 8, 4),
                                 SS_ENCODING(SS_NUMBER_UNORM, 0, 0, 0, 8),
                                 SS_ENCODING(SS_NUMBER_UNORM, 8, 0, 0, 0) | SS_ENCODING_LUMINANCE,
                                 SS_ENCODING(SS_NUMBER_UNORM, 8, 0, 0, 8) | SS_ENCODING_LUMINANCE};
    enum { KINDS = sizeof bytes / sizeof *bytes };
    for (int i = 0; i < 2 * KINDS * KINDS; i++)
        test_bytes_against_the_general_steps((ss_conversion){bytes[i % KINDS], bytes[i / KINDS % KINDS],
                                                             ss_encoding_of(SS_RGBA8), i >= KINDS * KINDS});
}
