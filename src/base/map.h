/* A hash table from runs of bytes to numbers. */
#pragma once

#include "base/text.h"

struct map_entry {
    char *key; /* NULL in a free slot */
    size_t key_size;
    uint64_t value;
};

/* All zeros is the empty map. */
struct map {
    struct map_entry *slots;
    size_t count, capacity;
};

/* The value under `key`, or NULL. The pointer lasts until the next map_put(). */
uint64_t *map_find(const struct map *map, struct text key);

/* Copies `key`, and replaces any earlier value. */
void map_put(struct map *map, struct text key, uint64_t value);
void map_clear(struct map *map);
