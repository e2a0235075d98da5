#include "store/sweep.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/file.h"
#include "base/links.h"
#include "base/memory.h"
#include "base/path.h"
#include "store/record.h"
#include "store/state.h"

/* True if we now hold the lock, and its file has not been deleted meanwhile. */
static bool seize(int lock)
{
    struct stat status;
    return flock(lock, LOCK_EX | LOCK_NB) == 0 && fstat(lock, &status) == 0 && status.st_nlink > 0;
}

static void remove_unless_locked(int folder, const char *name, const char *lock_name)
{
    const int lock = openat(folder, lock_name, O_RDWR | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
    const bool is_free = lock == NO_DESCRIPTOR ? errno == ENOENT : seize(lock);
    if (is_free)
        unlinkat(folder, name, 0);
    file_close(lock);
}

/* `stamps` leads from the folder to the state folder, and `base` begins the stamp's name. */
static void remove_unless_stamp_is_locked(int folder, const char *name, const char *stamps,
                                          struct text base)
{
    /* A part's number follows the name of the state that locks it. */
    if (text_starts_with(base, TEXT(ALL_PARTS)))
        base = text_before(base, text_find(base, '.'));
    char *stamp = string_format("%s/%.*s" STAMP_SUFFIX, stamps, TEXT_FORMAT(base));
    remove_unless_locked(folder, name, stamp);
    free(stamp);
}

static bool has_no_result(const char *result_folder, struct text base)
{
    if (text_starts_with(base, TEXT(ALL_PARTS)) || base.size > MAX_PLAIN_NAME)
        return false;
    char *result = string_format("%s%.*s", result_folder, TEXT_FORMAT(base));
    const bool is_missing = access(result, F_OK) != 0 && errno == ENOENT;
    free(result);
    return is_missing;
}

static bool has_no_input(const char *result_folder, const char *name)
{
    char *path = string_format("%s" STATE_FOLDER "/%s", result_folder, name);
    struct buffer room = {0};
    struct record record;
    bool is_missing = false;
    if (record_read(path, &record, &room) && record.input.size > 0) {
        char *input = text_duplicate(record.input);
        is_missing = access(input, F_OK) != 0 && errno == ENOENT;
        free(input);
    }
    buffer_clear(&room);
    free(path);
    return is_missing;
}

static bool take_suffix_of_result(struct text *name)
{
    return text_take_end(name, TEXT(STAMP_SUFFIX)) || text_take_end(name, TEXT(SCORES_SUFFIX)) ||
           text_take_end(name, TEXT(FAULTS_SUFFIX));
}

static void sweep_state(int folder, const char *name, const char *result_folder)
{
    struct text base = text_of(name);
    bool is_stale = false;
    if (text_take_end(&base, TEXT(TEMPORARY_SUFFIX)))
        is_stale = true;
    else if (text_take_end(&base, TEXT(FAILURE_SUFFIX)))
        is_stale = has_no_input(result_folder, name);
    else if (take_suffix_of_result(&base))
        is_stale = has_no_result(result_folder, base);
    if (is_stale)
        remove_unless_stamp_is_locked(folder, name, ".", base);
}

/* Its name ends in its id. A finished part is not locked while it waits for the rest. */
static bool maker_lives(struct text name)
{
    text_take_until(&name, '-');
    const pid_t maker = (pid_t)strtol(name.bytes, NULL, 10);
    if (maker <= 0 || maker == getpid())
        return false;
    return kill(maker, 0) == 0 || errno != ESRCH;
}

static void sweep_beside_results(int folder, const char *name)
{
    struct text base = text_of(name);
    if (!text_take_end(&base, TEXT(TEMPORARY_SUFFIX)))
        return;
    if (text_take(&base, TEXT(NEWBORN_PREFIX)))
        remove_unless_stamp_is_locked(folder, name, STATE_FOLDER, base);
    else if (text_take(&base, TEXT(STATELESS_PREFIX)) && !maker_lives(base))
        remove_unless_locked(folder, name, name);
}

/* NULL if it cannot be read. */
static DIR *open_folder(const char *path)
{
    const int descriptor = links_open(path, O_RDONLY | O_DIRECTORY, "", &(struct error){0});
    DIR *folder = descriptor == NO_DESCRIPTOR ? NULL : fdopendir(descriptor);
    if (!folder)
        file_close(descriptor);
    return folder;
}

static void sweep_state_folder(const char *result_folder)
{
    char *path = path_within(result_folder, STATE_FOLDER);
    DIR *folder = open_folder(path);
    free(path);
    if (!folder)
        return;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        sweep_state(dirfd(folder), entry->d_name, result_folder);
    closedir(folder);
}

void sweep_folder(const char *result_folder)
{
    sweep_state_folder(result_folder);
    DIR *folder = open_folder(path_or_dot(result_folder));
    if (!folder)
        return;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        sweep_beside_results(dirfd(folder), entry->d_name);
    closedir(folder);
}
