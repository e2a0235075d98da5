#include "binding/second_header.h"

#include "base/unicode.h"
#include <stdlib.h>

#include "base/name.h"
#include "binding/match.h"

enum { MAX_NAME_SIZE = 200 };

static bool is_known_name(const struct header_rules *rules, const struct columns *columns,
                          struct text cell)
{
    if (cell.size == 0 || cell.size > MAX_NAME_SIZE)
        return false;
    for (size_t i = 0; i < rules->settings->puzzle_count; i++)
        if (puzzle_find_parameter(rules->settings->puzzles[i].puzzle, cell) != NOT_FOUND)
            return true;
    return columns_have(columns, cell);
}

/* One letter is not enough, even twice, since N is also a cell of many a row. */
static bool has_names(const struct header_rules *rules, const struct columns *columns,
                      struct cells cells)
{
    struct text letter = TEXT("");
    for (size_t i = 0; i < cells.count; i++) {
        const struct text cell = cells.at[i];
        if (!is_known_name(rules, columns, cell))
            continue;
        if (name_length(cell) > 1 || (letter.size > 0 && !name_matches(cell, letter)))
            return true;
        letter = cell;
    }
    return false;
}

static bool are_same(const int *a, size_t a_count, const int *b, size_t b_count)
{
    return a_count == b_count && (a_count == 0 || memcmp(a, b, a_count * sizeof *a) == 0);
}

/* Of a list of names, each may have an expression of its own. */
static bool work_out_alike(const struct argument_column *a, const struct argument_column *b)
{
    if (a->formula && b->formula)
        return a->formula->expression == b->formula->expression;
    return !a->formula && !b->formula && a->offset == b->offset;
}

static bool bind_alike(const struct binding *a, const struct binding *b)
{
    if (a->argument_count != b->argument_count)
        return false;
    for (size_t i = 0; i < a->argument_count; i++)
        if (!work_out_alike(&a->arguments[i], &b->arguments[i]))
            return false;
    return are_same(a->columns, MAX_PARAMETERS, b->columns, MAX_PARAMETERS) &&
           are_same(a->read_columns.items, a->read_columns.count, b->read_columns.items,
                    b->read_columns.count);
}

static bool read_alike(const struct columns *a, const struct columns *b)
{
    for (size_t i = 0; i < a->binding_count; i++)
        if (!bind_alike(&a->bindings[i], &b->bindings[i]))
            return false;
    if (a->puzzle_column != b->puzzle_column)
        return false;
    return are_same(a->reserved.items, a->reserved.count, b->reserved.items, b->reserved.count);
}

/* For a header that lacks some of the parameters. */
static bool moves_parameters(const struct columns *columns, const struct columns *other)
{
    for (size_t i = 0; i < columns->binding_count; i++)
        for (int j = 0; j < columns->bindings[i].puzzle->parameter_count; j++) {
            const int column = other->bindings[i].columns[j];
            if (column != NOT_FOUND && column != columns->bindings[i].columns[j])
                return other->found_count > 1;
        }
    return false;
}

static bool reads_otherwise(const struct header_rules *rules, const struct columns *columns,
                            struct cells names)
{
    struct columns other;
    /* A header that cannot serve is still one. */
    (void)columns_match(&other, rules, (struct heading){.names = names}, &(struct error){0});
    const bool differs = columns_are_header(&other) ? !read_alike(columns, &other)
                                                    : moves_parameters(columns, &other);
    columns_clear(&other);
    return differs;
}

/* A joined file brings its byte order mark along, behind which the quotes are only text. */
static struct text without_mark(struct text cell)
{
    if (text_take(&cell, BYTE_ORDER_MARK) && text_take(&cell, TEXT("\"")))
        text_take_end(&cell, TEXT("\""));
    return cell;
}

bool is_second_header(const struct header_rules *rules, const struct columns *columns,
                      struct cells cells)
{
    if (cells.count == 0)
        return false;
    struct text *copies = memory_resize(NULL, cells.count * sizeof *copies);
    memcpy(copies, cells.at, cells.count * sizeof *copies);
    copies[0] = without_mark(copies[0]);
    const struct cells names = {.at = copies, .count = cells.count};
    const bool is_second =
        has_names(rules, columns, names) && reads_otherwise(rules, columns, names);
    free(copies);
    return is_second;
}
