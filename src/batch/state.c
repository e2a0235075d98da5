#include "batch/state.h"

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

enum { STATE_FORMAT = 1, MAX_RECORD_TEXT = 256, MAX_PLAIN_NAME = 200 };

uint64_t file_version(const struct stat *status)
{
    /* Not the device: its number differs between boots, and between the clients of one server. */
    const int64_t parts[] = {
        (int64_t)status->st_ino, status->st_size,        status->st_mtim.tv_sec,
        status->st_mtim.tv_nsec, status->st_ctim.tv_sec, status->st_ctim.tv_nsec,
    };
    return text_hash((struct text){(const char *)parts, sizeof parts});
}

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
        string_format("%.*s.puzzlebatch/", (int)(name.bytes - state->result), state->result);
    state->record = string_format("%s%s.state", state->folder, base);
    state->temporary = string_format("%s%s.tmp", state->folder, base);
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
    free(state->record);
    free(state->temporary);
}

static bool make_folder(const struct state *state, struct error *error)
{
    char *parent = path_folder(state->result);
    struct stat status;
    bool made = path_make_folders(parent, error);
    if (made && mkdir(state->folder, 0777) == 0) {
        /* Whoever may write results here must be able to lock them. */
        if (stat(path_or_dot(parent), &status) == 0)
            chmod(state->folder, (status.st_mode & 07777) | S_IRWXU);
    } else if (made && errno != EEXIST) {
        made = fail_system(error, "cannot write %s", state->result);
    }
    free(parent);
    return made;
}

bool state_lock(struct state *state, bool wait, bool *busy, struct error *error)
{
    for (*busy = false; make_folder(state, error);) {
        state->lock = open(state->record, O_RDWR | O_CREAT | O_NOFOLLOW, 0666);
        if (state->lock < 0 || flock(state->lock, LOCK_EX | (wait ? 0 : LOCK_NB)) != 0) {
            *busy = errno == EWOULDBLOCK;
            return *busy || fail_system(error, "cannot write %.400s: cannot lock %.400s",
                                        state->result, state->record);
        }
        /* A lock on a file that was deleted while we waited keeps nobody out. */
        struct stat locked, named;
        if (fstat(state->lock, &locked) == 0 && stat(state->record, &named) == 0 &&
            file_is_same(&locked, &named))
            return true;
        unlock(state);
    }
    return false;
}

static struct text format_record(char out[MAX_RECORD_TEXT], struct recipe recipe,
                                 const struct stat *result)
{
    snprintf(out, MAX_RECORD_TEXT,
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
    const int record = state->lock >= 0 ? state->lock : open(state->record, O_RDONLY | O_NONBLOCK);
    if (record < 0)
        return false;
    char found[MAX_RECORD_TEXT], expected[MAX_RECORD_TEXT];
    const ssize_t size = pread(record, found, sizeof found, 0);
    if (record != state->lock)
        close(record);
    return size > 0 &&
           text_equal((struct text){found, (size_t)size}, format_record(expected, recipe, &result));
}

bool state_record(const struct state *state, struct recipe recipe, const struct stat *result,
                  struct error *error)
{
    /* No sync: a record that a crash loses costs one rerun. */
    char text[MAX_RECORD_TEXT];
    const struct text record = format_record(text, recipe, result);
    return (file_write(state->lock, record) && ftruncate(state->lock, (off_t)record.size) == 0) ||
           fail_system(error, "cannot record %s as current", state->result);
}

void state_tidy(struct state *state)
{
    bool busy;
    struct error ignored;
    if (access(state->temporary, F_OK) == 0 && state_lock(state, false, &busy, &ignored) && !busy)
        unlink(state->temporary);
    unlock(state);
}
