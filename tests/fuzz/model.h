/* The body of the three model fuzzers. They differ in the name that they give, and in their seeds. */
#pragma once

#include "mesh/mesh.h"

#include <math.h>
#include <stdlib.h>

static inline int fuzz_model(const uint8_t *bytes, size_t size, const char *name) {
    ss_error error;
    ss_model *model = ss_model_load(bytes, size, name, NULL, NULL, &error);
    if (!model) return 0;
    const ss_model_info *info = ss_model_get_info(model);
    const ss_mesh *mesh = ss_model_mesh(model, (ss_normals)(size % 3), &error);
    if (!mesh || !isfinite(info->area) || !isfinite(info->volume) || !(mesh->radius < 1)) abort();
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++)
        if (mesh->indices[i] >= mesh->vertex_count) abort();
    for (int channel = 0; channel < SS_CHANNEL_COUNT; channel++)
        for (uint32_t i = 0; mesh->channels[channel] && i < mesh->vertex_count; i++)
            if (!isfinite(mesh->channels[channel][i])) abort();
    ss_model_destroy(model);
    return 0;
}
