/*
 * What is kept for a result in .puzzlebatch/ beside it: NAME.state, which is both its lock and the
 * stamp of what it was made from; NAME.tmp while it is being written; and perhaps its scores,
 * and a record of its faults or of a failure.
 */
#pragma once

#include <sys/stat.h>

#include "base/error.h"

#define STATE_FOLDER ".puzzlebatch"
#define STAMP_SUFFIX ".state"
#define TEMPORARY_SUFFIX ".tmp"
#define SCORES_SUFFIX ".scores"
#define FAULTS_SUFFIX ".faults"
#define FAILURE_SUFFIX ".failure"

/* Temporary files beside a result: one on its way into the state folder, and one with no state. */
#define NEWBORN_PREFIX STATE_FOLDER "."
#define STATELESS_PREFIX STATE_FOLDER "-"

/* A longer name is shortened, to leave room for those. */
enum { MAX_PLAIN_NAME = 200 };

/* The name of a state that stands for all the parts of an input begins so. It has no result. */
#define ALL_PARTS "{part}-"

/* What a result is made from. */
struct recipe {
    uint64_t settings, input_version;
    uint64_t family; /* stands for the name that a part shares with the others; or 0 */
};

/* A family follows from the result's path, which two that are compared have in common. */
static inline bool recipes_are_equal(struct recipe a, struct recipe b)
{
    return a.settings == b.settings && a.input_version == b.input_version;
}

struct state {
    char *named;  /* the result, as it was given */
    char *result; /* with links followed */
    char *folder, *stamp, *temporary, *scores, *faults, *failure;
    int lock;
    bool is_forgone;
    uint64_t version;    /* of the result */
    uint64_t signature;  /* which still knows the result as ours once its version has changed */
    uint64_t part_count; /* if it stands for all the parts of an input */
    uint64_t rows;
    bool has_faults; /* some of those are bad or wrong */
};

void state_init(struct state *state, const char *output);

/* Nothing is then locked or stamped, and the temporary file is a hidden one beside the result. */
void state_forgo(struct state *state);

/* Also releases the lock. */
void state_clear(struct state *state);

/* Fails if the way to the result has a link that cannot be trusted. */
bool state_check_links(const struct state *state, struct error *error);

/* Fails if the folders that it and its state would go into are closed to us. It writes nothing. */
bool state_check_folders(const struct state *state, struct error *error);

/* Makes the folders that are missing. If not `wait`, it may succeed with only `*busy` set. */
bool state_lock(struct state *state, bool wait, bool *busy, struct error *error);

void state_unlock(struct state *state);

/* False once someone has deleted the lock from under us. */
bool state_is_locked(const struct state *state);

/* These need no lock. A stamp that is torn, foreign or unreadable only means "no", or 0. */
uint64_t state_read_part_count(const struct state *state);
/* If so, it also sets what the stamp says of the rows. */
bool state_is_current(struct state *state, struct recipe recipe);

/* What the stamp tells of the file that is in the result's place, whichever release made it. */
struct finding {
    bool exists, is_empty;
    bool is_stamped;   /* a result was once made here */
    bool is_untouched; /* and it is just as it was made */
    bool counts_rows;  /* as no stamp of release 1.3 does */
    uint64_t settings, input_version, family;
};

struct finding state_find(const struct state *state);

/*
 * Vouches both for the result as it is and for the `coming` file that is about to replace it, so
 * that a crash leaves neither looking like a stranger's. Needs the lock, and sets the signature.
 */
bool state_announce(struct state *state, const struct stat *coming, uint64_t family,
                    struct error *error);

/* Sets the version to that of the result as it is now, or to 0 if there is none. */
void state_look(struct state *state);

/* Needs the lock. */
bool state_stamp(const struct state *state, struct recipe recipe, struct error *error);
