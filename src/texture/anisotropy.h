/* EXT_texture_filter_anisotropic, which leaves the method open. A pixel's footprint in a texture that is seen
 * at a slant is long and thin. So the level is chosen for its width, and several reads cover its length. */
#pragma once

#include "texture/sample.h"

/* Not of cubes or volumes, nor where texels are not blended or the call names its level. */
static inline bool ss_is_anisotropic(const ss_binding *binding, const ss_lookup *lookup) {
    const ss_texture *texture = binding->texture;
    return binding->sampler.max_anisotropy > 1 && binding->sampler.linear_minify && texture &&
           (lookup->mode == SS_LOOKUP_IMPLICIT || lookup->mode == SS_LOOKUP_GRADIENT) &&
           texture->kind == lookup->kind &&
           (lookup->kind == SS_TEXTURE_2D || lookup->kind == SS_TEXTURE_ARRAY) && !lookup->compares &&
           (ss_holds_bytes(texture->format) || texture->format == SS_RGBA32F);
}

/* As ss_sample and ss_explain_sample, for such a read. */
void ss_sample_anisotropic(const ss_binding *binding, const ss_lookup *lookup, const ss_row *arguments,
                           ss_row *results, uint32_t lanes);
void ss_explain_anisotropic(const ss_binding *binding, const ss_lookup *lookup, const ss_row *arguments,
                            uint32_t lane, ss_read_report *report);
