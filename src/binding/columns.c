#include "binding/columns.h"

#include <assert.h>
#include <stdlib.h>

enum { MAX_LISTED_SIZE = 400 };

void columns_init(struct columns *columns, struct cells names)
{
    *columns = (struct columns){.puzzle_column = NOT_FOUND, .shape.rows_per_row = 1};
    columns_rename(columns, names);
}

void columns_rename(struct columns *columns, struct cells names)
{
    name_index_clear(&columns->index);
    struct text *copies = pool_zeroed(&columns->pool, names.count, sizeof *copies);
    columns->names = cells_copy(names, copies, &columns->pool);
    columns->is_reserved = pool_zeroed(&columns->pool, names.count, sizeof *columns->is_reserved);
    name_index_init(&columns->index, copies, names.count);
    COUNT_DOWN(i, names.count)
        name_index_add(&columns->index, (int)i);
}

void columns_clear(struct columns *columns)
{
    name_index_clear(&columns->index);
    free(columns->reserved.items);
    free(columns->shape.more_cells.names.items);
    free(columns->shape.verdicts.names.items);
    free(columns->added.names.items);
    pool_clear(&columns->pool);
    *columns = (struct columns){0};
}

void *columns_attach(struct columns *columns, const void *key, size_t size)
{
    size_t place = 0;
    while (place < MAX_ATTACHMENTS && columns->attachments[place].key)
        place++;
    assert(place < MAX_ATTACHMENTS);
    columns->attachments[place].key = key;
    columns->attachments[place].data = pool_zeroed(&columns->pool, 1, size);
    return columns->attachments[place].data;
}

int columns_add_cell(struct columns *columns, struct text name)
{
    assert(columns->result.names.count == 0); /* it has not been described yet */
    const size_t place = columns_shown(columns).count + columns->shape.more_cells.names.count;
    ARRAY_PUSH(columns->shape.more_cells.names, name);
    columns->shape.is_widened = true;
    return (int)place;
}

void columns_reserve(struct columns *columns, int column)
{
    ARRAY_PUSH(columns->reserved, column);
    if (column == NOT_FOUND)
        return;
    columns->is_reserved[column] = true;
    columns->found_count++;
}

int columns_find(const struct columns *columns, struct text name)
{
    return name_index_find(&columns->index, name, NOT_FOUND);
}

bool columns_have(const struct columns *columns, struct text name)
{
    return columns_find(columns, name) != NOT_FOUND;
}

int columns_find_alias(const struct columns *columns, const struct parameter *parameter)
{
    int column = NOT_FOUND;
    for (int i = 0; i < MAX_ALIASES && parameter->aliases[i] && column == NOT_FOUND; i++)
        column = columns_find(columns, text_of(parameter->aliases[i]));
    return column;
}

struct cells columns_split_names(struct columns *columns, const char *list)
{
    ARRAY(struct text) names = {0};
    struct text rest = text_of(list);
    if (!text_has(rest, ',') || columns_have(columns, rest)) {
        ARRAY_PUSH(names, rest);
    } else {
        while (rest.size > 0)
            ARRAY_PUSH(names, text_trim(text_take_until(&rest, ',')));
    }
    return (struct cells){.at = pool_adopt(&columns->pool, names.items), .count = names.count};
}

const char *columns_list_names(struct columns *columns)
{
    if (columns->names.count == 0)
        return "none";
    struct buffer list = {0};
    for (size_t i = 0; i < columns->names.count && list.size < MAX_LISTED_SIZE; i++)
        buffer_add_item(&list, columns->names.at[i]);
    return pool_adopt(&columns->pool, buffer_string(&list));
}

void columns_blame(const struct columns *columns, int column, struct buffer *reason)
{
    buffer_add_excerpt(reason, columns->names.at[column]);
    buffer_add(reason, TEXT(": "));
}
