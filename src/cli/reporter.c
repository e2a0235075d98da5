#include "cli/reporter.h"

#include <inttypes.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"

static void raise_status(struct reporter *reporter, enum exit_status status)
{
    reporter->status = MAX(reporter->status, status);
}

static void begin(void *context, const struct outcome *outcome)
{
    struct reporter *reporter = context;
    if (!reporter->has_bar)
        return;
    /* Results on the terminal, or queries typed at it, would tear the bar. */
    const int stream = file_descriptor_named(outcome->output);
    const bool is_typed =
        outcome->input && path_is_standard(outcome->input) && isatty(STDIN_FILENO);
    if (!isatty(stream) && !is_typed)
        progress_begin(&reporter->bar, outcome_input_name(outcome), stream);
}

static void end(void *context)
{
    struct reporter *reporter = context;
    if (reporter->has_bar)
        progress_end(&reporter->bar);
}

static void say_messages(const struct outcome *outcome, enum verbosity verbosity)
{
    FOR_EACH(message, outcome->messages) {
        const enum verbosity needed = message->kind == MESSAGE_DETAIL ? VERBOSE : NORMAL;
        const char *label = message->kind == MESSAGE_WARNING ? "warning: " : "";
        if (verbosity >= needed)
            console_say_of(outcome, AT_LINE(message->line), label, message->text);
    }
}

static bool has_faults(const struct tally *tally)
{
    return tally->bad + tally->wrong + tally->missing > 0;
}

static void add_count(struct buffer *line, uint64_t count, const char *what)
{
    if (count > 0)
        buffer_format(line, ", %" PRIu64 " %s", count, what);
}

static void say_summary(const struct reporter *reporter, const struct outcome *outcome)
{
    const struct tally *tally = &outcome->tally;
    const uint64_t faults = tally->bad + tally->wrong;
    if (reporter->options->verbosity == QUIET || (!has_faults(tally) && !reporter->summaries))
        return;
    struct buffer line = {0};
    buffer_format(&line, "%" PRIu64 " row%s", tally->rows, plural(tally->rows));
    add_count(&line, tally->bad, "bad");
    add_count(&line, tally->wrong, "wrong");
    if (faults > MAX_SHOWN_ROWS)
        buffer_format(&line, " (%" PRIu64 " more than shown)", faults - MAX_SHOWN_ROWS);
    add_count(&line, tally->cut_off, "cut off");
    add_count(&line, tally->refused, "refused");
    add_count(&line, tally->unclaimed, "with no claim");
    add_count(&line, tally->missing, "missing");
    if (outcome->graded)
        buffer_format(&line, ", score %" PRIu64 "/%" PRIu64, tally->rows - faults,
                      tally->rows - tally->bad);
    if (reporter->summaries) {
        buffer_format(&line, ", %.3f s, memo %" PRIu64 " hit%s, %" PRIu64 " miss%s",
                      outcome->seconds, tally->memo_hits, plural(tally->memo_hits),
                      tally->memo_misses, tally->memo_misses == 1 ? "" : "es");
    }
    if (!path_is_standard(outcome->output))
        buffer_format(&line, " -> %s", outcome->output);
    console_say(outcome_input_name(outcome), NOWHERE, "%s", buffer_string(&line));
    buffer_clear(&line);
}

static enum exit_status print_plan(const struct outcome *outcome)
{
    struct buffer line = {0};
    buffer_add_printable(&line, text_of(outcome_input_name(outcome)));
    buffer_add_string(&line, " -> ");
    buffer_add_printable(&line, text_of(outcome->output));
    buffer_add_byte(&line, '\n');
    return console_print(&line);
}

static void add_to_report(struct reporter *reporter, const struct outcome *outcome)
{
    struct error error;
    const bool failed = !report_append(&reporter->report, outcome, &error);
    if (failed && !reporter->report_failed) {
        console_say_error(reporter->options->pass.report, &error);
        raise_status(reporter, EXIT_FILE_FAILED);
    }
    reporter->report_failed = failed;
}

static void tell_outcome(struct reporter *reporter, const struct outcome *outcome)
{
    const struct options *options = reporter->options;
    const bool is_skipped = outcome->status == OUTCOME_SKIPPED;
    const bool is_daemon = options->command->bit == WATCH;
    if (is_skipped && is_daemon && !outcome->was_given_up)
        return;
    const bool is_left_out = is_skipped && (is_daemon || options->brief_report);
    if (options->pass.report && !options->pass.result.dry_run && !is_left_out)
        add_to_report(reporter, outcome);
    if (outcome->is_old_news && !reporter->summaries) {
        raise_status(reporter, EXIT_FILE_FAILED);
        return;
    }

    say_messages(outcome, options->verbosity);
    switch (outcome->status) {
    case OUTCOME_DONE:
        say_summary(reporter, outcome);
        if (has_faults(&outcome->tally))
            raise_status(reporter, EXIT_BAD_ROWS);
        break;
    case OUTCOME_FAILED:
        console_say_of(outcome, outcome->error.position, "", outcome->error.message);
        raise_status(reporter, EXIT_FILE_FAILED);
        break;
    case OUTCOME_SKIPPED:
        if (reporter->summaries)
            console_say(outcome_input_name(outcome), NOWHERE, "%s: %s",
                        outcome->was_given_up ? "gave up" : "skipped", outcome->skip_reason);
        break;
    case OUTCOME_PLANNED:
        raise_status(reporter, print_plan(outcome));
        break;
    }
}

/* The bar of a later file may be up already. */
static void tell(void *context, const struct outcome *outcome)
{
    struct reporter *reporter = context;
    if (reporter->has_bar)
        progress_hide(&reporter->bar);
    tell_outcome(reporter, outcome);
    if (reporter->has_bar)
        progress_show(&reporter->bar);
}

static void warn(void *context, const char *text)
{
    struct reporter *reporter = context;
    if (reporter->has_bar)
        progress_hide(&reporter->bar);
    if (reporter->options->verbosity != QUIET)
        console_say(NULL, NOWHERE, "warning: %s", text);
    if (reporter->has_bar)
        progress_show(&reporter->bar);
}

struct pass_observer reporter_open(struct reporter *reporter, const struct options *options,
                                   struct meter *meter)
{
    const bool talks = options->verbosity != QUIET;
    const bool on_terminal = isatty(STDERR_FILENO);
    *reporter = (struct reporter){
        .options = options,
        .report = {.path = options->pass.report},
        .summaries = talks && (on_terminal || options->verbosity == VERBOSE ||
                               options->command->bit == WATCH),
    };
    if (talks && progress_can_draw())
        reporter->has_bar =
            progress_open(&reporter->bar, meter, PROGRESS_OF_ROWS, options->unicode);
    else if (talks && options->command->bit == WATCH)
        reporter->has_bar = progress_open(&reporter->bar, meter, PROGRESS_IN_LOG, options->unicode);
    return (struct pass_observer){
        .context = reporter, .begin = begin, .end = end, .tell = tell, .warn = warn};
}

void reporter_close(struct reporter *reporter)
{
    if (reporter->has_bar)
        progress_close(&reporter->bar);
}
