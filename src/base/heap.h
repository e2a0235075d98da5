/* A priority queue of numbers. */
#pragma once

#include <stdbool.h>

#include "base/memory.h"

struct heap_entry {
    double key;
    size_t item;
};

/* All zeros is empty, and free(entries.items) releases it. The first entry has the least key. */
struct heap {
    ARRAY(struct heap_entry) entries;
};

void heap_push(struct heap *heap, double key, size_t item);

/* Takes the item with the least key; among equals, the least item. There must be one. */
size_t heap_pop(struct heap *heap);
