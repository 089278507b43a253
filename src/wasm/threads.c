/* What web/lib needs to run a renderer's kernels: emitted code, and workers. */
#include "api/objects.h"
#include "wasm/host.h"

SS_API void ss_wasm_use_emitted_code(ss_renderer *renderer) { renderer->executor.link = ss_host_link; }

/* A worker's first call. Each instance has its own stack pointer, but they all start out on the same stack.
 */
SS_API void ss_wasm_set_stack(void *top) {
    __asm__ volatile(".globaltype __stack_pointer, i32\n"
                     "local.get %0\n"
                     "global.set __stack_pointer"
                     :
                     : "r"(top));
}

SS_API void ss_wasm_serve(ss_renderer *renderer, uint32_t thread) {
    ss_thread_pool_serve(renderer->executor.pool, thread);
}
