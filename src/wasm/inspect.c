/* What web/lib needs for looking inside a picture, beyond the public header. */
#include "api/objects.h"
#include "wasm/host.h"

/* See ss_findings. The values go to the host in parts. */
SS_API bool ss_wasm_analyze(ss_renderer *renderer, const ss_scene *scene, uint8_t *flags, bool with_values,
                            uint32_t *marks, ss_pixel_counts *counts, ss_error *error) {
    return ss_analyze_into(
        renderer, scene, (ss_findings){flags, NULL, with_values ? ss_host_part : NULL, marks, counts}, error);
}
