#include "batch/plan.h"

#include <errno.h>
#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"

void plan_init(struct plan *plan, const struct job *job)
{
    *plan = (struct plan){0};
    routes_init(&plan->routes, job);
}

void plan_clear(struct plan *plan)
{
    routes_clear(&plan->routes);
    free(plan->files.items);
    map_clear(&plan->results);
}

static const char *sharing(struct plan *plan, const struct planned_file *file, const char *other)
{
    return pool_adopt(
        &plan->routes.pool,
        string_format("%s would also be the result of %s; each input needs an output, or a " STEM
                      ", of its own",
                      file->output, other));
}

/* The job was checked with typical names. This is the same check for a name that has turned up. */
static const char *find_clash(struct plan *plan, size_t task, const struct planned_file *file)
{
    struct routes *routes = &plan->routes;
    for (size_t other = 0; other < routes->job->task_count; other++) {
        if (other <= task && routes_reads(routes, other, file->output_key))
            return pool_adopt(
                &routes->pool,
                string_format("its result %s would overwrite, or be read as, the input %s",
                              file->output, routes->of_task[other].input));
        if (other != task && routes_always_writes(routes, other, file->output_key))
            return pool_adopt(&routes->pool, string_format("%s is the result of task %zu",
                                                           file->output, other + 1));
    }
    return NULL;
}

static void add_file(struct plan *plan, size_t task, size_t first_of_task, const char *input)
{
    struct routes *routes = &plan->routes;
    struct planned_file file = {.input = input,
                                .given_output = routes_given_output(routes, task, input)};
    file.output = routes_path(routes, file.given_output);
    file.output_key = routes_key(routes, file.output);
    file.made_earlier =
        input && first_of_task > 0 && map_find(&plan->results, routes_key(routes, input));
    file.clash = find_clash(plan, task, &file);

    const uint64_t *index = map_find(&plan->results, file.output_key);
    if (!file.clash && index && plan->files.items) {
        /* Within a task neither has the better right. An earlier task's file is done by now. */
        struct planned_file *rival = &plan->files.items[*index];
        file.clash = sharing(plan, &file, rival->input);
        rival->clash = sharing(plan, rival, input);
    } else if (!file.clash && !path_is_standard(file.output)) {
        map_put(&plan->results, file.output_key, plan->files.count);
    }
    ARRAY_PUSH(plan->files, file);
}

/* Folders are passed over, and so are pipes, which could block a daemon for ever. */
static bool is_input(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? S_ISREG(status.st_mode) : errno != ENOENT;
}

static bool add_matches(struct plan *plan, size_t task, size_t first, struct error *error)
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
        if (is_input(matches.gl_pathv[i]))
            add_file(plan, task, first,
                     pool_adopt(&plan->routes.pool, string_duplicate(matches.gl_pathv[i])));
    globfree(&matches);
    return readable;
}

bool plan_add_task(struct plan *plan, size_t task, bool foresee, struct error *error)
{
    const struct route *route = &plan->routes.of_task[task];
    const size_t first = plan->files.count;
    if (!route->glob) {
        add_file(plan, task, first, route->input);
        return true;
    }
    const bool readable = add_matches(plan, task, first, error);
    for (size_t i = 0; foresee && i < first; i++) {
        const struct planned_file earlier = plan->files.items[i];
        if (!earlier.clash && routes_reads(&plan->routes, task, earlier.output_key) &&
            access(earlier.output, F_OK) != 0)
            add_file(plan, task, first, earlier.output);
    }
    return readable;
}
