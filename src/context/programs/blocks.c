/* Uniform blocks. To a kernel their members are uniforms like any other, so each draw reads them from their
 * buffers. In std140, WebGL2's only layout, a block and its members are active even if they are never used.
 */
#include "context/programs/linker.h"
#include "glsl/link/std140.h"

#include <string.h>

/* ---- The order of matrices (GLSL ES 3.00, section 4.3.8.3) ---- */

/* The last word of a layout decides. Without one it is as it was further out. */
static bool is_by_row(const ss_qualifiers *qualifiers, bool outer) {
    for (const ss_token *token = qualifiers->layout; token && token->kind != ')'; token++)
        outer = ss_spells(token, "row_major") || (outer && !ss_spells(token, "column_major"));
    return outer;
}

static bool is_block_by_row(const ss_unit *unit, const ss_block *block) {
    bool by_row = false;
    for (uint32_t i = 0; i < unit->top_level.count; i++) {
        const ss_statement *item = unit->top_level.items[i];
        if (item->kind != SS_STATEMENT_UNIFORM_BLOCK || (item->block && item->block != block)) continue;
        by_row = is_by_row(&item->declaration->qualifiers, by_row);
        if (item->block) break;
    }
    return by_row;
}

static bool is_member_by_row(const ss_block *block, uint32_t index, bool outer) {
    return is_by_row(&block->type->members[index].declaration->qualifiers, outer);
}

/* ---- Linking ---- */

/* `twin` is the fragment shader's. WebGL2 wants the same precisions, and the same order even of members that
 * are no matrices. */
static void check_twins_agree(const ss_linked *linked, const ss_block *block, const ss_block *twin) {
    const ss_unit *vertex = linked->stages[SS_STAGE_VERTEX]->unit,
                  *fragment = linked->stages[SS_STAGE_FRAGMENT]->unit;
    bool agree = ss_blocks_link(block, twin) && ss_types_link(block->type, twin->type, true);
    bool by_row = is_block_by_row(vertex, block), twin_by_row = is_block_by_row(fragment, twin);
    for (uint32_t i = 0; agree && i < block->type->count; i++)
        agree = is_member_by_row(block, i, by_row) == is_member_by_row(twin, i, twin_by_row);
    if (!agree)
        ss_reject(fragment, twin->name,
                  "the uniform block '%s' is different in the vertex shader: declare it alike in both",
                  block->type->name);
}

/* Only what is read gets words, as each draw copies them all. */
static int32_t first_word(ss_linked *linked, const ss_block *block, const ss_block *twin, uint32_t index) {
    ss_variable *variable = block->instance ? block->instance : block->members.items[index];
    ss_variable *other = !twin ? NULL : twin->instance ? twin->instance : twin->members.items[index];
    if (!variable->first_use && !(other && other->first_use)) return SS_NO_WORD;
    if (!variable->linked) ss_allot_words(linked, variable, other);
    return (int32_t)(variable->offset + (block->instance ? block->type->members[index].offset : 0));
}

static void add_block(ss_linked *linked, const ss_unit *unit, const ss_block *block, const ss_block *twin) {
    ss_arena *arena = &linked->build.glsl->arena;
    const char *name = block->type->name;
    bool by_row = is_block_by_row(unit, block);
    ss_active_block element = {.name = name, .first = linked->uniforms.count};
    uint32_t end = 0;
    for (uint32_t i = 0; i < block->type->count; i++) {
        const ss_member *member = &block->type->members[i];
        ss_active_uniform whole = {.name = member->name->text, .type = member->type};
        if (block->instance) whole.name = ss_join(arena, name, ".", whole.name);
        whole.word = first_word(linked, block, twin, i);
        whole.block = (int32_t)linked->blocks.count;
        whole.by_row = is_member_by_row(block, i, by_row);
        whole.at = ss_place_std140(member->type, whole.by_row, &end);
        if (4 * end > SS_CONTEXT_BLOCK_BYTES)
            ss_reject_limit(unit, block->name, "this uniform block is larger than the limit of %u bytes",
                            SS_CONTEXT_BLOCK_BYTES);
        ss_add_active_uniform(linked, whole);
    }
    element.size = 4 * ss_round_to_vectors(end);
    element.count = linked->uniforms.count - element.first;
    element.is_in[SS_STAGE_FRAGMENT] = twin != NULL;
    element.is_in[unit->stage] = true;
    for (uint32_t k = 0; k < block->length; k++, element.shift += block->type->size) {
        if (block->instance && block->instance->type->element)
            element.name = ss_join(arena, name, ss_format(arena, "[%u]", k), "");
        SS_PUSH(arena, linked->blocks, element);
    }
}

void ss_list_blocks(ss_linked *linked) {
    const ss_unit *vertex = linked->stages[SS_STAGE_VERTEX]->unit,
                  *fragment = linked->stages[SS_STAGE_FRAGMENT]->unit;
    for (uint32_t i = 0; i < vertex->blocks.count; i++) {
        const ss_block *block = vertex->blocks.items[i], *twin = ss_find_block(fragment, block);
        if (twin) check_twins_agree(linked, block, twin);
        add_block(linked, vertex, block, twin);
    }
    for (uint32_t i = 0; i < fragment->blocks.count; i++)
        if (!ss_find_block(vertex, fragment->blocks.items[i]))
            add_block(linked, fragment, fragment->blocks.items[i], NULL);
}

/* ---- Reading ---- */

static void read_member(const ss_active_uniform *member, const uint8_t *block, ss_word *to) {
    const ss_type *element = ss_element_type(member->type);
    size_t stride = ss_measure_std140(member->type, member->by_row).stride;
    bool by_row = member->by_row && ss_is_matrix(element);
    for (size_t i = 0; i < member->type->size / element->size; i++) {
        for (size_t column = 0; column < element->columns; column++) {
            for (size_t row = 0; row < element->rows; row++) {
                size_t word = member->at + i * stride + (by_row ? 4 * row + column : 4 * column + row);
                memcpy(to++, block + sizeof *to * word, sizeof *to);
            }
        }
    }
}

bool ss_linked_read_block(ss_linked *linked, uint32_t index, const uint8_t *bytes, size_t size) {
    if (index >= linked->blocks.count || size < linked->blocks.items[index].size) return false;
    const ss_active_block *block = &linked->blocks.items[index];
    for (uint32_t i = block->first; i < block->first + block->count; i++) {
        const ss_active_uniform *member = &linked->uniforms.items[i];
        if (member->word != SS_NO_WORD)
            read_member(member, bytes, linked->words + member->word + block->shift);
    }
    return true;
}
