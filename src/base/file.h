/* Open files: writing all of a text, and replacing a file so that a crash leaves old or new. */
#pragma once

#include <sys/stat.h>

#include "base/error.h"

static inline bool file_is_same(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* True if `path` still names the open file. */
bool file_is_at(int descriptor, const char *path);

enum { NO_DESCRIPTOR = -1 };

/*
 * The descriptor that an output's name stands for, as "-", /dev/stderr and /dev/fd/3 do, or
 * NO_DESCRIPTOR. Opening such a file afresh, or replacing it, would destroy a >> log.
 */
int file_descriptor_named(const char *path);

/* False, with errno set, if not all of it could be written. */
bool file_write(int descriptor, struct text text);

/* A process has at most one of these open at a time. */
struct replacement {
    const char *path, *temporary;
    int descriptor;
};

/*
 * Opens `temporary`, on the file system of `path`, for the new contents. The caller holds a lock
 * that makes this name its own, so whatever is found there was left by a crash.
 */
bool replacement_open(struct replacement *replacement, const char *path, const char *temporary,
                      struct error *error);

/* Puts the new contents in place, safely on disk, and tells how the file then stands. */
bool replacement_commit(struct replacement *replacement, struct stat *committed,
                        struct error *error);

/* Drops the new contents unless they were committed. */
void replacement_close(struct replacement *replacement);

/* For a process about to end: removes the open replacement's file. Safe in a signal handler. */
void replacement_abandon(void);
