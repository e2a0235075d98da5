#include "binding/arguments.h"

#include "binding/mixed.h"

void arguments_start(struct query *query, const struct binding *binding)
{
    query_begin(query, binding->puzzle, binding->wanted);
    FOR_EACH_BIT(parameter, binding->with_default)
        query_set(query, parameter, binding->defaults[parameter]);
}

void arguments_explain_no_value(struct buffer *reason, struct text cell, enum cell_type type)
{
    if (type == CELL_COVERED) {
        buffer_add_string(reason, "is merged with the cell on its left; unmerge them, and type "
                                  "its value or leave it empty");
        return;
    }
    buffer_add_quoted(reason, cell);
    buffer_add_string(reason, " is a formula that was never computed; have a spreadsheet "
                              "recalculate and save the workbook");
}

static void explain_type(struct buffer *reason, struct text cell, enum cell_type type)
{
    if (type == CELL_ABSENT) {
        buffer_add_string(reason, "the line has no such member; add it, or set defaults");
    } else if (type == CELL_ROUNDED) {
        whole_explain(reason, cell, WHOLE_ROUNDED, 0, 0);
    } else if (type == CELL_PERCENT) {
        buffer_add_excerpt(reason, cell);
        buffer_add_string(reason, " is shown as a percentage, 100 times as large; format the cell "
                                  "as a number, and type the one that is meant");
    } else {
        arguments_explain_no_value(reason, cell, type);
    }
}

static bool check_type(const struct columns *columns, const struct argument_column *source,
                       int column, struct result_row *row)
{
    const enum cell_type type = row_cell_type(row, column);
    const bool has_no_value = type == CELL_FORMULA || type == CELL_COVERED;
    const bool may_be_other = type == CELL_ROUNDED || type == CELL_PERCENT;
    const bool is_lacking = type == CELL_ABSENT && source->needs_member;
    if (!has_no_value && !may_be_other && !is_lacking)
        return true;
    columns_blame(columns, column, &row->reason);
    explain_type(&row->reason, row_cell(row, column), type);
    return false;
}

static bool uses_formula(const struct argument_column *source, const struct result_row *row)
{
    return source->formula && !row_has(row, source->column);
}

static bool check_types_of(const struct columns *columns, const struct argument_column *source,
                           struct result_row *row)
{
    if (!uses_formula(source, row))
        return check_type(columns, source, source->column, row);
    for (size_t i = 0; i < source->formula->expression->name_count; i++)
        if (!check_type(columns, source, source->formula->columns[i], row))
            return false;
    return true;
}

bool arguments_check_types(const struct columns *columns, const struct binding *binding,
                           struct result_row *row)
{
    for (size_t i = 0; i < binding->argument_count; i++)
        if (!check_types_of(columns, &binding->arguments[i], row))
            return false;
    return true;
}

void arguments_explain_extra_cells(struct buffer *reason, size_t width, struct cells cells)
{
    buffer_add(reason, TEXT("more cells than the header has columns: "));
    for (size_t i = width; i < cells.count; i++) {
        buffer_add_string(reason, i > width ? ", '" : "'");
        buffer_add(reason, cells.at[i]);
        buffer_add_byte(reason, '\'');
    }
}

const struct binding *arguments_choose(const struct columns *columns, struct result_row *row)
{
    if (row->cells.count > columns->names.count) {
        arguments_explain_extra_cells(&row->reason, columns->names.count, row->cells);
        return NULL;
    }
    if (columns->binding_count == 1)
        return &columns->bindings[0];
    return mixed_choose(columns, row->cells, &row->reason);
}

static bool take_default(const struct binding *binding, const struct argument_column *source,
                         struct query *query)
{
    return query_set(query, source->parameter, binding->defaults[source->parameter]);
}

static bool read_text(const struct columns *columns, const struct binding *binding,
                      const struct argument_column *source, struct result_row *row,
                      struct query *query)
{
    const struct text cell = row_cell(row, source->column);
    if (!text_is_blank(cell))
        return query_set(query, source->parameter,
                         (struct argument){.is_given = true, .text = cell});
    if (source->may_be_empty)
        return take_default(binding, source, query);
    const struct argument_kind *kind = binding->puzzle->parameters[source->parameter].kind;
    columns_blame(columns, source->column, &row->reason);
    buffer_format(&row->reason, "is empty; wanted one %s", kind->examples);
    return false;
}

/* Sets the cell that was read, as a message should show it. */
static enum whole_status read_number(const struct columns *columns, int column,
                                     const struct result_row *row, struct shown_number *room,
                                     struct text *cell, uint64_t *value)
{
    const enum cell_type type = row_cell_type(row, column);
    *cell = row_cell(row, column);
    return cell_read_whole(cell, type, columns->style, room, value);
}

static bool read_whole(const struct columns *columns, const struct binding *binding,
                       const struct argument_column *source, struct result_row *row,
                       struct query *query)
{
    struct shown_number shown;
    struct text cell;
    uint64_t value;
    const enum whole_status status =
        read_number(columns, source->column, row, &shown, &cell, &value);
    if (status == WHOLE_EMPTY && source->may_be_empty)
        return take_default(binding, source, query);
    uint64_t whole;
    const bool is_whole =
        status == WHOLE_OK && !__builtin_add_overflow(value, source->offset, &whole);
    if (is_whole && query_set_whole(query, source->parameter, whole))
        return true;

    /* The message gives the range of the cell, before its offset. */
    const struct parameter *range = &binding->puzzle->parameters[source->parameter];
    const uint64_t offset = (uint64_t)source->offset;
    const uint64_t least = source->offset > (int64_t)range->least ? 0 : range->least - offset;
    columns_blame(columns, source->column, &row->reason);
    whole_explain(&row->reason, cell, status, least, range->most - offset);
    return false;
}

static bool has_no_operands(const struct formula *formula, const struct result_row *row)
{
    for (size_t i = 0; i < formula->expression->name_count; i++)
        if (!text_is_blank(row_cell(row, formula->columns[i])))
            return false;
    return true;
}

static bool read_operand(const struct columns *columns, int column, struct result_row *row,
                         uint64_t *value)
{
    struct shown_number shown;
    struct text cell;
    const enum whole_status status = read_number(columns, column, row, &shown, &cell, value);
    if (status == WHOLE_OK)
        return true;
    columns_blame(columns, column, &row->reason);
    whole_explain(&row->reason, cell, status, 0, UINT64_MAX);
    return false;
}

static bool compute(const struct columns *columns, const struct binding *binding,
                    const struct argument_column *source, struct result_row *row,
                    struct query *query)
{
    const struct formula *formula = source->formula;
    if (source->may_be_empty && has_no_operands(formula, row))
        return take_default(binding, source, query);
    uint64_t values[MAX_EXPRESSION_NAMES];
    for (size_t i = 0; i < formula->expression->name_count; i++)
        if (!read_operand(columns, formula->columns[i], row, &values[i]))
            return false;

    int128 result;
    const char *fault = expression_evaluate(formula->expression, values, &result);
    const bool is_whole = !fault && result >= 0 && result <= UINT64_MAX;
    if (is_whole && query_set_whole(query, source->parameter, (uint64_t)result))
        return true;

    const struct parameter *parameter = &binding->puzzle->parameters[source->parameter];
    buffer_format(&row->reason, "%s: ", parameter->name);
    buffer_add_excerpt(&row->reason, text_of(formula->text));
    if (fault)
        buffer_format(&row->reason, " %s", fault);
    else
        expression_explain(&row->reason, result, parameter->least, parameter->most);
    return false;
}

bool arguments_read_carefully(const struct columns *columns, const struct binding *binding,
                              const struct argument_column *source, struct result_row *row,
                              struct query *query)
{
    if (uses_formula(source, row))
        return compute(columns, binding, source, row, query);
    if (source->column == NOT_FOUND) {
        const struct text own_name = text_of(binding->puzzle->parameters[source->parameter].name);
        buffer_add_string(&row->reason, "there is no column ");
        buffer_add_excerpt(&row->reason, source->lacking.size > 0 ? source->lacking : own_name);
        return false;
    }
    if (source->holds_wholes)
        return read_whole(columns, binding, source, row, query);
    return read_text(columns, binding, source, row, query);
}

bool arguments_read(const struct columns *columns, const struct binding *binding, unsigned skipped,
                    struct result_row *row, struct query *query)
{
    for (size_t i = 0; i < binding->argument_count; i++) {
        const struct argument_column *source = &binding->arguments[i];
        if (bits_have(skipped, source->parameter))
            continue;
        if (row->types && !check_types_of(columns, source, row))
            return false;
        if (arguments_read_plainly(source, row->cells, NULL, query))
            continue;
        if (!arguments_read_carefully(columns, binding, source, row, query))
            return false;
    }
    return true;
}

/* True if the argument is just what a cell says, so that a message may name its column. */
static bool is_as_written(const struct binding *binding, int parameter)
{
    const struct argument_column *source = binding_find_source(binding, parameter);
    return source && source->offset == 0 && !source->formula;
}

void arguments_add_refusal(struct buffer *reason, const struct columns *columns,
                           const struct binding *binding, const struct refusal *refusal)
{
    const int parameter = refusal->parameter;
    if (is_as_written(binding, parameter))
        columns_blame(columns, binding->columns[parameter], reason);
    else if (parameter != NOT_FOUND)
        buffer_format(reason, "%s: ", binding->puzzle->parameters[parameter].name);
    buffer_add_string(reason, refusal->reason);
}
