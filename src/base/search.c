#include "base/search.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/map.h"
#include "base/path.h"

struct search {
    const struct pattern_visitor *visitor;
    struct error *error;
    bool has_failed;
    size_t start_size;  /* of the folder that it began in */
    struct map visited; /* folders with the rest of the pattern, which several ** reach often */
};

struct listing {
    struct dirent **entries;
    int count;
};

/* A folder that may be entered but not listed can still be asked for one name, as it was typed. */
static char *find_only_name(const char *folder, const char *pattern)
{
    if (!strpbrk(pattern, WILDCARDS "\\"))
        return string_duplicate(pattern);
    char *name = pattern_example(pattern);
    char *folded = pattern_fold_extension(name);
    const bool stands_in = strcmp(folded, pattern) == 0 && access(path_or_dot(folder), R_OK) != 0;
    free(folded);
    if (stands_in)
        return name;
    free(name);
    return NULL;
}

/* A folder that is not there is as good as empty. */
static struct listing list_folder(struct search *search, const char *folder)
{
    struct listing listing = {0};
    listing.count = scandir(path_or_dot(folder), &listing.entries, NULL, alphasort);
    if (listing.count >= 0)
        return listing;
    if (errno != ENOENT && errno != ENOTDIR) {
        error_set_system(search->error, "%s: cannot read a folder", path_or_dot(folder));
        search->has_failed = true;
    }
    return (struct listing){0};
}

static void listing_clear(struct listing *listing)
{
    for (int i = 0; i < listing->count; i++)
        free(listing->entries[i]);
    free(listing->entries);
}

/* False if it has been done before. */
static bool begin_visit(struct search *search, const char *folder, const char *pattern)
{
    char *visit = string_format("%zu %s", strlen(pattern), folder);
    const bool is_first = !map_find(&search->visited, text_of(visit));
    map_put(&search->visited, text_of(visit), 0);
    free(visit);
    return is_first;
}

/* A link to a folder could lead in a circle. */
static bool is_true_folder(const char *folder, const struct dirent *entry)
{
    if (entry->d_type != DT_UNKNOWN)
        return entry->d_type == DT_DIR;
    struct stat status;
    char *path = path_within(folder, entry->d_name);
    const bool is_folder = lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
    free(path);
    return is_folder;
}

/* NOLINTBEGIN(misc-no-recursion): each round goes one folder deeper */

static void search_in(struct search *search, const char *folder, const char *pattern);

/* Goes on from a name that matched. The `rest` of the pattern is nothing, or a slash and more. */
static void follow(struct search *search, const char *folder, const char *name, const char *rest)
{
    const struct pattern_visitor *visitor = search->visitor;
    char *path = string_format("%s%s%s", folder, name, *rest ? "/" : "");
    if (*rest)
        search_in(search, path, rest + strspn(rest, "/"));
    else if (visitor->match)
        visitor->match(visitor->context, path);
    free(path);
}

static void search_at_any_depth(struct search *search, const char *folder, const char *pattern)
{
    if (!begin_visit(search, folder, pattern))
        return;
    search_in(search, folder, pattern);
    struct listing listing = list_folder(search, folder);
    for (int i = 0; i < listing.count; i++) {
        const struct dirent *entry = listing.entries[i];
        if (*entry->d_name == '.' || !is_true_folder(folder, entry))
            continue;
        char *below = string_format("%s%s/", folder, entry->d_name);
        if (!fences_have(search->visitor->fences, text_of(below + search->start_size)))
            search_at_any_depth(search, below, pattern);
        free(below);
    }
    listing_clear(&listing);
}

static void search_in(struct search *search, const char *folder, const char *pattern)
{
    if (pattern_begins_deep(pattern)) {
        search_at_any_depth(search, folder, pattern + strlen(ANY_FOLDERS));
        return;
    }
    if (search->visitor->folder)
        search->visitor->folder(search->visitor->context, folder);

    const char *rest = pattern + strcspn(pattern, "/");
    char *first = text_duplicate(text_between(pattern, rest));
    char *name = find_only_name(folder, first);
    if (name) {
        follow(search, folder, name, rest);
    } else {
        struct listing listing = list_folder(search, folder);
        for (int i = 0; i < listing.count; i++)
            if (pattern_matches(first, listing.entries[i]->d_name))
                follow(search, folder, listing.entries[i]->d_name, rest);
        listing_clear(&listing);
    }
    free(name);
    free(first);
}

/* NOLINTEND(misc-no-recursion) */

bool pattern_search(const char *folder, const char *pattern, const struct pattern_visitor *visitor,
                    struct error *error)
{
    struct search search = {.visitor = visitor, .error = error, .start_size = strlen(folder)};
    search_in(&search, folder, pattern);
    map_clear(&search.visited);
    return !search.has_failed;
}
