/*
 * Where a job's tasks read and write, as the file system stands now. This is the one place where
 * paths are resolved. They are compared in their canonical spelling, which is absolute and has no
 * links, so that no other spelling lets a result land on an input.
 */
#pragma once

#include "job/job.h"
#include "run/path_set.h"

/* Where a task's sets are among the inputs: first those of its questions, and then its own. */
struct task_sets {
    size_t first_of_questions, first, end;
    size_t end_of_roster; /* its sets count as the first of the questions' */
    bool share_table;     /* of scores */
};

struct paths {
    const struct job *job;
    struct path_sets inputs, outputs;
    struct task_sets *of_tasks;
    struct pool pool; /* owns every string that is returned */
    const char *last_folder, *last_canonical_folder;
};

void paths_init(struct paths *paths, const struct job *job);
void paths_clear(struct paths *paths);

const char *paths_canonical(struct paths *paths, const char *path);

/* A path of the job's, as seen from the working folder. */
const char *paths_locate(struct paths *paths, const char *given);

/* An output as the job spells it, with all but PART filled for `input`, which is one of `set`. */
const char *paths_fill(struct paths *paths, const char *output, const char *input,
                       const struct path_set *set);

/*
 * Fails if a path has what only a shell or Windows would expand, unless it exists as it is spelled.
 */
bool paths_check_spelling(struct paths *paths, const char *folder, const char *path,
                          struct error *error);

/* The output of an earlier task that may be one of these inputs, or NULL. */
const struct path_set *paths_find_feeder(const struct paths *paths, const struct path_set *input);

/* True if an earlier task may make some of the task's questions. */
bool paths_feed_questions(const struct paths *paths, size_t task);
