/* What emitted modules import. Each thread gives them its own instance's, which runs on that thread's stack.
 */
#include "shadescope.h"
#include "texture/sample.h"

SS_API void ss_wasm_sample(const ss_binding *binding, const ss_lookup *lookup, const ss_row *arguments,
                           ss_row *results, uint32_t lanes, const ss_joins *joins) {
    ss_sample_joined(binding, lookup, arguments, results, lanes, joins);
}
