#include "base/map.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"

static struct map_entry *slot_for(const struct map *map, const char *key)
{
    for (uint64_t i = text_hash(text_of(key));; i++) {
        struct map_entry *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->key || strcmp(slot->key, key) == 0)
            return slot;
    }
}

static void grow(struct map *map)
{
    const struct map old = *map;
    map->capacity = GREATER(2 * old.capacity, 16);
    map->slots = memory_zeroed(map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key)
            *slot_for(map, old.slots[i].key) = old.slots[i];
    free(old.slots);
}

uint64_t *map_find(const struct map *map, const char *key)
{
    if (map->count == 0)
        return NULL;
    struct map_entry *slot = slot_for(map, key);
    return slot->key ? &slot->value : NULL;
}

void map_put(struct map *map, const char *key, uint64_t value)
{
    if (2 * map->count >= map->capacity)
        grow(map);
    struct map_entry *slot = slot_for(map, key);
    if (!slot->key) {
        slot->key = string_duplicate(key);
        map->count++;
    }
    slot->value = value;
}

void map_clear(struct map *map)
{
    for (size_t i = 0; i < map->capacity; i++)
        free(map->slots[i].key);
    free(map->slots);
    *map = (struct map){0};
}
