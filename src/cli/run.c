/* run and solve: one pass over a job, from a file or from flags. */
#include "cli/commands.h"
#include "cli/session.h"

enum exit_status command_run(struct options *options)
{
    struct job job;
    return session_load(options, &job) ? session_run(options, &job) : EXIT_INVALID;
}

enum exit_status command_solve(struct options *options)
{
    if (options->operands.count > 0)
        options_set(options, "puzzle", options->operands.items[0]);
    if (options->operands.count > 1)
        options_set(options, "input", options->operands.items[1]);
    struct job job;
    return session_load_flags(options, &job) ? session_run(options, &job) : EXIT_INVALID;
}
