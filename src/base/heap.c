#include "base/heap.h"

static bool precedes(struct heap_entry a, struct heap_entry b)
{
    return a.key < b.key || (a.key == b.key && a.item < b.item);
}

void heap_push(struct heap *heap, double key, size_t item)
{
    const struct heap_entry new = {key, item};
    size_t hole = heap->entries.count;
    ARRAY_PUSH(heap->entries, new);
    struct heap_entry *entries = heap->entries.items;
    for (; hole > 0 && precedes(new, entries[(hole - 1) / 2]); hole = (hole - 1) / 2)
        entries[hole] = entries[(hole - 1) / 2];
    entries[hole] = new;
}

size_t heap_pop(struct heap *heap)
{
    struct heap_entry *entries = heap->entries.items;
    const size_t least = entries->item, count = --heap->entries.count;
    size_t hole = 0;
    for (size_t child; (child = 2 * hole + 1) < count; hole = child) {
        child += child + 1 < count && precedes(entries[child + 1], entries[child]);
        if (!precedes(entries[child], entries[count]))
            break;
        entries[hole] = entries[child];
    }
    entries[hole] = entries[count];
    return least;
}
