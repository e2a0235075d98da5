#include "store/custody.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_NOTE_SIZE = 16 << 10 };

uint64_t custody_note_settings(const struct custody *custody, struct text text)
{
    return custody->settings ^ text_hash(text);
}

/* A result has a stamp too, so the text must also be a note's. */
static bool reads_like_note(struct text text)
{
    const struct text line = text_take_line(&text);
    return text.size == 0 && memmem(line.bytes, line.size, ": ", 2);
}

/* The stamp has a hash of the text, which vouches for a note even in a copy of its folder. */
static bool is_our_note(const struct request *request, const struct custody *custody)
{
    struct buffer contents = {0};
    bool is_ours = request->found.is_stamped &&
                   file_read_small(request->path, MAX_NOTE_SIZE, &contents) &&
                   reads_like_note(buffer_text(&contents));
    if (is_ours && !request->found.is_untouched)
        is_ours = request->found.settings == custody_note_settings(custody, buffer_text(&contents));
    buffer_clear(&contents);
    return is_ours;
}

bool custody_spares_input(const struct custody *custody, const struct stat *status,
                          struct error *error)
{
    if (custody->input && S_ISREG(status->st_mode) && file_is_same(status, custody->input))
        return fail(error, "the output is the input itself");
    return true;
}

static struct request make_request(const struct state *state, uint64_t family)
{
    return (struct request){.path = state->result, .family = family, .found = state_find(state)};
}

static bool ask(const struct custody *custody, const struct request *request, struct error *error)
{
    struct stat status;
    const bool exists = stat(request->path, &status) == 0;
    if (exists && !custody_spares_input(custody, &status, error))
        return false;
    if (!custody->permits(custody->context, request, error))
        return false;
    if (!exists || (status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) != 0)
        return true;
    errno = EACCES;
    return fail_system(error, "cannot write %s, which is read-only", request->path);
}

bool custody_check(const struct custody *custody, const struct state *state, uint64_t family,
                   struct error *error)
{
    const struct request request = make_request(state, family);
    return state_check_links(state, error) && ask(custody, &request, error);
}

bool custody_is_spoken_for(const struct custody *custody, const char *path, uint64_t family)
{
    struct state state;
    state_init(&state, path);
    const struct request request = make_request(&state, family);
    const bool is_free = custody->permits(custody->context, &request, &(struct error){0});
    state_clear(&state);
    return !is_free;
}

/* True if the file that is there holds something that the replacement would destroy. */
static bool is_someone_s_work(const struct custody *custody, const struct request *request,
                              const struct replacement *replacement)
{
    const struct finding *found = &request->found;
    if (!found->exists || found->is_empty)
        return false;
    const bool is_ours = custody->is_note ? is_our_note(request, custody) : found->is_untouched;
    return !is_ours && !files_have_same_bytes(request->path, replacement->temporary);
}

static bool replaces_as_a_shell_does(const struct custody *custody, const struct state *state,
                                     const struct finding *found)
{
    if (custody->is_note)
        return false;
    const bool is_redirected =
        custody->redirected && strcmp(custody->redirected, state->named) == 0;
    return custody->keeps_no_state || (is_redirected && !found->is_stamped);
}

static bool keep(const struct custody *custody, const char *path, struct error *error)
{
    if (custody->is_note)
        return fail(error, "no failure note is written, since %s is not one of ours", path);
    char *backup = backup_make(custody->backups, path, error);
    if (!backup)
        return false;
    outcome_say(custody->outcome, MESSAGE_WARNING, 0,
                "%.400s was not as puzzlebatch left it, so it is kept as %.400s", path, backup);
    free(backup);
    return true;
}

bool custody_replace(const struct custody *custody, struct state *state, uint64_t family,
                     struct replacement *replacement, struct error *error)
{
    const struct request request = make_request(state, family);
    if (!ask(custody, &request, error))
        return false;
    const bool must_keep = !replaces_as_a_shell_does(custody, state, &request.found) &&
                           is_someone_s_work(custody, &request, replacement);
    if (must_keep && !keep(custody, request.path, error))
        return false;

    struct stat coming;
    if (stat(replacement->temporary, &coming) != 0)
        return fail_system(error, "cannot write %s", state->result);
    return state_announce(state, &coming, family, error) &&
           replacement_commit(replacement, &state->version, error);
}

static bool may_remove(const struct custody *custody, const struct state *state, uint64_t family)
{
    const struct request request = make_request(state, family);
    const bool is_part = request.found.family != 0;
    if (!request.found.exists || is_part != (family != 0))
        return false;
    const bool is_ours =
        custody->is_note ? is_our_note(&request, custody) : request.found.is_untouched;
    return is_ours && ask(custody, &request, &(struct error){0});
}

static bool remove_under_lock(const struct custody *custody, struct state *state, uint64_t family,
                              struct error *error)
{
    bool is_busy;
    if (!state_lock(state, false, &is_busy, error))
        return false;
    /* Another process may have replaced it before the lock was ours. */
    if (is_busy || !may_remove(custody, state, family))
        return true;
    if (unlink(state->result) != 0 && errno != ENOENT)
        return fail_system(error, "cannot remove %s", state->result);
    unlink(state->stamp);
    return true;
}

bool custody_remove(const struct custody *custody, const char *path, uint64_t family,
                    struct error *error)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    struct state state;
    state_init(&state, path);
    bool succeeded = true;
    if (may_remove(custody, &state, family))
        succeeded = remove_under_lock(custody, &state, family, error);
    state_clear(&state);
    return succeeded;
}
