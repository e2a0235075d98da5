/* status: how a job stands, as a dry run finds it that reads no input. */
#include <inttypes.h>

#include "cli/commands.h"
#include "cli/session.h"
#include "run/once.h"
#include "run/report.h"

struct listing {
    struct buffer rows;
    enum exit_status status;
};

static void add_reason(struct buffer *rows, const struct error *error)
{
    struct buffer reason = {0};
    if (error->position.line > 0)
        buffer_format(&reason, "line %" PRIu64 ": ", error->position.line);
    buffer_add_string(&reason, error->message);
    report_add_text(rows, buffer_string(&reason));
    buffer_clear(&reason);
}

static void add_current(struct listing *listing, const struct outcome *outcome)
{
    const struct tally *tally = &outcome->tally;
    buffer_format(&listing->rows, "current,%" PRIu64 ",", tally->rows);
    if (outcome->has_uncounted_faults)
        buffer_add_string(&listing->rows, ",,");
    else
        buffer_format(&listing->rows, "%" PRIu64 ",%" PRIu64 ",", tally->bad, tally->wrong);
    add_reason(&listing->rows, &outcome->error);
    if (outcome->has_uncounted_faults || tally->bad + tally->wrong > 0)
        listing->status = MAX(listing->status, EXIT_BAD_ROWS);
}

static void add_paths(struct buffer *rows, const char *input, const char *output)
{
    report_add_text(rows, input);
    buffer_add_byte(rows, ',');
    report_add_text(rows, output);
    buffer_add_byte(rows, ',');
}

static void tell(void *context, const struct outcome *outcome)
{
    struct listing *listing = context;
    if (outcome->is_needless)
        return;
    add_paths(&listing->rows, outcome->input, outcome->output);
    if (outcome->is_current) {
        add_current(listing, outcome);
    } else if (outcome->status == OUTCOME_FAILED) {
        buffer_add_string(&listing->rows, "failed,,,,");
        add_reason(&listing->rows, &outcome->error);
        listing->status = EXIT_FILE_FAILED;
    } else {
        buffer_add_string(&listing->rows, "due,,,,");
        add_reason(&listing->rows, &outcome->error);
    }
    buffer_add_byte(&listing->rows, '\n');
}

static void tell_unread(void *context, const char *path)
{
    struct listing *listing = context;
    add_paths(&listing->rows, path, NULL);
    buffer_add_string(&listing->rows, "unread,,,,\n");
}

enum exit_status command_status(struct options *options)
{
    options->pass.result =
        (struct result_options){.update = true, .dry_run = true, .only_recalls = true};
    struct job job;
    if (!session_load(options, &job))
        return EXIT_INVALID;
    struct listing listing = {0};
    buffer_add_string(&listing.rows, "input,output,state,rows,bad,wrong,reason\n");
    const struct pass_observer observer = {
        .context = &listing, .tell = tell, .tell_unread = tell_unread};
    struct runtime runtime = {.threads = 1};
    pass_run_once(&(struct pass){
        .runtime = &runtime, .job = &job, .options = &options->pass, .observer = &observer});
    job_clear(&job);
    const enum exit_status printing = console_print(&listing.rows);
    return MAX(printing, listing.status);
}
