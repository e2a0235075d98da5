#include "store/replacement.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"
#include "store/permissions.h"

/* Global because a signal handler takes no arguments. */
static _Atomic(struct replacement *) latest;

/* A new file takes its group and default list from the folder that it is made in. */
static int create_beside(const char *path, const char *temporary, mode_t mode)
{
    char *folder = path_folder(path);
    char *beside = string_format("%s.puzzlebatch-%016" PRIx64 ".tmp", folder,
                                 text_hash(text_of(path_name(temporary))));
    unlink(beside);
    int descriptor = open(beside, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor >= 0 && renameat(AT_FDCWD, beside, AT_FDCWD, temporary) != 0) {
        const int code = errno;
        unlink(beside);
        close(descriptor);
        descriptor = NO_DESCRIPTOR;
        errno = code;
    }
    free(beside);
    free(folder);
    return descriptor;
}

bool replacement_open(struct replacement *replacement, const char *path, const char *temporary,
                      struct error *error)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    *replacement = (struct replacement){
        .path = path, .temporary = temporary, .descriptor = NO_DESCRIPTOR, .earlier = latest};
    latest = replacement;
    replacement->descriptor = create_beside(path, temporary, exists ? 0600 : 0666);
    const int descriptor = replacement->descriptor;
    if (descriptor == NO_DESCRIPTOR || fstat(descriptor, &replacement->created) != 0)
        return fail_system(error, "cannot write %s", path);
    if (exists && !permissions_copy(descriptor, path, &old, old.st_mode & 0777))
        return fail_system(error, "cannot write %s", path);
    return true;
}

/* If someone deleted the lock, the name may now be another process's half-written file. */
static bool still_owns_temporary(const struct replacement *replacement)
{
    struct stat found;
    errno = ENOENT;
    return lstat(replacement->temporary, &found) == 0 &&
           file_is_same(&found, &replacement->created);
}

/*
 * Files are dated by a coarse clock, so an edit that came at once might get the very same date.
 * None can get this one. A failure costs only that safeguard.
 */
static void backdate(int descriptor)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0 || status.st_mtim.tv_nsec == 0)
        return;
    struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, status.st_mtim};
    times[1].tv_nsec--;
    futimens(descriptor, times);
}

bool replacement_sync(struct replacement *replacement, struct error *error)
{
    backdate(replacement->descriptor);
    if (fsync(replacement->descriptor) != 0)
        return fail_system(error, "cannot write %s", replacement->path);
    return true;
}

void replacement_set_aside(struct replacement *replacement)
{
    close(replacement->descriptor);
    replacement->descriptor = NO_DESCRIPTOR;
}

/* By its descriptor if it still has one, since another file may take its name at any time. */
static bool inspect_committed(const struct replacement *replacement, struct stat *status)
{
    if (replacement->descriptor != NO_DESCRIPTOR)
        return fstat(replacement->descriptor, status) == 0;
    return stat(replacement->path, status) == 0;
}

bool replacement_commit(struct replacement *replacement, uint64_t *version, struct error *error)
{
    if (!still_owns_temporary(replacement) ||
        rename(replacement->temporary, replacement->path) != 0)
        return fail_system(error, "cannot write %s", replacement->path);
    struct stat status;
    if (!inspect_committed(replacement, &status) || !path_sync_folder_of(replacement->path))
        return fail_system(error, "wrote %s, but it may not be on disk yet", replacement->path);
    *version = file_version(&status);
    return true;
}

void replacements_close(void)
{
    while (latest) {
        const struct replacement *replacement = latest;
        if (still_owns_temporary(replacement))
            unlink(replacement->temporary);
        file_close(replacement->descriptor);
        latest = replacement->earlier;
    }
}

void replacements_abandon(void)
{
    for (const struct replacement *each = latest; each; each = each->earlier)
        unlink(each->temporary);
}
