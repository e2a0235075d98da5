#include "binding/likely_query.h"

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
    for (size_t i = 0; i < columns->binding_count; i++)
        if (fits_binding(&columns->bindings[i], cells))
            return true;
    return false;
}
