/* The placeholders in the path of an output. Every `char *` that is returned is the caller's. */
#pragma once

#include "run/path_set.h"

/* The first, or NULL. */
const char *placeholders_find(const char *path);

/* Fills all but {part} for `input`, which is one of `set`. Both are NULL for a grid. */
char *placeholders_fill(const char *output, const char *input, const struct path_set *set);

/* A pattern of all the names that the output can have. */
char *placeholders_pattern(const char *output);

/* The first character that seems meant for a shell or Windows to expand, or NULL. */
const char *placeholders_find_foreign(const char *path);
