#include "context/occlusion.h"

#include "api/objects.h"

ss_draw_result ss_context_draw_queried(ss_context *context, ss_draw_mode mode, uint32_t first, uint32_t count,
                                       uint32_t instances, ss_store *indices, uint32_t index_size) {
    ss_state *state = ss_context_state(context);
    ss_context_renderer(context)->executor.any_passed = false;
    state->is_queried = true;
    ss_draw_result result = ss_context_draw(context, mode, first, count, instances, indices, index_size);
    state->is_queried = false;
    return result == SS_DRAW_RECORDED && !ss_context_flush(context) ? SS_DRAW_FAILED : result;
}

bool ss_context_any_passed(const ss_context *context) {
    return ss_context_renderer(context)->executor.any_passed;
}
