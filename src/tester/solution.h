/* Running someone's solution once, so that nothing of it outlives the run. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

enum ending_kind { RUN_EXITED, RUN_KILLED, RUN_TOO_SLOW, RUN_FLOODED };

/* All zeros is empty. */
struct run {
    enum ending_kind ending;
    int code;                       /* its status, or the signal */
    struct buffer output, messages; /* the second has only the start of its standard error */
};

/* Call it once, before any run. */
bool solutions_prepare(struct error *error);

/* `input` is a regular file. Fails only if the command cannot be started. */
bool solution_run(char *const *command, int input, double seconds, size_t most_output,
                  struct run *run, struct error *error);
void run_clear(struct run *run);

/* Ends all runs, and waits for that. Safe in a signal handler. */
void solutions_abandon(void);
