/*
 * Following only the symbolic links that can be trusted: ours, root's, and those whose owner also
 * owns what they lead to. Any other could make us read or write a file on its owner's behalf.
 */
#pragma once

#include <sys/stat.h>

#include "base/error.h"

/*
 * Fails at a link that cannot be trusted. Sets the status of the file, or else of the last folder
 * on the way to it that can be reached.
 */
bool links_check(const char *path, struct stat *reached, struct error *error);

/* As open(), once that check has passed. `failure` begins the message if the system refuses. */
int links_open(const char *path, int flags, const char *failure, struct error *error);
