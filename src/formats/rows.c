#include "formats/rows.h"

#include <assert.h>
#include <stdlib.h>

#include "base/name.h"
#include "value/expression.h"

void warnings_add(struct warnings *warnings, const char *text, uint64_t origin)
{
    for (size_t i = 0; i < warnings->count; i++) {
        struct warning *known = &warnings->items[i];
        if (known->text == text) {
            known->origin = LESSER(known->origin, origin);
            return;
        }
    }
    assert(warnings->count < COUNT_OF(warnings->items)); /* there are not so many texts */
    warnings->items[warnings->count++] = (struct warning){.text = text, .origin = origin};
}

bool warnings_have(const struct warnings *warnings, const char *text)
{
    for (size_t i = 0; i < warnings->count; i++)
        if (warnings->items[i].text == text)
            return true;
    return false;
}

struct cells cells_copy(struct cells cells, struct text *copies, struct pool *pool)
{
    size_t size = BUFFER_SLACK;
    for (size_t i = 0; i < cells.count; i++)
        size += cells.at[i].size;
    char *text = pool_zeroed(pool, size, 1);
    for (size_t i = 0; i < cells.count; i++) {
        const struct text cell = cells.at[i];
        memcpy(text, cell.bytes, cell.size);
        copies[i] = text_at(text, cell.size);
        text += cell.size;
    }
    return (struct cells){.at = copies, .count = cells.count};
}

void rows_grow(struct rows *rows)
{
    rows->list.items = array_grow(rows->list.items, &rows->list.capacity, sizeof *rows->list.items);
}

char *rows_restart(struct rows *rows, size_t text_size)
{
    rows->list.count = 0;
    rows->cells.count = 0;
    rows->warnings.count = 0;
    rows->types.size = 0;
    rows->own_names.count = 0;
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

bool cells_have_name(struct cells names, struct text name)
{
    for (size_t i = 0; i < names.count; i++)
        if (name_matches(names.at[i], name))
            return true;
    return false;
}

bool cells_have_column(struct cells names, struct text typed)
{
    for (size_t i = 0; i < names.count; i++)
        if (expression_means_column(typed, names.at[i]))
            return true;
    return false;
}
