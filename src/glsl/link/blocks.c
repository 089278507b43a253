/* Uniform blocks as a GPU has them. To the CPU and the scene, their members are uniforms like any other. */
#include "glsl/link/link.h"

#include "glsl/link/std140.h"

const ss_block *ss_find_block(const ss_unit *unit, const ss_block *block) {
    for (uint32_t i = 0; unit && i < unit->blocks.count; i++)
        if (ss_spells(unit->blocks.items[i]->name, block->type->name)) return unit->blocks.items[i];
    return NULL;
}

bool ss_blocks_link(const ss_block *a, const ss_block *b) {
    if (a->instance && b->instance) return ss_types_link(a->instance->type, b->instance->type, false);
    return !a->instance && !b->instance && ss_types_link(a->type, b->type, false);
}

void ss_link_blocks(ss_glsl *glsl, const ss_unit *unit) {
    const ss_unit *earlier = unit->stage == SS_STAGE_VERTEX ? glsl->units[SS_STAGE_FRAGMENT] : NULL;
    for (uint32_t i = 0; i < unit->blocks.count; i++) {
        const ss_block *block = unit->blocks.items[i], *twin = ss_find_block(earlier, block);
        const char *name = block->type->name;
        if (twin && !ss_blocks_link(block, twin))
            ss_reject(earlier, twin->name,
                      "the uniform block '%s' is different in the vertex shader: declare it alike in both",
                      name);
        if (twin) continue;

        uint32_t size = 4 * ss_measure_std140(block->type, false).size;
        if (size > SS_MAX_BLOCK_BYTES)
            ss_reject_limit(unit, block->name, "this uniform block is larger than the limit of %u bytes",
                            SS_MAX_BLOCK_BYTES);
        ss_check_uniform_name(unit, block->name, name);
        bool is_array = block->instance && block->instance->type->element;
        for (uint32_t k = 0; k < block->length; k++) {
            SS_PUSH(&glsl->arena, glsl->blocks,
                    (ss_uniform_block){is_array ? ss_format(&glsl->arena, "%s[%u]", name, k) : name, size});
            SS_PUSH(&glsl->arena, glsl->block_elements, (ss_block_element){block, k});
        }
    }
    glsl->reflection.blocks = glsl->blocks.items;
    glsl->reflection.block_count = glsl->blocks.count;
}
