/* What web/lib needs of a renderer beyond the public header: limits, watchers, and the picture in parts. */
#include "api/objects.h"
#include "wasm/host.h"

#include <stdlib.h>

SS_API void ss_wasm_stay_awake(ss_renderer *renderer) {
    ss_thread_pool_keep_caller_awake(renderer->executor.pool);
}

/* Limits the work of the pictures that follow, until ss_wasm_end_budget gives what is left. */
SS_API void ss_wasm_start_budget(ss_renderer *renderer, double instructions) {
    const double plenty = 0x1p62;
    renderer->executor.has_budget = true;
    renderer->executor.budget = instructions > plenty ? (int64_t)plenty
                                : instructions > 0    ? (int64_t)instructions
                                                      : 0;
}

SS_API double ss_wasm_end_budget(ss_renderer *renderer) {
    renderer->executor.has_budget = false;
    return (double)renderer->executor.budget;
}

static bool tell_host(void *executor, double fraction) {
    return ss_host_watch(fraction, ((const ss_executor *)executor)->can_resume);
}

SS_API ss_memo *ss_wasm_memo_renew(ss_memo *memo, uint32_t pixels) { return ss_memo_renew(memo, pixels); }

/* `memo` may be NULL. */
SS_API void ss_wasm_watch(ss_renderer *renderer, bool is_watched, ss_memo *memo) {
    ss_renderer_watch(renderer, is_watched ? tell_host : NULL, &renderer->executor);
    renderer->executor.memo = memo;
    renderer->executor.trips = 0;
}

/* As ss_render_with_overlays. Copying the picture out takes a good part of a frame, so it goes on while other
 * threads draw. */
SS_API bool ss_wasm_render(ss_renderer *renderer, const ss_scene *scene, uint32_t overlays, uint8_t *pixels,
                           uint8_t *bare, ss_error *error) {
    return overlays ? ss_render_overlaid_parts(renderer, scene, overlays, pixels, bare, ss_host_part, error)
                    : ss_render_in_parts(renderer, scene, pixels, ss_host_part, error);
}
