/* run, solve and watch: get a job, set up an engine for it, and make one pass or many. */
#include <sched.h>
#include <unistd.h>

#include "base/path.h"
#include "cli/commands.h"
#include "cli/narrator.h"
#include "job/routes.h"
#include "watch/watch.h"

static size_t count_processors(void)
{
    cpu_set_t allowed;
    const long count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                           ? CPU_COUNT(&allowed)
                           : sysconf(_SC_NPROCESSORS_ONLN);
    return (size_t)LESSER(GREATER(count, 1), MAX_THREADS);
}

static uint64_t memo_limit_for(const struct options *options, const struct job *job)
{
    return options->has_memo_limit ? options->memo_limit : job->memo_limit;
}

/* The memo stays warm if there is one already. */
static void configure(struct engine *engine, const struct options *options, const struct job *job)
{
    engine->threads = options->threads ? options->threads
                      : job->threads   ? job->threads
                                       : count_processors();
    if (!engine->memo && !options->no_memo)
        engine->memo = memo_create(memo_limit_for(options, job));
}

static bool check_task(const struct options *options, const struct routes *routes, size_t index,
                       const char *report_key, struct error *error)
{
    const struct task *task = &routes->job->tasks[index];
    if (options->pass.shard_count > 0 && routes_is_fed(routes, index))
        return fail_at(error, task->position,
                       "--shard cannot split a job in which a task reads another's result");
    if (options->command->bit == WATCH &&
        (path_is_standard(task->output) || (task->input && path_is_standard(task->input))))
        return fail_at(error, task->position, "watch needs files, not standard input or output");
    if (report_key && (routes_reads(routes, index, report_key) ||
                       routes_always_writes(routes, index, report_key) ||
                       strcmp(report_key, routes->job_key) == 0))
        return fail_at(error, task->position,
                       "the report %.400s is the job, or this task's input or output",
                       options->pass.report);
    return true;
}

/* Loads the job, and checks it against the flags. Says what is wrong, if anything is. */
static bool load(const struct options *options, struct job *job)
{
    const char *path = options->operands.items[0];
    struct error error;
    bool valid = job_load(job, path, &error);
    if (valid) {
        struct routes routes;
        routes_init(&routes, job);
        const char *report = options->pass.report;
        const char *report_key = report ? routes_key(&routes, report) : NULL;
        for (size_t i = 0; valid && i < job->task_count; i++)
            valid = check_task(options, &routes, i, report_key, &error);
        routes_clear(&routes);
    }
    if (!valid) {
        console_say_error(path, &error);
        job_clear(job);
    }
    return valid;
}

/* Takes the job. */
static enum exit_status run_once(const struct options *options, struct job *job)
{
    struct engine engine = {0};
    struct narrator narrator;
    configure(&engine, options, job);
    const struct pass_observer observer = narrator_open(&narrator, options, &engine.meter);
    pass_run(&engine, job, &options->pass, &observer);
    narrator_close(&narrator);
    memo_destroy(engine.memo);
    job_clear(job);
    return narrator.status;
}

enum exit_status command_run(struct options *options)
{
    struct job job;
    return load(options, &job) ? run_once(options, &job) : EXIT_INVALID;
}

enum exit_status command_solve(struct options *options)
{
    if (options->operands.count > 0)
        options_set(options, "puzzle", options->operands.items[0]);
    if (options->operands.count > 1)
        options_set(options, "input", options->operands.items[1]);
    if (!options_find(options, "input") && !options_find(options, "grid"))
        options_set(options, "input", "-");
    if (!options_find(options, "output"))
        options_set(options, "output", "-");

    const struct node task = {NODE_MAP, .items = options->task.items, .count = options->task.count};
    struct job job;
    struct error error;
    if (job_of_task(&job, &task, &error))
        return run_once(options, &job);
    console_say_error(NULL, &error);
    job_clear(&job);
    return EXIT_INVALID;
}

static void reload(struct options *options, struct job *job, struct engine *engine)
{
    const char *path = options->operands.items[0];
    struct job fresh;
    if (!load(options, &fresh)) {
        console_say(path, (struct position){0}, "keeping the job as it was");
        return;
    }
    if (memo_limit_for(options, &fresh) != memo_limit_for(options, job)) {
        memo_destroy(engine->memo);
        engine->memo = NULL;
    }
    job_clear(job);
    *job = fresh;
    map_clear(options->pass.failures); /* the new settings may cure them */
    if (options->verbosity != QUIET)
        console_say(path, (struct position){0}, "reloaded");
}

/* Once it has begun, only a signal ends it. */
enum exit_status command_watch(struct options *options)
{
    watch_prepare();
    struct job job;
    if (!load(options, &job))
        return EXIT_INVALID;
    struct engine engine = {0};
    struct narrator narrator;
    const struct pass_observer observer = narrator_open(&narrator, options, &engine.meter);
    options->pass.result.update = options->pass.result.files_only = true;
    options->pass.failures = pool_zeroed(&options->pool, 1, sizeof(struct map));
    for (;;) {
        configure(&engine, options, &job);
        watch_run(&engine, &job, &options->pass, &observer, options->poll);
        reload(options, &job, &engine);
    }
}
