/* Replacing a file so that a crash leaves the old contents or the new, and nothing between. */
#pragma once

#include "base/file.h"
#include "store/audience.h"
#include "store/state.h"

/* All zeros is one that is not open. */
struct replacement {
    const char *path, *temporary;
    int descriptor;
    struct stat created;
    bool is_renamed;
    struct replacement *_Atomic earlier; /* among those that are open */
    struct replacement *later;
};

/* How many may wait to be synced together, each with its descriptor. */
size_t replacements_per_batch(void);
/*
 * Opens `temporary`, on the file system of the state's result, for the new contents. The caller
 * holds a lock that makes this name its own, so whatever is found there was left by a crash. The
 * file gets the permissions of the one that it replaces, or else those of its audience.
 */
bool replacement_open(struct replacement *replacement, const struct state *state,
                      const char *temporary, const struct audience *audience, struct error *error);

/* The contents are whole. It sends them on their way to the disk, and does not wait. */
void replacement_finish(struct replacement *replacement);

/* Waits until they are there. */
bool replacement_sync(struct replacement *replacement, struct error *error);

/* Frees the descriptor of one that is synced, since thousands may wait to be renamed. */
void replacement_set_aside(struct replacement *replacement);

/* Puts them in place, and gives the file's version. Its folder is yet to be synced. */
bool replacement_rename(struct replacement *replacement, uint64_t *version, struct error *error);

/* Drops the contents, unless they were renamed. */
void replacement_close(struct replacement *replacement);
/* For a process about to end: removes the files of all that are open. Safe in a signal handler. */
void replacements_abandon(void);
