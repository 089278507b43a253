/* Takes a program out of the arena that it was made in, most of which is scratch. */
#include "ir/copy.h"

#include "ir/passes.h"

#include <assert.h>
#include <string.h>

static void *copy_of(ss_arena *arena, const void *items, size_t count, size_t size) {
    return count ? memcpy(ss_arena_alloc(arena, count, size), items, count * size) : NULL;
}

#define COPY(items, count)                                                                                   \
    copy_of(arena, items, count, sizeof *(items)) /* NOLINT(bugprone-sizeof-expression) */

static const ss_passes *copy_plan(const ss_ir_code *code, ss_arena *arena) {
    ss_passes *plan = COPY(code->plan, 1);
    plan->list.items = COPY(plan->list.items, plan->list.count);
    plan->list.capacity = plan->list.count;
    plan->values = COPY(plan->values, code->count);
    plan->joined_rows.items = COPY(plan->joined_rows.items, plan->joined_rows.count);
    plan->joined_rows.capacity = plan->joined_rows.count;
    return plan;
}

static const ss_ir_code *copy_code(const ss_ir_code *old, ss_arena *arena) {
    assert(!old->traced && !old->loop_files);
    ss_ir_code *code = COPY(old, 1);
    code->instructions = COPY(old->instructions, old->count);
    code->reads = COPY(old->reads, old->read_count);
    if (old->plan) code->plan = copy_plan(old, arena);
    return code;
}

const ss_program *ss_program_copy(const ss_program *old, ss_arena *arena) {
    ss_program *program = COPY(old, 1);
    program->vertex_inputs = COPY(old->vertex_inputs, old->vertex.input_count);
    program->vertex.code = copy_code(old->vertex.code, arena);
    program->fragment.code = copy_code(old->fragment.code, arena);
    return program;
}

ss_bytes ss_bytes_copy(ss_bytes bytes, ss_arena *arena) {
    return (ss_bytes){COPY(bytes.data, bytes.size), bytes.size};
}
