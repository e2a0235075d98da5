/* Which files a task has now, where their results go, and which of them may not go there. */
#pragma once

#include "base/map.h"
#include "job/routes.h"

struct planned_file {
    const char *input; /* NULL for a grid */
    const char *output, *given_output, *output_key;
    const char *clash; /* why its result must not be written, or NULL */
    bool made_earlier; /* its input is the result of an earlier task */
};

/* One pass's view of a job. */
struct plan {
    struct routes routes;
    ARRAY(struct planned_file) files; /* of the tasks so far */
    struct map results;               /* from an output's key to its index in `files` */
};

void plan_init(struct plan *plan, const struct job *job);
void plan_clear(struct plan *plan);

/*
 * Appends the files of the next task. With `foresee`, results that were planned but not made count
 * as inputs too. It fails if a folder cannot be read, but still appends what it found.
 */
bool plan_add_task(struct plan *plan, size_t task, bool foresee, struct error *error);
