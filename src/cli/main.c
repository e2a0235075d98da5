#include <fcntl.h>
#include <langinfo.h>
#include <locale.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/parse.h"
#include "cli/signals.h"
#include "config.h"

static const struct command commands[] = {
    {.name = "run",
     .operands = "[FLAGS] JOB.yaml",
     .summary = "Answer the tasks of a job file",
     .example = "run --update --report runs.csv job.yaml",
     .page = "puzzlebatch-watch",
     .bit = RUN,
     .least_operands = 1,
     .most_operands = 1,
     .run = command_run},
    {.name = "watch",
     .operands = "[FLAGS] JOB.yaml",
     .summary = "Stay up, and answer a job's inputs as they arrive or change",
     .example = "watch --settle 2 job.yaml",
     .page = "puzzlebatch-watch",
     .bit = WATCH,
     .least_operands = 1,
     .most_operands = 1,
     .run = command_watch},
    {.name = "status",
     .operands = "JOB.yaml",
     .summary = "Tell, as CSV, which inputs are current, due, failed or unread",
     .example = "status job.yaml",
     .page = "puzzlebatch-watch",
     .bit = STATUS,
     .least_operands = 1,
     .most_operands = 1,
     .run = command_status},
    {.name = "solve",
     .operands = "PUZZLE [FILE...] [NAME=VALUES...] [FLAGS]",
     .summary = "Answer files, a grid or standard input, with no job file",
     .example = "solve new21 queries.csv --answers probability,bust",
     .page = "puzzlebatch",
     .bit = SOLVE,
     .most_operands = SIZE_MAX,
     .run = command_solve},
    {.name = "test",
     .operands = "PUZZLE [FILE...] [NAME=VALUES...] [FLAGS] -- COMMAND...",
     .summary = "Try a solution, and shrink the input that it fails on",
     .example = "test josephus n=1..1e6 step=1..99 --sample 99 -- ./solution",
     .page = "puzzlebatch-test",
     .bit = TEST,
     .least_operands = 2,
     .most_operands = SIZE_MAX,
     .run = command_test},
    {.name = "explain",
     .operands = "PUZZLE NAME=VALUE... [FLAGS]",
     .summary = "Show one query, and what lies behind its answers",
     .example = "explain josephus players=41 interval=3",
     .page = "puzzlebatch-puzzles",
     .bit = EXPLAIN,
     .least_operands = 1,
     .most_operands = SIZE_MAX,
     .run = command_explain},
    {.name = "list",
     .operands = "[PUZZLE]",
     .summary = "Show the puzzles, with their parameters and answers",
     .example = "list josephus",
     .page = "puzzlebatch-puzzles",
     .bit = LIST,
     .most_operands = 1,
     .run = command_list},
    {0},
};

/* If a standard stream is closed, the next file opened would take its place, and our messages. */
static void occupy_standard_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

/* Only what is drawn depends on it, so cron reads names as a prompt does. */
static bool locale_is_utf8(void)
{
    const bool has_locale = setlocale(LC_CTYPE, "") != NULL;
    const bool unicode = has_locale && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    if (!unicode)
        setlocale(LC_CTYPE, "C.UTF-8");
    return unicode;
}

static enum exit_status dispatch(struct options *options)
{
    if (options->help)
        return print_help(options, commands);
    if (options->version) {
        struct buffer version = {0};
        buffer_add_string(&version, PACKAGE_STRING "\n");
        return console_print(&version);
    }
    signals_install(options->command->bit == WATCH);
    return options->command->run(options);
}

int main(int argc, char **argv)
{
    occupy_standard_streams();
    memory_on_exhaustion(signals_out_of_memory);
    const bool unicode = locale_is_utf8();

    struct options options;
    struct error error;
    enum exit_status status = EXIT_INVALID;
    if (parse_command_line(&options, commands, argc, argv, &error)) {
        options.unicode = unicode;
        status = dispatch(&options);
    } else {
        console_say_error(NULL, &error);
    }
    options_clear(&options);
    return (int)status;
}
