#include "base/map.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/word.h"

static struct map_entry *slot_for(const struct map *map, struct text key)
{
    for (uint64_t i = hash_by_words(key.size, key);; i++) {
        struct map_entry *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->key || text_equal(text_at(slot->key, slot->key_size), key))
            return slot;
    }
}

static void grow(struct map *map)
{
    const struct map old = *map;
    map->capacity = MAX(2 * old.capacity, 16);
    map->slots = memory_zeroed(map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key)
            *slot_for(map, text_at(old.slots[i].key, old.slots[i].key_size)) = old.slots[i];
    free(old.slots);
}

uint64_t *map_find(const struct map *map, struct text key)
{
    if (map->count == 0)
        return NULL;
    struct map_entry *slot = slot_for(map, key);
    return slot->key ? &slot->value : NULL;
}

void map_put(struct map *map, struct text key, uint64_t value)
{
    if (2 * map->count >= map->capacity)
        grow(map);
    struct map_entry *slot = slot_for(map, key);
    if (!slot->key) {
        *slot = (struct map_entry){.key = text_duplicate(key), .key_size = key.size};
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
