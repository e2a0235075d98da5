/*
 * Where a job's tasks read and write, as the file system stands now. Paths are compared by their
 * keys: absolute, with links resolved, so that no spelling lets a result land on an input.
 */
#pragma once

#include "job/job.h"

struct route {
    const char *input;          /* the path, or the glob to show; NULL for a grid */
    const char *glob;           /* for glob(3); NULL unless the input is one */
    const char *input_folder;   /* the part of the input before any wildcard */
    const char *input_key;      /* a pattern, if the input is a glob */
    const char *output_key;     /* if the name varies, that of a typical result */
    const char *output_pattern; /* NULL unless the name varies */
};

struct routes {
    const struct job *job;
    const char *job_key; /* empty if the job came from flags */
    struct route *of_task;
    struct pool pool; /* owns every string that is returned */
    const char *last_folder, *last_folder_key;
};

void routes_init(struct routes *routes, const struct job *job);
void routes_clear(struct routes *routes);

/* Fails if a result would replace an input, or two tasks have one result. */
bool routes_check(const struct routes *routes, struct error *error);

const char *routes_key(struct routes *routes, const char *path);

/* The result of `input` as the job spells it, and as a path. */
const char *routes_given_output(struct routes *routes, size_t task, const char *input);
const char *routes_path(struct routes *routes, const char *given);

bool routes_reads(const struct routes *routes, size_t task, const char *key);

/* True if the task always has this one result. */
bool routes_always_writes(const struct routes *routes, size_t task, const char *key);

/* True if an earlier task may make the task's input. */
bool routes_is_fed(const struct routes *routes, size_t task);
