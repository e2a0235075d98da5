/* Giving an open file the owner, mode and access control list of another. */
#pragma once

#include "base/file.h"

/* Only root may give a file away, and others only to their groups. True if the group is copied. */
bool permissions_copy_owners(int descriptor, const struct stat *model);

/*
 * `model` is the other's path, and `mode` is what the file should get of its mode. Nobody gains a
 * right by it, even where the owner or the group cannot be copied. On FAT and some shares it does
 * nothing, as the mount decides all that.
 */
void permissions_copy(int descriptor, const char *model, const struct stat *status, mode_t mode);

/* True if that would change nothing of the file, whose status is `ours`. It is far cheaper. */
bool permissions_are_copied(int descriptor, const struct stat *ours, const char *model,
                            const struct stat *status, mode_t mode);
