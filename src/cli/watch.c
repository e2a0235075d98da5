/* watch: pass after pass, until a signal ends it. */
#include "run/watch.h"

#include "cli/commands.h"
#include "cli/narrator.h"
#include "cli/session.h"

static void reload(struct options *options, struct job *job, struct engine *engine)
{
    const char *path = options->operands.items[0];
    struct job fresh;
    if (!session_load(options, &fresh)) {
        console_say(path, NOWHERE, "keeping the job as it was");
        return;
    }
    if (session_memo_limit(options, &fresh) != session_memo_limit(options, job)) {
        memo_destroy(engine->memo);
        engine->memo = NULL;
    }
    job_clear(job);
    *job = fresh;
    map_clear(options->pass.failures); /* the new settings may cure them */
    if (options->verbosity != QUIET)
        console_say(path, NOWHERE, "reloaded");
}

enum exit_status command_watch(struct options *options)
{
    watch_prepare();
    options->pass.result.update = options->pass.result.files_only = true;
    options->pass.failures = pool_zeroed(&options->pool, 1, sizeof(struct map));
    struct job job;
    if (!session_load(options, &job))
        return EXIT_INVALID;
    struct engine engine = {0};
    struct narrator narrator;
    const struct pass_observer observer = narrator_open(&narrator, options, &engine.meter);
    for (;;) {
        session_configure(&engine, options, &job);
        watch_run(&engine, &job, &options->pass, &observer, options->poll);
        reload(options, &job, &engine);
    }
}
