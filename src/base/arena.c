#include "base/arena.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 16, BLOCK_SIZE = 32 * 1024 };

typedef struct ss_arena_block {
    struct ss_arena_block *older;
    size_t size;
    _Alignas(ALIGNMENT) unsigned char bytes[];
} ss_arena_block;

static _Noreturn void out_of_memory(const ss_arena *arena) {
    ss_fail_memory(arena->trap->error);
    ss_trap_spring(arena->trap);
}

void *ss_arena_alloc_raw(ss_arena *arena, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2) out_of_memory(arena);
    bytes = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;

    if (!arena->block || bytes > arena->block->size - arena->used) {
        size_t block_size = bytes > BLOCK_SIZE ? bytes : BLOCK_SIZE;
        ss_arena_block *block = aligned_alloc(ALIGNMENT, sizeof *block + block_size);
        if (!block) out_of_memory(arena);
        block->older = arena->block;
        block->size = block_size;
        arena->block = block;
        arena->used = 0;
        arena->total += block_size;
    }
    void *memory = arena->block->bytes + arena->used;
    arena->used += bytes;
    return memory;
}

void *ss_arena_alloc(ss_arena *arena, size_t count, size_t size) {
    void *memory = ss_arena_alloc_raw(arena, count, size);
    return memset(memory, 0, (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT);
}

char *ss_arena_text(ss_arena *arena, const char *text, size_t size) {
    char *copy = SS_NEW(arena, char, size + 1);
    return size ? memcpy(copy, text, size) : copy;
}

void *ss_arena_grow(ss_arena *arena, const void *items, uint32_t *capacity, size_t item_size) {
    if (*capacity > UINT32_MAX / 2) out_of_memory(arena);
    uint32_t larger = *capacity ? *capacity * 2 : 4;
    void *moved = ss_arena_alloc(arena, larger, item_size);
    if (*capacity) memcpy(moved, items, *capacity * item_size);
    *capacity = larger;
    return moved;
}

void ss_arena_release(ss_arena *arena) {
    while (arena->block) {
        ss_arena_block *older = arena->block->older;
        free(arena->block);
        arena->block = older;
    }
    arena->used = arena->total = 0;
}
