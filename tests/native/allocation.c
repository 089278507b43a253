#include "allocation.h"

#include <stdbool.h>
#include <stddef.h>

static long count, failing = -1;

void fail_allocation_after(long successes) { failing = successes < 0 ? -1 : count + successes; }

long allocation_count(void) { return count; }

static bool allowed(void) { return count++ != failing; }

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names
void *__real_malloc(size_t size);
void *__real_calloc(size_t items, size_t size);
void *__real_realloc(void *memory, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);

void *__wrap_malloc(size_t size) { return allowed() ? __real_malloc(size) : NULL; }
void *__wrap_calloc(size_t items, size_t size) { return allowed() ? __real_calloc(items, size) : NULL; }
void *__wrap_realloc(void *memory, size_t size) { return allowed() ? __real_realloc(memory, size) : NULL; }
void *__wrap_aligned_alloc(size_t alignment, size_t size) {
    return allowed() ? __real_aligned_alloc(alignment, size) : NULL;
}
// NOLINTEND(bugprone-reserved-identifier)
