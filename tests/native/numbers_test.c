/* GL's small number formats, against the formulas of OpenGL ES 3.0, sections 2.1.2 to 2.1.6; and decimals. */
#include "check.h"
#include "frame/frame.h"
#include "glsl/preprocess/lexer.h"
#include "texture/precision.h"

/* The positive float that has these bits, with 5 of exponent above so many of mantissa. */
static float small_float(int bits, int mantissa_bits) {
    int exponent = bits >> mantissa_bits;
    double fraction = ldexp(bits & ((1 << mantissa_bits) - 1), -mantissa_bits);
    return (float)(exponent ? ldexp(1 + fraction, exponent - 15) : ldexp(fraction, -14));
}

/* Every number stays, and those between two go to the nearer, or at a tie to the even one. */
static void test_rounding(ss_precision precision, int channel, int mantissa_bits) {
    for (int bits = 0; bits + 1 < 31 << mantissa_bits; bits++) {
        float low = small_float(bits, mantissa_bits), high = small_float(bits + 1, mantissa_bits);
        float tie = (low + high) / 2;
        const float given[] = {low, nextafterf(tie, 0), tie, nextafterf(tie, high), high},
                    expected[] = {low, low, bits % 2 ? high : low, high, high};
        for (size_t i = 0; i < SS_COUNT(given); i++)
            CHECK(ss_round_texel(precision, ss_f4_splat(given[i]))[channel] == expected[i]);
    }
}

static void test_the_ends_of_the_ranges(void) {
    ss_f4 halves = ss_round_texel(SS_PRECISION_HALF, (ss_f4){65519, -65520, NAN, -0.1f});
    CHECK(halves[0] == 65504 && halves[1] == -INFINITY && isnan(halves[2]) && halves[3] == -0x1.998p-4f);
    ss_f4 unsigned_floats = ss_round_texel(SS_PRECISION_11_11_10, (ss_f4){-3, INFINITY, 1e9f, 1});
    CHECK(unsigned_floats[0] == 0 && unsigned_floats[1] == INFINITY && unsigned_floats[2] == 64512);
    ss_f4 steps = ss_round_texel(SS_PRECISION_10_10_10_2, (ss_f4){-1, 2, 0.25f, 0.6f});
    CHECK(steps[0] == 0 && steps[1] == 1 && steps[2] == 256.0f / 1023 && steps[3] == 2.0f / 3);
}

static ss_word read_one(const void *from, ss_stream stream, uint32_t component) {
    ss_word word;
    stream.components[component] = from;
    ss_stream_read(&stream, component, 0, 1, &word.f);
    return word;
}

static void test_streams(void) {
    for (uint16_t bits = 0; bits < 0x7c00; bits++) {
        CHECK(read_one(&bits, (ss_stream){.type = SS_F16}, 0).f == small_float(bits, 10));
        CHECK(ss_float_of_half(bits | 0x8000) == -small_float(bits, 10));
    }
    CHECK(ss_float_of_half(0xfc00) == -INFINITY && isnan(ss_float_of_half(0x7c01)));

    CHECK(read_one(&(int8_t){-5}, (ss_stream){.type = SS_I8, .is_integer = true}, 0).i == -5);
    CHECK(read_one(&(uint32_t){0xffa00001}, (ss_stream){.type = SS_U32, .is_integer = true}, 0).u ==
          0xffa00001);

    const uint32_t packed = 511u | 512u << 10 | 1023u << 20 | 2u << 30;
    const float expected[2][2][4] = {{{511, -512, -1, -2}, {1, -1, -1.0f / 511, -1}},
                                     {{511, 512, 1023, 2}, {511.0f / 1023, 512.0f / 1023, 1, 2.0f / 3}}};
    for (uint32_t i = 0; i < 16; i++) {
        ss_stream stream = {.type = i / 8 ? SS_U2_10_10_10 : SS_I2_10_10_10, .normalized = i / 4 % 2};
        CHECK(read_one(&packed, stream, i % 4).f == expected[i / 8][i / 4 % 2][i % 4]);
    }
}

/* They are read as the C library reads them, even just beside the middle between two floats. */
static void test_decimals(void) {
    for (int i = 0; i < 30000; i++) {
        char text[40];
        double middle = ldexp(0x1000001 + 2 * 277 * i, i % 97 - 72), single, twice;
        snprintf(text, sizeof text, "%.*e", i % 2 ? 14 : i % 19, middle);
        CHECK(ss_read_decimal(text, true, &single) == strlen(text) && single == strtof(text, NULL));
        CHECK(ss_read_decimal(text, false, &twice) && twice == strtod(text, NULL));
    }
}

int main(void) {
    test_rounding(SS_PRECISION_HALF, 3, 10);
    test_rounding(SS_PRECISION_11_11_10, 1, 6);
    test_rounding(SS_PRECISION_11_11_10, 2, 5);
    test_the_ends_of_the_ranges();
    test_streams();
    test_decimals();
    return 0;
}
