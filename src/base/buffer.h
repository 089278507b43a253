/* Memory that is kept from frame to frame, so that a steady frame allocates nothing. */
#pragma once

#include "base/error.h"

/* Start one zeroed. */
typedef struct ss_buffer {
    void *data; /* aligned to a cache line */
    size_t size;
} ss_buffer;

/* Makes room for `size` bytes. The contents are lost if it has to grow. */
bool ss_buffer_reserve(ss_buffer *buffer, uint64_t size, ss_error *error);
void ss_buffer_release(ss_buffer *buffer);
