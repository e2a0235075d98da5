#include "base/memory.h"

#include <gmp.h>
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "config.h"

enum { HUGE_PAGE_SIZE = 2 << 20 };

static void (*on_exhaustion)(void) = abort;

static void *allocate(size_t size)
{
    return memory_resize(NULL, size);
}

static void *reallocate(void *old, size_t old_size, size_t size)
{
    (void)old_size;
    return memory_resize(old, size);
}

void memory_on_exhaustion(void (*handler)(void))
{
    on_exhaustion = handler;
    mp_set_memory_functions(allocate, reallocate, NULL);
}

void memory_give_up(void)
{
    on_exhaustion();
    abort();
}

void *memory_require(void *allocated)
{
    if (!allocated)
        memory_give_up();
    return allocated;
}

void *memory_zeroed(size_t count, size_t size)
{
    return memory_require(calloc(MAX(count, 1), size));
}

void *memory_resize(void *old, size_t size)
{
    return memory_require(realloc(old, MAX(size, 1)));
}

void *memory_for_lookups(size_t count, size_t size)
{
    char *table = memory_zeroed(count, size);
    const size_t before_page = -(uintptr_t)table % HUGE_PAGE_SIZE;
    const size_t page_count = EXCESS(count * size, before_page) / HUGE_PAGE_SIZE;
    if (page_count > 0)
        (void)madvise(table + before_page, page_count * HUGE_PAGE_SIZE, MADV_HUGEPAGE); /* a hint */
    return table;
}

void memory_give_back(void)
{
#ifdef HAVE_MALLOC_TRIM
    malloc_trim(0);
#endif
}

void *array_grow(void *items, size_t *capacity, size_t item_size)
{
    *capacity = MAX(2 * *capacity, 4);
    return memory_resize(items, *capacity * item_size);
}

void *pool_adopt(struct pool *pool, void *allocated)
{
    ARRAY_PUSH(pool->owned, allocated);
    return allocated;
}

void *pool_zeroed(struct pool *pool, size_t count, size_t size)
{
    return pool_adopt(pool, memory_zeroed(count, size));
}

void pool_clear(struct pool *pool)
{
    FOR_EACH(allocated, pool->owned)
        free(*allocated);
    free(pool->owned.items);
    *pool = (struct pool){0};
}
