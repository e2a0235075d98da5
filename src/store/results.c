#include "store/results.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/links.h"

static void begin_state(const struct results *results, struct state *state, const char *path)
{
    state_init(state, path);
    if (results->policy->keeps_no_state)
        state_forgo(state);
}

bool results_add(struct results *results, const char *path, uint64_t member_of, bool files_only,
                 struct error *error)
{
    struct stat status;
    const int stream = file_descriptor_named(path);
    const bool is_inherited = stream != NO_DESCRIPTOR;
    const int outcome = is_inherited ? fstat(stream, &status) : stat(path, &status);
    const bool exists = outcome == 0;
    if (!exists && errno != ENOENT)
        return fail_system(error, "cannot write %s", path);
    if (exists && !overwrite_spares_input(results->policy, &status, error))
        return false;
    struct result result = {.path = path,
                            .is_stream = exists && (is_inherited || !S_ISREG(status.st_mode)),
                            .member_of = member_of,
                            .opened_stream = NO_DESCRIPTOR};
    if (result.is_stream && (S_ISDIR(status.st_mode) || files_only)) {
        errno = S_ISDIR(status.st_mode) ? EISDIR : ENOTSUP;
        return fail_system(error, "cannot write %s, which is not a regular file", path);
    }
    begin_state(results, &result.state, path);
    if (result.is_stream)
        results->has_stream = true;
    ARRAY_PUSH(results->files, result);
    return true;
}

void results_add_parts(struct results *results, const struct family *family)
{
    struct result result = {.path = family->path, .family = family, .opened_stream = NO_DESCRIPTOR};
    char *path = family_name_state(family);
    begin_state(results, &result.state, path);
    free(path);
    ARRAY_PUSH(results->files, result);
}

void results_clear(struct results *results)
{
    FOR_EACH(file, results->files)
        state_clear(&file->state);
    free(results->files.items);
}

bool results_are_current(struct results *results, struct recipe recipe)
{
    FOR_EACH(file, results->files) {
        if (file->family)
            parts_look(file->family, &file->state);
        else
            state_look(&file->state);
        if (file->is_stream || !state_is_current(&file->state, recipe))
            return false;
    }
    return true;
}

static bool check_place(const struct results *results, const struct result *file, bool is_dry_run,
                        struct error *error)
{
    char *path = file->family ? family_name_part(file->family, 1) : string_duplicate(file->path);
    const uint64_t family = file->family ? file->family->id : file->member_of;
    struct state state;
    begin_state(results, &state, path);
    bool is_free = overwrite_check(results->policy, &state, family, error);
    if (is_free && is_dry_run)
        is_free = state_check_folders(&state, error);
    state_clear(&state);
    free(path);
    return is_free;
}

bool results_check_places(const struct results *results, bool is_dry_run, struct error *error)
{
    FOR_EACH_FILE(file, results)
        if (!check_place(results, file, is_dry_run, error))
            return false;
    return true;
}

bool results_lock(struct results *results, bool wait, bool *busy, struct error *error)
{
    *busy = false;
    FOR_EACH_FILE(file, results) {
        if (state_is_locked(&file->state))
            continue;
        if (!state_lock(&file->state, wait, busy, error))
            return false;
        if (*busy)
            break;
    }
    return true;
}

bool results_are_locked(const struct results *results)
{
    FOR_EACH_FILE(file, results)
        if (!file->state.is_forgone && !state_is_locked(&file->state))
            return false;
    return true;
}

void results_unlock(struct results *results)
{
    FOR_EACH(file, results->files)
        state_unlock(&file->state);
}

static bool open_stream(struct result *file, struct error *error)
{
    struct stat status;
    int stream = file_descriptor_named(file->path);
    if (stream == NO_DESCRIPTOR) {
        char *failure = string_format("cannot write %s", file->path);
        stream = links_open(file->path, O_WRONLY, failure, error);
        file->opened_stream = stream;
        free(failure);
    } else if (!links_check(file->path, &status, error)) {
        return false;
    }
    if (stream == NO_DESCRIPTOR)
        return false;
    sink_open(&file->sink, file->path, stream);
    return true;
}

/* Of the whole file, or of its next part. NULL on failure. */
static struct replacement *open_replacement(struct results *results, struct result *file,
                                            struct error *error)
{
    const struct audience *audience = &results->policy->audience;
    if (file->family)
        return parts_open_next(&results->parts, file->family, &file->state, audience, error);
    if (!replacement_open(&file->whole, &file->state, file->state.temporary, audience, error))
        return NULL;
    return &file->whole;
}

static bool open_result(struct results *results, struct result *file, struct error *error)
{
    if (file->is_stream)
        return open_stream(file, error);
    file->replacement = open_replacement(results, file, error);
    if (!file->replacement)
        return false;
    sink_open(&file->sink, file->path, file->replacement->descriptor);
    return true;
}

static bool open_results(struct results *results, struct error *error)
{
    FOR_EACH(file, results->files)
        if (!open_result(results, file, error))
            return false;
    return true;
}

static bool finish_result(struct result *file, struct error *error)
{
    if (!sink_close(&file->sink, error))
        return false;
    if (!file->is_stream)
        replacement_finish(file->replacement);
    return true;
}

bool results_next_part(struct results *results, struct error *error)
{
    struct result *file = results->files.items;
    if (!finish_result(file, error))
        return false;
    return open_result(results, file, error);
}

static bool finish_results(struct results *results, struct error *error)
{
    FOR_EACH(file, results->files)
        if (!finish_result(file, error))
            return false;
    return true;
}

bool results_stamp(const struct results *results, struct recipe recipe, struct error *error)
{
    FOR_EACH_FILE(file, results)
        if (!state_stamp(&file->state, recipe, error))
            return false;
    return true;
}

void results_close(struct results *results)
{
    FOR_EACH(file, results->files) {
        /* One that is still open has failed already. */
        (void)sink_close(&file->sink, &(struct error){0});
        file_close(file->opened_stream);
        file->opened_stream = NO_DESCRIPTOR;
        replacement_close(&file->whole);
    }
    parts_clear(&results->parts);
}

bool results_write(struct results *results, results_writer *write, void *context,
                   struct error *error)
{
    const bool is_written = open_results(results, error) && write(context, results, error) &&
                            finish_results(results, error);
    if (!is_written)
        results_close(results);
    return is_written;
}

size_t results_count_open(const struct results *results)
{
    return results->files.count + results->parts.list.count - results->parts.synced_count;
}
