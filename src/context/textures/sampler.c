#include "context/textures/textures.h"

void ss_context_set_sampler(ss_context *context, uint32_t slot, bool linear_magnify, bool linear_minify,
                            ss_mip_mode mips, ss_wrap wrap_s, ss_wrap wrap_t, ss_wrap wrap_r,
                            ss_comparison comparison, float min_lod, float max_lod, float max_anisotropy,
                            uint32_t level_count, bool gives_integers) {
    if (slot >= SS_MAX_SLOTS) return;
    /* Whatever the levels, lambda's sign chooses between the two filters. */
    bool has_lod_range = min_lod > 0 || max_lod <= 0 || max_lod < (float)level_count - 1;
    *ss_context_sampler(context, slot) =
        (ss_sampler){.linear_magnify = linear_magnify,
                     .linear_minify = linear_minify,
                     .mips = mips,
                     .wraps = {wrap_s, wrap_t, wrap_r},
                     .comparison = comparison,
                     .max_anisotropy = fminf(max_anisotropy, SS_MAX_ANISOTROPY),
                     .has_lod_range = has_lod_range,
                     .gives_integers = gives_integers,
                     .lod_range = {min_lod, max_lod}};
}
