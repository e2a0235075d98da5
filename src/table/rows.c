#include "table/rows.h"

#include <stdlib.h>

char *rows_restart(struct rows *rows, size_t text_size)
{
    rows->list.count = rows->cells.count = 0;
    return buffer_reserve(&rows->text, text_size);
}

void rows_clear(struct rows *rows)
{
    free(rows->list.items);
    free(rows->cells.items);
    buffer_clear(&rows->text);
    *rows = (struct rows){0};
}
