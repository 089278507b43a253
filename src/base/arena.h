/* An arena: many small allocations that are freed together. */
#pragma once

#include "base/error.h"

/* Start one as `(ss_arena){.trap = &trap}`. Running out of memory springs the trap, so no allocation
 * returns NULL. An arena that a jump leaves behind must not be a local of the function calling setjmp. */
typedef struct ss_arena {
    ss_trap *trap;
    struct ss_arena_block *block;
    size_t used;  /* bytes of the newest block */
    size_t total; /* bytes of all blocks, for callers that enforce a limit */
} ss_arena;

/* Zeroed, and aligned to 16 bytes. */
void *ss_arena_alloc(ss_arena *arena, size_t count, size_t size);
#define SS_NEW(arena, type, count) ((type *)ss_arena_alloc(arena, count, sizeof(type)))

/* The same without the zeroing, for large arrays: pages that are never touched cost nothing. */
void *ss_arena_alloc_raw(ss_arena *arena, size_t count, size_t size);
#define SS_NEW_RAW(arena, type, count) ((type *)ss_arena_alloc_raw(arena, count, sizeof(type)))

/* A copy with a NUL after it. */
char *ss_arena_text(ss_arena *arena, const char *text, size_t size);

/* Frees every allocation. The arena can be used again. */
void ss_arena_release(ss_arena *arena);

/* A list that grows inside an arena. Start one zeroed. Growing moves the items. */
#define SS_LIST(type)                                                                                        \
    struct {                                                                                                 \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */                                        \
        uint32_t count, capacity;                                                                            \
    }

/* Appends a value, which must not itself push to the same list. */
#define SS_PUSH(arena, list, ...)                                                                            \
    do {                                                                                                     \
        if ((list).count == (list).capacity)                                                                 \
            (list).items =                                                                                   \
                ss_arena_grow(arena, (list).items, &(list).capacity, sizeof(__typeof__(*(list).items)));     \
        (list).items[(list).count] = (__VA_ARGS__);                                                          \
        (list).count++;                                                                                      \
    } while (0)

void *ss_arena_grow(ss_arena *arena, const void *items, uint32_t *capacity, size_t item_size);
