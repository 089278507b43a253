/* The numbers of the binary formats, in either byte order. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* `size` is 1, 2, 4 or 8. */
static inline uint64_t ss_load_unsigned(const uint8_t *bytes, uint32_t size, bool big_endian) {
    uint64_t value = 0;
    if (big_endian) {
        for (uint32_t i = 0; i < size; i++) value = value << 8 | bytes[i];
    } else {
        for (uint32_t i = 0; i < size; i++) value |= (uint64_t)bytes[i] << 8 * i;
    }
    return value;
}

static inline float ss_load_float(const uint8_t *bytes, bool big_endian) {
    uint32_t bits = (uint32_t)ss_load_unsigned(bytes, 4, big_endian);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double ss_load_double(const uint8_t *bytes, bool big_endian) {
    uint64_t bits = ss_load_unsigned(bytes, 8, big_endian);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}
