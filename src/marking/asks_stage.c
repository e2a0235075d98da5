/* The stage that gives each question the column asks, so that marking need be told nothing. */
#include "marking/asks.h"
#include "pipeline/stage.h"

static const char attachment;

struct asks_columns {
    int own;           /* the input's column of that name, or NOT_FOUND */
    unsigned unshown;  /* a bit for each parameter whose argument no column shows */
    unsigned if_empty; /* and for each that takes the task's default where its cell is empty */
};

static bool applies(const struct task_input *input)
{
    return writes_asks(input->settings, &input->files);
}

static void reserve(const struct task_input *input, struct matcher *matcher)
{
    struct columns *columns = matcher->columns;
    struct asks_columns *found = columns_attach(columns, &attachment, sizeof *found);
    found->own = columns_find(columns, TEXT("asks"));
    if (input->settings->marking.is_handout)
        found->own = NOT_FOUND;
    if (found->own == NOT_FOUND)
        columns->shape.last_answers |= BIT(ANSWER_ASKS);
}

/* True if a marker, who is told nothing, would look for the parameter in some column. */
static bool has_namesake(const struct columns *columns, const struct parameter *parameter)
{
    return columns_have(columns, text_of(parameter->name)) ||
           columns_find_alias(columns, parameter) != NOT_FOUND;
}

static void bind(const struct task_input *input, struct matcher *matcher)
{
    const struct columns *columns = matcher->columns;
    const struct puzzle_settings *asked = matcher->settings->puzzles;
    struct asks_columns *found = columns_attached(columns, &attachment);
    if (input->settings->marking.is_handout)
        return; /* which shows every argument */
    for (int i = 0; i < asked->puzzle->parameter_count; i++) {
        const struct parameter *parameter = &asked->puzzle->parameters[i];
        const struct parameter_settings *given = &asked->parameters[i];
        if (!parameter_serves(parameter, BIT(matcher->settings->main_answer)))
            continue;
        const bool has_own_column =
            !has_named_column(given) && columns->bindings->columns[i] != NOT_FOUND;
        if (has_own_column && given->by_default.is_given)
            found->if_empty |= BIT(i);
        const bool needs_word = has_named_column(given) || given->by_default.is_given ||
                                has_namesake(columns, parameter);
        if (!has_own_column && needs_word)
            found->unshown |= BIT(i);
    }
}

static void check_own(struct query_batch *batch, struct result_row *row, int column)
{
    const struct text own = row_cell(row, column);
    const struct text wanted = buffer_text(&row->values[ANSWER_ASKS].text);
    if (text_equal(own, wanted))
        return;
    batch_refuse(batch, row);
    buffer_add_string(&row->reason, "asks: the input says ");
    buffer_add_quoted(&row->reason, own);
    buffer_add_string(&row->reason, ", but this task asks ");
    buffer_add_quoted(&row->reason, wanted);
    buffer_add_string(&row->reason, "; ask the same, or remove that column");
}

static void process(struct stage_context context, struct query_batch *batch)
{
    (void)context;
    const struct asks_columns *found = columns_attached(batch->columns, &attachment);
    for (size_t i = 0; i < batch->count; i++) {
        struct result_row *row = &batch->rows[i];
        const struct slot *slot = &batch->slots[i];
        if (row->is_bad)
            continue;
        unsigned stated = found->unshown;
        FOR_EACH_BIT(parameter, found->if_empty)
            if (text_is_blank(row_cell(row, slot->binding->columns[parameter])))
                stated |= BIT(parameter);
        asks_write(value_make_text(&row->values[ANSWER_ASKS]), &slot->query, stated);
        if (found->own != NOT_FOUND)
            check_own(batch, row, found->own);
    }
}

const struct stage asks_stage = {
    .applies = applies, .reserve = reserve, .bind = bind, .process = process};
