#include "formats/rows.h"

#include <stdlib.h>

void warnings_add(struct warnings *warnings, const char *text, uint64_t origin)
{
    struct warning *warning = warnings->items, *end = warning + warnings->count;
    while (warning < end && warning->text != text)
        warning++;
    if (warning < end)
        warning->origin = LESSER(warning->origin, origin);
    else if (warnings->count < COUNT_OF(warnings->items))
        warnings->items[warnings->count++] = (struct warning){text, origin};
}

struct cells cells_copy(struct cells cells, struct text *copies, struct pool *pool)
{
    size_t size = BUFFER_SLACK;
    for (size_t i = 0; i < cells.count; i++)
        size += cells.at[i].size;
    char *text = pool_zeroed(pool, size, 1);
    for (size_t i = 0; i < cells.count; text += copies[i++].size)
        copies[i] =
            (struct text){memcpy(text, cells.at[i].bytes, cells.at[i].size), cells.at[i].size};
    return (struct cells){copies, cells.count};
}

void rows_grow(struct rows *rows)
{
    rows->list.items = array_grow(rows->list.items, &rows->list.capacity, sizeof *rows->list.items);
}

char *rows_restart(struct rows *rows, size_t text_size)
{
    rows->list.count = rows->cells.count = rows->warnings.count = 0;
    rows->types.size = rows->own_names.count = 0;
    if (!rows->cells.items) {
        rows->cells.items = array_grow(NULL, &rows->cells.capacity, sizeof *rows->cells.items);
        rows_grow(rows);
    }
    return buffer_reserve(&rows->text, text_size);
}

void rows_clear(struct rows *rows)
{
    free(rows->list.items);
    free(rows->cells.items);
    free(rows->own_names.items);
    buffer_clear(&rows->text);
    buffer_clear(&rows->types);
    *rows = (struct rows){0};
}
