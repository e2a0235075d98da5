#include "run/job_check.h"

#include "base/path.h"
#include "run/destinations.h"

/* Something of the job's that one of the parts could be called, or NULL. */
static const char *find_taken_name(const struct plan *plan, const struct path_set *parts,
                                   const char *job)
{
    const struct path_set *other =
        path_sets_find_overlap(&plan->paths.inputs, parts, path_set_is_no_later);
    if (!other)
        other = path_sets_find_overlap(&plan->paths.outputs, parts, output_is_fixed);
    if (other)
        return other->shown;
    if (path_set_has(parts, job))
        return job;
    if (plan->report && path_set_has(parts, plan->report))
        return plan->report;
    return NULL;
}

/* Parts are too many to check one by one, so no name that they could have may be taken. */
static bool check_parts(const struct plan *plan, const struct path_set *parts, const char *job,
                        struct error *error)
{
    const char *taken = find_taken_name(plan, parts, job);
    if (taken)
        return fail(error, "a part of %.400s could have the same name as %.400s", parts->shown,
                    taken);
    return true;
}

/* Tries an output with a typical input. The real ones are checked as they turn up. */
static bool check_output(struct plan *plan, struct planned_file *file, int role,
                         const struct path_set *set, const char *job, struct error *error)
{
    const char *given = plan->paths.job->tasks[file->task].outputs[role]->text;
    const char *canonical = destination_name(plan, file, role);
    if (strcmp(canonical, job) == 0)
        return fail(error, "the output would overwrite the job");
    if (file->clash)
        return fail(error, "%s", file->clash);
    if (plan->report && strcmp(canonical, plan->report) == 0)
        return fail(error, "the report %.400s is this task's output", plan->report);
    const uint64_t *rival = map_find(&plan->by_output, text_of(canonical));
    if (rival && *rival == file->task)
        return fail(error, "the task has the same output twice, %.400s", given);
    if (rival)
        return fail(error, "tasks %zu and %zu have the same output, %.400s", (size_t)*rival + 1,
                    file->task + 1, given);
    map_put(&plan->by_output, text_of(canonical), file->task);
    if (!paths_check_spelling(&plan->paths, plan->paths.job->folder, given, error))
        return false;
    if (set->has_parts)
        return check_parts(plan, set, job, error);
    return true;
}

static const char *typical_file(struct plan *plan, const struct path_set *input)
{
    if (!input->glob)
        return input->shown;
    const char *example = pool_adopt(&plan->paths.pool, pattern_example(input->glob));
    return PLAN_FORMAT(plan, "%s%s", input->folder, example);
}

static bool check_input(struct plan *plan, const struct path_set *input, struct error *error)
{
    if (path_is_standard(input->anchor) && input->earlier != NO_SET)
        /* NOLINTNEXTLINE(*.NullDereference): there is an earlier one */
        return fail(error, "tasks %zu and %zu both read standard input",
                    plan->paths.inputs.sets.items[input->earlier].task + 1, input->task + 1);
    if (plan->report && *plan->report == '/' && path_set_has(input, plan->report))
        return fail(error, "the report %.400s is this task's input", plan->report);
    return true;
}

/* `*next_output` is the task's first set of outputs, and is moved past its last. */
static bool check_task(struct plan *plan, size_t index, const struct path_set **next_output,
                       const char *job, struct error *error)
{
    const struct paths *paths = &plan->paths;
    const struct task *task = &paths->job->tasks[index];
    const struct task_sets sets = paths->of_tasks[index];
    struct planned_file file = {.task = index};
    if (task->input_count > 0) {
        file.set = &paths->inputs.sets.items[sets.first];
        file.input = typical_file(plan, file.set);
    }

    for (int role = 0; role < OUTPUT_ROLES; role++) {
        if (!task->outputs[role])
            continue;
        if (!check_output(plan, &file, role, *next_output, job, error)) {
            error->position = task->outputs[role]->position;
            return false;
        }
        *next_output += 1;
    }
    for (size_t i = sets.first_of_questions; i < sets.end; i++) {
        if (!check_input(plan, &paths->inputs.sets.items[i], error)) {
            error->position = task->position;
            return false;
        }
    }
    return true;
}

bool job_check_paths(struct plan *plan, struct error *error)
{
    const struct job *job = plan->paths.job;
    const char *job_file = job->path ? paths_canonical(&plan->paths, job->path) : "";
    if (plan->report && strcmp(plan->report, job_file) == 0)
        return fail(error, "the report %.400s is the job", plan->report);
    const struct path_set *next_output = plan->paths.outputs.sets.items;
    for (size_t index = 0; index < job->task_count; index++)
        if (!check_task(plan, index, &next_output, job_file, error))
            return false;
    return true;
}
