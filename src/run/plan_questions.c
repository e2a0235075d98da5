#include "run/plan_questions.h"

struct questions *plan_find_questions(struct plan *plan, size_t task)
{
    struct questions *questions = &plan->tasks[task].questions;
    if (questions->is_listed)
        return questions;
    questions_list(questions, &plan->paths, task);
    /* No glob's pattern would tell where a link among them leads. */
    FOR_EACH(file, questions->files)
        plan_reserve(plan, task, file->path);
    if (questions->roster_file.path)
        plan_reserve(plan, task, questions->roster_file.path);
    return questions;
}

static bool has_pending_file(const struct plan *plan, size_t task)
{
    FOR_EACH(file, plan->files)
        if (file->task == task && file->pending)
            return true;
    return false;
}

bool plan_awaits_questions(const struct plan *plan, size_t task)
{
    const struct paths *paths = &plan->paths;
    const struct task_sets sets = paths->of_tasks[task];
    for (size_t i = sets.first_of_questions; i < sets.first; i++) {
        const struct path_set *feeder = paths_find_feeder(paths, &paths->inputs.sets.items[i]);
        if (feeder && has_pending_file(plan, feeder->task))
            return true;
    }
    return false;
}

void plan_note_failure(struct plan *plan, size_t index, bool has_failed)
{
    struct planned_file *file = &plan->files.items[index];
    if (has_failed && !file->has_failed)
        ARRAY_PUSH(plan->failed, index);
    file->has_failed = has_failed;
}

static bool would_give(const struct plan *plan, size_t index, const struct path_set *questions)
{
    const struct planned_file *file = &plan->files.items[index];
    if (plan->paths.job->tasks[file->task].settings.files.split == 0)
        return path_set_has(questions, file->canonical[plan_main_output(plan, index)]);
    const struct path_set *feeder = paths_find_feeder(&plan->paths, questions);
    return feeder && feeder->task == file->task;
}

bool plan_check_questions(const struct plan *plan, size_t task, struct error *error)
{
    const struct task_sets sets = plan->paths.of_tasks[task];
    for (size_t i = sets.first_of_questions; i < sets.first; i++) {
        const struct path_set *questions = &plan->paths.inputs.sets.items[i];
        FOR_EACH(index, plan->failed) {
            const struct planned_file *file = &plan->files.items[*index];
            if (file->task < task && file->has_failed && !file->has_gone &&
                would_give(plan, *index, questions))
                return fail(error, "questions: task %zu failed to make %.400s", file->task + 1,
                            questions->shown);
        }
    }
    return true;
}
