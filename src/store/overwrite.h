/*
 * The one place that decides whether a file may be replaced or removed, and that does it. A name
 * proves nothing: only its stamp shows that a file is ours, and any other is kept.
 */
#pragma once

#include "io/outcome.h"
#include "store/backup.h"
#include "store/replacement.h"
#include "store/state.h"

enum { MAX_NOTE_SIZE = 16 << 10 };

struct target {
    const char *path;
    uint64_t family; /* of the part that is to go there, or 0 */
    struct finding found;
};

/* What only the caller knows. */
struct overwrite_policy {
    /* Fails if the path is needed for something else. */
    bool (*permits)(void *context, const struct target *target, struct error *error);
    void *context;
    /* Optional: fails if the file may not give way to the one at `replacement`, or to none. */
    bool (*check_loss)(const char *path, const char *replacement, struct error *error);
    struct outcome *outcome;  /* is told what was kept; a note or a file with no state needs none */
    const struct stat *input; /* which is being read; or NULL */
    struct audience audience; /* of what is read */
    bool keeps_no_state;
    const char *redirected;  /* optional: a path that is replaced as by >, unless it has a stamp */
    bool is_note;            /* the file is a failure's note */
    uint64_t settings;       /* of the task */
    struct backups *backups; /* a note or a file with no state needs none */
};

/* The settings under which a note with that text is stamped. */
uint64_t overwrite_note_settings(const struct overwrite_policy *policy, struct text text);

/* Fails if writing to the file with that status would spoil the input. It may be a stream. */
bool overwrite_spares_input(const struct overwrite_policy *policy, const struct stat *status,
                            struct error *error);

/* Fails if nothing may go to the state's result, whatever it is to hold. */
bool overwrite_check(const struct overwrite_policy *policy, const struct state *state,
                     uint64_t family, struct error *error);

/*
 * Checks that, keeps a backup of what is not ours, and renames the replacement, which is synced.
 * Needs the state's lock, and sets its version.
 */
bool overwrite_replace(const struct overwrite_policy *policy, struct state *state, uint64_t family,
                       struct replacement *replacement, struct error *error);

/* As overwrite_check(), and also if the result may not give way to what is in the replacement. */
bool overwrite_check_replacement(const struct overwrite_policy *policy, const struct state *state,
                                 uint64_t family, const struct replacement *replacement,
                                 struct error *error);

/* True if the job needs the path for something else than a part of that family. */
bool overwrite_is_spoken_for(const struct overwrite_policy *policy, const char *path,
                             uint64_t family);

/*
 * Removes a note, or a part if `family` is not 0, if it is ours and untouched. Succeeds if it is
 * not, or if there is none.
 */
bool overwrite_remove(const struct overwrite_policy *policy, const char *path, uint64_t family,
                      struct error *error);
