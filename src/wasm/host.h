/* What the JavaScript side does for the module. web/lib/core.ts supplies these when it instantiates it. */
#pragma once

#include "ir/kernel.h"

/* An ss_link_fn: compiles an emitted module on the calling thread. */
ss_kernel_fn *ss_host_link(uint32_t id, const uint8_t *bytes, size_t size);

/* An ss_progress_fn. */
void ss_host_progress(void *user, double fraction);

/* An ss_rows_fn: copies finished rows out of the module's memory. */
void ss_host_rows(uint32_t first, uint32_t count);
