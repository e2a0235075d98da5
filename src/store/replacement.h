/* Replacing a file so that a crash leaves the old contents or the new, and nothing between. */
#pragma once

#include "base/file.h"

struct replacement {
    const char *path, *temporary;
    int descriptor;
    struct stat created;
    struct replacement *earlier; /* among those that are open */
};

/*
 * Opens `temporary`, on the file system of `path`, for the new contents. The caller holds a lock
 * that makes this name its own, so whatever is found there was left by a crash.
 */
bool replacement_open(struct replacement *replacement, const char *path, const char *temporary,
                      struct error *error);

/* Puts the new contents safely on disk, and then in place. The second gives the file's version. */
bool replacement_sync(struct replacement *replacement, struct error *error);
bool replacement_commit(struct replacement *replacement, uint64_t *version, struct error *error);

/* Frees the descriptor of one that is synced, since thousands may wait to be committed. */
void replacement_set_aside(struct replacement *replacement);

/* Closes all that are open, and drops their contents unless they were committed. */
void replacements_close(void);

/* For a process about to end: removes their files. Safe in a signal handler. */
void replacements_abandon(void);
