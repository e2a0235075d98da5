#include "run/once.h"

#include "run/unread.h"

/* One of several shards has all the inputs only if there is just one, and that is its own. */
static bool has_all_inputs(const struct pass *pass, size_t table)
{
    const struct plan *plan = &pass->plan;
    if (pass->options->shard_count <= 1)
        return true;
    const size_t input = table + 1;
    return plan->files.count == input + 1 && pass_is_in_shard(pass, &plan->files.items[input]);
}

static void run_task(struct pass *pass, size_t task)
{
    struct plan *plan = &pass->plan;
    const size_t first = plan->files.count;
    pass_list_task(pass, task);
    for (size_t index = first; index < plan->files.count; index++)
        if (!plan_is_table(plan, index))
            pass_start(pass, index);
    queue_flush(&pass->queue);
    const size_t table = plan->tasks[task].table;
    if (table != NO_FILE && has_all_inputs(pass, table))
        pass_make(pass, table);
    questions_release(&plan->tasks[task].questions);
}

void pass_run_once(struct pass *pass)
{
    struct plan *plan = &pass->plan;
    plan_init(plan, pass->job, pass->options->report);
    plan->foresees = pass->options->result.dry_run;
    for (size_t task = 0; task < pass->job->task_count; task++)
        run_task(pass, task);
    if (pass->observer->tell_unread)
        unread_visit(plan, pass->observer->tell_unread, pass->observer->context);
    pass_sweep(pass);
    queue_clear(&pass->queue);
    plan_clear(plan);
    file_clocks_clear(&pass->clocks);
}
