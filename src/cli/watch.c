/*
 * watch: the daemon, which only a signal ends. It tells systemd how it stands, if that is
 * listening.
 */
#include "run/watch.h"

#include "cli/commands.h"
#include "cli/reporter.h"
#include "cli/session.h"
#include "config.h"

#ifdef HAVE_SYSTEMD
#include <systemd/sd-daemon.h>
#endif

#define DEFAULT_SETTLE_SECONDS 1.0

static void tell_systemd(const char *state)
{
#ifdef HAVE_SYSTEMD
    sd_notify(false, state);
#else
    (void)state;
#endif
}

/*
 * Returns whether to try again by itself, since the job could not be read. A retry that fails so is
 * silent.
 */
static bool reload(const struct options *options, struct job *job, struct pass *pass, bool is_retry)
{
    const char *path = options->operands.items[0];
    struct job fresh;
    struct error error;
    if (!session_try_load(options, &fresh, &error)) {
        if (!is_retry || error.system_code == 0) {
            console_say_error(path, &error);
            console_say(path, NOWHERE, "keeping the job as it was%s",
                        error.system_code ? ", and trying again at each poll" : "");
        }
        tell_systemd(
            "READY=1\nSTATUS=The job could not be reloaded; watching with the earlier one");
        return error.system_code != 0;
    }
    if (session_memo_limit(options, &fresh) != session_memo_limit(options, job)) {
        memo_destroy(pass->runtime->memo);
        pass->runtime->memo = NULL;
    }
    job_clear(job);
    *job = fresh;
    watch_forget(pass); /* the new settings may cure its failures */
    if (options->verbosity != QUIET)
        console_say(path, NOWHERE, "reloaded");
    tell_systemd("READY=1\nSTATUS=Watching");
    return false;
}

enum exit_status command_watch(struct options *options)
{
    watch_prepare();
    options->pass.result.update = true;
    options->pass.result.is_daemon = true;
    if (!options->has_settle)
        options->pass.result.settle = DEFAULT_SETTLE_SECONDS;
    struct job job;
    if (!session_load(options, &job))
        return EXIT_INVALID;
    if (options->only_checks) {
        job_clear(&job);
        return EXIT_ALL_ANSWERED;
    }
    struct runtime runtime = {0};
    struct reporter reporter;
    const struct pass_observer observer = reporter_open(&reporter, options, &runtime.meter);
    struct pass pass = {
        .runtime = &runtime, .job = &job, .options = &options->pass, .observer = &observer};
    if (options->verbosity != QUIET)
        console_say(options->operands.items[0], NOWHERE,
                    "started watching, as version " PACKAGE_VERSION);
    tell_systemd("READY=1\nSTATUS=Watching");
    bool must_retry = false;
    for (;;) {
        session_configure(&runtime, options, &job);
        const bool hung_up = watch_run(&pass, options->poll, must_retry);
        if (hung_up)
            tell_systemd("RELOADING=1");
        must_retry = reload(options, &job, &pass, !hung_up);
    }
}
