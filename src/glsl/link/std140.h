/* Where a uniform block's numbers lie in a buffer (OpenGL ES 3.0, section 2.12.6.4). All is in words. */
#pragma once

#include "glsl/tree/type.h"

typedef struct ss_std140 {
    uint32_t alignment, size;
    uint32_t stride; /* between an array's elements, or a matrix's vectors; else 0 */
} ss_std140;

/* With `by_row`, the matrices in it are `row_major`. */
ss_std140 ss_measure_std140(const ss_type *type, bool by_row);

/* Gives the start of a member that follows `*end`, and moves that past it. */
uint32_t ss_place_std140(const ss_type *type, bool by_row, uint32_t *end);

static inline uint32_t ss_round_to_vectors(uint32_t words) { return (words + 3) / 4 * 4; }
