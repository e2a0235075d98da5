/* Replacing a file so that a crash leaves the old contents or the new, and nothing between. */
#pragma once

#include "base/file.h"
#include "store/audience.h"
#include "store/state.h"

struct replacement {
    const char *path, *temporary;
    int descriptor;
    struct stat created;
    struct replacement *earlier; /* among those that are open */
};

/*
 * Opens `temporary`, on the file system of the state's result, for the new contents. The caller
 * holds a lock that makes this name its own, so whatever is found there was left by a crash. The
 * file gets the permissions of the one that it replaces, or else those of its audience.
 */
bool replacement_open(struct replacement *replacement, const struct state *state,
                      const char *temporary, const struct audience *audience, struct error *error);
/* Puts the new contents safely on disk, and then in place. The second gives the file's version. */
bool replacement_sync(struct replacement *replacement, struct error *error);
bool replacement_commit(struct replacement *replacement, uint64_t *version, struct error *error);

/* Frees the descriptor of one that is synced, since thousands may wait to be committed. */
void replacement_set_aside(struct replacement *replacement);

/* Closes all that are open, and drops their contents unless they were committed. */
void replacements_close(void);

/* For a process about to end: removes their files. Safe in a signal handler. */
void replacements_abandon(void);
