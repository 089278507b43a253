/* What the JavaScript side does for the module. web/lib/core.ts supplies these when it instantiates it. */
#pragma once

#include "ir/kernel.h"

/* An ss_link_fn: compiles an emitted module on the calling thread. */
ss_kernel_fn *ss_host_link(uint32_t id, const uint8_t *bytes, size_t size);

/* An ss_progress_fn. */
void ss_host_progress(void *user, double fraction);

/* As an ss_watcher_fn. */
bool ss_host_watch(double fraction, bool can_resume);

/* An ss_part_fn: copies a finished part of the picture, or of an analysis's values, out of the module's
 * memory. */
void ss_host_part(uint32_t top, uint32_t height, const uint32_t *pixels);
