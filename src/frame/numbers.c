#include "frame/numbers.h"

#include "texture/precision.h"

/* A stored integer, and the largest of its type. */
typedef struct integer {
    int64_t value, largest;
} integer;

/* OpenGL ES 3.0, section 2.9.2. */
static integer unpack(uint32_t word, uint32_t component, bool is_signed) {
    int64_t range = component < 3 ? 1024 : 4, bits = word >> 10 * component & (range - 1);
    if (!is_signed) return (integer){bits, range - 1};
    return (integer){bits < range / 2 ? bits : bits - range, range / 2 - 1};
}

SS_INLINE integer read_integer(ss_number_type type, uint32_t component, const uint8_t *from) {
#define READ(type, result)                                                                                   \
    {                                                                                                        \
        type number;                                                                                         \
        memcpy(&number, from, sizeof number);                                                                \
        return result;                                                                                       \
    }
    switch (type) {
    case SS_I8: READ(int8_t, ((integer){number, INT8_MAX}))
    case SS_U8: READ(uint8_t, ((integer){number, UINT8_MAX}))
    case SS_I16: READ(int16_t, ((integer){number, INT16_MAX}))
    case SS_F16:
    case SS_U16: READ(uint16_t, ((integer){number, UINT16_MAX}))
    case SS_I32: READ(int32_t, ((integer){number, INT32_MAX}))
    case SS_F32:
    case SS_U32: READ(uint32_t, ((integer){number, UINT32_MAX}))
    default: READ(uint32_t, unpack(number, component, type == SS_I2_10_10_10))
    }
#undef READ
}

/* Section 2.1.6.1: the largest integer becomes 1, and nothing falls below −1. */
SS_INLINE float float_of(const ss_stream *stream, integer number) {
    if (stream->type == SS_F16) return ss_float_of_half((uint16_t)number.value);
    if (!stream->normalized) return (float)number.value;
    return number.value < -number.largest ? -1 : (float)((double)number.value / (double)number.largest);
}

void ss_gather_numbers(const ss_stream *stream, uint32_t component, const uint8_t *from, uint32_t count,
                       float *to) {
    float sign = stream->negated[component] ? -1.0f : 1.0f;
    size_t stride = stream->stride;
    if (stream->type == SS_F32) {
        SS_UNROLL for (uint32_t i = 0; i < count; i++) to[i] = ss_float_at(from + i * stride) * sign + 0.0f;
        return;
    }
    SS_ROLLED for (uint32_t i = 0; i < count; i++) {
        integer number = read_integer(stream->type, component, from + i * stride);
        ss_word word = {.u = (uint32_t)number.value};
        if (!stream->is_integer) word.f = float_of(stream, number) * sign + 0.0f;
        memcpy(to + i, &word, sizeof word);
    }
}
