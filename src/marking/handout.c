/*
 * The stage that makes the result a sheet to give out: [set,] id, the query, question, an empty
 * answer and asks. It shows the arguments themselves, and no other cell, since one might give the
 * answer away.
 */

#include "base/unicode.h"
#include "pipeline/stage.h"

enum { MAX_HANDOUT_COLUMNS = MAX_PARAMETERS + 2 + HANDOUT_ANSWERS };

static const char attachment;

/* What a handout shows before its question, beside the id. */
struct handout_columns {
    bool has_set;
    int own_id; /* the input's column, or NOT_FOUND */
    int parameters[MAX_PARAMETERS];
    size_t parameter_count;
};

struct handout {
    struct result_row rows[BATCH_SIZE];
    struct rows cells; /* of those */
};

static bool applies(const struct task_input *input)
{
    return input->settings->marking.is_handout;
}

/* Those that have a column come in its order, and then those that have only the task's default. */
static void choose_parameters(struct handout_columns *shown, const struct columns *columns,
                              const struct puzzle_settings *asked)
{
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
    if (column == NOT_FOUND || has_named_column(&asked->parameters[index]))
        return text_of(asked->puzzle->parameters[index].name);
    return columns->names.at[column];
}

static void bind(const struct task_input *input, struct matcher *matcher)
{
    /* There are no claims yet, so the answer that would show them is free to stay empty. */
    static const int answers[] = {[HANDOUT_QUESTION] = ANSWER_QUESTION,
                                  [HANDOUT_BLANK] = ANSWER_EXTRACTED,
                                  [HANDOUT_ASKS] = ANSWER_ASKS};
    static const char *const answer_names[] = {
        [HANDOUT_QUESTION] = "question", [HANDOUT_BLANK] = "answer", [HANDOUT_ASKS] = "asks"};
    struct columns *columns = matcher->columns;
    const struct puzzle_settings *asked = matcher->settings->puzzles;
    struct handout_columns *shown = columns_attach(columns, &attachment, sizeof *shown);
    shown->has_set = input->files.split > 0;
    shown->own_id = columns_find(columns, TEXT("id"));
    choose_parameters(shown, columns, asked);
    struct text *names = pool_zeroed(&columns->pool, MAX_HANDOUT_COLUMNS, sizeof *names);
    size_t count = 0;
    if (shown->has_set)
        names[count++] = TEXT("set");
    names[count++] = TEXT("id");
    for (size_t i = 0; i < shown->parameter_count; i++)
        names[count++] = name_parameter(columns, asked, shown->parameters[i]);
    const size_t cell_count = count;
    for (size_t i = 0; i < HANDOUT_ANSWERS; i++)
        names[count++] = text_of(answer_names[i]);

    columns->result = (struct table){
        .names = cells_copy((struct cells){.at = names, .count = count}, names, &columns->pool),
        .input_count = cell_count,
        .answer_count = COUNT_OF(answers),
        .answers = answers,
        .answer_names = answer_names,
        .is_handout = true,
    };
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

static void add_text(struct rows *cells, struct text text)
{
    const size_t start = cells->text.size;
    buffer_add(&cells->text, text_trim(text));
    end_cell(cells, start);
}

static void add_own_id(struct rows *cells, struct query_batch *batch, struct result_row *row,
                       int column)
{
    add_text(cells, row_cell(row, column));
    if (row->is_bad || !text_is_blank(row_cell(row, column)))
        return;
    batch_refuse(batch, row);
    columns_blame(batch->columns, column, &row->reason);
    buffer_add_string(&row->reason, "is empty, so no reply could find this question");
}

static void add_argument(struct rows *cells, const struct query *query, int parameter)
{
    if (query_has(query, parameter) && !query->puzzle->parameters[parameter].kind->is_text)
        add_number(cells, query_whole(query, parameter));
    else
        add_text(cells, query_text(query, parameter));
}

static void point_at_text(struct rows *cells)
{
    const char *next = cells->text.bytes;
    FOR_EACH(cell, cells->cells) {
        cell->bytes = next;
        next += cell->size;
    }
}

/* A bad row gets cells too, though the file ends before it. */
static void process(struct stage_context context, struct query_batch *batch)
{
    const struct handout_columns *shown = columns_attached(batch->columns, &attachment);
    struct handout *handout = context.thread;
    struct rows *cells = &handout->cells;
    cells->cells.count = 0;
    cells->text.size = 0;
    for (size_t i = 0; i < batch->count; i++) {
        if (shown->has_set)
            add_number(cells, batch->output.parts_before + 1);
        if (shown->own_id == NOT_FOUND)
            add_number(cells, batch->output.rows_before + i + 1);
        else
            add_own_id(cells, batch, &batch->rows[i], shown->own_id);
        for (size_t j = 0; j < shown->parameter_count; j++) {
            if (batch->rows[i].is_bad)
                add_number(cells, 0);
            else
                add_argument(cells, &batch->slots[i].query, shown->parameters[j]);
        }
    }
    point_at_text(cells);

    const size_t width = batch->output.table->input_count;
    for (size_t i = 0; i < batch->count; i++) {
        struct result_row *row = &handout->rows[i];
        *row = batch->rows[i];
        row->cells = (struct cells){.at = cells->cells.items + i * width, .count = width};
        row->types = NULL;
        value_make_text(&row->values[ANSWER_EXTRACTED]);
    }
    batch->output.source = cells;
    batch->output.rows = handout->rows;
}

static void stop(struct stage_context context)
{
    struct handout *handout = context.thread;
    rows_clear(&handout->cells);
}

const struct stage handout_stage = {
    .applies = applies,
    .needs_row_numbers = true,
    .thread_size = sizeof(struct handout),
    .bind = bind,
    .process = process,
    .stop = stop,
};
