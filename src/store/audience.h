/* Who may read all of some files, and so may read what is made from them. */
#pragma once

#include <stdbool.h>
#include <sys/stat.h>

/* All zeros is anyone. */
struct audience {
    bool is_binding; /* if it is limited, then also for a file that replaces another */
    char *model;     /* the file whose group and access list count, or NULL */
    struct stat
        status; /* its own, narrowed by the others'. The owner is theirs if they have one. */
};

/* Only a regular file counts. */
void audience_narrow(struct audience *audience, const char *path, const struct stat *status);
void audience_narrow_to_path(struct audience *audience, const char *path);
void audience_narrow_if_limited(struct audience *audience, const struct audience *other);
void audience_clear(struct audience *audience);

bool audience_is_limited(const struct audience *audience);

/* True if a file may keep the permissions of this one, which it replaces. */
bool audience_yields_to(const struct audience *audience, const struct stat *old);

/* For a new file, which was made with this mode. Root also gives it their owner. */
mode_t audience_first_mode(const struct audience *audience);
void audience_admit(const struct audience *audience, int descriptor);
