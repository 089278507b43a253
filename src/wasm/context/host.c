/* What web/webgl needs of a context beyond src/context. */
#include "context/context.h"

#include <emscripten/em_js.h>

/* This only declares the import, as in ../host.c. */
EM_JS(void, ss_host_expect_work, (double work), {})

SS_API void ss_wasm_tell_of_work(ss_context *context) {
    ss_context_tell_of_work(context, ss_host_expect_work);
}
