#include "batch/result.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "batch/convert.h"
#include "batch/state.h"

enum { MAX_ATTEMPTS = 3 };
#define RETRY_SECONDS 1.0

struct attempt {
    struct engine *engine;
    const struct task *task;
    struct result_options options;
    struct outcome *outcome;
    double look_again;

    struct stat input_status;
    bool repeatable; /* the input is a grid or a regular file, so it has a version */
    bool changed;    /* while it was read */
};

static bool skip(struct attempt *attempt, const char *reason, double look_again)
{
    attempt->outcome->status = OUTCOME_SKIPPED;
    attempt->outcome->skip_reason = reason;
    attempt->look_again = look_again;
    return true;
}

static bool names_file(const char *path)
{
    return path && !path_is_standard(path);
}

static double age_of(const struct stat *status)
{
    return clock_read(CLOCK_REALTIME) - seconds_of(status->st_ctim);
}

static struct recipe recipe_of(const struct attempt *attempt)
{
    return (struct recipe){attempt->task->fingerprint,
                           attempt->outcome->input ? file_version(&attempt->input_status) : 0};
}

static bool inspect_input(struct attempt *attempt)
{
    const char *path = attempt->outcome->input;
    if (path && (names_file(path) ? stat(path, &attempt->input_status)
                                  : fstat(STDIN_FILENO, &attempt->input_status)) != 0)
        return fail_system(&attempt->outcome->error, "cannot read");
    attempt->repeatable = !path || (names_file(path) && S_ISREG(attempt->input_status.st_mode));
    return true;
}

static bool skip_if_unsettled(struct attempt *attempt)
{
    if (attempt->options.settle <= 0 || !attempt->repeatable || !attempt->outcome->input)
        return false;
    const double wait = attempt->options.settle - age_of(&attempt->input_status);
    return wait > 0 && skip(attempt, "it may still be arriving", wait);
}

static bool skip_if_current(struct attempt *attempt, const struct state *state)
{
    return attempt->options.update && attempt->repeatable &&
           state_is_current(state, recipe_of(attempt)) &&
           skip(attempt, "its result is current", INFINITY);
}

/* A second write within one tick of the file system's clock would leave the version as it is.
 * Files are stamped by the coarse clock, which lags, so that is the one to wait for. */
static void outlast_clock_tick(const struct stat *status)
{
    const double tick = status->st_ctim.tv_nsec == 0 ? 2 : 0.02;
    const double next_stamp = seconds_of(status->st_ctim) + tick;
    const struct timespec pause = timespec_of(0.005);
    while (age_of(status) >= 0 && clock_read(CLOCK_REALTIME_COARSE) < next_stamp)
        nanosleep(&pause, NULL);
}

static bool has_changed(const char *path, int descriptor, const struct stat *before)
{
    struct stat now;
    if (stat(path, &now) == 0)
        return file_version(&now) != file_version(before);
    /* Moving a file away changes its ctime, though it may still have been read whole. */
    if (fstat(descriptor, &now) != 0)
        return true;
    now.st_ctim = before->st_ctim;
    return file_version(&now) != file_version(before);
}

static bool convert_input(struct attempt *attempt, int output)
{
    struct outcome *outcome = attempt->outcome;
    const bool opens = names_file(outcome->input);
    const int input = opens ? open(outcome->input, O_RDONLY | O_NOCTTY) : STDIN_FILENO;
    if (input < 0)
        return fail_system(&outcome->error, "cannot read");
    const bool converted = convert(attempt->engine, attempt->task, input, output, outcome);
    if (opens) {
        attempt->changed =
            attempt->repeatable && has_changed(outcome->input, input, &attempt->input_status);
        close(input);
    }
    return converted;
}

static bool replace_result(struct attempt *attempt, const struct state *state)
{
    struct outcome *outcome = attempt->outcome;
    if (attempt->repeatable && outcome->input)
        outlast_clock_tick(&attempt->input_status);
    struct replacement replacement;
    struct stat committed;
    if (!replacement_open(&replacement, state->result, state->temporary, &outcome->error))
        return false;
    const bool replaced = convert_input(attempt, replacement.descriptor) && !attempt->changed &&
                          replacement_commit(&replacement, &committed, &outcome->error);
    replacement_close(&replacement);

    struct error unrecorded;
    if (replaced && attempt->repeatable &&
        !state_record(state, recipe_of(attempt), &committed, &unrecorded))
        outcome_remark(outcome, REMARK_WARNING, 0, string_duplicate(unrecorded.message));
    return replaced;
}

static bool fail_as_changed(struct attempt *attempt)
{
    return fail(&attempt->outcome->error, "the input changed while it was read");
}

static bool replace_under_lock(struct attempt *attempt, struct state *state)
{
    for (int attempts = 0; attempts < MAX_ATTEMPTS; attempts++) {
        bool busy = false;
        outcome_clear(attempt->outcome);
        if (!state_is_locked(state) &&
            !state_lock(state, !attempt->options.update, &busy, &attempt->outcome->error))
            return false;
        if (busy)
            return skip(attempt, "another process is answering it", RETRY_SECONDS);
        /* Much may have happened before the lock was ours. */
        if (!inspect_input(attempt))
            return false;
        if (skip_if_current(attempt, state) || skip_if_unsettled(attempt))
            return true;
        const bool replaced = replace_result(attempt, state);
        const bool was_robbed = !replaced && attempt->repeatable && !state_is_locked(state);
        if (!attempt->changed && !was_robbed)
            return replaced;
    }
    if (!attempt->changed)
        return false;
    outcome_clear(attempt->outcome);
    return attempt->options.update ? skip(attempt, "it is still changing", RETRY_SECONDS)
                                   : fail_as_changed(attempt);
}

static bool rehearse(struct attempt *attempt)
{
    attempt->outcome->status = OUTCOME_PLANNED;
    /* Reading a pipe's header would use it up. */
    const bool is_pipe = !attempt->repeatable && names_file(attempt->outcome->input) &&
                         S_ISFIFO(attempt->input_status.st_mode);
    return is_pipe || convert_input(attempt, NO_DESCRIPTOR);
}

static bool make_file(struct attempt *attempt)
{
    struct state state;
    state_init(&state, attempt->outcome->output);
    bool made = true;
    if (!skip_if_current(attempt, &state) && !skip_if_unsettled(attempt))
        made = attempt->options.dry_run ? rehearse(attempt) : replace_under_lock(attempt, &state);
    state_clear(&state);
    return made;
}

/* A device, a pipe or a standard stream can only be written as it is. */
static bool make_stream(struct attempt *attempt, int standard_stream)
{
    struct outcome *outcome = attempt->outcome;
    if (skip_if_unsettled(attempt))
        return true;
    if (attempt->options.dry_run)
        return rehearse(attempt);
    const bool opens = standard_stream == NO_DESCRIPTOR;
    const int output = opens ? open(outcome->output, O_WRONLY | O_NOCTTY) : standard_stream;
    if (output < 0)
        return fail_system(&outcome->error, "cannot write %s", outcome->output);
    const bool converted = convert_input(attempt, output);
    if (opens)
        close(output);
    return attempt->changed ? fail_as_changed(attempt) : converted;
}

static bool make(struct attempt *attempt)
{
    struct outcome *outcome = attempt->outcome;
    if (!inspect_input(attempt))
        return false;
    if (attempt->options.files_only && !attempt->repeatable)
        return fail(&outcome->error, "watch reads only regular files");

    struct stat output;
    const int stream = file_descriptor_named(outcome->output);
    if ((stream != NO_DESCRIPTOR ? fstat(stream, &output) : stat(outcome->output, &output)) != 0)
        return errno == ENOENT ? make_file(attempt)
                               : fail_system(&outcome->error, "cannot write %s", outcome->output);
    if (outcome->input && S_ISREG(output.st_mode) && file_is_same(&output, &attempt->input_status))
        return fail(&outcome->error, "the output is the input itself");
    if (stream == NO_DESCRIPTOR && S_ISREG(output.st_mode))
        return make_file(attempt);
    if (!S_ISDIR(output.st_mode) && !attempt->options.files_only)
        return make_stream(attempt, stream);
    errno = S_ISDIR(output.st_mode) ? EISDIR : ENOTSUP;
    return fail_system(&outcome->error, "cannot write %s, which is not a regular file",
                       outcome->output);
}

double result_make(struct engine *engine, const struct task *task, struct result_options options,
                   struct outcome *outcome)
{
    struct attempt attempt = {engine, task, options, outcome, .look_again = INFINITY};
    const double start = clock_steady();
    outcome->status = OUTCOME_DONE;
    if (!make(&attempt))
        outcome->status = OUTCOME_FAILED;
    outcome->seconds = clock_steady() - start;
    return attempt.look_again;
}
