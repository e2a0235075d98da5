/* Allocation that never returns NULL, growing arrays, and pools that are freed at once. */
#pragma once

#include <stddef.h>
#include <sys/param.h> /* MIN and MAX */

enum { NOT_FOUND = -1 };

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define EXCESS(a, b) ((a) > (b) ? (a) - (b) : 0) /* of `a` over `b`, which is never negative */

/*
 * Sets what happens when memory runs out, here or in GMP. It must not return; the default aborts.
 */
void memory_on_exhaustion(void (*handler)(void));

/* For when a library says that memory has run out. */
_Noreturn void memory_give_up(void);

/* Returns `allocated`, which some library made, or gives up if it is NULL. */
void *memory_require(void *allocated) __attribute__((returns_nonnull));

void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *old, size_t size) __attribute__((returns_nonnull));

/* Zeros, for a large table that is read at random. Huge pages make that up to twice as fast. */
void *memory_for_lookups(size_t count, size_t size) __attribute__((returns_nonnull));

/* Hands what has been freed back to the system, where the C library would keep it. */
void memory_give_back(void);

/* A growing array. All zeros is the empty one, and free(items) releases it. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

/* NOLINTNEXTLINE(bugprone-sizeof-expression): the items may be pointers */
#define ARRAY_ITEM_SIZE(array) sizeof *(array).items

#define ARRAY_PUSH(array, ...)                                                                     \
    do {                                                                                           \
        if ((array).count >= (array).capacity)                                                     \
            (array).items = array_grow((array).items, &(array).capacity, ARRAY_ITEM_SIZE(array));  \
        (array).items[(array).count++] = (__VA_ARGS__);                                            \
    } while (0)

/* Gives it the capacity for `wanted` items, and leaves its count. */
#define ARRAY_MAKE_ROOM(array, wanted)                                                             \
    do {                                                                                           \
        while ((array).capacity <= (wanted))                                                       \
            (array).items = array_grow((array).items, &(array).capacity, ARRAY_ITEM_SIZE(array));  \
    } while (0)

/* A pointer to the last item, or NULL. */
#define ARRAY_LAST(array) ((array).count > 0 ? &(array).items[(array).count - 1] : NULL)

#define FOR_EACH(item, array)                                                                      \
    for (__typeof__(*(array).items) *item = (array).items;                                         \
         item && item != (array).items + (array).count; item++)

/* Goes from end - 1 down to 0, which an unsigned index cannot do in the usual way. */
#define COUNT_DOWN(index, end) for (size_t index = (end); index-- > 0;)

void *array_grow(void *items, size_t *capacity, size_t item_size) __attribute__((returns_nonnull));

/* Owns allocations that share a lifetime. All zeros is the empty pool. */
struct pool {
    ARRAY(void *) owned;
};

/* Hands `allocated` to the pool and returns it. */
void *pool_adopt(struct pool *pool, void *allocated);
void *pool_zeroed(struct pool *pool, size_t count, size_t size);
void pool_clear(struct pool *pool);
