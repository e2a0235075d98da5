#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"

/* Global because a signal handler takes no arguments. */
static _Atomic(const char *) unfinished;

int file_descriptor_named(const char *path)
{
    if (path_is_standard(path))
        return STDOUT_FILENO;
    struct stat named, open_file;
    if (stat(path, &named) != 0)
        return NO_DESCRIPTOR;
    if (text_starts_with(text_of(path), TEXT("/dev/fd/")) ||
        text_starts_with(text_of(path), TEXT("/proc/self/fd/")))
        return (int)strtol(path_name(path), NULL, 10);
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fstat(descriptor, &open_file) == 0 && file_is_same(&open_file, &named))
            return descriptor;
    return NO_DESCRIPTOR;
}

bool file_is_at(int descriptor, const char *path)
{
    struct stat opened, named;
    return fstat(descriptor, &opened) == 0 && lstat(path, &named) == 0 &&
           file_is_same(&opened, &named);
}

bool file_write(int descriptor, struct text text)
{
    while (text.size > 0) {
        const ssize_t written = write(descriptor, text.bytes, text.size);
        if (written >= 0)
            text = text_from(text, (size_t)written);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

static bool inherit_permissions(int descriptor, const struct stat *old)
{
    /* Only root may give a file away, and others only to their own groups: keep what we can. */
    const bool kept_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                            fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    /* Another group must not gain what only the old one was allowed. */
    const mode_t withheld = kept_group ? 0 : 0070 & ~(old->st_mode << 3);
    return fchmod(descriptor, old->st_mode & 0777 & ~withheld) == 0;
}

bool replacement_open(struct replacement *replacement, const char *path, const char *temporary,
                      struct error *error)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    unfinished = temporary;
    unlink(temporary);
    *replacement = (struct replacement){
        .path = path,
        .temporary = temporary,
        .descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL, exists ? 0600 : 0666),
    };
    if (replacement->descriptor >= 0 &&
        (!exists || inherit_permissions(replacement->descriptor, &old)))
        return true;
    error_set_system(error, "cannot write %s", path);
    replacement_close(replacement);
    return false;
}

/* If someone deleted the lock, the name may now be another process's half-written file. */
static bool still_owns_temporary(const struct replacement *replacement)
{
    errno = ENOENT;
    return file_is_at(replacement->descriptor, replacement->temporary);
}

/* Until its folder is synced, a power cut can undo a rename. */
static bool sync_folder_of(const char *path)
{
    char *folder = path_folder(path);
    const int descriptor = open(path_or_dot(folder), O_RDONLY | O_DIRECTORY);
    free(folder);
    if (descriptor < 0)
        return errno == EACCES; /* a drop box, which we may write but not read */
    const bool synced = fsync(descriptor) == 0 || errno == EINVAL;
    close(descriptor);
    return synced;
}

bool replacement_commit(struct replacement *replacement, struct stat *committed,
                        struct error *error)
{
    if (fsync(replacement->descriptor) != 0 || !still_owns_temporary(replacement) ||
        rename(replacement->temporary, replacement->path) != 0)
        return fail_system(error, "cannot write %s", replacement->path);
    if (fstat(replacement->descriptor, committed) != 0 || !sync_folder_of(replacement->path))
        return fail_system(error, "wrote %s, but it may not be on disk yet", replacement->path);
    return true;
}

void replacement_close(struct replacement *replacement)
{
    if (replacement->descriptor >= 0) {
        if (still_owns_temporary(replacement))
            unlink(replacement->temporary);
        close(replacement->descriptor);
    }
    unfinished = NULL;
}

void replacement_abandon(void)
{
    const char *temporary = unfinished;
    if (temporary)
        unlink(temporary);
}
