#include "marking/edits.h"

#include "base/whole.h"

/* True if the cell is empty, or says what the argument does. */
static bool agrees_with(const struct reply *reply, int column, int parameter)
{
    const struct query *query = &reply->slot->query;
    const struct text cell = row_cell(reply->row, column);
    if (text_is_blank(cell))
        return true;
    if (!query_has(query, parameter))
        return false;
    if (query->puzzle->parameters[parameter].kind->is_text)
        return text_equal(text_trim(cell), text_trim(query_text(query, parameter)));
    const struct number_style style =
        columns_style(reply->columns, row_cell_type(reply->row, column));
    uint64_t value;
    return whole_read(cell, style, &value) == WHOLE_OK && value == query_whole(query, parameter);
}

/* True if the reply has the question's column too, with another value in it. */
static bool has_other_cell(const struct reply *reply, int column)
{
    const struct question *question = reply->question;
    const int bank_column = question->header->bank_columns[column];
    const int twin = reply->join->twins[bank_column];
    const struct text own = row_cell(reply->row, twin);
    const struct text given = question_cell(question, bank_column);
    if (text_is_blank(own) || text_is_blank(given) || text_equal(text_trim(own), text_trim(given)))
        return false;

    const struct number_style own_style =
        columns_style(reply->columns, row_cell_type(reply->row, twin));
    const struct number_style given_style =
        columns_style(&question->header->columns, question_cell_type(question, bank_column));
    uint64_t own_value, given_value;
    return whole_read(own, own_style, &own_value) != WHOLE_OK ||
           whole_read(given, given_style, &given_value) != WHOLE_OK || own_value != given_value;
}

static bool has_other_cells(const struct reply *reply, const struct argument_column *source)
{
    for (size_t i = 0; source->formula && i < source->formula->expression->name_count; i++)
        if (has_other_cell(reply, source->formula->columns[i]))
            return true;
    return source->column != NOT_FOUND && has_other_cell(reply, source->column);
}

/* True if the reply's column only repeats one that the question has filled. */
static bool repeats_cell(const struct reply *reply, int column)
{
    const struct text name = reply->columns->names.at[column];
    const int bank_column = name_index_find(&reply->join->bank->index, name, NOT_FOUND);
    return question_cell(reply->question, bank_column).size > 0;
}

int edits_find(const struct reply *reply)
{
    const struct binding *binding = reply->slot->binding;
    for (size_t i = 0; i < binding->argument_count; i++)
        if (has_other_cells(reply, &binding->arguments[i]))
            return binding->arguments[i].parameter;
    const int *namesakes =
        reply->join->namesakes[binding - reply->question->header->columns.bindings];
    for (int i = 0; i < binding->puzzle->parameter_count; i++)
        if (!agrees_with(reply, namesakes[i], i) && !repeats_cell(reply, namesakes[i]))
            return i;
    return NOT_FOUND;
}
