#include "base/buffer.h"

#include <stdlib.h>

enum { CACHE_LINE = 64 };

bool ss_buffer_reserve(ss_buffer *buffer, uint64_t size, ss_error *error) {
    if (buffer->data && size <= buffer->size) return true;
    ss_buffer_release(buffer);
    if (size > SIZE_MAX - CACHE_LINE) return ss_fail_memory(error);
    size_t rounded = ((size_t)size / CACHE_LINE + 1) * CACHE_LINE;
    buffer->data = aligned_alloc(CACHE_LINE, rounded);
    if (!buffer->data) return ss_fail_memory(error);
    buffer->size = rounded;
    return true;
}

void ss_buffer_release(ss_buffer *buffer) {
    free(buffer->data);
    *buffer = (ss_buffer){0};
}
