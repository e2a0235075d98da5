#include "engine/engine.h"

#include "engine/list.h"
#include "pipeline/pipeline.h"
#include "scores/table.h"

bool engine_run(struct runtime *runtime, struct task_input input, struct reader *reader,
                struct outputs *outputs, struct outcome *outcome)
{
    /* A score among the rows would hide the questions that have none. */
    outcome->graded = is_graded(input.settings) && !has_questions(input.settings);
    input.has_members = reader_has_members(reader);
    struct chain chain;
    choose_chain(&chain, &input);
    const bool is_done = pipeline_run(runtime, &chain, reader, outputs, outcome);
    chain_clear(&chain);
    return is_done;
}

static bool match(struct columns *columns, const struct task_input *input, struct heading heading,
                  struct error *error)
{
    struct chain chain;
    choose_chain(&chain, input);
    const bool can_serve = columns_match(columns, &chain.rules, heading, error);
    chain_clear(&chain);
    return can_serve;
}

/* With no input to spell them, the columns are called as the task calls them. */
static void begin_scores_of_nothing(struct scores *scores, const struct task_input *all)
{
    struct columns columns;
    (void)match(&columns, all, (struct heading){.is_lenient = true}, &(struct error){0});
    const struct grouping *grouping = grouping_of(&columns);
    scores_label(scores, grouping);
    if (grouping->by.count == 0)
        scores_find_group(scores, TEXT(""));
    columns_clear(&columns);
}

bool engine_write_scores(const struct task_input *all, const struct text *packed, size_t count,
                         struct outcome *outcome)
{
    struct scores scores = {0};
    bool fits = true;
    for (size_t i = 0; i < count && fits; i++) {
        scores_add_packed(&scores, packed[i], all->bank);
        fits = scores_check_size(&scores, &outcome->error);
    }
    if (count == 0)
        begin_scores_of_nothing(&scores, all);
    const bool is_written = fits && score_table_write(&scores, all, outcome);
    outcome->tally.rows = all->roster ? all->roster->rows.count : scores.groups.count;
    scores_clear(&scores);
    return is_written;
}

static bool check_named_columns(const struct task *task, struct error *error)
{
    const struct task_input input = task_input_of(task);
    struct columns columns;
    struct writer writer = {.settings = &input.files.write, .table = &columns.result};
    struct error mismatch;
    const bool has_columns =
        match(&columns, &input, (struct heading){.names = input.files.read.names}, &mismatch);
    const bool suits = has_columns && writer_prepare(&writer, &mismatch);
    pool_clear(&writer.pool);
    columns_clear(&columns);
    if (suits)
        return true;

    const struct named_columns *named = &task->named_columns;
    if (has_columns && named->line)
        return fail_at(error, named->line->position, "%s", mismatch.message);
    return fail_at(error, named->key->position, "%s: %.900s", named->origin, mismatch.message);
}

bool engine_check(const struct job *job, struct error *error)
{
    for (size_t i = 0; i < job->task_count; i++)
        if (job->tasks[i].named_columns.origin && !check_named_columns(&job->tasks[i], error))
            return false;
    return true;
}
