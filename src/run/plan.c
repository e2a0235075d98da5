#include "run/plan.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/pattern.h"

#define CLASH(plan, ...) pool_adopt(&(plan)->paths.pool, string_format(__VA_ARGS__))

static const char *reserve(struct plan *plan, const char *path)
{
    const char *canonical = path ? paths_canonical(&plan->paths, path) : NULL;
    if (canonical)
        map_put(&plan->reserved, text_of(canonical), 0);
    return canonical;
}

void plan_init(struct plan *plan, const struct job *job, const char *report)
{
    *plan = (struct plan){0};
    paths_init(&plan->paths, job);
    reserve(plan, job->path);
    plan->report = reserve(plan, report);
}

void plan_clear(struct plan *plan)
{
    paths_clear(&plan->paths);
    free(plan->files.items);
    map_clear(&plan->results);
    map_clear(&plan->reserved);
}

static bool is_not_later(const struct path_set *set, size_t task)
{
    return set->task <= task;
}

static bool is_another_s_file(const struct path_set *set, size_t task)
{
    return set->task != task && !set->pattern;
}

/* Names such as "..", which do not lead down. */
static size_t count_level_names(const char *path)
{
    size_t count = 0;
    for (const char *name = path; name; name = strchr(name, '/') ? strchr(name, '/') + 1 : NULL)
        count += strspn(name, ".") == strcspn(name, "/") && strspn(name, ".") <= 2;
    return count;
}

static void name_result(struct plan *plan, struct planned_file *file)
{
    struct paths *paths = &plan->paths;
    file->given_output =
        paths_fill(paths, paths->job->tasks[plan->task].output, file->input ? file->input : "");
    file->output = paths_locate(paths, file->given_output);
    file->canonical_output = paths_canonical(paths, file->output);
    const struct path_set *input =
        path_sets_find(&paths->inputs, file->canonical_output, is_not_later, plan->task);
    if (input)
        file->clash =
            CLASH(plan, "its result %.400s would overwrite, or be read as, the input %.400s",
                  file->output, input->shown);
    if (count_level_names(file->given_output) >
            count_level_names(paths->job->tasks[plan->task].output) &&
        strcmp(file->given_output, "./-") != 0)
        file->clash =
            CLASH(plan, "its name would put its result outside its place, at %.400s; rename it",
                  file->output);
}

/* Tries the task with a typical input. The real ones are checked as they turn up. */
static bool check_task(struct plan *plan, const struct path_set *input, const char *job,
                       struct error *error)
{
    const struct task *task = &plan->paths.job->tasks[plan->task];
    struct planned_file file = {input ? input->shown : NULL};
    if (input && input->glob)
        file.input = pool_adopt(&plan->paths.pool, pattern_example(input->glob));
    name_result(plan, &file);
    if (strcmp(file.canonical_output, job) == 0)
        return fail_at(error, task->output_position, "the output would overwrite the job");
    if (file.clash)
        return fail_at(error, task->output_position, "%s", file.clash);
    if (!paths_check_spelling(&plan->paths, plan->paths.job->folder, task->output, error)) {
        error->position = task->output_position;
        return false;
    }
    const uint64_t *rival = map_find(&plan->results, text_of(file.canonical_output));
    if (rival)
        return fail_at(error, task->output_position,
                       "tasks %zu and %zu have the same output, %.400s", (size_t)*rival + 1,
                       plan->task + 1, task->output);
    map_put(&plan->results, text_of(file.canonical_output), plan->task);

    if (input && path_is_standard(input->anchor) && input->earlier != SIZE_MAX)
        return fail_at(error, task->position, "tasks %zu and %zu both read standard input",
                       plan->paths.inputs.sets.items[input->earlier].task + 1, plan->task + 1);
    const char *report = plan->report;
    return !report ||
           (strcmp(report, job) != 0 && strcmp(report, file.canonical_output) != 0 &&
            !(input && *report == '/' && path_set_has(input, report))) ||
           fail_at(error, task->position,
                   "the report %.400s is the job, or this task's input or output", report);
}

bool plan_check(struct plan *plan, struct error *error)
{
    const struct job *job = plan->paths.job;
    const char *job_path = job->path ? paths_canonical(&plan->paths, job->path) : "";
    const struct path_set *input = plan->paths.inputs.sets.items;
    bool valid = true;
    for (plan->task = 0; valid && plan->task < job->task_count; plan->task++)
        valid = check_task(plan, job->tasks[plan->task].input ? input++ : NULL, job_path, error);
    map_clear(&plan->results);
    return valid;
}

static void note_shared_result(struct plan *plan, struct planned_file *file, const char *other)
{
    file->clash = CLASH(plan,
                        "%s would also be the result of %s; each input needs an output, or a " STEM
                        ", of its own",
                        file->output, other);
}

static void claim_result(struct plan *plan, size_t index)
{
    struct planned_file *file = &plan->files.items[index];
    const struct text canonical = text_of(file->canonical_output);
    if (path_is_standard(file->output) || file->clash)
        return;
    const struct path_set *owner =
        path_sets_find(&plan->paths.outputs, canonical.bytes, is_another_s_file, plan->task);
    const uint64_t *rival = map_find(&plan->results, canonical);
    if (owner) {
        file->clash = CLASH(plan, "%s is the result of task %zu", file->output, owner->task + 1);
    } else if (map_find(&plan->reserved, canonical)) {
        file->clash = CLASH(plan, "its result %s would overwrite an input, the job or the report",
                            file->output);
    } else if (rival) {
        /* Within a task neither has the better right. An earlier task's file is done by now. */
        note_shared_result(plan, file, plan->files.items[*rival].input);
        note_shared_result(plan, &plan->files.items[*rival], file->input);
    } else {
        map_put(&plan->results, canonical, index);
    }
}

/* Folders are no match for a glob, and nor are pipes, which could block a daemon for ever. */
static void add_file(struct plan *plan, const char *input, bool must_be_regular)
{
    struct planned_file file = {.input = input, .maker = NO_MAKER};
    struct stat status;
    if (input) {
        bool found = lstat(input, &status) == 0;
        if (found && S_ISLNK(status.st_mode)) {
            reserve(plan, input); /* no glob's pattern would tell where it leads */
            found = stat(input, &status) == 0;
        }
        if (must_be_regular &&
            (found ? !S_ISREG(status.st_mode) : errno == ENOENT || errno == ENOTDIR))
            return;
        file.input_version = found ? file_version(&status) : 0;
        file.was_regular = found && S_ISREG(status.st_mode) && !path_is_standard(input);
        file.input_changed = found ? seconds_of(status.st_ctim) : 0;
    }
    const uint64_t *maker =
        input && plan->results.count > 0
            ? map_find(&plan->results, text_of(paths_canonical(&plan->paths, input)))
            : NULL;
    file.maker = maker ? *maker : NO_MAKER;
    name_result(plan, &file);
    ARRAY_PUSH(plan->files, file);
}

static void add_match(void *context, const char *path)
{
    struct plan *plan = context;
    add_file(plan, pool_adopt(&plan->paths.pool, string_duplicate(path)), true);
}

bool plan_add(struct plan *plan, size_t task, const struct path_set *input, struct error *error)
{
    const size_t first = plan->files.count;
    bool readable = true;
    plan->task = task;
    if (input && input->glob) {
        readable = pattern_search(input->folder, input->glob,
                                  &(struct pattern_visitor){add_match, NULL, plan}, error);
        for (size_t i = 0; i < first; i++) {
            const struct planned_file *earlier = &plan->files.items[i];
            if (earlier->pending && path_set_has(input, earlier->canonical_output) &&
                access(earlier->output, F_OK) != 0)
                add_file(plan, earlier->output, false);
        }
    } else {
        add_file(plan, input ? input->shown : NULL, false);
    }
    for (size_t index = first; index < plan->files.count; index++)
        claim_result(plan, index);
    return readable;
}
