#include "store/cached_scores.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/packing.h"
#include "config.h"
#include "store/permissions.h"

static int create(const char *path, const struct audience *audience)
{
    unlink(path);
    const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file != NO_DESCRIPTOR && audience->model)
        permissions_copy(file, audience->model, &audience->status, audience->status.st_mode & 0666);
    return file;
}

bool cached_scores_write(const struct state *state, const struct cached_scores *cached,
                         const struct audience *audience, struct error *error)
{
    if (state->is_forgone)
        return true;
    const struct text scores = buffer_text(&cached->scores);
    struct buffer head = {0};
    buffer_add_string(&head, "format 2\nversion " PACKAGE_VERSION "\n");
    pack_count(&head, cached->recipe.settings);
    pack_count(&head, cached->recipe.input_version);
    pack_count(&head, cached->basis);
    pack_count(&head, text_hash(scores));

    const int file = create(state->scores, audience);
    bool is_written = file != NO_DESCRIPTOR;
    if (is_written) {
        is_written = file_write(file, buffer_text(&head)) && file_write(file, scores);
        if (close(file) != 0)
            is_written = false;
    }
    if (!is_written)
        error_set_system(error, "cannot note %s as current", state->result);
    buffer_clear(&head);
    return is_written;
}

static bool parse(struct text text, struct cached_scores *cached)
{
    const bool has_basis = text_take(&text, TEXT("format 2\n"));
    if (!has_basis && !text_take(&text, TEXT("format 1\n")))
        return false;
    text_take_until(&text, '\n'); /* the version */
    cached->recipe.settings = unpack_count(&text);
    cached->recipe.input_version = unpack_count(&text);
    cached->basis = has_basis ? unpack_count(&text) : 0;
    const uint64_t checksum = unpack_count(&text);
    cached->scores.size = 0;
    buffer_add(&cached->scores, text);
    return checksum == text_hash(text);
}

bool cached_scores_read(const struct state *state, struct cached_scores *cached)
{
    struct stat status;
    if (state->is_forgone || lstat(state->scores, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    struct buffer whole = {0};
    const bool is_whole = file_read_small(state->scores, (size_t)status.st_size, &whole) &&
                          parse(buffer_text(&whole), cached);
    buffer_clear(&whole);
    return is_whole;
}
