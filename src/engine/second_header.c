#include "engine/second_header.h"

#include "base/name.h"
#include "engine/match.h"

enum { MAX_NAME_SIZE = 200 };

static bool is_known_name(const struct settings *settings, const struct columns *columns,
                          struct text cell)
{
    if (cell.size == 0 || cell.size > MAX_NAME_SIZE)
        return false;
    for (size_t i = 0; i < settings->puzzle_count; i++)
        if (puzzle_find_parameter(settings->puzzles[i].puzzle, cell) != NOT_FOUND)
            return true;
    return columns_have(columns, cell);
}

/* One letter is not enough, since N is also a cell of many a row. */
static bool has_names(const struct settings *settings, const struct columns *columns,
                      struct cells cells)
{
    size_t letters = 0;
    for (size_t i = 0; i < cells.count; i++)
        if (is_known_name(settings, columns, cells.at[i]))
            letters += name_length(cells.at[i]);
    return letters > 1;
}

static bool are_same(const int *a, size_t a_count, const int *b, size_t b_count)
{
    return a_count == b_count && (a_count == 0 || memcmp(a, b, a_count * sizeof *a) == 0);
}

static bool bind_alike(const struct binding *a, const struct binding *b)
{
    return are_same(a->columns, MAX_PARAMETERS, b->columns, MAX_PARAMETERS) &&
           are_same(a->read_columns.items, a->read_columns.count, b->read_columns.items,
                    b->read_columns.count);
}

static bool read_alike(const struct columns *a, const struct columns *b)
{
    for (size_t i = 0; i < a->binding_count; i++)
        if (!bind_alike(&a->bindings[i], &b->bindings[i]))
            return false;
    if (a->claims.count != b->claims.count)
        return false;
    for (size_t i = 0; i < a->claims.count; i++)
        if (a->claims.items[i].column != b->claims.items[i].column)
            return false;
    if (a->puzzle_column != b->puzzle_column)
        return false;
    return a->keys.id == b->keys.id && a->keys.set == b->keys.set;
}

bool is_second_header(const struct settings *settings, const struct columns *columns,
                      struct cells cells)
{
    if (!has_names(settings, columns, cells))
        return false;
    struct columns other;
    /* A header that cannot serve is still one. */
    (void)columns_match(&other, settings, (struct heading){.names = cells}, &(struct error){0});
    const bool is_second = columns_are_header(&other) && !read_alike(columns, &other);
    columns_clear(&other);
    return is_second;
}
