#include "engine/doubts.h"

static bool row_lacks(const struct result_row *row, const struct columns *columns, int column)
{
    if (column == NOT_FOUND)
        return true;
    return !columns_show(columns, column) && row_cell_type(row, column) == CELL_ABSENT;
}

static void warn(struct warnings *warnings, const struct result_row *row, const char *text)
{
    warnings_add(warnings, (struct warning){.text = text, .origin = row->source->origin});
}

void doubts_add(struct warnings *warnings, const struct columns *columns,
                const struct result_row *row)
{
    const size_t width = columns_are_of_form(columns) ? columns->form.width : columns->names.count;
    if (columns->join.bank && row->source->cell_count > width)
        warn(warnings, row,
             "this reply has a cell beyond the header's columns, which is neither marked nor "
             "copied");

    /* Where each row names its own columns, a misspelled name cannot fail the file at a header. */
    FOR_EACH(claim, columns->claims)
        if (row_lacks(row, columns, claim->column))
            warn(warnings, row, "this row lacks a member that expect names");
    FOR_EACH(group, columns->scores_by) {
        const bool needs_member = group->source == BY_CELL && group->label.bank_column == NOT_FOUND;
        if (needs_member && row_lacks(row, columns, group->column))
            warn(warnings, row, "this row lacks a member that scores_by names");
    }
}

unsigned doubts_find_given(const struct columns *columns, const struct result_row *row)
{
    unsigned given = 0;
    for (size_t i = 0; i < columns->binding_count; i++) {
        const struct binding *binding = &columns->bindings[i];
        for (size_t j = 0; j < binding->argument_count; j++) {
            const int parameter = binding->arguments[j].parameter;
            if (row_has(row, binding->arguments[j].column) ||
                row_has(row, binding->columns[parameter]))
                given |= BIT(parameter);
        }
    }
    return given;
}
