#include "engine/join.h"

#include <stdlib.h>

#include "base/whole.h"
#include "engine/form.h"

/* The first of that name, unless it has another use. */
static int find_spare_column(const struct columns *columns, struct text name)
{
    const int column = name_index_find(&columns->index, name, NOT_FOUND);
    return column != NOT_FOUND && !columns->is_reserved[column] ? column : NOT_FOUND;
}

/* The empty error of the run that made the questions would take the name from the result's own. */
static bool is_worth_showing(const struct bank *bank, int column)
{
    const struct bank_column *own = &bank->columns.items[column];
    return own->is_shown && (own->is_filled || !text_equal(bank->names[column], TEXT("error")));
}

static void match_twins(struct columns *columns)
{
    struct join *join = &columns->join;
    const struct bank *bank = join->bank;
    join->twins = pool_zeroed(&columns->pool, bank->columns.count, sizeof *join->twins);
    for (int i = 0; i < (int)bank->columns.count; i++) {
        const int column = name_index_find(&columns->index, bank->names[i], NOT_FOUND);
        if (is_worth_showing(bank, i) && !columns_show(columns, column))
            ARRAY_PUSH(join->added, i);
        join->twins[i] = find_spare_column(columns, bank->names[i]);
        if (join->twins[i] != NOT_FOUND && bank->columns.items[i].is_trusted)
            join->repeats_arguments = true;
    }
    pool_adopt(&columns->pool, join->added.items);
}

static void match_namesakes(struct columns *columns, const struct settings *settings)
{
    struct join *join = &columns->join;
    join->namesakes = pool_zeroed(&columns->pool, settings->puzzle_count, sizeof *join->namesakes);
    for (size_t i = 0; i < settings->puzzle_count; i++) {
        const struct puzzle_settings *asked = &settings->puzzles[i];
        for (int j = 0; j < asked->puzzle->parameter_count; j++) {
            const struct text name = text_of(asked->puzzle->parameters[j].name);
            const bool is_read = parameter_is_read(asked, j);
            join->namesakes[i][j] = is_read ? find_spare_column(columns, name) : NOT_FOUND;
            if (join->namesakes[i][j] != NOT_FOUND)
                join->repeats_arguments = true;
        }
    }
}

void join_match(struct columns *columns, const struct settings *settings)
{
    columns->join.bank = settings->bank;
    match_twins(columns);
    match_namesakes(columns, settings);
}

/* `column` is that of the `what` that no question has. */
static void explain_key(struct buffer *reason, const struct columns *columns, int column,
                        struct text key, const char *what)
{
    if (column == NOT_FOUND) {
        buffer_format(reason, "there is no column for the question's %s", what);
        return;
    }
    columns_blame(columns, column, reason);
    if (key.size == 0) {
        buffer_format(reason, "is empty; wanted the question's %s", what);
        return;
    }
    buffer_format(reason, "no question has the %s ", what);
    buffer_add_quoted(reason, key);
}

static void explain_no_question(struct buffer *reason, const struct columns *columns,
                                struct question_key key)
{
    const struct bank *bank = columns->join.bank;
    if (bank->has_sets && !map_find(&bank->sets, key.set)) {
        explain_key(reason, columns, columns->keys.set, key.set, "set");
        return;
    }
    explain_key(reason, columns, columns->keys.id, key.id, "id");
    if (bank->has_sets && key.id.size > 0) {
        buffer_add_string(reason, " in the set ");
        buffer_add_quoted(reason, key.set);
    }
}

bool join_has_question(const struct columns *columns, struct cells cells)
{
    struct result_row row = {.cells = cells};
    struct unfolded unfolded = {0};
    if (columns_are_of_form(columns))
        form_unfold(&columns->form, 0, &unfolded, &row);
    const uint32_t index = bank_find(columns->join.bank, question_key_of(columns, &row));
    unfolded_clear(&unfolded);
    return index != NO_QUESTION;
}

bool join_find_question(const struct columns *columns, struct result_row *row,
                        struct question_key key, struct question *question)
{
    const uint32_t index = bank_find(columns->join.bank, key);
    if (index == NO_QUESTION) {
        explain_no_question(&row->reason, columns, key);
        return false;
    }
    question_unpack(question, columns->join.bank, index);
    return true;
}

/* True if the cell is empty, or says what the argument does. */
static bool agrees_with(const struct columns *columns, const struct result_row *row, int column,
                        const struct query *query, int parameter)
{
    const struct text cell = row_cell(row, column);
    if (text_is_blank(cell))
        return true;
    if (!query_has(query, parameter))
        return false;
    if (query->puzzle->parameters[parameter].kind->is_text)
        return text_equal(text_trim(cell), text_trim(query_text(query, parameter)));
    uint64_t value;
    if (whole_read(cell, columns_style(columns, row_cell_type(row, column)), &value) != WHOLE_OK)
        return false;
    return value == query_whole(query, parameter);
}

/* True if the reply has the column too, with another value in it. */
static bool has_other_cell(const struct columns *columns, const struct result_row *row,
                           const struct question *question, int column)
{
    const int bank_column = question->header->bank_columns[column];
    const int twin = columns->join.twins[bank_column];
    const struct text own = row_cell(row, twin);
    const struct text given = question_cell(question, bank_column);
    if (text_is_blank(own) || text_is_blank(given) || text_equal(text_trim(own), text_trim(given)))
        return false;

    const struct number_style own_style = columns_style(columns, row_cell_type(row, twin));
    const struct number_style given_style =
        columns_style(&question->header->columns, question_cell_type(question, bank_column));
    uint64_t own_value, given_value;
    return whole_read(own, own_style, &own_value) != WHOLE_OK ||
           whole_read(given, given_style, &given_value) != WHOLE_OK || own_value != given_value;
}

/* True if the reply's column only repeats one that the question has filled. */
static bool repeats_cell(const struct columns *columns, const struct question *question, int column)
{
    const struct bank *bank = columns->join.bank;
    const int bank_column = name_index_find(&bank->index, columns->names.at[column], NOT_FOUND);
    return question_cell(question, bank_column).size > 0;
}

static bool has_other_cells(const struct columns *columns, const struct result_row *row,
                            const struct question *question, const struct argument_column *source)
{
    for (size_t i = 0; source->formula && i < source->formula->expression->name_count; i++)
        if (has_other_cell(columns, row, question, source->formula->columns[i]))
            return true;
    return source->column != NOT_FOUND && has_other_cell(columns, row, question, source->column);
}

int join_find_edited(const struct columns *columns, const struct result_row *row,
                     const struct question *question, const struct binding *binding,
                     const struct query *query)
{
    for (size_t i = 0; i < binding->argument_count; i++)
        if (has_other_cells(columns, row, question, &binding->arguments[i]))
            return binding->arguments[i].parameter;
    const int *namesakes = columns->join.namesakes[binding - question->header->columns.bindings];
    for (int i = 0; i < binding->puzzle->parameter_count; i++)
        if (!agrees_with(columns, row, namesakes[i], query, i) &&
            !repeats_cell(columns, question, namesakes[i]))
            return i;
    return NOT_FOUND;
}

void joined_clear(struct joined *joined)
{
    free(joined->rows.items);
    free(joined->cells.items);
    buffer_clear(&joined->types);
}

struct batch join_lay_out(struct joined *joined, const struct columns *columns, struct batch batch,
                          const struct question *questions)
{
    const size_t width = batch.table->input_count;
    const size_t own_width = width - columns->join.added.count;
    char *types = buffer_reserve(&joined->types, batch.count * width);
    ARRAY_MAKE_ROOM(joined->cells, batch.count * width);
    ARRAY_MAKE_ROOM(joined->rows, batch.count);

    struct text *cells = joined->cells.items;
    for (size_t i = 0; i < batch.count; i++) {
        struct result_row *row = &joined->rows.items[i];
        *row = batch.rows[i];
        for (size_t column = 0; column < own_width; column++) {
            cells[column] = cell_at(row->cells, column);
            types[column] = (char)row_cell_type(row, (int)column);
        }
        for (size_t column = own_width; column < width; column++) {
            const int bank_column = columns->join.added.items[column - own_width];
            cells[column] = question_cell(&questions[i], bank_column);
            types[column] = (char)question_cell_type(&questions[i], bank_column);
        }
        row->cells = (struct cells){.at = cells, .count = width};
        row->types = types;
        cells += width;
        types += width;
    }
    batch.rows = joined->rows.items;
    return batch;
}
