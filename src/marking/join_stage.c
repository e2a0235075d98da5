/* The stage that shows each reply beside its question, and warns where the two do not fit. */
#include "marking/edits.h"
#include "marking/form.h"
#include "marking/replies.h"
#include "pipeline/stage.h"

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

static void warn_of_other_sets(struct query_batch *batch, const struct join *join)
{
    const struct roster_row *const *senders = senders_of_batch(batch);
    for (size_t i = 0; i < batch->count; i++) {
        if (!senders[i])
            continue;
        const struct text given = roster_find_set(join->roster, senders[i]);
        const struct text own = key_spell(row_cell(&batch->rows[i], keys_of(batch->columns)->set));
        if (given.size > 0 && own.size > 0 && !text_equal(given, own))
            batch_warn(
                batch, &batch->rows[i],
                "this reply has another set than the roster gives its sender, and may have been "
                "copied; it is marked by the roster's");
    }
}

static void show_questions(struct query_batch *batch, const struct join *join)
{
    const struct question *questions = questions_of_batch(batch);
    for (size_t i = 0; i < batch->count; i++)
        FOR_EACH(column, join->added)
            batch_set_cell(batch, i, column->in_result,
                           question_cell(&questions[i], column->in_bank),
                           question_cell_type(&questions[i], column->in_bank));
}

static void process(struct stage_context context, struct query_batch *batch)
{
    (void)context;
    const struct join *join = join_of(batch->columns);
    if (batch_has_types(batch))
        warn_of_spare_cells(batch);
    if (join->repeats_arguments)
        warn_of_edits(batch, join);
    if (join->roster)
        warn_of_other_sets(batch, join);
    show_questions(batch, join);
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
    .process = process,
    .finish = finish,
};
