#include "table/arguments.h"

void arguments_add_column(struct buffer *reason, const struct layout *layout, int column)
{
    buffer_add_excerpt(reason, layout->names.at[column]);
    buffer_add(reason, TEXT(": "));
}

/* The result has no columns for this text, so the reason keeps all of it. */
static void blame_shape(struct buffer *reason, const struct layout *layout, struct cells cells,
                        enum record_kind kind)
{
    if (kind != RECORD_WHOLE) {
        buffer_add_string(reason, kind == RECORD_OPEN_QUOTE
                                      ? "a quote is not closed within 1 MiB or the file: "
                                      : "a quoted cell goes on after its closing quote: ");
        buffer_add(reason, cells.at[0]);
        return;
    }
    buffer_add(reason, TEXT("more cells than the header has columns: "));
    for (size_t i = layout->names.count; i < cells.count; i++) {
        buffer_add_string(reason, i > layout->names.count ? ", '" : "'");
        buffer_add(reason, cells.at[i]);
        buffer_add_byte(reason, '\'');
    }
}

static void blame_puzzle(struct buffer *reason, const struct layout *layout, struct text name)
{
    arguments_add_column(reason, layout, layout->puzzle_column);
    buffer_add_byte(reason, '\'');
    buffer_add_excerpt(reason, name);
    buffer_add(reason, TEXT("' is not one of "));
    for (size_t i = 0; i < layout->binding_count; i++)
        buffer_format(reason, "%s%s", i > 0 ? ", " : "", layout->bindings[i].puzzle->name);
}

const struct binding *arguments_find_binding(const struct layout *layout, struct cells cells,
                                             enum record_kind kind, struct buffer *reason)
{
    if (kind != RECORD_WHOLE || cells.count > layout->names.count) {
        blame_shape(reason, layout, cells, kind);
        return NULL;
    }
    if (layout->puzzle_column == NOT_FOUND)
        return layout->bindings;
    const struct text name = cell_at(cells, (size_t)layout->puzzle_column);
    const struct puzzle *puzzle = puzzle_find(name);
    for (size_t i = 0; i < layout->binding_count; i++)
        if (layout->bindings[i].puzzle == puzzle)
            return &layout->bindings[i];
    blame_puzzle(reason, layout, name);
    return NULL;
}

bool arguments_read_carefully(const struct layout *layout, const struct binding *binding,
                              const struct reading *reading, struct cells cells,
                              struct query *query, struct buffer *reason)
{
    const int column = binding->columns[reading->parameter];
    if (column == NOT_FOUND) {
        buffer_format(reason, "there is no column %s",
                      binding->puzzle->parameters[reading->parameter].name);
        return false;
    }
    const struct text cell = cell_at(cells, reading->column);
    uint64_t value;
    const enum number_status status = number_read_whole(cell, layout->style, &value);
    if (status == NUMBER_EMPTY && reading->has_fallback)
        return true;
    if (status == NUMBER_OK && value >= reading->least && value <= reading->most) {
        query->arguments[reading->parameter] = value;
        return true;
    }
    arguments_add_column(reason, layout, column);
    number_add_complaint(reason, cell, status, reading->least, reading->most);
    return false;
}

void refusal_describe(struct buffer *reason, const struct refusal *refusal,
                      const struct query *query)
{
    if (refusal->parameter == NOT_FOUND) {
        buffer_add_string(reason, refusal->reason);
        return;
    }
    char digits[MAX_DIGITS];
    const char *end = write_digits(digits, query->arguments[refusal->parameter]);
    number_add_complaint(reason, (struct text){digits, (size_t)(end - digits)}, NUMBER_OUT_OF_RANGE,
                         refusal->least, refusal->most);
}

void arguments_add_refusal(struct buffer *reason, const struct layout *layout,
                           const struct binding *binding, const struct query *query,
                           const struct refusal *refusal)
{
    const int parameter = refusal->parameter;
    if (parameter != NOT_FOUND && binding->columns[parameter] != NOT_FOUND)
        arguments_add_column(reason, layout, binding->columns[parameter]);
    else if (parameter != NOT_FOUND)
        buffer_format(reason, "%s: ", binding->puzzle->parameters[parameter].name);
    refusal_describe(reason, refusal, query);
}
