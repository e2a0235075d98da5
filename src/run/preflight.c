#include "run/preflight.h"

#include "base/path.h"
#include "run/job_check.h"
#include "run/listing.h"
#include "run/report.h"

static bool check_streams(const struct plan *plan, struct error *error)
{
    const struct path_sets *both[] = {&plan->paths.inputs, &plan->paths.outputs};
    for (size_t i = 0; i < COUNT_OF(both); i++)
        FOR_EACH(set, both[i]->sets)
            if (path_is_standard(set->shown))
                return fail_at(error, plan->paths.job->tasks[set->task].position,
                               "watch needs files, not standard input or output");
    return true;
}

static bool check_shards(const struct paths *paths, struct error *error)
{
    FOR_EACH(input, paths->inputs.sets)
        if (paths_find_feeder(paths, input))
            return fail_at(error, paths->job->tasks[input->task].position,
                           "--shard cannot split a job in which a task reads another's result");
    return true;
}

static size_t count_inputs(struct plan *plan, size_t task)
{
    const struct task_sets sets = plan->paths.of_tasks[task];
    const size_t first_file = plan->files.count;
    for (size_t i = sets.first; i < sets.end; i++) {
        size_t count;
        /* The pass tells of a folder that cannot be read. */
        (void)plan_add_input(plan, &plan->paths.inputs.sets.items[i], &count, &(struct error){0});
    }
    return plan->files.count - first_file;
}

static bool check_tables_of_shards(const struct job *job, struct error *error)
{
    struct plan plan;
    plan_init(&plan, job, NULL);
    bool is_valid = true;
    for (size_t i = 0; i < job->task_count && is_valid; i++) {
        if (plan.paths.of_tasks[i].share_table && count_inputs(&plan, i) > 1)
            is_valid =
                fail_at(error, job->tasks[i].outputs[OUTPUT_SCORES]->position,
                        "a shard cannot make one table of scores for all the inputs; put " STEM
                        " in its path, or run without --shard");
    }
    plan_clear(&plan);
    return is_valid;
}

static bool check_plan(struct plan *plan, const struct pass_options *options, struct error *error)
{
    if (!job_check_paths(plan, error))
        return false;
    if (options->report && !paths_check_spelling(&plan->paths, "", options->report, error))
        return false;
    if (options->report && !report_check(options->report, error))
        return false;
    if (options->result.is_daemon && !check_streams(plan, error))
        return false;
    if (options->shard_count > 1 && !check_tables_of_shards(plan->paths.job, error))
        return false;
    if (options->shard_count > 0)
        return check_shards(&plan->paths, error);
    return true;
}

bool preflight_check(const struct job *job, const struct pass_options *options, struct error *error)
{
    if (!engine_check(job, error))
        return false;
    struct plan plan;
    plan_init(&plan, job, options->report);
    const bool is_valid = check_plan(&plan, options, error);
    plan_clear(&plan);
    return is_valid;
}
