#include "batch/plan.h"

#include <errno.h>
#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/path.h"
#include "batch/state.h"

#define CLASH(plan, ...) pool_adopt(&(plan)->routes.pool, string_format(__VA_ARGS__))

void plan_init(struct plan *plan, const struct job *job)
{
    *plan = (struct plan){0};
    routes_init(&plan->routes, job);
    map_put(&plan->reserved, plan->routes.job_key, 0);
}

void plan_clear(struct plan *plan)
{
    routes_clear(&plan->routes);
    free(plan->files.items);
    map_clear(&plan->results);
    map_clear(&plan->reserved);
}

void plan_reserve(struct plan *plan, const char *path)
{
    if (path)
        map_put(&plan->reserved, routes_key(&plan->routes, path), 0);
}

/* Folders are no match for a glob, and nor are pipes, which could block a daemon for ever. */
static void add_file(struct plan *plan, size_t task, const char *input, bool must_be_regular)
{
    struct routes *routes = &plan->routes;
    struct planned_file file = {.input = input, .maker = NO_MAKER};
    struct stat status;
    if (input) {
        bool found = lstat(input, &status) == 0;
        if (found && S_ISLNK(status.st_mode)) {
            plan_reserve(plan, input); /* no glob's pattern would tell where it leads */
            found = stat(input, &status) == 0;
        }
        if (must_be_regular && (found ? !S_ISREG(status.st_mode) : errno == ENOENT))
            return;
        file.input_version = found ? file_version(&status) : 0;
        file.input_changed = found ? seconds_of(status.st_ctim) : 0;
    }
    const uint64_t *maker = input && plan->results.count > 0
                                ? map_find(&plan->results, routes_key(routes, input))
                                : NULL;
    file.maker = maker ? *maker : NO_MAKER;
    file.given_output = routes_given_output(routes, task, input);
    file.output = routes_path(routes, file.given_output);
    file.output_key = routes_key(routes, file.output);
    ARRAY_PUSH(plan->files, file);
}

static bool add_matches(struct plan *plan, size_t task, struct error *error)
{
    const char *pattern = plan->routes.of_task[task].glob;
    glob_t matches;
    const int status = glob(pattern, GLOB_ERR, NULL, &matches);
    const bool readable =
        status != GLOB_ABORTED || errno == ENOENT || fail_system(error, "cannot read a folder");
    if (status == GLOB_NOSPACE)
        memory_require(NULL);
    if (status == GLOB_ABORTED) {
        globfree(&matches);
        glob(pattern, 0, NULL, &matches);
    }
    for (size_t i = 0; i < matches.gl_pathc; i++)
        add_file(plan, task, pool_adopt(&plan->routes.pool, string_duplicate(matches.gl_pathv[i])),
                 true);
    globfree(&matches);
    return readable;
}

static void add_foreseen_matches(struct plan *plan, size_t task, size_t earlier_count)
{
    for (size_t i = 0; i < earlier_count; i++) {
        const struct planned_file earlier = plan->files.items[i];
        if (earlier.pending && routes_reads(&plan->routes, task, earlier.output_key) &&
            access(earlier.output, F_OK) != 0)
            add_file(plan, task, earlier.output, false);
    }
}

/* The job was checked with typical names. This is the same check for a name that has turned up. */
static const char *find_clash(struct plan *plan, size_t task, const struct planned_file *file)
{
    const struct routes *routes = &plan->routes;
    for (size_t other = 0; other < routes->job->task_count; other++) {
        if (other <= task && routes_reads(routes, other, file->output_key))
            return CLASH(plan, "its result %s would overwrite, or be read as, the input %s",
                         file->output, routes->of_task[other].input);
        if (other != task && routes_always_writes(routes, other, file->output_key))
            return CLASH(plan, "%s is the result of task %zu", file->output, other + 1);
    }
    if (map_find(&plan->reserved, file->output_key))
        return CLASH(plan, "its result %s would overwrite an input, the job or the report",
                     file->output);
    return NULL;
}

static void note_shared_result(struct plan *plan, struct planned_file *file, const char *other)
{
    file->clash = CLASH(plan,
                        "%s would also be the result of %s; each input needs an output, or a " STEM
                        ", of its own",
                        file->output, other);
}

static void claim_result(struct plan *plan, size_t task, size_t index)
{
    struct planned_file *file = &plan->files.items[index];
    if (path_is_standard(file->output) || (file->clash = find_clash(plan, task, file)))
        return;
    const uint64_t *rival = map_find(&plan->results, file->output_key);
    if (!rival) {
        map_put(&plan->results, file->output_key, index);
        return;
    }
    /* Within a task neither has the better right. An earlier task's file is done by now. */
    note_shared_result(plan, file, plan->files.items[*rival].input);
    note_shared_result(plan, &plan->files.items[*rival], file->input);
}

bool plan_add_task(struct plan *plan, size_t task, struct error *error)
{
    const struct route *route = &plan->routes.of_task[task];
    const size_t first = plan->files.count;
    bool readable = true;
    if (route->glob) {
        readable = add_matches(plan, task, error);
        add_foreseen_matches(plan, task, first);
    } else {
        add_file(plan, task, route->input, false);
    }
    for (size_t index = first; index < plan->files.count; index++)
        claim_result(plan, task, index);
    return readable;
}
