/*
 * Where a job's tasks read and write, as the file system stands now. This is the one place where
 * paths are resolved. They are compared in their canonical spelling, which is absolute and has no
 * links, so that no other spelling lets a result land on an input.
 */
#pragma once

#include "base/map.h"
#include "base/search.h"
#include "job/job.h"

#define NO_SET SIZE_MAX

/* One file, or all that a glob or an output with placeholders can name. */
struct path_set {
    size_t task;
    const char *shown;    /* as seen from the working folder */
    const char *folder;   /* the part of that which is above any wildcard */
    size_t fixed_size;    /* of the part that is above any wildcard or brace: {dir} begins there */
    const char *glob;     /* the rest of it, or NULL for one file */
    const char *anchor;   /* the file or the folder, in canonical spelling */
    const char *pattern;  /* all of it in canonical spelling, or NULL for one file */
    struct text prefix;   /* what all its files begin with, in that spelling */
    struct fences fences; /* the folders of its task's results and notes */
    bool has_parts, holds_questions;
    bool is_alternative; /* one of those that braces give */
    size_t earlier;      /* the set before it that has the same prefix, or NO_SET */
};

struct path_sets {
    ARRAY(struct path_set) sets; /* in the order of their tasks */
    struct map last_by_prefix;
    bool has_prefix_size[256]; /* modulo that, to spare most searches of the map */
};

/* Where a task's sets are among the inputs: first those of its questions, and then its own. */
struct task_sets {
    size_t first_of_questions, first, end;
    bool share_table; /* of scores */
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

/* What DIR_NAME stands for: the folders of an input below its set's fixed part, or nothing. */
struct text path_set_dir(const struct path_set *set, const char *input);

bool path_set_has(const struct path_set *set, const char *canonical);

/* Visits what the set's glob matches. Fails as pattern_search() does. */
bool path_set_search(const struct path_set *set, struct pattern_visitor visitor,
                     struct error *error);

/* True for a match that is only a lock, an unfinished upload or a backup. */
bool path_set_passes_over(const struct path_set *set, const char *path);

/* Says whether a set counts, in a search on behalf of a task. */
typedef bool set_filter(const struct path_set *set, size_t task);

set_filter path_set_is_earlier;

/* A set that counts, and has the file or some file of `other`; or NULL. */
const struct path_set *path_sets_find(const struct path_sets *sets, const char *canonical,
                                      set_filter *counts, size_t task);
const struct path_set *path_sets_find_overlap(const struct path_sets *sets,
                                              const struct path_set *other, set_filter *counts);

/* The output of an earlier task that may be one of these inputs, or NULL. */
const struct path_set *paths_find_feeder(const struct paths *paths, const struct path_set *input);

/* True if an earlier task may make some of the task's questions. */
bool paths_feed_questions(const struct paths *paths, size_t task);
