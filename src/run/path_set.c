#include "run/path_set.h"

#include <stdlib.h>

#include "base/path.h"
#include "io/formats.h"

struct text path_set_dir(const struct path_set *set, const char *input)
{
    const char *below = set ? input + set->fixed_size : "";
    struct text folders = text_between(below, path_name(below));
    text_take_end(&folders, TEXT("/"));
    return folders;
}

bool path_set_has(const struct path_set *set, const char *canonical)
{
    if (!set->glob)
        return strcmp(set->anchor, canonical) == 0;
    struct text below = text_of(canonical);
    return text_take(&below, text_of(set->anchor)) &&
           pattern_matches_within(set->glob, below.bytes, set->fences);
}

bool path_set_search(const struct path_set *set, struct pattern_visitor visitor,
                     struct error *error)
{
    visitor.fences = set->fences;
    return pattern_search(set->folder, set->glob, &visitor, error);
}

bool path_set_passes_over(const struct path_set *set, const char *path)
{
    static const char *const endings[] = {"~", ".part", ".filepart", ".crdownload"};
    if (!set->glob)
        return false;
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (path_has_extension(path, endings[i]) && !path_has_extension(set->shown, endings[i]))
            return true;
    return format_is_lock_file(path);
}

void path_sets_add(struct path_sets *sets, struct path_set set)
{
    const uint64_t *earlier = map_find(&sets->last_by_prefix, set.prefix);
    set.earlier = earlier ? *earlier : NO_SET;
    map_put(&sets->last_by_prefix, set.prefix, sets->sets.count);
    sets->has_prefix_size[(uint8_t)set.prefix.size] = true;
    ARRAY_PUSH(sets->sets, set);
}

void path_sets_clear(struct path_sets *sets)
{
    free(sets->sets.items);
    map_clear(&sets->last_by_prefix);
}

bool path_set_is_earlier(const struct path_set *set, size_t task)
{
    return set->task < task;
}

bool path_set_is_no_later(const struct path_set *set, size_t task)
{
    return set->task <= task;
}

/* The last set that has just that prefix, or NO_SET. */
static size_t find_by_prefix(const struct path_sets *sets, struct text prefix)
{
    if (!sets->has_prefix_size[(uint8_t)prefix.size])
        return NO_SET;
    const uint64_t *last = map_find(&sets->last_by_prefix, prefix);
    return last ? *last : NO_SET;
}

const struct path_set *path_sets_find(const struct path_sets *sets, const char *canonical,
                                      set_filter *counts, size_t task)
{
    if (*canonical != '/')
        return NULL; /* a standard stream */
    const size_t size = strlen(canonical);
    for (size_t prefix_size = 1; prefix_size <= size; prefix_size++) {
        size_t index = find_by_prefix(sets, text_at(canonical, prefix_size));
        while (index != NO_SET) {
            const struct path_set *set = &sets->sets.items[index];
            if (counts(set, task) && path_set_has(set, canonical))
                return set;
            index = set->earlier;
        }
    }
    return NULL;
}

/* True if all of `other`, which has a pattern, lies in a folder that the set does not enter. */
static bool keeps_out_of(const struct path_set *set, const struct path_set *other)
{
    struct text below = text_of(other->anchor);
    if (!text_take(&below, text_of(set->anchor)))
        return false;
    bool is_fenced = false;
    for (size_t i = 0; i < set->fences.count; i++)
        if (text_starts_with(below, text_of(set->fences.folders[i])))
            is_fenced = true;
    if (!is_fenced)
        return false;
    /* Its glob may still lead there by name. */
    char *example = pattern_example(other->pattern);
    const bool enters = path_set_has(set, example);
    free(example);
    return !enters;
}

/* The second has a pattern. */
static bool sets_overlap(const struct path_set *set, const struct path_set *other)
{
    const bool begin_alike = text_starts_with(set->prefix, other->prefix) ||
                             text_starts_with(other->prefix, set->prefix);
    if (!begin_alike)
        return false;
    if (!set->pattern)
        return path_set_has(other, set->anchor);
    if (keeps_out_of(set, other) || keeps_out_of(other, set))
        return false;
    return patterns_overlap(set->pattern, other->pattern);
}

const struct path_set *path_sets_find_overlap(const struct path_sets *sets,
                                              const struct path_set *other, set_filter *counts)
{
    if (!other->pattern)
        return path_sets_find(sets, other->anchor, counts, other->task);
    FOR_EACH(set, sets->sets)
        if (set != other && counts(set, other->task) && sets_overlap(set, other))
            return set;
    return NULL;
}
