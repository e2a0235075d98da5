/* Keeping a file that is about to be replaced, as `cp --backup=numbered` does. */
#pragma once

#include "base/error.h"

/* Gives it the name PATH.~N~, safely on disk. Returns that for the caller to free, or NULL. */
char *backup_make(const char *path, struct error *error);
