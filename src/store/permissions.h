/* Giving an open file the owner, mode and access control list of another. */
#pragma once

#include "base/file.h"

/*
 * `model` is the other's path, and `mode` is what the file should get of its mode. Nobody gains a
 * right by it, even where the owner or the group cannot be copied. False, with errno set, on
 * failure.
 */
bool permissions_copy(int descriptor, const char *model, const struct stat *status, mode_t mode);
