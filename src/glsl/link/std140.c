#include "glsl/link/std140.h"

#include "glsl/link/link.h"

#include <string.h>

ss_std140 ss_measure_std140(const ss_type *type, bool by_row) {
    if (type->columns == 1) return (ss_std140){type->rows == 3 ? 4 : type->rows, type->rows, 0};
    if (ss_is_matrix(type)) return (ss_std140){4, 4u * (by_row ? type->rows : type->columns), 4};
    if (type->element) {
        uint32_t stride = ss_round_to_vectors(ss_measure_std140(type->element, by_row).size);
        return (ss_std140){4, stride * type->count, stride};
    }
    uint32_t end = 0;
    for (uint32_t i = 0; type->members && i < type->count; i++)
        ss_place_std140(type->members[i].type, by_row, &end);
    return (ss_std140){4, ss_round_to_vectors(end), 0};
}

uint32_t ss_place_std140(const ss_type *type, bool by_row, uint32_t *end) {
    ss_std140 measure = ss_measure_std140(type, by_row);
    uint32_t start = (*end + measure.alignment - 1) / measure.alignment * measure.alignment;
    *end = start + measure.size;
    return start;
}

/* Matrices go by column, as the GPU's text declares them. */
static void pack(const ss_type *type, const ss_word *from, ss_word *to) {
    if (type->columns == 1) {
        memcpy(to, from, type->size * sizeof *to);
    } else if (type->members) {
        uint32_t end = 0;
        for (const ss_member *member = type->members; member < type->members + type->count; member++)
            pack(member->type, from + member->offset, to + ss_place_std140(member->type, false, &end));
    } else {
        const ss_type *part = ss_indexed_type(type);
        size_t stride = ss_measure_std140(type, false).stride;
        for (size_t i = 0; i < type->size / part->size; i++)
            pack(part, from + i * part->size, to + i * stride);
    }
}

void ss_glsl_pack_block(const ss_glsl *glsl, uint32_t index, const ss_word *uniforms, ss_word *packed) {
    ss_block_element element = glsl->block_elements.items[index];
    const ss_block *block = element.block;
    memset(packed, 0, glsl->blocks.items[index].size);
    for (uint32_t i = 0, end = 0; i < block->type->count; i++) {
        const ss_member *member = &block->type->members[i];
        uint32_t first = block->instance
                             ? block->instance->offset + element.index * block->type->size + member->offset
                             : block->members.items[i]->offset;
        pack(member->type, uniforms + first, packed + ss_place_std140(member->type, false, &end));
    }
}
