/* Making the results of one input, which may be unsettled, or change while it is read. */
#pragma once

#include "engine/engine.h"
#include "job/task.h"

struct result_options {
    bool update, dry_run;
    bool files_only;  /* a daemon would wait for ever on a pipe, and never be done with a device */
    bool was_regular; /* the input, so that a pipe in its place is not waited for */
    double settle;    /* seconds */
};

/*
 * Makes the outcome's output from its input, and sets its status. Returns in how many seconds a
 * result that was skipped is worth another look, or infinity.
 */
double attempt_make(struct engine *engine, const struct task *task, struct result_options options,
                    struct outcome *outcome);
