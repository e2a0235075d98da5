/*
 * Globs. A folder that is called by two stars stands for any number of folders, none included. No
 * other wildcard matches a slash, and none matches the dot that begins a hidden name.
 */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#define WILDCARDS "*?["

/* Adds a pattern that matches only `literal`. */
void pattern_add_literal(struct buffer *pattern, struct text literal);

/*
 * A glob as the rest of these want it, for the caller to free: with two stars only as a folder's
 * name.
 */
char *pattern_tidy(const char *glob);

static inline bool pattern_is_deep(const char *pattern)
{
    return strstr(pattern, "**/");
}

bool pattern_matches(const char *pattern, const char *path);

/* True if some path matches both. It may err to true over hidden names. */
bool patterns_overlap(const char *a, const char *b);

/* Some path that `pattern` is likely to match. The caller frees it. */
char *pattern_example(const char *pattern);

/* Folders end in a slash, or are empty. A match need not exist, if its name has no wildcard. */
struct pattern_visitor {
    void (*match)(void *context, const char *path);
    void (*folder)(void *context, const char *path); /* each that is about to be searched */
    void *context;
};

/*
 * Visits in the order of names, and skips NULL methods. Fails, at the end, if a folder was closed.
 */
bool pattern_search(const char *folder, const char *pattern, const struct pattern_visitor *visitor,
                    struct error *error);
