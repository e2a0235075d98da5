#include "run/unread.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "base/path.h"

struct search {
    struct plan *plan;
    const struct path_set *inbox;
    struct map seen; /* the paths of the inputs, and in canonical spelling those of the others */
    void (*visit)(void *context, const char *path);
    void *context;
};

/* A pipe or a broken link is no input, whatever its name. */
static bool has_use(struct plan *plan, const char *canonical, bool is_regular)
{
    const size_t last_task = plan->paths.job->task_count - 1;
    if (path_sets_find(&plan->paths.outputs, canonical, path_set_is_no_later, last_task))
        return true;
    return is_regular && plan_needs(plan, last_task, canonical);
}

static void consider(void *context, const char *path)
{
    struct search *search = context;
    if (map_find(&search->seen, text_of(path)) || path_set_passes_over(search->inbox, path))
        return;
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    /* A file that has been moved since the listing is in no inbox. */
    if (exists ? S_ISDIR(status.st_mode) : lstat(path, &status) != 0)
        return;
    const char *canonical = paths_canonical(&search->plan->paths, path);
    if (map_find(&search->seen, text_of(canonical)))
        return;
    map_put(&search->seen, text_of(canonical), 0);
    if (!has_use(search->plan, canonical, S_ISREG(status.st_mode)))
        search->visit(search->context, path);
}

/* The pass has told of a folder that cannot be read. */
static void search_folder(void *search, const char *folder)
{
    const struct pattern_visitor visitor = {.match = consider, .context = search};
    (void)pattern_search(folder, "*", &visitor, &(struct error){0});
}

void unread_visit(struct plan *plan, void (*visit)(void *context, const char *path), void *context)
{
    struct search search = {.plan = plan, .visit = visit, .context = context};
    FOR_EACH(file, plan->files)
        if (file->input)
            map_put(&search.seen, text_of(file->input), 0);
    const struct pattern_visitor visitor = {.folder = search_folder, .context = &search};
    FOR_EACH(set, plan->paths.inputs.sets) {
        search.inbox = set;
        if (set->glob && !set->holds_questions)
            (void)path_set_search(set, visitor, &(struct error){0});
    }
    map_clear(&search.seen);
}
