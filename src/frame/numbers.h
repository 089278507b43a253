/* Reading a stream whose numbers are not floats side by side. */
#pragma once

#include "frame/frame.h"

SS_INLINE float ss_float_at(const uint8_t *from) {
    float number;
    memcpy(&number, from, sizeof number);
    return number;
}

/* As ss_stream_read, from the number at `from` on. */
void ss_gather_numbers(const ss_stream *stream, uint32_t component, const uint8_t *from, uint32_t count,
                       float *to);
