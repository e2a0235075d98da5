#include "cli/session.h"

#include "base/processors.h"
#include "cli/reporter.h"
#include "run/once.h"
#include "run/preflight.h"

static bool check(bool loaded, const struct options *options, struct job *job, struct error *error)
{
    if (loaded && preflight_check(job, &options->pass, error))
        return true;
    job_clear(job);
    return false;
}

bool session_try_load(const struct options *options, struct job *job, struct error *error)
{
    return check(job_load(job, options->operands.items[0], error), options, job, error);
}

bool session_load(const struct options *options, struct job *job)
{
    struct error error;
    const bool loaded = session_try_load(options, job, &error);
    if (!loaded)
        console_say_error(options->operands.items[0], &error);
    return loaded;
}

bool session_load_flags(struct options *options, struct job *job)
{
    if (!node_find(&options->task, "input") && !node_find(&options->task, "grid"))
        options_set(options, "input", "-");
    if (!node_find(&options->task, "output"))
        options_set(options, "output", "-");
    struct error error;
    const bool loaded =
        check(job_of_task(job, &options->task, false, &error), options, job, &error);
    if (!loaded)
        console_say_error(NULL, &error);
    return loaded;
}

static size_t choose_threads(const struct options *options, const struct job *job)
{
    if (!solver_allows_threads())
        return 1;
    if (options->threads > 0)
        return options->threads;
    if (job->threads > 0)
        return job->threads;
    const size_t processors = processors_count();
    return MIN(processors, MAX_THREADS);
}

uint64_t session_memo_limit(const struct options *options, const struct job *job)
{
    return options->has_memo_limit ? options->memo_limit : job->memo_limit;
}

void session_configure(struct runtime *runtime, const struct options *options,
                       const struct job *job)
{
    runtime->threads = choose_threads(options, job);
    if (!runtime->memo && !options->no_memo)
        runtime->memo = memo_create(session_memo_limit(options, job));
}

enum exit_status session_run(const struct options *options, struct job *job)
{
    struct runtime runtime = {0};
    struct reporter reporter;
    session_configure(&runtime, options, job);
    const struct pass_observer observer = reporter_open(&reporter, options, &runtime.meter);
    pass_run_once(&(struct pass){
        .runtime = &runtime, .job = job, .options = &options->pass, .observer = &observer});
    reporter_close(&reporter);
    memo_destroy(runtime.memo);
    job_clear(job);
    return reporter.status;
}
