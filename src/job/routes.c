#include "job/routes.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"

#define WILDCARDS "*?["

/* Stands for any stem while a pattern is made. No real path has it. */
#define ANY_STEM "\x01"

static const char *keep(struct routes *routes, char *string)
{
    return pool_adopt(&routes->pool, string);
}

/* A pattern that matches `literal` and then `pattern`. */
static char *pattern_of(const char *literal, const char *pattern)
{
    struct buffer out = {0};
    for (; *literal; literal++) {
        if (strchr(WILDCARDS "\\", *literal))
            buffer_add_byte(&out, '\\');
        buffer_add(&out, *literal == *ANY_STEM ? TEXT("*") : (struct text){literal, 1});
    }
    buffer_add_string(&out, pattern);
    return buffer_string(&out);
}

/* Some name that `pattern` is likely to match. */
static char *typical_match(const char *pattern)
{
    struct buffer out = {0};
    for (; *pattern; pattern++) {
        const char *set_end = *pattern == '[' && pattern[1] ? strchr(pattern + 2, ']') : NULL;
        const char *typical = set_end ? pattern + 1 : strchr("*?", *pattern) ? "x" : pattern;
        buffer_add_byte(&out, *typical);
        pattern = set_end ? set_end : pattern;
    }
    return buffer_string(&out);
}

static bool matches(const char *pattern, const char *key)
{
    return fnmatch(pattern, key, FNM_PATHNAME | FNM_PERIOD) == 0;
}

static const char *folder_key(struct routes *routes, const char *folder)
{
    /* Thousands of results often share a folder. */
    if (!routes->last_folder || strcmp(routes->last_folder, folder) != 0) {
        routes->last_folder = keep(routes, string_duplicate(folder));
        routes->last_folder_key = keep(routes, path_canonical_folder(folder));
    }
    return routes->last_folder_key;
}

const char *routes_key(struct routes *routes, const char *path)
{
    if (path_is_standard(path))
        return path;
    char *target = path_follow_links(path), *folder = path_folder(target);
    char *key = path_within(folder_key(routes, folder), path_name(target));
    free(folder);
    free(target);
    return keep(routes, key);
}

const char *routes_path(struct routes *routes, const char *given)
{
    return path_is_standard(given) ? given : keep(routes, path_within(routes->job->folder, given));
}

const char *routes_given_output(struct routes *routes, size_t task, const char *input)
{
    struct buffer out = {0};
    const char *rest = routes->job->tasks[task].output;
    for (const char *stem; input && (stem = strstr(rest, STEM)); rest = stem + strlen(STEM)) {
        buffer_add(&out, (struct text){rest, (size_t)(stem - rest)});
        buffer_add(&out, path_stem(input));
    }
    buffer_add_string(&out, rest);
    return keep(routes, buffer_string(&out));
}

static const char *output_key(struct routes *routes, size_t task, const char *input)
{
    return routes_key(routes, routes_path(routes, routes_given_output(routes, task, input)));
}

static void route_glob(struct routes *routes, size_t task, struct route *route)
{
    const char *given = routes->job->tasks[task].input;
    const char *wild = given + strcspn(given, WILDCARDS);
    while (wild > given && wild[-1] != '/')
        wild--;
    route->input_folder = keep(
        routes, text_duplicate((struct text){route->input, strlen(route->input) - strlen(wild)}));
    route->glob = keep(routes, pattern_of(route->input_folder, wild));
    const char *folder = folder_key(routes, route->input_folder);
    route->input_key = keep(routes, pattern_of(folder, wild));
    route->output_key = output_key(routes, task, keep(routes, typical_match(wild)));
    if (strstr(routes->job->tasks[task].output, STEM))
        route->output_pattern = keep(routes, pattern_of(output_key(routes, task, ANY_STEM), ""));
}

static void route_task(struct routes *routes, size_t task, struct route *route)
{
    const char *given = routes->job->tasks[task].input;
    if (given) {
        route->input = routes_path(routes, given);
        /* A file that is really called "round [2].csv" is not a glob. */
        if (strpbrk(given, WILDCARDS) && access(route->input, F_OK) != 0) {
            route_glob(routes, task, route);
            return;
        }
        route->input_folder = keep(routes, path_folder(route->input));
        route->input_key = routes_key(routes, route->input);
    }
    route->output_key = output_key(routes, task, given);
}

void routes_init(struct routes *routes, const struct job *job)
{
    *routes = (struct routes){.job = job};
    routes->job_key = job->path ? routes_key(routes, job->path) : "";
    routes->of_task = pool_zeroed(&routes->pool, job->task_count, sizeof *routes->of_task);
    for (size_t task = 0; task < job->task_count; task++)
        route_task(routes, task, &routes->of_task[task]);
}

void routes_clear(struct routes *routes)
{
    pool_clear(&routes->pool);
}

bool routes_reads(const struct routes *routes, size_t task, const char *key)
{
    const struct route *route = &routes->of_task[task];
    if (!route->input || path_is_standard(key))
        return false;
    return route->glob ? matches(route->input_key, key) : strcmp(route->input_key, key) == 0;
}

bool routes_always_writes(const struct routes *routes, size_t task, const char *key)
{
    const struct route *route = &routes->of_task[task];
    return !route->output_pattern && strcmp(route->output_key, key) == 0;
}

static size_t count_slashes(const char *path)
{
    size_t count = 0;
    for (; *path; path++)
        count += *path == '/';
    return count;
}

/* False only if no path can match both: they differ in depth, or in their fixed starts or ends. */
static bool may_overlap(const char *a, const char *b)
{
    if (count_slashes(a) != count_slashes(b) ||
        strncmp(a, b, LESSER(strcspn(a, WILDCARDS), strcspn(b, WILDCARDS))) != 0)
        return false;
    for (size_t i = strlen(a), j = strlen(b);
         i-- > 0 && j-- > 0 && !strchr("*?]", a[i]) && !strchr("*?]", b[j]);)
        if (a[i] != b[j])
            return false;
    return true;
}

bool routes_is_fed(const struct routes *routes, size_t task)
{
    const struct route *reader = &routes->of_task[task];
    for (const struct route *writer = routes->of_task; reader->input && writer < reader; writer++) {
        if (!writer->output_pattern ? routes_reads(routes, task, writer->output_key)
            : reader->glob          ? may_overlap(writer->output_pattern, reader->input_key)
                                    : matches(writer->output_pattern, reader->input_key))
            return true;
    }
    return false;
}

static bool reads_standard_input(const struct task *task)
{
    return task->input && path_is_standard(task->input);
}

bool routes_check(const struct routes *routes, struct error *error)
{
    const struct task *tasks = routes->job->tasks;
    for (size_t later = 0; later < routes->job->task_count; later++) {
        const struct task *task = &tasks[later];
        const char *key = routes->of_task[later].output_key;
        if (strcmp(key, routes->job_key) == 0)
            return fail_at(error, task->output_position, "the output would overwrite the job");
        for (size_t other = 0; other <= later; other++) {
            if (routes_reads(routes, other, key))
                return fail_at(error, task->output_position,
                               "the output %.400s would overwrite, or be read as, the input %.400s",
                               task->output, tasks[other].input);
            if (other < later && strcmp(key, routes->of_task[other].output_key) == 0)
                return fail_at(error, task->output_position,
                               "tasks %zu and %zu have the same output, %.400s", other + 1,
                               later + 1, task->output);
            if (other < later && reads_standard_input(task) && reads_standard_input(&tasks[other]))
                return fail_at(error, task->position, "tasks %zu and %zu both read standard input",
                               other + 1, later + 1);
        }
    }
    return true;
}
