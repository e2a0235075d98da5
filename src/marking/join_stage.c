/* The stage that shows each reply beside its question, and warns where the two do not fit. */
#include <stdlib.h>

#include "marking/edits.h"
#include "marking/form.h"
#include "marking/replies.h"
#include "pipeline/stage.h"

struct joined {
    struct result_row rows[BATCH_SIZE];
    ARRAY(struct text) cells;
    struct buffer types;
};

static bool applies(const struct task_input *input)
{
    return has_questions(input->settings);
}

static void warn_of_spare_cells(struct query_batch *batch)
{
    const struct form *form = form_of(batch->columns);
    const size_t width = form ? form->width : batch->columns->names.count;
    for (size_t i = 0; i < batch->count; i++) {
        const struct result_row *row = &batch->rows[i];
        if (!row->source->flaw && row->source->cell_count > width)
            batch_warn(
                batch, row,
                "this reply has a cell beyond the header's columns, which is neither marked nor "
                "copied");
    }
}

static void warn_of_edits(struct query_batch *batch, const struct join *join)
{
    const struct question *questions = questions_of_batch(batch);
    for (size_t i = 0; i < batch->count; i++) {
        const struct reply reply = {
            .columns = batch->columns,
            .join = join,
            .row = &batch->rows[i],
            .slot = &batch->slots[i],
            .question = &questions[i],
        };
        const int edited = reply.row->is_bad ? NOT_FOUND : edits_find(&reply);
        if (edited == NOT_FOUND)
            continue;
        const struct warning warning = {
            .subject = reply.slot->binding->puzzle->parameters[edited].name,
            .text = "differs from its question's, and may have been edited; the reply is marked by "
                    "the question's",
            .origin = reply.row->source->origin,
        };
        warnings_add(batch->output.warnings, warning);
    }
}

static void lay_out(struct joined *joined, struct query_batch *batch, const struct join *join)
{
    const struct question *questions = questions_of_batch(batch);
    const size_t width = batch->output.table->input_count;
    const size_t own_width = width - join->added.count;
    char *types = buffer_reserve(&joined->types, batch->count * width);
    ARRAY_MAKE_ROOM(joined->cells, batch->count * width);

    struct text *cells = joined->cells.items;
    for (size_t i = 0; i < batch->count; i++) {
        struct result_row *row = &joined->rows[i];
        *row = batch->rows[i];
        for (size_t column = 0; column < own_width; column++) {
            cells[column] = cell_at(row->cells, column);
            types[column] = (char)row_cell_type(row, (int)column);
        }
        for (size_t column = own_width; column < width; column++) {
            const int bank_column = join->added.items[column - own_width];
            cells[column] = question_cell(&questions[i], bank_column);
            types[column] = (char)question_cell_type(&questions[i], bank_column);
        }
        row->cells = (struct cells){.at = cells, .count = width};
        row->types = types;
        cells += width;
        types += width;
    }
    batch->output.rows = joined->rows;
}

static void process(struct stage_context context, struct query_batch *batch)
{
    const struct join *join = join_of(batch->columns);
    if (batch_has_types(batch))
        warn_of_spare_cells(batch);
    if (join->repeats_arguments)
        warn_of_edits(batch, join);
    lay_out(context.thread, batch, join);
}

static void stop(struct stage_context context)
{
    struct joined *joined = context.thread;
    free(joined->cells.items);
    buffer_clear(&joined->types);
}

static bool finish(struct stage_context context, const struct columns *columns,
                   struct outcome *outcome)
{
    (void)context;
    (void)columns;
    if (outcome->tally.rows == 0)
        outcome_say(outcome, MESSAGE_WARNING, 0, "it has no replies");
    return true;
}

const struct stage join_stage = {
    .applies = applies,
    .thread_size = sizeof(struct joined),
    .process = process,
    .stop = stop,
    .finish = finish,
};
