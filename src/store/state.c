#include "store/state.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/file.h"
#include "base/links.h"
#include "base/memory.h"
#include "base/path.h"
#include "config.h"
#include "store/permissions.h"

enum { STATE_FORMAT = 1, MAX_STAMP_TEXT = 256 };

/* A name that is near the file system's limit has no room for a suffix. The caller frees it. */
static char *shorten(struct text name)
{
    if (name.size <= MAX_PLAIN_NAME)
        return text_duplicate(name);
    const struct text start = text_clip(name, MAX_PLAIN_NAME);
    return string_format("%.*s-%016" PRIx64, TEXT_FORMAT(start), text_hash(name));
}

void state_init(struct state *state, const char *output)
{
    *state = (struct state){.named = string_duplicate(output),
                            .result = path_follow_links(output),
                            .lock = NO_DESCRIPTOR};
    const struct text name = text_of(path_name(state->result));
    char *base = shorten(name);
    state->folder =
        string_format("%.*s" STATE_FOLDER, (int)(name.bytes - state->result), state->result);
    state->stamp = string_format("%s/%s" STAMP_SUFFIX, state->folder, base);
    state->temporary = string_format("%s/%s" TEMPORARY_SUFFIX, state->folder, base);
    state->scores = string_format("%s/%s" SCORES_SUFFIX, state->folder, base);
    state->faults = string_format("%s/%s" FAULTS_SUFFIX, state->folder, base);
    state->failure = string_format("%s/%s" FAILURE_SUFFIX, state->folder, base);
    free(base);
}

void state_forgo(struct state *state)
{
    char *folder = path_folder(state->result);
    const uint64_t name = text_hash(text_of(path_name(state->result)));
    free(state->temporary);
    state->temporary = string_format("%s" STATELESS_PREFIX "%016" PRIx64 "-%d" TEMPORARY_SUFFIX,
                                     folder, name, (int)getpid());
    state->is_forgone = true;
    free(folder);
}

void state_unlock(struct state *state)
{
    file_close(state->lock);
    state->lock = NO_DESCRIPTOR;
}

void state_clear(struct state *state)
{
    state_unlock(state);
    free(state->named);
    free(state->result);
    free(state->folder);
    free(state->stamp);
    free(state->temporary);
    free(state->scores);
    free(state->faults);
    free(state->failure);
}

bool state_check_links(const struct state *state, struct error *error)
{
    struct stat named, followed;
    if (!links_check(state->named, &named, error))
        return false;
    if (strcmp(state->named, state->result) == 0)
        return true;
    if (!links_check(state->result, &followed, error))
        return false;
    if (file_is_same(&named, &followed))
        return true;
    errno = EAGAIN;
    return fail_system(error, "cannot write %s, which now leads elsewhere", state->named);
}

static bool can_create(const char *path)
{
    char *folder = path_nearest_folder(path);
    const bool is_writable = faccessat(AT_FDCWD, folder, W_OK | X_OK, AT_EACCESS) == 0;
    free(folder);
    return is_writable;
}

bool state_check_folders(const struct state *state, struct error *error)
{
    if (!can_create(state->result) || !can_create(state->temporary))
        return fail_system(error, "cannot write %s", state->result);
    return true;
}

/* A file with a second name may be someone else's, linked here to get at its mode. */
static bool may_share(const struct stat *ours)
{
    const bool is_owner = geteuid() == 0 || geteuid() == ours->st_uid;
    return is_owner && (S_ISDIR(ours->st_mode) || ours->st_nlink == 1);
}

static mode_t shared_mode(const struct stat *ours, mode_t of_parent)
{
    if (S_ISDIR(ours->st_mode))
        return (of_parent & 07777) | S_IRWXU;
    /* In a sticky folder nobody replaces another's result, or has any business with its stamp. */
    const mode_t most = of_parent & S_ISVTX ? 0644 : 0666;
    return (of_parent & most) | S_IRUSR | S_IWUSR;
}

/*
 * Whoever may write results in a folder must be able to lock them, also after another user has. So
 * what is ours follows that folder, even if it was opened to others only later. A failure here
 * keeps nobody but those others out, and they are told then.
 */
static void share_like_parent(int descriptor, const struct state *state)
{
    char *folder = path_folder(state->result);
    const char *parent = path_or_dot(folder);
    struct stat model, ours;
    if (stat(parent, &model) == 0 && fstat(descriptor, &ours) == 0 && may_share(&ours)) {
        const mode_t mode = shared_mode(&ours, model.st_mode);
        if (!permissions_are_copied(descriptor, &ours, parent, &model, mode))
            permissions_copy(descriptor, parent, &model, mode);
    }
    free(folder);
}

static bool make_folder(const struct state *state, struct error *error)
{
    if (!path_make_folders_for(state->result, error))
        return false;
    struct stat status;
    const bool exists = lstat(state->folder, &status) == 0;
    if (exists && S_ISLNK(status.st_mode) && !links_check(state->folder, &status, error))
        return false;
    if (exists && S_ISREG(status.st_mode))
        return fail(error, "cannot write %.400s, since a file is called %.400s; rename that",
                    state->result, state->folder);
    if (mkdir(state->folder, 0777) != 0 && errno != EEXIST)
        return fail_system(error, "cannot write %s", state->result);
    return true;
}

static int open_folder(const struct state *state)
{
    return open(state->folder, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static bool prepare_folder(const struct state *state, struct error *error)
{
    int folder = open_folder(state);
    if (folder == NO_DESCRIPTOR) {
        if (!make_folder(state, error))
            return false;
        folder = open_folder(state);
    }
    if (folder != NO_DESCRIPTOR)
        share_like_parent(folder, state);
    file_close(folder);
    return true;
}

bool state_is_locked(const struct state *state)
{
    return file_is_at(state->lock, state->stamp);
}

enum locking { LOCKING_HELD, LOCKING_BUSY, LOCKING_FAILED, LOCKING_AGAIN };

static enum locking take_lock(const struct state *state, int operation, bool wait,
                              struct error *error)
{
    if (!wait)
        operation |= LOCK_NB;
    if (flock(state->lock, operation) == 0) {
        /* A lock on a file that was deleted while we waited keeps nobody out. */
        return state_is_locked(state) ? LOCKING_HELD : LOCKING_AGAIN;
    }
    if (errno == EWOULDBLOCK)
        return LOCKING_BUSY;
    error_set_system(error, "cannot lock %s", state->stamp);
    return LOCKING_FAILED;
}

/* A stamp that we may not write is removed, though only once its holder is done. */
static enum locking remove_foreign_stamp(struct state *state, int refusal, bool wait,
                                         struct error *error)
{
    state->lock = open(state->stamp, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    if (state->lock != NO_DESCRIPTOR) {
        /* NFS gives a reader only a shared lock, which waits for the holder just as well. */
        const enum locking locking = take_lock(state, LOCK_SH, wait, error);
        if (locking != LOCKING_HELD)
            return locking;
    }
    const bool is_in_the_way = refusal == EACCES || refusal == EISDIR || refusal == ELOOP;
    if (is_in_the_way && remove(state->stamp) == 0)
        return LOCKING_AGAIN;
    errno = refusal;
    error_set_system(error, "cannot write %.400s: cannot open %.400s", state->result, state->stamp);
    return LOCKING_FAILED;
}

static enum locking try_to_lock(struct state *state, bool wait, struct error *error)
{
    state_unlock(state);
    if (!prepare_folder(state, error))
        return LOCKING_FAILED;
    state->lock = open(state->stamp, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (state->lock == NO_DESCRIPTOR)
        return remove_foreign_stamp(state, errno, wait, error);
    return take_lock(state, LOCK_EX, wait, error);
}

bool state_lock(struct state *state, bool wait, bool *busy, struct error *error)
{
    if (!state_check_links(state, error))
        return false;
    if (state->is_forgone) {
        *busy = false;
        return path_make_folders_for(state->result, error);
    }
    enum locking locking = LOCKING_AGAIN;
    while (locking == LOCKING_AGAIN)
        locking = try_to_lock(state, wait, error);
    if (locking == LOCKING_HELD)
        share_like_parent(state->lock, state);
    *busy = locking == LOCKING_BUSY;
    return locking != LOCKING_FAILED;
}

static struct text format_stamp(char out[MAX_STAMP_TEXT], const struct state *state,
                                struct recipe recipe)
{
    int size = sprintf(out,
                       "format %d\nversion %s\nsettings %016" PRIx64 "\ninput %016" PRIx64
                       "\nresult %016" PRIx64 "\n",
                       STATE_FORMAT, PACKAGE_VERSION, recipe.settings, recipe.input_version,
                       state->version);
    if (recipe.family)
        size += sprintf(out + size, "family %016" PRIx64 "\n", recipe.family);
    if (state->part_count > 0)
        size += sprintf(out + size, "parts %" PRIu64 "\n", state->part_count);
    return text_at(out, (size_t)size);
}

/* It is empty if it cannot be read, and ends with a NUL. */
static struct text read_stamp(char out[MAX_STAMP_TEXT], const struct state *state)
{
    /* Where flock() is emulated, closing a second descriptor could release our lock. */
    const bool is_open = state->lock != NO_DESCRIPTOR;
    const int stamp = is_open ? state->lock : open(state->stamp, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    ssize_t size = 0;
    if (stamp != NO_DESCRIPTOR)
        size = pread(stamp, out, MAX_STAMP_TEXT - 1, 0);
    if (!is_open)
        file_close(stamp);
    size = MAX(size, 0);
    out[size] = '\0';
    return text_at(out, (size_t)size);
}

void state_look(struct state *state)
{
    struct stat result;
    state->version = stat(state->result, &result) == 0 ? file_version(&result) : 0;
}

/* The number on the line that begins with `name`, or 0. */
static uint64_t read_line(const char *stamp, const char *name, int base)
{
    char start[MAX_STAMP_TEXT];
    const int size = snprintf(start, sizeof start, "\n%s ", name);
    const char *line = strstr(stamp, start);
    return line ? strtoull(line + size, NULL, base) : 0;
}

bool state_is_current(struct state *state, struct recipe recipe)
{
    char found[MAX_STAMP_TEXT], expected[MAX_STAMP_TEXT];
    struct text stamp = read_stamp(found, state);
    if (state->version == 0 || !text_take(&stamp, format_stamp(expected, state, recipe)))
        return false;
    state->rows = read_line(found, "rows", 10);
    state->has_faults = read_line(found, "faults", 10) != 0;
    return text_starts_with(stamp, TEXT("rows "));
}

uint64_t state_read_part_count(const struct state *state)
{
    char stamp[MAX_STAMP_TEXT];
    read_stamp(stamp, state);
    return read_line(stamp, "parts", 10);
}

/* Unlike a version, it outlasts a rename, a new mode or link, and a copy that keeps the dates. */
static uint64_t signature_of(const struct stat *status)
{
    const int64_t parts[] = {status->st_size, status->st_mtim.tv_sec, status->st_mtim.tv_nsec};
    return text_hash(BYTES_OF(parts));
}

struct finding state_find(const struct state *state)
{
    struct stat status;
    if (stat(state->result, &status) != 0)
        return (struct finding){.exists = false};
    char stamp[MAX_STAMP_TEXT];
    read_stamp(stamp, state);
    const uint64_t made = read_line(stamp, "result", 16);
    const uint64_t signature = read_line(stamp, "mark", 16);
    return (struct finding){
        .exists = true,
        .is_empty = status.st_size == 0,
        .is_stamped = made != 0 || signature != 0,
        .is_untouched = made == file_version(&status) || signature == signature_of(&status),
        .counts_rows = strstr(stamp, "\nrows ") != NULL,
        .settings = read_line(stamp, "settings", 16),
        .input_version = read_line(stamp, "input", 16),
        .family = read_line(stamp, "family", 16),
    };
}

/* No sync: a stamp that a crash loses costs one rerun. */
static bool write_stamp(const struct state *state, struct recipe recipe)
{
    if (state->is_forgone)
        return true;
    char text[MAX_STAMP_TEXT];
    struct text stamp = format_stamp(text, state, recipe);
    stamp.size += (size_t)sprintf(text + stamp.size, "rows %" PRIu64 "\nfaults %d\n", state->rows,
                                  state->has_faults);
    if (state->signature != 0)
        stamp.size += (size_t)sprintf(text + stamp.size, "mark %016" PRIx64 "\n", state->signature);
    const off_t old_size = lseek(state->lock, 0, SEEK_END);
    if (lseek(state->lock, 0, SEEK_SET) != 0 || !file_write(state->lock, stamp))
        return false;
    return old_size <= (off_t)stamp.size || ftruncate(state->lock, (off_t)stamp.size) == 0;
}

bool state_announce(struct state *state, const struct stat *coming, uint64_t family,
                    struct error *error)
{
    state_look(state);
    state->signature = signature_of(coming);
    if (!write_stamp(state, (struct recipe){.family = family}))
        return fail_system(error, "cannot write %s", state->result);
    return true;
}

bool state_stamp(const struct state *state, struct recipe recipe, struct error *error)
{
    if (!write_stamp(state, recipe))
        return fail_system(error, "cannot note %s as current", state->result);
    return true;
}
