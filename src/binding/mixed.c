#include "binding/mixed.h"

#include "binding/choice.h"
#include "binding/near_names.h"
#include "binding/parameters.h"

/* A file need not have columns for the puzzles that it never asks about. */
void mixed_bind(struct matcher *matcher)
{
    const struct query_settings *settings = matcher->settings;
    struct columns *columns = matcher->columns;
    const struct text name = choice_make_text(matcher, &settings->puzzle_column, TEXT("puzzle"));
    columns->puzzle_column = matcher_find_named(matcher, name);
    if (columns->puzzle_column == NOT_FOUND)
        columns->missing_count++;
    FOR_EACH_MATCH(column, columns, name)
        columns->is_reserved[column] = true;

    for (size_t i = 0; i < settings->puzzle_count; i++)
        binding_match(&columns->bindings[i], &settings->puzzles[i], matcher);
    if (!columns_are_header(columns))
        buffer_format(&matcher->lack, "wanted the columns %.*s and a parameter; saw %s",
                      TEXT_FORMAT(name), columns_list_names(columns));
}

static void explain_unknown_puzzle(const struct columns *columns, struct text name,
                                   struct buffer *reason)
{
    columns_blame(columns, columns->puzzle_column, reason);
    buffer_add_quoted(reason, name);
    buffer_add_string(reason, " is not one of ");
    for (size_t i = 0; i < columns->binding_count; i++)
        buffer_format(reason, "%s%s", i > 0 ? ", " : "", columns->bindings[i].puzzle->name);
}

const struct binding *mixed_choose(const struct columns *columns, struct cells cells,
                                   struct buffer *reason)
{
    if (columns->puzzle_column == NOT_FOUND) {
        buffer_add_string(reason, "there is no column for the puzzle");
        return NULL;
    }
    const struct text name = cell_at(cells, (size_t)columns->puzzle_column);
    const struct puzzle *puzzle = puzzle_find(name);
    if (!puzzle) {
        explain_unknown_puzzle(columns, name, reason);
        return NULL;
    }

    const struct binding *binding = columns->bindings;
    while (binding->puzzle != puzzle)
        binding++;
    for (size_t i = 0; i < binding->near_miss_count; i++) {
        if (!text_is_blank(cell_at(cells, (size_t)binding->near_misses[i].column))) {
            near_names_explain(reason, columns, binding, binding->near_misses[i]);
            return NULL;
        }
    }
    return binding;
}
