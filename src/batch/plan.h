/* Which files a task has now, where their results go, and which of them may not go there. */
#pragma once

#include "base/map.h"
#include "job/routes.h"

#define NO_MAKER SIZE_MAX

struct planned_file {
    const char *input;      /* NULL for a grid */
    uint64_t input_version; /* when it was listed; 0 if it is not there */
    double input_changed;   /* in seconds since 1970 */
    const char *output, *given_output, *output_key;
    const char *clash; /* why its result must not be written, or NULL */
    size_t maker;      /* the earlier file whose result is its input, or NO_MAKER */
    bool pending;      /* for a dry run to set: its result would be made anew */
};

/* One pass's view of a job. */
struct plan {
    struct routes routes;
    ARRAY(struct planned_file) files; /* of the tasks so far */
    struct map results;               /* from an output's key to its index in `files` */
    struct map reserved;              /* the keys of more files that no result may replace */
};

void plan_init(struct plan *plan, const struct job *job);
void plan_clear(struct plan *plan);

/* Keeps results off `path`, which may be NULL. */
void plan_reserve(struct plan *plan, const char *path);

/*
 * Appends the files of the next task. Pending results count as inputs too. It fails if a folder
 * cannot be read, but still appends what it found.
 */
bool plan_add_task(struct plan *plan, size_t task, struct error *error);
