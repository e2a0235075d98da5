/* Keeping a file that is about to be replaced, as `cp --backup=numbered` does. */
#pragma once

#include "base/error.h"
#include "base/map.h"

/* Those that there are, so that a folder is listed only once. All zeros knows of none. */
struct backups {
    struct map folders;
    struct map last_numbers; /* by the path of the file */
};

void backups_clear(struct backups *backups);

/* Gives it the name PATH.~N~, safely on disk. Returns that for the caller to free, or NULL. */
char *backup_make(struct backups *backups, const char *path, struct error *error);
