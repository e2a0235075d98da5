/* run and solve: one pass over a job, from a file or from flags. */
#include "cli/commands.h"
#include "cli/operands.h"
#include "cli/session.h"

enum exit_status command_run(struct options *options)
{
    struct job job;
    if (!session_load(options, &job))
        return EXIT_INVALID;
    return session_run(options, &job);
}

enum exit_status command_solve(struct options *options)
{
    operands_read(options, options->operands.count);
    options->pass.result.is_solve = true;
    struct job job;
    if (!session_load_flags(options, &job))
        return EXIT_INVALID;
    return session_run(options, &job);
}
