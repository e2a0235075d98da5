/*
 * Globs. A folder that is called by two stars stands for any number of folders, none included. No
 * other wildcard matches a slash, and none matches the dot that begins a hidden name.
 */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#define WILDCARDS "*?["
#define ANY_FOLDERS "**/"

/* Adds a pattern that matches only `literal`. */
void pattern_add_literal(struct buffer *pattern, struct text literal);

/* A glob as the rest of these want it: with two stars only as ANY_FOLDERS. The caller frees it. */
char *pattern_tidy(const char *glob);

static inline bool pattern_is_deep(const char *pattern)
{
    return strstr(pattern, ANY_FOLDERS) != NULL;
}

static inline bool pattern_begins_deep(const char *pattern)
{
    return strncmp(pattern, ANY_FOLDERS, strlen(ANY_FOLDERS)) == 0;
}

/* Makes its extension, with any .gz, match in either letter case. The caller frees it. */
char *pattern_fold_extension(const char *pattern);

enum { MAX_FENCES = 2 };

/* Folders that two stars do not enter, as seen from the pattern's start. Each ends in a slash. */
struct fences {
    const char *folders[MAX_FENCES];
    size_t count;
};

bool fences_have(struct fences fences, struct text folder);

bool pattern_matches(const char *pattern, const char *path);
bool pattern_matches_within(const char *pattern, const char *path, struct fences fences);

/* True if some path matches both. It may err to true over hidden names. */
bool patterns_overlap(const char *a, const char *b);

/* Some path that `pattern` is likely to match. The caller frees it. */
char *pattern_example(const char *pattern);
