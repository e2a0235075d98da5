#include "io/rows.h"

#include <stdlib.h>

#include "base/name.h"
#include "io/expression.h"

static int find_warning(const struct warnings *warnings, struct warning warning)
{
    for (size_t i = 0; i < warnings->count; i++)
        if (warnings->items[i].text == warning.text &&
            warnings->items[i].subject == warning.subject)
            return (int)i;
    return NOT_FOUND;
}

void warnings_add(struct warnings *warnings, struct warning warning)
{
    const int known = find_warning(warnings, warning);
    if (known != NOT_FOUND)
        warnings->items[known].origin = MIN(warnings->items[known].origin, warning.origin);
    else if (warnings->count < COUNT_OF(warnings->items))
        warnings->items[warnings->count++] = warning;
}

bool warnings_have(const struct warnings *warnings, struct warning warning)
{
    return find_warning(warnings, warning) != NOT_FOUND;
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

const char *rows_explain_flaw(const struct rows *rows, const struct row *row)
{
    if (row->flaw == FLAW_ABOVE_HEADER)
        return "this looks like a query, but stands above the header; move it below, or remove it";
    if (row->flaw == FLAW_TOTAL)
        return "this looks like the total of the rows above; remove it, or rename it if it is a "
               "query";
    return rows->flaws[row->flaw];
}

bool rows_end_in_total(const struct rows *rows)
{
    static const char *const words[] = {"total", "totals", "sum", "grand total", "overall average"};
    const struct row *last = ARRAY_LAST(rows->list);
    if (!last || last->flaw)
        return false;
    const struct cells cells = rows_cells(rows, last);
    struct text label = TEXT("");
    for (size_t i = 0; i < cells.count && label.size == 0; i++)
        label = text_trim(cells.at[i]);
    text_take_end(&label, TEXT(":"));
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (name_matches(label, text_of(words[i])))
            return true;
    return false;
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
