#include "base/name_index.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/name.h"

void name_index_init(struct name_index *index, const struct text *names, size_t capacity)
{
    const size_t count = capacity + 1;
    *index = (struct name_index){names, count, memory_resize(NULL, 2 * count * sizeof(int))};
    index->nexts = index->firsts + count;
    memset(index->firsts, NOT_FOUND, count * sizeof(int));
}

void name_index_clear(struct name_index *index)
{
    free(index->firsts);
}

void name_index_add(struct name_index *index, int position)
{
    int *first = &index->firsts[name_hash(index->names[position]) % index->bucket_count];
    index->nexts[position] = *first;
    *first = position;
}

int name_index_find(const struct name_index *index, struct text name, int previous)
{
    int position = previous == NOT_FOUND ? index->firsts[name_hash(name) % index->bucket_count]
                                         : index->nexts[previous];
    while (position != NOT_FOUND && !name_matches(index->names[position], name))
        position = index->nexts[position];
    return position;
}

void names_make_unique(struct text *names, size_t count, size_t first, struct pool *pool)
{
    struct name_index index;
    name_index_init(&index, names, count);
    for (size_t i = 0; i < count; i++) {
        const struct text name = names[i];
        for (int number = 2;
             i >= first && name_index_find(&index, names[i], NOT_FOUND) != NOT_FOUND; number++)
            names[i] =
                text_of(pool_adopt(pool, string_format("%.*s_%d", TEXT_FORMAT(name), number)));
        name_index_add(&index, (int)i);
    }
    name_index_clear(&index);
}
