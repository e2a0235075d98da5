/* Which files a task has now, where their results go, and which of them may not go there. */
#pragma once

#include "run/paths.h"

#define NO_MAKER SIZE_MAX

struct planned_file {
    const char *input;      /* NULL for a grid */
    uint64_t input_version; /* when it was listed; 0 if it is not there */
    bool was_regular;
    double input_changed; /* in seconds since 1970 */
    const char *output, *given_output, *canonical_output;
    const char *clash; /* why its result must not be written, or NULL */
    size_t maker;      /* the earlier file whose result is its input, or NO_MAKER */
    bool pending;      /* for a dry run to set: its result would be made anew */
};

/* One pass's view of a job. */
struct plan {
    struct paths paths;
    ARRAY(struct planned_file) files; /* of the tasks so far */
    struct map results;               /* from a canonical output to its index in `files` */
    struct map reserved;              /* more files that no result may replace */
    const char *report;               /* canonical, or NULL */
    size_t task;                      /* whose files are being added */
};

/* `report` may be NULL. */
void plan_init(struct plan *plan, const struct job *job, const char *report);
void plan_clear(struct plan *plan);

/* Fails if the job's results clash with its inputs or each other, whichever files there are. */
bool plan_check(struct plan *plan, struct error *error);

/*
 * Appends the files of a task: those of `input`, or its grid if that is NULL. Pending results count
 * as inputs too. It fails if a folder cannot be read, but still appends what it found.
 */
bool plan_add(struct plan *plan, size_t task, const struct path_set *input, struct error *error);
