/* test: tries someone's solution, and shows the smallest input that it fails on. */
#include <inttypes.h>

#include "base/file.h"
#include "cli/commands.h"
#include "cli/failure.h"
#include "cli/operands.h"
#include "cli/progress.h"
#include "cli/session.h"
#include "engine/engine.h"
#include "run/listing.h"
#include "run/plan.h"
#include "store/commit.h"
#include "tester/supervisor.h"
#include "tester/tester.h"

static bool is_at(const char *path, const struct stat *status)
{
    struct stat found;
    return stat(path, &found) == 0 && file_is_same(&found, status);
}

/* What a test reads: its cases, and the files that its command names. */
struct needs {
    const struct job *job;
    char *const *command;
};

static bool is_needed(const struct needs *needs, const struct stat *status)
{
    bool found = false;
    for (char *const *word = needs->command; *word; word++)
        if (is_at(*word, status))
            found = true;
    struct plan plan;
    plan_init(&plan, needs->job, NULL);
    FOR_EACH(input, plan.paths.inputs.sets) {
        /* The tester tells of a folder that cannot be read. */
        size_t count;
        (void)plan_add_input(&plan, input, &count, &(struct error){0});
    }
    FOR_EACH(file, plan.files)
        if (is_at(file->input, status))
            found = true;
    plan_clear(&plan);
    return found;
}

static bool permits_saving(void *needs, const struct target *target, struct error *error)
{
    struct stat status;
    if (stat(target->path, &status) == 0 && is_needed(needs, &status))
        return fail(error, "--save would overwrite %s, which the test needs", target->path);
    return true;
}

static bool check_save(const char *path, const struct overwrite_policy *policy, struct error *error)
{
    struct state state;
    state_init(&state, path);
    const bool is_free = overwrite_check(policy, &state, 0, error);
    state_clear(&state);
    return is_free;
}

static bool save(const char *path, const struct overwrite_policy *policy, struct text input,
                 struct error *error)
{
    struct results saved = {.policy = policy};
    const bool written =
        results_add(&saved, path, 0, false, error) && results_write_text(&saved, input, error);
    results_clear(&saved);
    return written;
}

static enum exit_status tell(const struct options *options, const struct overwrite_policy *policy,
                             const struct test_report *report)
{
    if (report->verdict == TRIAL_NOT_STARTED)
        return console_refuse(&report->trial.error);
    if (report->verdict == TRIAL_UNANSWERABLE) {
        failure_announce(report);
        return EXIT_FILE_FAILED;
    }
    struct buffer out = {0};
    struct error error;
    if (report->verdict == TRIAL_FAILED)
        failure_describe(&out, report);
    else if (options->verbosity != QUIET)
        buffer_format(&out, "Passed all %" PRIu64 " case%s.\n", report->case_count,
                      plural(report->case_count));
    const enum exit_status status = console_print(&out);
    if (report->verdict == TRIAL_FAILED && options->save &&
        !save(options->save, policy, buffer_text(&report->trial.input), &error)) {
        console_say_error(NULL, &error);
        return EXIT_FILE_FAILED;
    }
    if (status == EXIT_ALL_ANSWERED && report->verdict == TRIAL_FAILED)
        return EXIT_BAD_ROWS;
    return status;
}

static bool load(struct options *options, struct job *job, struct error *error)
{
    operands_read(options, options->own_operand_count);
    options_set(options, "format", "judge");
    options_set(options, "output", node_find(&options->task, "split") ? PART : "-");
    if (!job_of_task(job, &options->task, true, error) || !engine_check(job, error))
        return false;
    const struct settings *settings = &job->tasks->settings;
    if (settings->queries.answer_count == 0 || settings->queries.puzzle_count != 1)
        return fail(error, "test needs one puzzle, and an answer to compare");
    return true;
}

/* It comes before the job is read, since what this process holds by then counts as each run's. */
static bool start_supervisors(struct options *options, char *const **command, struct error *error)
{
    if (options->own_operand_count == 0 || options->own_operand_count == options->operands.count)
        return fail(error, "usage: puzzlebatch test %s; --help says more",
                    options->command->operands);
    ARRAY_PUSH(options->operands, NULL);
    *command = (char *const *)options->operands.items + options->own_operand_count;
    return supervisors_open(*command, error);
}

static const struct test_report *judge(struct tester *tester, const struct options *options,
                                       struct meter *meter, const char *name)
{
    struct progress bar;
    bool has_bar = false;
    if (options->verbosity != QUIET && progress_can_draw())
        has_bar = progress_open(&bar, meter, PROGRESS_OF_RUNS, options->unicode);
    if (has_bar)
        progress_begin(&bar, name, NO_DESCRIPTOR);
    const struct test_report *report = tester_try_cases(tester);
    if (report->verdict == TRIAL_FAILED) {
        if (has_bar)
            progress_end(&bar);
        if (options->verbosity != QUIET)
            failure_announce(report);
        if (has_bar)
            progress_begin(&bar, name, NO_DESCRIPTOR);
        tester_shrink(tester);
    }
    supervisors_close();
    if (has_bar) {
        progress_end(&bar);
        progress_close(&bar);
    }
    return report;
}

enum exit_status command_test(struct options *options)
{
    struct error error;
    char *const *command;
    if (!start_supervisors(options, &command, &error))
        return console_refuse(&error);
    struct job job = {0};
    struct needs needs = {.job = &job, .command = command};
    const struct overwrite_policy policy = {
        .permits = permits_saving, .context = &needs, .keeps_no_state = true};
    if (!load(options, &job, &error) ||
        (options->save && !check_save(options->save, &policy, &error))) {
        supervisors_close();
        job_clear(&job);
        return console_refuse(&error);
    }
    struct runtime runtime = {0};
    session_configure(&runtime, options, &job);
    struct tester *tester = tester_open(&runtime, &job, command, options->memory_limit);
    const struct test_report *report = judge(tester, options, &runtime.meter, command[0]);
    const enum exit_status status = tell(options, &policy, report);
    tester_close(tester);
    memo_destroy(runtime.memo);
    job_clear(&job);
    return status;
}
