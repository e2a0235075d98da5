/* test: tries someone's solution, and shows the smallest input that it fails on. */
#include <inttypes.h>

#include "base/file.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/session.h"
#include "store/results.h"
#include "tester/tester.h"

enum { SHOWN_LINES = 20, SHOWN_LINE_SIZE = 200 };

/* A solution's output may hold anything. */
static void add_section(struct buffer *out, const char *title, struct text text)
{
    buffer_format(out, "%s:%s\n", title, text.size == 0 ? " nothing" : "");
    for (int count = 0; text.size > 0 && count < SHOWN_LINES; count++) {
        const struct text line = text_take_line(&text);
        buffer_add_printable(
            out, text_clip(text_before(line, line.size - text_ends_with(line, TEXT("\r"))),
                           SHOWN_LINE_SIZE));
        buffer_add_string(out, line.size > SHOWN_LINE_SIZE ? "...\n" : "\n");
    }
    if (text.size > 0)
        buffer_format(out, "... and %zu more bytes\n", text.size);
}

static void describe_failure(struct buffer *out, const struct test_report *report)
{
    const struct trial *trial = &report->trial;
    buffer_format(out, "Failed case %" PRIu64 " of %" PRIu64, report->case_number,
                  report->case_count);
    if (report->file) {
        buffer_add_string(out, ", ");
        buffer_add_printable(out, text_of(report->file));
    }
    buffer_format(out, ". This is %s.\n",
                  report->is_smallest ? "the smallest failing input that was found"
                                      : "a failing input; there may be a smaller one");
    add_section(out, "Input", buffer_text(&trial->input));
    add_section(out, "Wanted", buffer_text(&trial->wanted));
    add_section(out, "Got", buffer_text(&trial->run.output));
    if (trial->run.messages.size > 0)
        add_section(out, "Standard error", buffer_text(&trial->run.messages));
    buffer_add_string(out, "Verdict: ");
    buffer_add_printable(out, text_of(trial->error.message));
    buffer_add_byte(out, '\n');
}

static bool save(const char *path, struct text input, struct error *error)
{
    struct results saved = {0};
    bool busy;
    const bool written = results_add(&saved, path, NULL, false, error) &&
                         results_lock(&saved, true, &busy, error) && results_open(&saved, error) &&
                         sink_write(&saved.files.items->sink, input, error) &&
                         results_commit(&saved, error);
    results_close(&saved);
    results_clear(&saved);
    return written;
}

static enum exit_status tell(const struct options *options, const struct test_report *report)
{
    if (report->verdict == TRIAL_NOT_STARTED)
        return console_refuse(&report->trial.error);
    if (report->verdict == TRIAL_UNANSWERABLE) {
        const struct text input = text_trim(buffer_text(&report->trial.input));
        if (report->file)
            console_say_error(report->file, &report->trial.error);
        else
            console_say(NULL, NOWHERE, "case %" PRIu64 " (%.*s) has no answer: %s",
                        report->case_number, TEXT_FORMAT(text_clip(input, 60)),
                        report->trial.error.message);
        return EXIT_FILE_FAILED;
    }
    struct buffer out = {0};
    struct error error;
    if (report->verdict == TRIAL_FAILED)
        describe_failure(&out, report);
    else if (options->verbosity != QUIET)
        buffer_format(&out, "Passed all %" PRIu64 " case%s.\n", report->case_count,
                      plural(report->case_count));
    const enum exit_status status = console_print(&out);
    if (report->verdict == TRIAL_FAILED && options->save &&
        !save(options->save, buffer_text(&report->trial.input), &error)) {
        console_say_error(NULL, &error);
        return EXIT_FILE_FAILED;
    }
    return status == EXIT_ALL_ANSWERED && report->verdict == TRIAL_FAILED ? EXIT_BAD_ROWS : status;
}

static bool saves_over_a_case(const struct options *options)
{
    struct stat saved, input;
    if (!options->save || stat(options->save, &saved) != 0)
        return false;
    for (size_t i = 1; i < options->operands.count; i++)
        if (stat(options->operands.items[i], &input) == 0 && file_is_same(&saved, &input))
            return true;
    return false;
}

static bool load(struct options *options, struct job *job, struct error *error)
{
    *job = (struct job){0};
    if (options->own_operand_count == 0 || options->own_operand_count == options->operands.count)
        return fail(error, "usage: puzzlebatch test %s; --help says more",
                    options->command->operands);
    if (saves_over_a_case(options))
        return fail(error, "--save would overwrite %s, which the test needs", options->save);
    options_set_operands(options, options->own_operand_count);
    options_set(options, "format", "judge");
    options_set(options, "output", node_find(&options->task, "split") ? PART : "-");
    if (!job_of_task(job, &options->task, error))
        return false;
    const struct settings *settings = &job->tasks->settings;
    return (settings->answer_count > 0 && !settings->puzzle_column) ||
           fail(error, "test needs one puzzle, and an answer to compare");
}

enum exit_status command_test(struct options *options)
{
    struct job job;
    struct error error;
    if (!load(options, &job, &error)) {
        job_clear(&job);
        return console_refuse(&error);
    }
    ARRAY_PUSH(options->operands, NULL);
    char *const *command = (char *const *)options->operands.items + options->own_operand_count;
    struct engine engine = {0};
    struct progress bar;
    struct test_report report;
    session_configure(&engine, options, &job);
    const bool has_bar = options->verbosity != QUIET && progress_can_draw() &&
                         progress_open(&bar, &engine.meter, PROGRESS_OF_RUNS, options->unicode);
    if (has_bar)
        progress_begin(&bar, command[0], NO_DESCRIPTOR);
    tester_run(&engine, &job, command, &report);
    if (has_bar) {
        progress_end(&bar);
        progress_close(&bar);
    }
    const enum exit_status status = tell(options, &report);
    test_report_clear(&report);
    memo_destroy(engine.memo);
    job_clear(&job);
    return status;
}
