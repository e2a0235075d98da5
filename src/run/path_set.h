/* The files that an input or an output of a task can name, and finding one among many such sets. */
#pragma once

#include "base/map.h"
#include "base/memory.h"
#include "base/search.h"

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

/* What {dir} stands for: the folders of an input below its set's fixed part, or nothing. */
struct text path_set_dir(const struct path_set *set, const char *input);

bool path_set_has(const struct path_set *set, const char *canonical);

/* Visits what the set's glob matches. Fails as pattern_search() does. */
bool path_set_search(const struct path_set *set, struct pattern_visitor visitor,
                     struct error *error);

/* True for a match that is only a lock, an unfinished upload or a backup. */
bool path_set_passes_over(const struct path_set *set, const char *path);

/* All zeros is none. */
struct path_sets {
    ARRAY(struct path_set) sets; /* in the order of their tasks */
    struct map last_by_prefix;
    bool has_prefix_size[256]; /* modulo that, to spare most searches of the map */
};

void path_sets_add(struct path_sets *sets, struct path_set set);
void path_sets_clear(struct path_sets *sets);

/* Says whether a set counts, in a search on behalf of a task. */
typedef bool set_filter(const struct path_set *set, size_t task);

set_filter path_set_is_earlier, path_set_is_no_later;

/* A set that counts, and has the file or some file of `other`; or NULL. */
const struct path_set *path_sets_find(const struct path_sets *sets, const char *canonical,
                                      set_filter *counts, size_t task);
const struct path_set *path_sets_find_overlap(const struct path_sets *sets,
                                              const struct path_set *other, set_filter *counts);
