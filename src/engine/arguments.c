#include "engine/arguments.h"

void arguments_add_column(struct buffer *reason, const struct columns *columns, int column)
{
    buffer_add_excerpt(reason, columns->names.at[column]);
    buffer_add(reason, TEXT(": "));
}

/* The result has no columns for these cells, so the reason keeps all of their text. */
static void explain_extra_cells(struct buffer *reason, size_t width, struct cells cells)
{
    buffer_add(reason, TEXT("more cells than the header has columns: "));
    for (size_t i = width; i < cells.count; i++) {
        buffer_add_string(reason, i > width ? ", '" : "'");
        buffer_add(reason, cells.at[i]);
        buffer_add_byte(reason, '\'');
    }
}

const struct binding *arguments_find_binding(const struct columns *columns, struct cells cells,
                                             struct buffer *reason)
{
    if (cells.count > columns->names.count) {
        explain_extra_cells(reason, columns->names.count, cells);
        return NULL;
    }
    const struct text name = cell_at(cells, (size_t)columns->puzzle_column);
    const struct puzzle *puzzle = puzzle_find(name);
    for (size_t i = 0; i < columns->binding_count; i++)
        if (columns->bindings[i].puzzle == puzzle)
            return &columns->bindings[i];

    arguments_add_column(reason, columns, columns->puzzle_column);
    buffer_add_byte(reason, '\'');
    buffer_add_excerpt(reason, name);
    buffer_add(reason, TEXT("' is not one of "));
    for (size_t i = 0; i < columns->binding_count; i++)
        buffer_format(reason, "%s%s", i > 0 ? ", " : "", columns->bindings[i].puzzle->name);
    return NULL;
}

bool arguments_read_carefully(const struct columns *columns, const struct binding *binding,
                              const struct argument_column *argument, struct cells cells,
                              struct query *query, struct result_row *row)
{
    struct buffer *reason = &row->reason;
    const int column = binding->columns[argument->parameter];
    if (column == NOT_FOUND) {
        buffer_format(reason, "there is no column %s",
                      binding->puzzle->parameters[argument->parameter].name);
        return false;
    }
    const struct text cell = cell_at(cells, argument->column);
    uint64_t value;
    const enum whole_status status = whole_read(cell, columns->style, &value);
    if (status == WHOLE_EMPTY && argument->has_default)
        return true;
    if (status == WHOLE_OK && value >= argument->least && value <= argument->most) {
        query->wholes[argument->parameter] = value;
        row->may_be_rounded |= whole_may_be_rounded(cell);
        return true;
    }
    arguments_add_column(reason, columns, column);
    whole_explain(reason, cell, status, argument->least, argument->most);
    return false;
}

void arguments_add_refusal(struct buffer *reason, const struct columns *columns,
                           const struct binding *binding, const struct refusal *refusal)
{
    const int parameter = refusal->parameter;
    if (parameter != NOT_FOUND && binding->columns[parameter] != NOT_FOUND)
        arguments_add_column(reason, columns, binding->columns[parameter]);
    else if (parameter != NOT_FOUND)
        buffer_format(reason, "%s: ", binding->puzzle->parameters[parameter].name);
    buffer_add_string(reason, refusal->reason);
}
