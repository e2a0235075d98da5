/*
 * What is kept for a result in .puzzlebatch/ beside it: NAME.state, which is both its lock and the
 * stamp of what it was made from, and NAME.tmp while it is being written.
 */
#pragma once

#include <sys/stat.h>

#include "base/error.h"

/* What a result is made from. */
struct recipe {
    uint64_t settings, input_version;
};

struct state {
    char *result; /* with links followed */
    char *folder, *stamp, *temporary;
    int lock;
    struct stat committed; /* how the new result stands */
};

void state_init(struct state *state, const char *output);

/* Also releases the lock. */
void state_clear(struct state *state);

/* Makes the folders that are missing. If not `wait`, it may succeed with only `*busy` set. */
bool state_lock(struct state *state, bool wait, bool *busy, struct error *error);

/* False once someone has deleted the lock from under us. */
bool state_is_locked(const struct state *state);

/* Needs no lock. A stamp that is torn, foreign or unreadable only means "no". */
bool state_is_current(const struct state *state, struct recipe recipe);

/* Needs the lock. */
bool state_stamp(const struct state *state, struct recipe recipe, struct error *error);

/* Removes what killed processes left in a folder of results, and the stamps of results now gone.
 */
void state_sweep(const char *result_folder);
