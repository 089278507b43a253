/* A buffer's bytes. Recorded draws share them, and keep them as they were, until the buffer is written. */
#pragma once

#include "context/context.h"

/* Empty at first. NULL if there is no memory. */
SS_API ss_store *ss_store_create(ss_context *context);
/* Frees its bytes, but for what recorded draws read. Takes NULL. */
SS_API void ss_store_release(ss_store *store);

/* Gives it `size` zeros in place of what it had. On failure it is as it was. */
SS_API bool ss_store_resize(ss_store *store, uint32_t size);
SS_API uint32_t ss_store_size(const ss_store *store);

/* Each gives the byte at `offset`, good until the store is next written or resized. NULL if the range is not
 * all within the store, or there is no memory. The caller must write the whole range. To copy within one
 * store, ask for the place to write first. */
SS_API const uint8_t *ss_store_read(const ss_store *store, uint32_t offset, uint32_t size);
SS_API uint8_t *ss_store_write(ss_store *store, uint32_t offset, uint32_t size);
/* For a caller that may leave gaps, or fail: the range still has its bytes. */
SS_API uint8_t *ss_store_change(ss_store *store, uint32_t offset, uint32_t size);

/* Changes at each write or resize, and is never the same for two stores of a context. */
uint64_t ss_store_version(const ss_store *store);
