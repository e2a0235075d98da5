#include "store/replacement.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/path.h"
#include "store/permissions.h"

enum { MAX_BATCH_SIZE = 128 };

/* Global because a signal handler takes no arguments. That takes no lock, and only reads. */
static _Atomic(struct replacement *) latest;
static atomic_bool are_abandoned;
static pthread_mutex_t list_lock = PTHREAD_MUTEX_INITIALIZER;

/* Each also has a lock, and the parts of one more result may be waiting. */
size_t replacements_per_batch(void)
{
    const size_t affordable = (size_t)sysconf(_SC_OPEN_MAX) / 8;
    return MAX(MIN(affordable, MAX_BATCH_SIZE), 1);
}

static void add_to_list(struct replacement *replacement)
{
    pthread_mutex_lock(&list_lock);
    struct replacement *earlier = latest;
    replacement->earlier = earlier;
    if (earlier)
        earlier->later = replacement;
    latest = replacement;
    pthread_mutex_unlock(&list_lock);
}

static void remove_from_list(const struct replacement *replacement)
{
    pthread_mutex_lock(&list_lock);
    struct replacement *earlier = replacement->earlier;
    if (earlier)
        earlier->later = replacement->later;
    if (replacement->later)
        replacement->later->earlier = earlier;
    else
        latest = earlier;
    pthread_mutex_unlock(&list_lock);
    /* A handler on another thread may still be reading it, and will then end the process. */
    while (are_abandoned)
        pause();
}

static int create(const char *path, mode_t mode)
{
    unlink(path);
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
}

/* With no state to lock, the file's own lock tells a sweep that it is in use. */
static int create_locked(const char *path, mode_t mode)
{
    const int descriptor = create(path, mode);
    if (descriptor != NO_DESCRIPTOR)
        flock(descriptor, LOCK_EX | LOCK_NB);
    return descriptor;
}

/* A new file takes its group and default list from the folder that it is made in. */
static int create_beside(const char *path, const char *temporary, mode_t mode)
{
    char *folder = path_folder(path);
    char *beside = string_format("%s" NEWBORN_PREFIX "%s", folder, path_name(temporary));
    int descriptor = create(beside, mode);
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

bool replacement_open(struct replacement *replacement, const struct state *state,
                      const char *temporary, const struct audience *audience, struct error *error)
{
    const char *path = state->result;
    struct stat old;
    const bool inherits = stat(path, &old) == 0 && audience_yields_to(audience, &old);
    const mode_t mode = inherits ? 0600 : audience_first_mode(audience);
    *replacement =
        (struct replacement){.path = path, .temporary = temporary, .descriptor = NO_DESCRIPTOR};
    add_to_list(replacement);

    const int descriptor =
        state->is_forgone ? create_locked(temporary, mode) : create_beside(path, temporary, mode);
    replacement->descriptor = descriptor;
    if (descriptor == NO_DESCRIPTOR || fstat(descriptor, &replacement->created) != 0)
        return fail_system(error, "cannot write %s", path);
    if (inherits)
        permissions_copy(descriptor, path, &old, old.st_mode & 0777);
    else
        audience_admit(audience, descriptor);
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

void replacement_finish(struct replacement *replacement)
{
    backdate(replacement->descriptor);
    /* Only a hint, so that the disk is busy while the next file is written. */
    (void)sync_file_range(replacement->descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
}

bool replacement_sync(struct replacement *replacement, struct error *error)
{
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
static bool inspect_renamed(const struct replacement *replacement, struct stat *status)
{
    if (replacement->descriptor != NO_DESCRIPTOR)
        return fstat(replacement->descriptor, status) == 0;
    return stat(replacement->path, status) == 0;
}

bool replacement_rename(struct replacement *replacement, uint64_t *version, struct error *error)
{
    if (!still_owns_temporary(replacement) ||
        rename(replacement->temporary, replacement->path) != 0)
        return fail_system(error, "cannot write %s", replacement->path);
    replacement->is_renamed = true;
    struct stat status;
    if (!inspect_renamed(replacement, &status))
        return fail_system(error, "wrote %s, but cannot find it", replacement->path);
    *version = file_version(&status);
    return true;
}

void replacement_close(struct replacement *replacement)
{
    if (!replacement->path)
        return;
    if (!replacement->is_renamed && still_owns_temporary(replacement))
        unlink(replacement->temporary);
    file_close(replacement->descriptor);
    remove_from_list(replacement);
    replacement->path = NULL;
}

void replacements_abandon(void)
{
    are_abandoned = true;
    for (const struct replacement *each = latest; each; each = each->earlier)
        unlink(each->temporary);
}
