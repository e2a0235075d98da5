#include "store/replacement.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "base/path.h"

/* Global because a signal handler takes no arguments. */
static _Atomic(struct replacement *) latest;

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
    *replacement = (struct replacement){path, temporary, NO_DESCRIPTOR, latest};
    latest = replacement;
    unlink(temporary);
    replacement->descriptor =
        open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666);
    return (replacement->descriptor >= 0 &&
            (!exists || inherit_permissions(replacement->descriptor, &old))) ||
           fail_system(error, "cannot write %s", path);
}

/* If someone deleted the lock, the name may now be another process's half-written file. */
static bool still_owns_temporary(const struct replacement *replacement)
{
    errno = ENOENT;
    return file_is_at(replacement->descriptor, replacement->temporary);
}

bool replacement_sync(struct replacement *replacement, struct error *error)
{
    return fsync(replacement->descriptor) == 0 ||
           fail_system(error, "cannot write %s", replacement->path);
}

bool replacement_commit(struct replacement *replacement, struct stat *committed,
                        struct error *error)
{
    if (!still_owns_temporary(replacement) ||
        rename(replacement->temporary, replacement->path) != 0)
        return fail_system(error, "cannot write %s", replacement->path);
    return (fstat(replacement->descriptor, committed) == 0 &&
            path_sync_folder_of(replacement->path)) ||
           fail_system(error, "wrote %s, but it may not be on disk yet", replacement->path);
}

void replacements_close(void)
{
    for (struct replacement *replacement; (replacement = latest); latest = replacement->earlier) {
        if (still_owns_temporary(replacement))
            unlink(replacement->temporary);
        if (replacement->descriptor >= 0)
            close(replacement->descriptor);
    }
}

void replacements_abandon(void)
{
    for (const struct replacement *each = latest; each; each = each->earlier)
        unlink(each->temporary);
}
