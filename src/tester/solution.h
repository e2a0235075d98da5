/* Running someone's solution once, so that nothing of it outlives the run. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "tester/supervisor.h"

enum termination {
    RUN_FINISHED,
    RUN_ERRED, /* its status is not 0 */
    RUN_KILLED,
    RUN_TOO_SLOW,
    RUN_STALLED, /* it waited too long */
    RUN_TOO_LARGE,
    RUN_FLOODED,
};

/* All zeros is empty. */
struct run {
    enum termination termination;
    int code;                       /* its status, or the signal */
    double seconds;                 /* on the clock */
    double worked;                  /* seconds of processor time */
    struct buffer output, messages; /* the second has only the start of its standard error */
};

/*
 * Runs the command that the supervisors were opened with, and which has that `name`. `input` is a
 * regular file. Fails only if it cannot be started.
 */
bool solution_run(const char *name, int input, struct run_limits limits, size_t most_output,
                  struct run *run, struct error *error);

static inline bool run_reached_limit(const struct run *run)
{
    return run->termination == RUN_TOO_SLOW || run->termination == RUN_STALLED ||
           run->termination == RUN_TOO_LARGE;
}

void run_clear(struct run *run);
