#include "engine/handout.h"
#include "base/unicode.h"

#include <assert.h>
#include <stdlib.h>

enum { MAX_HANDOUT_COLUMNS = MAX_PARAMETERS + 4 };

/* Those that have a column come in its order, and then those that have only the task's default. */
static void choose_parameters(struct columns *columns, const struct puzzle_settings *asked)
{
    struct handout_columns *shown = &columns->handout;
    const int *places = columns->bindings->columns;
    const int count = asked->puzzle->parameter_count;
    for (int column = 0; column < (int)columns->names.count; column++)
        for (int i = 0; i < count; i++)
            if (places[i] == column)
                shown->parameters[shown->parameter_count++] = i;
    for (int i = 0; i < count; i++) {
        const bool has_default = asked->parameters[i].by_default.is_given;
        if (places[i] == NOT_FOUND && has_default && parameter_is_read(asked, i))
            shown->parameters[shown->parameter_count++] = i;
    }
}

/* A column keeps its name if marking will know it by that, with no help from `columns`. */
static struct text name_parameter(const struct columns *columns,
                                  const struct puzzle_settings *asked, int index)
{
    const int column = columns->bindings->columns[index];
    if (column == NOT_FOUND || asked->parameters[index].column)
        return text_of(asked->puzzle->parameters[index].name);
    return columns->names.at[column];
}

void handout_describe(struct columns *columns, const struct settings *settings)
{
    static const int answers[] = {ANSWER_QUESTION};
    static const char *const answer_names[] = {"question"};
    struct handout_columns *shown = &columns->handout;
    shown->has_set = settings->split > 0;
    choose_parameters(columns, settings->puzzles);

    struct text *names = pool_zeroed(&columns->pool, MAX_HANDOUT_COLUMNS, sizeof *names);
    size_t count = 0;
    if (shown->has_set)
        names[count++] = TEXT("set");
    names[count++] = TEXT("id");
    for (size_t i = 0; i < shown->parameter_count; i++)
        names[count++] = name_parameter(columns, settings->puzzles, shown->parameters[i]);
    const size_t cell_count = count;
    names[count++] = TEXT("question");
    names[count++] = TEXT("answer");

    columns->result = (struct table){
        .names = cells_copy((struct cells){.at = names, .count = count}, names, &columns->pool),
        .input_count = cell_count,
        .answer_count = COUNT_OF(answers),
        .answers = answers,
        .answer_names = answer_names,
        .has_error =
            true, /* `answer` takes that column's place, and stays empty as no row is bad */
        .is_handout = true,
    };
}

void handout_clear(struct handout *handout)
{
    free(handout->rows.items);
    rows_clear(&handout->cells);
}

/*
 * Ends the cell that began at `start` of the cells' text. That may yet move, so it has only a size.
 */
static void end_cell(struct rows *cells, size_t start)
{
    ARRAY_PUSH(cells->cells, text_at(NULL, cells->text.size - start));
}

static void add_number(struct rows *cells, uint64_t number)
{
    const size_t start = cells->text.size;
    buffer_add_whole(&cells->text, number);
    end_cell(cells, start);
}

static void add_argument(struct rows *cells, const struct query *query, int parameter)
{
    if (query_has(query, parameter) && !query->puzzle->parameters[parameter].kind->is_text) {
        add_number(cells, query_whole(query, parameter));
        return;
    }
    const size_t start = cells->text.size;
    buffer_add(&cells->text, text_trim(query_text(query, parameter)));
    end_cell(cells, start);
}

static void point_at_text(struct rows *cells)
{
    const char *next = cells->text.bytes;
    FOR_EACH(cell, cells->cells) {
        cell->bytes = next;
        next += cell->size;
    }
}

struct batch handout_lay_out(struct handout *handout, const struct handout_columns *columns,
                             struct batch batch, const struct query *const *queries)
{
    struct rows *cells = &handout->cells;
    cells->cells.count = 0;
    cells->text.size = 0;
    for (size_t i = 0; i < batch.count; i++) {
        assert(!batch.rows[i].is_bad);
        if (columns->has_set)
            add_number(cells, batch.parts_before + 1);
        add_number(cells, batch.rows_before + i + 1);
        for (size_t j = 0; j < columns->parameter_count; j++)
            add_argument(cells, queries[i], columns->parameters[j]);
    }
    point_at_text(cells);

    const size_t width = batch.table->input_count;
    handout->rows.count = 0;
    for (size_t i = 0; i < batch.count; i++) {
        struct result_row row = batch.rows[i];
        row.cells = (struct cells){.at = cells->cells.items + i * width, .count = width};
        row.types = NULL;
        ARRAY_PUSH(handout->rows, row);
    }
    batch.source = cells;
    batch.rows = handout->rows.items;
    return batch;
}
