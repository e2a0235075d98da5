#include "run/plan.h"

#include <stdlib.h>

const char *plan_reserve(struct plan *plan, size_t task, const char *path)
{
    const char *canonical = paths_canonical(&plan->paths, path);
    const uint64_t *first = map_find(&plan->reserved, text_of(canonical));
    if (!first || task < *first)
        map_put(&plan->reserved, text_of(canonical), task);
    return canonical;
}

void plan_init(struct plan *plan, const struct job *job, const char *report)
{
    *plan = (struct plan){0};
    paths_init(&plan->paths, job);
    if (job->path)
        plan_reserve(plan, 0, job->path);
    if (report)
        plan->report = plan_reserve(plan, 0, report);
    plan->tasks = pool_zeroed(&plan->paths.pool, job->task_count, sizeof *plan->tasks);
    for (size_t i = 0; i < job->task_count; i++)
        plan->tasks[i].table = NO_FILE;
}

void plan_clear(struct plan *plan)
{
    for (size_t i = 0; plan->tasks && i < plan->paths.job->task_count; i++)
        questions_clear(&plan->tasks[i].questions);
    paths_clear(&plan->paths);
    FOR_EACH(file, plan->files)
        partial_scores_clear(&file->partial);
    free(plan->files.items);
    free(plan->failed.items);
    map_clear(&plan->by_input);
    map_clear(&plan->by_output);
    map_clear(&plan->by_family);
    map_clear(&plan->reserved);
    backups_clear(&plan->backups);
}

bool plan_needs(const struct plan *plan, size_t task, const char *canonical)
{
    const uint64_t *first_task = map_find(&plan->reserved, text_of(canonical));
    if (first_task && *first_task <= task)
        return true;
    return path_sets_find(&plan->paths.inputs, canonical, path_set_is_no_later, task) != NULL;
}
