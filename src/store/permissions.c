#include "store/permissions.h"

#include <linux/limits.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "store/access_list.h"

#define NFS_LIST_ATTRIBUTE "system.nfs4_acl"

/* It stays empty if the file has none. */
static struct buffer read_attribute(const char *path, const char *name)
{
    struct buffer value = {0};
    /* Asking first spares the kernel from clearing room for the largest that there can be. */
    if (getxattr(path, name, NULL, 0) <= 0)
        return value;
    const ssize_t size =
        getxattr(path, name, buffer_reserve(&value, XATTR_SIZE_MAX), XATTR_SIZE_MAX);
    if (size > 0)
        value.size = (size_t)size;
    return value;
}

bool permissions_copy_owners(int descriptor, const struct stat *model)
{
    if (fchown(descriptor, model->st_uid, model->st_gid) == 0)
        return true;
    return fchown(descriptor, (uid_t)-1, model->st_gid) == 0;
}

static bool give_list(int descriptor, struct buffer *list, const struct stat *model)
{
    struct stat ours;
    if (fstat(descriptor, &ours) != 0)
        return false;
    access_list_hand_over(list, model, &ours);
    return fsetxattr(descriptor, ACCESS_LIST_ATTRIBUTE, list->bytes, list->size, 0) == 0;
}

/* The mode has been set, so a failure here withholds rights and grants none. */
static void copy_nfs_list(int descriptor, const char *model)
{
    struct buffer list = read_attribute(model, NFS_LIST_ATTRIBUTE);
    if (list.size > 0)
        fsetxattr(descriptor, NFS_LIST_ATTRIBUTE, list.bytes, list.size, 0);
    buffer_clear(&list);
}

void permissions_copy(int descriptor, const char *model, const struct stat *status, mode_t mode)
{
    const bool kept_group = permissions_copy_owners(descriptor, status);
    /* With a list, the mode's group bits are its mask. Without one they are a grant. */
    bool group_bits_hold = kept_group;
    struct buffer list = read_attribute(model, ACCESS_LIST_ATTRIBUTE);
    if (list.size > 0)
        group_bits_hold = give_list(descriptor, &list, status);
    else
        fremovexattr(descriptor, ACCESS_LIST_ATTRIBUTE); /* its folder may have given it one */
    buffer_clear(&list);

    /* Another group must not gain what only the old one was allowed. */
    if (!group_bits_hold) {
        const mode_t of_others = (mode & S_IRWXO) << 3;
        mode &= ~(S_IRWXG & ~of_others);
    }
    if (fchmod(descriptor, mode) != 0)
        return;
    /* On NFS, a change of mode rewrites the list, so it comes last. */
    if (kept_group && S_ISREG(status->st_mode))
        copy_nfs_list(descriptor, model);
}

bool permissions_are_copied(int descriptor, const struct stat *ours, const char *model,
                            const struct stat *status, mode_t mode)
{
    if (ours->st_uid != status->st_uid || ours->st_gid != status->st_gid ||
        (ours->st_mode & 07777) != mode)
        return false;
    return getxattr(model, ACCESS_LIST_ATTRIBUTE, NULL, 0) <= 0 &&
           fgetxattr(descriptor, ACCESS_LIST_ATTRIBUTE, NULL, 0) <= 0;
}
