/* What normals.c and smooth.c share. */
#pragma once

#include "mesh/builder.h"

/* Appends a computed normal, of any length, and returns its index. */
uint32_t ss_add_normal(ss_builder *builder, ss_point normal);

/* Fills in each index of `normal_of`, by corner, that is SS_NONE. */
void ss_make_smooth_normals(ss_builder *builder, uint32_t *normal_of);
