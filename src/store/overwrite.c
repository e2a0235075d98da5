#include "store/overwrite.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

uint64_t overwrite_note_settings(const struct overwrite_policy *policy, struct text text)
{
    return policy->settings ^ text_hash(text);
}

/* A result has a stamp too, so the text must also be a note's. */
static bool reads_like_note(struct text text)
{
    const struct text line = text_take_line(&text);
    return text.size == 0 && memmem(line.bytes, line.size, ": ", 2);
}

/* The stamp has a hash of the text, which vouches for a note even in a copy of its folder. */
static bool is_our_note(const struct target *target, const struct overwrite_policy *policy)
{
    struct buffer contents = {0};
    bool is_ours = target->found.is_stamped &&
                   file_read_small(target->path, MAX_NOTE_SIZE, &contents) &&
                   reads_like_note(buffer_text(&contents));
    if (is_ours && !target->found.is_untouched)
        is_ours = target->found.settings == overwrite_note_settings(policy, buffer_text(&contents));
    buffer_clear(&contents);
    return is_ours;
}

bool overwrite_spares_input(const struct overwrite_policy *policy, const struct stat *status,
                            struct error *error)
{
    if (policy->input && S_ISREG(status->st_mode) && file_is_same(status, policy->input))
        return fail(error, "the output is the input itself");
    return true;
}

static struct target find_target(const struct state *state, uint64_t family)
{
    return (struct target){.path = state->result, .family = family, .found = state_find(state)};
}

static bool ask(const struct overwrite_policy *policy, const struct target *target,
                struct error *error)
{
    struct stat status;
    const bool exists = stat(target->path, &status) == 0;
    if (exists && !overwrite_spares_input(policy, &status, error))
        return false;
    if (!policy->permits(policy->context, target, error))
        return false;
    if (!exists || (status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) != 0)
        return true;
    errno = EACCES;
    return fail_system(error, "cannot write %s, which is read-only", target->path);
}

bool overwrite_check(const struct overwrite_policy *policy, const struct state *state,
                     uint64_t family, struct error *error)
{
    const struct target target = find_target(state, family);
    return state_check_links(state, error) && ask(policy, &target, error);
}

bool overwrite_check_replacement(const struct overwrite_policy *policy, const struct state *state,
                                 uint64_t family, const struct replacement *replacement,
                                 struct error *error)
{
    if (!overwrite_check(policy, state, family, error))
        return false;
    return !policy->check_loss || policy->check_loss(state->result, replacement->temporary, error);
}

bool overwrite_is_spoken_for(const struct overwrite_policy *policy, const char *path,
                             uint64_t family)
{
    struct state state;
    state_init(&state, path);
    const struct target target = find_target(&state, family);
    const bool is_free = policy->permits(policy->context, &target, &(struct error){0});
    state_clear(&state);
    return !is_free;
}

/* True if the file that is there holds something that the replacement would destroy. */
static bool holds_work_of_others(const struct overwrite_policy *policy, const struct target *target,
                                 const struct replacement *replacement)
{
    const struct finding *found = &target->found;
    if (!found->exists || found->is_empty)
        return false;
    const bool is_ours = policy->is_note ? is_our_note(target, policy) : found->is_untouched;
    return !is_ours && !files_have_same_bytes(target->path, replacement->temporary);
}

static bool replaces_as_a_shell_does(const struct overwrite_policy *policy,
                                     const struct state *state, const struct finding *found)
{
    if (policy->is_note)
        return false;
    const bool is_redirected = policy->redirected && strcmp(policy->redirected, state->named) == 0;
    return policy->keeps_no_state || (is_redirected && !found->is_stamped);
}

static bool keep(const struct overwrite_policy *policy, const char *path, struct error *error)
{
    if (policy->is_note)
        return fail(error, "no failure note is written, since %s is not one of ours", path);
    char *backup = backup_make(policy->backups, path, error);
    if (!backup)
        return false;
    outcome_say(policy->outcome, MESSAGE_WARNING, 0,
                "%.400s was not as puzzlebatch left it, so it is kept as %.400s", path, backup);
    free(backup);
    return true;
}

bool overwrite_replace(const struct overwrite_policy *policy, struct state *state, uint64_t family,
                       struct replacement *replacement, struct error *error)
{
    const struct target target = find_target(state, family);
    if (!ask(policy, &target, error))
        return false;
    const bool must_keep = !replaces_as_a_shell_does(policy, state, &target.found) &&
                           holds_work_of_others(policy, &target, replacement);
    if (must_keep && !keep(policy, target.path, error))
        return false;

    struct stat coming;
    if (stat(replacement->temporary, &coming) != 0)
        return fail_system(error, "cannot write %s", state->result);
    return state_announce(state, &coming, family, error) &&
           replacement_rename(replacement, &state->version, error);
}

static bool may_remove(const struct overwrite_policy *policy, const struct state *state,
                       uint64_t family)
{
    const struct target target = find_target(state, family);
    const bool is_part = target.found.family != 0;
    if (!target.found.exists || is_part != (family != 0))
        return false;
    const bool is_ours = policy->is_note ? is_our_note(&target, policy) : target.found.is_untouched;
    return is_ours && ask(policy, &target, &(struct error){0});
}

static bool remove_under_lock(const struct overwrite_policy *policy, struct state *state,
                              uint64_t family, struct error *error)
{
    bool is_busy;
    if (!state_lock(state, false, &is_busy, error))
        return false;
    /* Another process may have replaced it before the lock was ours. */
    if (is_busy || !may_remove(policy, state, family))
        return true;
    if (unlink(state->result) != 0 && errno != ENOENT)
        return fail_system(error, "cannot remove %s", state->result);
    unlink(state->stamp);
    return true;
}

bool overwrite_remove(const struct overwrite_policy *policy, const char *path, uint64_t family,
                      struct error *error)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    struct state state;
    state_init(&state, path);
    bool succeeded = true;
    if (may_remove(policy, &state, family))
        succeeded = remove_under_lock(policy, &state, family, error);
    state_clear(&state);
    return succeeded;
}
