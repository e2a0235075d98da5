#include "tester/cases.h"

#include <assert.h>

#include "run/listing.h"

/* One of the alternatives in braces may match nothing, unless it is the last hope of any case. */
static bool may_be_empty(const struct plan *plan, const struct path_set *input)
{
    const bool is_last_hope =
        plan->files.count == 0 && input == ARRAY_LAST(plan->paths.inputs.sets);
    return input->is_alternative && !is_last_hope;
}

static uint64_t rows_per_case(const struct harness *harness)
{
    return MAX(harness->task->settings.files.split, 1);
}

bool cases_list(struct cases *cases, const struct job *job, const struct harness *harness,
                const char **culprit, struct error *error)
{
    const struct grid *grid = harness->task->grid;
    *cases = (struct cases){.harness = harness, .cursor.walk.grid = grid};
    plan_init(&cases->plan, job, NULL);
    FOR_EACH(input, cases->plan.paths.inputs.sets) {
        *culprit = input->shown;
        size_t count;
        if (!plan_add_input(&cases->plan, input, &count, error))
            return false;
        if (count == 0 && !may_be_empty(&cases->plan, input))
            return fail(error, "no file matches");
    }
    cases->count = grid ? grid_count_parts(grid, rows_per_case(harness)) : cases->plan.files.count;
    return true;
}

void cases_clear(struct cases *cases)
{
    plan_clear(&cases->plan);
}

void cases_take(struct cases *cases, uint64_t index, struct test_case *taken)
{
    assert(index < cases->count);
    if (cases->harness->task->grid)
        queries_take_rows(&taken->queries,
                          grid_slice_of(&cases->cursor, index, rows_per_case(cases->harness)));
    else
        taken->file = cases->plan.files.items[index].input;
}

enum trial_verdict case_run(const struct test_case *taken, const struct harness *harness,
                            struct trial *trial)
{
    if (taken->file)
        return trial_run_file(trial, harness, taken->file);
    return trial_run_queries(trial, harness, &taken->queries);
}

/* `again` has another spelling of the failure's input. */
static bool fails_alike(struct trial *again, const struct harness *harness,
                        const struct trial *failure)
{
    if (text_equal(buffer_text(&again->input), buffer_text(&failure->input)))
        return true;
    if (trial_run(again, harness) != TRIAL_FAILED)
        return false;
    return again->run.termination == failure->run.termination;
}

bool case_can_shrink(struct test_case *taken, const struct harness *harness,
                     const struct trial *failure)
{
    if (!taken->file)
        return true;
    /* A solution may depend on a file's own lines, and a smaller input has a query to a line. */
    struct trial again = {0};
    const bool can_shrink =
        queries_read(&taken->queries, harness, buffer_text(&failure->input), &again.error) &&
        queries_write(&taken->queries, harness, &again.input, &again.error) &&
        fails_alike(&again, harness, failure);
    trial_clear(&again);
    return can_shrink;
}
