#include "store/audience.h"

#include <stdlib.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/memory.h"
#include "store/access_list.h"
#include "store/permissions.h"

#define READ_BY_ALL (S_IRGRP | S_IROTH)

static bool is_private(const struct stat *status)
{
    return (status->st_mode & READ_BY_ALL) != READ_BY_ALL;
}

static bool has_access_list(const char *path)
{
    return getxattr(path, ACCESS_LIST_ATTRIBUTE, NULL, 0) > 0;
}

static bool has_same_group(const struct audience *audience, const char *path,
                           const struct stat *status)
{
    if (status->st_gid != audience->status.st_gid)
        return false;
    return !has_access_list(path) && !has_access_list(audience->model);
}

void audience_narrow(struct audience *audience, const char *path, const struct stat *status)
{
    if (!S_ISREG(status->st_mode))
        return;
    const bool has_one_owner = !audience->model || audience->status.st_uid == status->st_uid;
    if (!audience_is_limited(audience)) {
        free(audience->model);
        audience->model = string_duplicate(path);
        audience->status = *status;
    } else if (is_private(status)) {
        audience->status.st_mode &= status->st_mode;
        if (!has_same_group(audience, path, status))
            audience->status.st_mode &= ~(mode_t)(S_IRWXG | S_IRWXO);
    }
    if (!has_one_owner)
        audience->status.st_uid = geteuid();
}

void audience_narrow_to_path(struct audience *audience, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0)
        audience_narrow(audience, path, &status);
}

void audience_narrow_if_limited(struct audience *audience, const struct audience *other)
{
    if (audience_is_limited(other))
        audience_narrow(audience, other->model, &other->status);
}

void audience_clear(struct audience *audience)
{
    free(audience->model);
    *audience = (struct audience){0};
}

bool audience_is_limited(const struct audience *audience)
{
    return audience->model && is_private(&audience->status);
}

/* Anyone could have put the old file there, to be given what replaces it. */
bool audience_yields_to(const struct audience *audience, const struct stat *old)
{
    if (!audience_is_limited(audience))
        return true;
    if (audience->is_binding)
        return false;
    return old->st_uid == 0 || old->st_uid == geteuid() || old->st_uid == audience->status.st_uid;
}

mode_t audience_first_mode(const struct audience *audience)
{
    return audience_is_limited(audience) ? 0600 : 0666;
}

static mode_t withheld;

/* It can be read only by changing it, which must not happen while another thread makes a file. */
__attribute__((constructor)) static void read_umask(void)
{
    withheld = umask(0777);
    umask(withheld);
}

/* Whoever may read the model may read and write, as far as the umask lets them. */
static mode_t limited_mode(const struct stat *model)
{
    const mode_t readers = S_IRUSR | (model->st_mode & READ_BY_ALL);
    const mode_t writers = readers >> 1;
    return (readers | writers) & ~withheld;
}

void audience_admit(const struct audience *audience, int descriptor)
{
    const struct stat *model = &audience->status;
    if (audience_is_limited(audience))
        permissions_copy(descriptor, audience->model, model, limited_mode(model));
    else if (audience->model && geteuid() == 0 && model->st_uid != 0)
        permissions_copy_owners(descriptor, model);
}
