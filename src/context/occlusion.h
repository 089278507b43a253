/* Occlusion queries. A draw that is asked about runs at once, so none is dropped before it has answered. */
#pragma once

#include "context/context.h"

/* As ss_context_draw, and then runs it. */
SS_API ss_draw_result ss_context_draw_queried(ss_context *context, ss_draw_mode mode, uint32_t first,
                                              uint32_t count, uint32_t instances, ss_store *indices,
                                              uint32_t index_size);

/* Straight after that: whether any of its samples passed the stencil and depth tests. */
SS_API bool ss_context_any_passed(const ss_context *context);
