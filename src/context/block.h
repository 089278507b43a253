/* The bytes that a store has at one time. */
#pragma once

#include "context/store.h"

typedef struct ss_store_bytes {
    ss_context *context;
    uint32_t holds, size;
    bool is_retired;               /* its store has let go, and only recorded draws hold it */
    uint32_t read_start, read_end; /* those draws read nothing outside this range */
    uint64_t last_pass;            /* the serial of the latest to hold it */
    uint64_t bytes[];
} ss_store_bytes;

/* NULL while it is empty. */
ss_store_bytes *ss_store_block(const ss_store *store);
void ss_store_bytes_release(ss_store_bytes *block);
