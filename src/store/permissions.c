#include "store/permissions.h"

#include <errno.h>
#include <linux/limits.h>
#include <stdlib.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/memory.h"

/* False only if the model has the attribute, and the file could not be given it. */
static bool copy_attribute(int descriptor, const char *model, const char *name)
{
    char *value = memory_resize(NULL, XATTR_SIZE_MAX);
    const ssize_t size = getxattr(model, name, value, XATTR_SIZE_MAX);
    const bool copied = size < 0 || fsetxattr(descriptor, name, value, (size_t)size, 0) == 0;
    if (size < 0)
        fremovexattr(descriptor, name); /* its folder may have given it a list */
    free(value);
    return copied;
}

bool permissions_copy(int descriptor, const char *model, const struct stat *status, mode_t mode)
{
    /* Only root may give a file away, and others only to their own groups: keep what we can. */
    const bool kept_group = fchown(descriptor, status->st_uid, status->st_gid) == 0 ||
                            fchown(descriptor, (uid_t)-1, status->st_gid) == 0;
    /* With a list, the mode's group bits are its mask: without the list they would be a grant. */
    const bool kept_list = copy_attribute(descriptor, model, "system.posix_acl_access");
    /* Another group must not gain what only the old one was allowed. */
    const mode_t withheld = kept_group && kept_list ? 0 : S_IRWXG & ~(mode << 3);
    const bool changed = fchmod(descriptor, mode & ~withheld) == 0;
    const int code = errno;
    /* On NFS, a change of mode rewrites the list, so it comes last. */
    if (kept_group && S_ISREG(status->st_mode) && getxattr(model, "system.nfs4_acl", NULL, 0) > 0)
        copy_attribute(descriptor, model, "system.nfs4_acl");
    errno = code;
    return changed;
}
