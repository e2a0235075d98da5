#include "table/arguments.h"

#include "table/number.h"

#define COLD __attribute__((cold, noinline))

void arguments_add_column(struct buffer *reason, const struct layout *layout, int column)
{
    buffer_add_excerpt(reason, layout->names.at[column]);
    buffer_add(reason, TEXT(": "));
}

/* The result has no columns for this text, so the reason keeps all of it. */
static COLD void blame_shape(struct buffer *reason, const struct layout *layout, struct cells cells,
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

static COLD void blame_puzzle(struct buffer *reason, const struct layout *layout, struct text name)
{
    arguments_add_column(reason, layout, layout->puzzle_column);
    buffer_add_byte(reason, '\'');
    buffer_add_excerpt(reason, name);
    buffer_add(reason, TEXT("' is not one of "));
    for (size_t i = 0; i < layout->binding_count; i++)
        buffer_format(reason, "%s%s", i > 0 ? ", " : "", layout->bindings[i].puzzle->name);
}

static const struct binding *find_binding(const struct layout *layout, struct cells cells,
                                          struct buffer *reason)
{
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

static inline bool read_argument(const struct layout *layout, struct cells cells,
                                 const struct parameter *parameter, const struct origin *origin,
                                 uint64_t *argument, struct buffer *reason)
{
    if (origin->column == NOT_FOUND) {
        *argument = origin->fallback;
        if (origin->has_fallback || !origin->read)
            return true;
        buffer_format(reason, "there is no column %s", parameter->name);
        return false;
    }

    const struct text cell = cell_at(cells, (size_t)origin->column);
    const enum number_status status = number_read_cell(cell, layout->style, argument);
    if (status == NUMBER_OK && *argument >= parameter->least && *argument <= parameter->most)
        return true;
    if (status == NUMBER_EMPTY && origin->has_fallback) {
        *argument = origin->fallback;
        return true;
    }
    arguments_add_column(reason, layout, origin->column);
    number_add_complaint(reason, cell, status, parameter->least, parameter->most);
    return false;
}

const struct binding *arguments_read(const struct layout *layout, struct cells cells,
                                     enum record_kind kind, struct query *query,
                                     struct buffer *reason)
{
    if (kind != RECORD_WHOLE || cells.count > layout->names.count) {
        blame_shape(reason, layout, cells, kind);
        return NULL;
    }
    const struct binding *binding = find_binding(layout, cells, reason);
    if (!binding)
        return NULL;
    query->wanted = binding->wanted;
    for (int i = 0; i < binding->parameter_count; i++)
        if (!read_argument(layout, cells, &binding->puzzle->parameters[i], &binding->origins[i],
                           &query->arguments[i], reason))
            return NULL;
    return binding;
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
    if (parameter != NOT_FOUND && binding->origins[parameter].column != NOT_FOUND)
        arguments_add_column(reason, layout, binding->origins[parameter].column);
    else if (parameter != NOT_FOUND)
        buffer_format(reason, "%s: ", binding->puzzle->parameters[parameter].name);
    refusal_describe(reason, refusal, query);
}
