#include "run/handouts.h"

#include <errno.h>
#include <fcntl.h>

#include "base/file.h"
#include "marking/handout_file.h"

/* `name` tells its format. */
static bool hash_handout(const char *path, const char *name, uint64_t *hash)
{
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    const bool is_handout =
        descriptor != NO_DESCRIPTOR && handout_file_hash(name, descriptor, hash);
    file_close(descriptor);
    return is_handout;
}

bool handouts_check_loss(const char *path, const char *replacement, struct error *error)
{
    uint64_t earlier, later;
    if (!hash_handout(path, path, &earlier))
        return true;
    if (replacement && hash_handout(replacement, path, &later) && later == earlier)
        return true;
    error_set(
        error, NOWHERE,
        "%.400s is a handout that may be out, and %s; to draw new sheets, delete the old ones",
        path, replacement ? "its questions would change" : "would be left over");
    error->system_code = EEXIST; /* so that a daemon tries again */
    return false;
}
