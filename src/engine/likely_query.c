#include "engine/likely_query.h"

#include "engine/join.h"
#include "io/real.h"

static bool fits_binding(const struct binding *binding, struct cells cells)
{
    bool has_any = false;
    for (size_t i = 0; i < binding->argument_count; i++) {
        const struct argument_column *source = &binding->arguments[i];
        const int column = binding->columns[source->parameter];
        const struct text cell = column == NOT_FOUND ? TEXT("") : cell_at(cells, (size_t)column);
        if (text_is_blank(cell) && source->may_be_empty)
            continue;
        const struct argument_kind *kind = binding->puzzle->parameters[source->parameter].kind;
        const bool fits =
            kind->is_text ? kind->check(cell, &(struct error){0}) : real_is_spelled(cell);
        const bool is_formula = text_starts_with(cell, TEXT("="));
        if (!fits && !is_formula)
            return false;
        has_any = true;
    }
    return has_any;
}

bool looks_like_query(const struct columns *columns, struct cells cells)
{
    if (columns->join.bank) {
        const bool any_row_fits = columns_are_of_form(columns) && !columns->join.bank->has_sets;
        return !any_row_fits && join_has_question(columns, cells);
    }
    for (size_t i = 0; i < columns->binding_count; i++)
        if (fits_binding(&columns->bindings[i], cells))
            return true;
    return false;
}

bool looks_like_named_query(const struct columns *columns, struct cells cells)
{
    if (cells.count == 0)
        return false;
    const struct cells rest = {.at = cells.at + 1, .count = cells.count - 1};
    for (size_t i = 0; i < columns->binding_count; i++)
        FOR_EACH(column, columns->bindings[i].read_columns)
            if (cell_at(cells, (size_t)*column).size > 0 &&
                cell_at(rest, (size_t)*column).size == 0)
                return false;
    return looks_like_query(columns, rest);
}
