/* Finding the files that a pattern matches. */
#pragma once

#include "base/error.h"
#include "base/pattern.h"

/* Both methods are optional. Folders end in a slash, or are empty. */
struct pattern_visitor {
    void (*match)(void *context, const char *path);  /* with no wildcard, it need not exist */
    void (*folder)(void *context, const char *path); /* each that is about to be searched */
    void *context;
    struct fences fences;
};

/* Visits in the order of names. Fails, once it has seen the rest, if a folder was closed to us. */
bool pattern_search(const char *folder, const char *pattern, const struct pattern_visitor *visitor,
                    struct error *error);
