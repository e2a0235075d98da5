#include "store/parts.h"

#include <stdlib.h>

#include "base/path.h"
#include "store/leftovers.h"

struct part {
    struct state state;
    char *temporary;
    struct replacement replacement;
};

void parts_look(const struct family *family, struct state *all)
{
    all->part_count = state_read_part_count(all);
    all->version = 0;
    bool exists = true;
    for (uint64_t number = 1; exists && number <= all->part_count; number++) {
        struct stat status;
        char *path = family_name_part(family, number);
        exists = stat(path, &status) == 0;
        all->version = hash_combine(all->version, exists ? file_version(&status) : 0);
        free(path);
    }
}

static bool open_part(struct part *part, const struct audience *audience, struct error *error)
{
    const char *path = part->state.result;
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return fail(error, "cannot write %s, which is not a regular file", path);
    if (!state_check_links(&part->state, error) || !path_make_folders_for(path, error))
        return false;
    return replacement_open(&part->replacement, &part->state, part->temporary, audience, error);
}

bool parts_sync(struct parts *parts, struct error *error)
{
    for (; parts->synced_count < parts->list.count; parts->synced_count++) {
        struct replacement *replacement = &parts->list.items[parts->synced_count]->replacement;
        if (!replacement_sync(replacement, error))
            return false;
        replacement_set_aside(replacement);
    }
    return true;
}

struct replacement *parts_open_next(struct parts *parts, const struct family *family,
                                    const struct state *all, const struct audience *audience,
                                    struct error *error)
{
    const size_t waiting = parts->list.count - parts->synced_count;
    if (waiting >= replacements_per_batch() && !parts_sync(parts, error))
        return NULL;
    struct part *part = memory_zeroed(1, sizeof *part);
    ARRAY_PUSH(parts->list, part);
    char *path = family_name_part(family, parts->list.count);
    state_init(&part->state, path);
    free(path);
    if (all->is_forgone) {
        state_forgo(&part->state);
        part->temporary = string_duplicate(part->state.temporary);
    } else {
        part->temporary =
            string_format("%s/%s.%zu.tmp", all->folder, path_name(all->result), parts->list.count);
    }

    return open_part(part, audience, error) ? &part->replacement : NULL;
}

bool parts_check(const struct parts *parts, const struct family *family, const struct state *all,
                 const struct overwrite_policy *policy, struct error *error)
{
    FOR_EACH(each, parts->list) {
        const struct part *part = *each;
        if (!overwrite_check_replacement(policy, &part->state, family->id, &part->replacement,
                                         error))
            return false;
    }
    return leftovers_check(family, parts->list.count, state_read_part_count(all), policy, error);
}

/* A part is never current on its own, so the stamp that announces it is all that it needs. */
bool parts_rename(struct parts *parts, const struct family *family, struct state *all,
                  const struct overwrite_policy *policy, struct error *error)
{
    all->part_count = parts->list.count;
    all->version = 0;
    FOR_EACH(each, parts->list) {
        struct part *part = *each;
        bool busy;
        if (!state_lock(&part->state, true, &busy, error) ||
            !overwrite_replace(policy, &part->state, family->id, &part->replacement, error))
            return false;
        state_unlock(&part->state);
        all->version = hash_combine(all->version, part->state.version);
    }
    return true;
}

const char *parts_path(const struct parts *parts, size_t index)
{
    return parts->list.items[index]->state.result;
}

void parts_remove_leftovers(const struct family *family, const struct state *all,
                            const struct overwrite_policy *policy)
{
    char *warning = leftovers_remove(family, all->part_count, state_read_part_count(all), policy);
    if (warning)
        outcome_say(policy->outcome, MESSAGE_WARNING, 0, "%s", warning);
    free(warning);
}

void parts_clear(struct parts *parts)
{
    FOR_EACH(part, parts->list) {
        replacement_close(&(*part)->replacement);
        state_clear(&(*part)->state);
        free((*part)->temporary);
        free(*part);
    }
    free(parts->list.items);
    *parts = (struct parts){0};
}
