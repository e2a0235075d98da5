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
    options_set_operands(options, options->operands.count);
    struct job job;
    return session_load_flags(options, &job) ? session_run(options, &job) : EXIT_INVALID;
}
