#include "base/links.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/magic.h>
#include <stdlib.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "base/file.h"

enum { MAX_LINKS = 40 };

struct walk {
    int place;          /* as far as it has come; AT_FDCWD at first */
    struct stat status; /* of that */
    int link_count;
    bool is_refused;
};

static bool is_trusted(const struct stat *link, const struct stat *target)
{
    return link->st_uid == 0 || link->st_uid == geteuid() || link->st_uid == target->st_uid;
}

static void leave(const struct walk *walk)
{
    if (walk->place != AT_FDCWD)
        close(walk->place);
}

/* Takes the descriptor over. */
static void move_to(struct walk *walk, int place, const struct stat *status)
{
    leave(walk);
    walk->place = place;
    walk->status = *status;
}

/* NO_DESCRIPTOR if the place has no such entry. */
static int open_entry(const struct walk *walk, const char *name, int flags, struct stat *status)
{
    const int entry = openat(walk->place, name, O_PATH | O_CLOEXEC | flags);
    if (entry == NO_DESCRIPTOR || fstat(entry, status) == 0)
        return entry;
    close(entry);
    return NO_DESCRIPTOR;
}

/* Such a link, as /dev/stdin leads to, may stand for a file that has no name. */
static bool is_of_kernel(int link)
{
    struct statfs system;
    return fstatfs(link, &system) == 0 && system.f_type == PROC_SUPER_MAGIC;
}

/* NOLINTBEGIN(misc-no-recursion): as deep as links lead to links, up to MAX_LINKS */

static bool walk_path(struct walk *walk, struct text path);

static bool walk_link(struct walk *walk, int link, const char *name)
{
    if (is_of_kernel(link)) {
        struct stat status;
        const int entry = open_entry(walk, name, 0, &status);
        if (entry != NO_DESCRIPTOR)
            move_to(walk, entry, &status);
        return entry != NO_DESCRIPTOR;
    }
    char target[PATH_MAX];
    const ssize_t size = readlinkat(link, "", target, sizeof target);
    walk->link_count++;
    if (size < 0 || walk->link_count > MAX_LINKS)
        return false;
    return walk_path(walk, text_at(target, (size_t)size));
}

static bool walk_name(struct walk *walk, const char *name)
{
    struct stat status;
    const int entry = open_entry(walk, name, O_NOFOLLOW, &status);
    if (entry == NO_DESCRIPTOR)
        return false;
    if (!S_ISLNK(status.st_mode)) {
        move_to(walk, entry, &status);
        return true;
    }
    const bool is_there = walk_link(walk, entry, name);
    close(entry);
    if (!is_trusted(&status, &walk->status))
        walk->is_refused = true;
    return is_there;
}

/* False if it stops short of the end. */
static bool walk_path(struct walk *walk, struct text path)
{
    bool goes_on = !text_starts_with(path, TEXT("/")) || walk_name(walk, "/");
    while (goes_on && path.size > 0) {
        char *name = text_duplicate(text_take_until(&path, '/'));
        if (*name)
            goes_on = walk_name(walk, name);
        free(name);
    }
    return goes_on;
}

/* NOLINTEND(misc-no-recursion) */

bool links_check(const char *path, struct stat *reached, struct error *error)
{
    struct walk walk = {.place = AT_FDCWD};
    (void)stat(".", &walk.status); /* a relative path then fails too */
    walk_path(&walk, text_of(path));
    leave(&walk);
    *reached = walk.status;
    if (!walk.is_refused)
        return true;
    errno = EACCES;
    return fail_system(error, "%.400s leads through another user's link, to what is not theirs",
                       path);
}

int links_open(const char *path, int flags, const char *failure, struct error *error)
{
    struct stat checked, opened;
    if (!links_check(path, &checked, error))
        return NO_DESCRIPTOR;
    const int file = open(path, flags | O_NOCTTY | O_CLOEXEC);
    if (file != NO_DESCRIPTOR) {
        if (fstat(file, &opened) == 0 && file_is_same(&opened, &checked))
            return file;
        close(file);
        errno = EAGAIN; /* another file has taken its place */
    }
    error_set_system(error, "%s", failure);
    return NO_DESCRIPTOR;
}
