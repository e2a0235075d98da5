#include "store/leftovers.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/search.h"

enum { MAX_NAMED = 5 };

struct pruning {
    const struct family *family;
    uint64_t count;
    const struct overwrite_policy *policy;
    void (*take)(struct pruning *pruning, const char *path);
    struct buffer names; /* of the first that stay */
    size_t staying;
    struct error *error; /* of a check */
};

static void remove_or_name(struct pruning *pruning, const char *path)
{
    const uint64_t family = pruning->family->id;
    /* One that cannot be removed is named with the rest. */
    (void)overwrite_remove(pruning->policy, path, family, &(struct error){0});
    if (access(path, F_OK) != 0 || overwrite_is_spoken_for(pruning->policy, path, family))
        return;
    if (pruning->staying < MAX_NAMED)
        buffer_add_item(&pruning->names, text_of(path));
    pruning->staying++;
}

static void visit(void *context, const char *path)
{
    struct pruning *pruning = context;
    uint64_t number;
    if (!family_has(pruning->family, path, &number))
        return;
    char *name = family_name_part(pruning->family, number);
    const bool is_wanted = number >= 1 && number <= pruning->count && strcmp(name, path) == 0;
    free(name);
    if (!is_wanted)
        pruning->take(pruning, path);
}

static void prune_by_listing(struct pruning *pruning)
{
    const struct family *family = pruning->family;
    char *folder = text_duplicate(text_at(family->path, family->fixed_size));
    char *pattern = family_pattern(family);
    const struct pattern_visitor visitor = {.match = visit, .context = pruning};
    /* Leftovers that cannot be listed do no harm to the result. */
    (void)pattern_search(folder, pattern, &visitor, &(struct error){0});
    free(folder);
    free(pattern);
}

static bool part_exists(const struct family *family, uint64_t number)
{
    char *path = family_name_part(family, number);
    const bool exists = access(path, F_OK) == 0;
    free(path);
    return exists;
}

/* The last goes first, so that a kill leaves no gap that would hide the others. */
static void prune_by_number(struct pruning *pruning, uint64_t old_count)
{
    uint64_t last = MAX(pruning->count, old_count);
    while (part_exists(pruning->family, last + 1))
        last++;
    for (uint64_t number = last; number > pruning->count; number--) {
        char *path = family_name_part(pruning->family, number);
        pruning->take(pruning, path);
        free(path);
    }
}

static void prune(struct pruning *pruning, uint64_t old_count)
{
    if (pruning->family->has_siblings)
        prune_by_number(pruning, old_count);
    else
        prune_by_listing(pruning);
}

static void check(struct pruning *pruning, const char *path)
{
    const struct overwrite_policy *policy = pruning->policy;
    if (pruning->staying > 0 || overwrite_is_spoken_for(policy, path, pruning->family->id))
        return;
    if (!policy->check_loss(path, NULL, pruning->error))
        pruning->staying++;
}

bool leftovers_check(const struct family *family, uint64_t count, uint64_t old_count,
                     const struct overwrite_policy *policy, struct error *error)
{
    struct pruning pruning = {
        .family = family, .count = count, .policy = policy, .take = check, .error = error};
    if (policy->check_loss)
        prune(&pruning, old_count);
    return pruning.staying == 0;
}

char *leftovers_remove(const struct family *family, uint64_t count, uint64_t old_count,
                       const struct overwrite_policy *policy)
{
    struct pruning pruning = {
        .family = family, .count = count, .policy = policy, .take = remove_or_name};
    prune(&pruning, old_count);
    if (pruning.staying == 0)
        return NULL;

    if (pruning.staying > MAX_NAMED)
        buffer_format(&pruning.names, " and %zu more", pruning.staying - MAX_NAMED);
    char *warning = string_format("not among the parts of %s, and left in place: %s", family->path,
                                  buffer_string(&pruning.names));
    buffer_clear(&pruning.names);
    return warning;
}
