#include "store/state.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "config.h"
#include "store/permissions.h"

#define STATE_FOLDER ".puzzlebatch"
#define STAMP_SUFFIX ".state"
#define TEMPORARY_SUFFIX ".tmp"

enum { STATE_FORMAT = 1, MAX_STAMP_TEXT = 256, MAX_PLAIN_NAME = 200 };

void state_init(struct state *state, const char *output)
{
    *state = (struct state){.result = path_follow_links(output), .lock = -1};
    const struct text name = text_of(path_name(state->result));
    /* A name that is near the file system's limit has no room for a suffix. */
    char *base = name.size <= MAX_PLAIN_NAME
                     ? text_duplicate(name)
                     : string_format("%.*s-%016" PRIx64,
                                     TEXT_FORMAT(text_clip(name, MAX_PLAIN_NAME)), text_hash(name));
    state->folder =
        string_format("%.*s" STATE_FOLDER, (int)(name.bytes - state->result), state->result);
    state->stamp = string_format("%s/%s" STAMP_SUFFIX, state->folder, base);
    state->temporary = string_format("%s/%s" TEMPORARY_SUFFIX, state->folder, base);
    free(base);
}

static void unlock(struct state *state)
{
    if (state->lock >= 0)
        close(state->lock);
    state->lock = -1;
}

void state_clear(struct state *state)
{
    unlock(state);
    free(state->result);
    free(state->folder);
    free(state->stamp);
    free(state->temporary);
}

/*
 * Whoever may write results in a folder must be able to lock them, also after another user has. So
 * what is ours follows that folder, even if it was opened to others only later.
 */
static void share_like_parent(int descriptor, const struct state *state)
{
    char *parent = path_folder(state->result);
    struct stat model, ours;
    if (stat(path_or_dot(parent), &model) == 0 && fstat(descriptor, &ours) == 0 &&
        (geteuid() == 0 || geteuid() == ours.st_uid) &&
        (S_ISDIR(ours.st_mode) || ours.st_nlink == 1)) {
        /* In a sticky folder nobody replaces another's result, or has any business with its stamp.
         */
        const mode_t for_stamp =
            (model.st_mode & (model.st_mode & S_ISVTX ? 0644 : 0666)) | S_IRUSR | S_IWUSR;
        permissions_copy(descriptor, path_or_dot(parent), &model,
                         S_ISDIR(ours.st_mode) ? (model.st_mode & 07777) | S_IRWXU : for_stamp);
    }
    free(parent);
}

static bool make_folder(const struct state *state, struct error *error)
{
    char *parent = path_folder(state->result);
    const bool made = path_make_folders(parent, error);
    free(parent);
    if (!made)
        return false;
    struct stat status;
    if (lstat(state->folder, &status) == 0 && S_ISREG(status.st_mode))
        unlink(state->folder);
    if (mkdir(state->folder, 0777) != 0 && errno != EEXIST)
        return fail_system(error, "cannot write %s", state->result);
    const int folder = open(state->folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (folder >= 0) {
        share_like_parent(folder, state);
        close(folder);
    }
    return true;
}

bool state_is_locked(const struct state *state)
{
    return file_is_at(state->lock, state->stamp);
}

bool state_lock(struct state *state, bool wait, bool *busy, struct error *error)
{
    *busy = false;
    for (unlock(state); make_folder(state, error); unlock(state)) {
        /* A stamp that we may not write is replaced, though only once its holder is done. */
        state->lock = open(state->stamp, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
        const int refusal = state->lock < 0 ? errno : 0;
        if (refusal)
            state->lock = open(state->stamp, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
        /* NFS gives a reader only a shared lock, which waits for the holder just as well. */
        if (state->lock >= 0 &&
            flock(state->lock, (refusal ? LOCK_SH : LOCK_EX) | (wait ? 0 : LOCK_NB)) != 0) {
            *busy = errno == EWOULDBLOCK;
            return *busy || fail_system(error, "cannot lock %s", state->stamp);
        }
        /* A lock on a file that was deleted while we waited keeps nobody out. */
        if (state->lock >= 0 && !state_is_locked(state))
            continue;
        if (!refusal) {
            share_like_parent(state->lock, state);
            return true;
        }
        const bool is_in_the_way = refusal == EACCES || refusal == EISDIR || refusal == ELOOP;
        if (!is_in_the_way || remove(state->stamp) != 0) {
            errno = refusal;
            return fail_system(error, "cannot write %.400s: cannot open %.400s", state->result,
                               state->stamp);
        }
    }
    return false;
}

static struct text format_stamp(char out[MAX_STAMP_TEXT], struct recipe recipe,
                                const struct stat *result)
{
    snprintf(out, MAX_STAMP_TEXT,
             "format %d\nversion %s\nsettings %016" PRIx64 "\ninput %016" PRIx64
             "\nresult %016" PRIx64 "\n",
             STATE_FORMAT, PACKAGE_VERSION, recipe.settings, recipe.input_version,
             file_version(result));
    return text_of(out);
}

bool state_is_current(const struct state *state, struct recipe recipe)
{
    struct stat result;
    if (stat(state->result, &result) != 0)
        return false;
    /* Where flock() is emulated, closing a second descriptor could release our lock. */
    const int stamp =
        state->lock >= 0 ? state->lock : open(state->stamp, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (stamp < 0)
        return false;
    char found[MAX_STAMP_TEXT], expected[MAX_STAMP_TEXT];
    const ssize_t size = pread(stamp, found, sizeof found, 0);
    if (stamp != state->lock)
        close(stamp);
    return size > 0 &&
           text_equal((struct text){found, (size_t)size}, format_stamp(expected, recipe, &result));
}

bool state_stamp(const struct state *state, struct recipe recipe, struct error *error)
{
    /* No sync: a stamp that a crash loses costs one rerun. */
    char text[MAX_STAMP_TEXT];
    const struct text stamp = format_stamp(text, recipe, &state->committed);
    return (file_write(state->lock, stamp) && ftruncate(state->lock, (off_t)stamp.size) == 0) ||
           fail_system(error, "cannot note %s as current", state->result);
}

/* Removes `name`, unless the stamp whose name begins with `base` is locked. */
static void remove_unless_locked(int folder, const char *name, struct text base)
{
    char *stamp = string_format("%.*s" STAMP_SUFFIX, TEXT_FORMAT(base));
    const int lock = openat(folder, stamp, O_RDWR | O_NOFOLLOW | O_CLOEXEC);
    struct stat status;
    if (lock < 0 ? errno == ENOENT
                 : flock(lock, LOCK_EX | LOCK_NB) == 0 && fstat(lock, &status) == 0 &&
                       status.st_nlink > 0)
        unlinkat(folder, name, 0);
    if (lock >= 0)
        close(lock);
    free(stamp);
}

static bool has_no_result(const char *result_folder, struct text base)
{
    char *result = string_format("%s%.*s", result_folder, TEXT_FORMAT(base));
    const bool missing =
        base.size <= MAX_PLAIN_NAME && access(result, F_OK) != 0 && errno == ENOENT;
    free(result);
    return missing;
}

void state_sweep(const char *result_folder)
{
    char *path = path_within(result_folder, STATE_FOLDER);
    DIR *folder = opendir(path);
    free(path);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const char *suffix = strrchr(entry->d_name, '.');
        if (!suffix)
            continue;
        const struct text base = {entry->d_name, (size_t)(suffix - entry->d_name)};
        if (strcmp(suffix, TEMPORARY_SUFFIX) == 0 ||
            (strcmp(suffix, STAMP_SUFFIX) == 0 && has_no_result(result_folder, base)))
            remove_unless_locked(dirfd(folder), entry->d_name, base);
    }
    closedir(folder);
}
