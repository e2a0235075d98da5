#include "run/listing.h"

#include <errno.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "run/destinations.h"

/* Folders are no match for a glob, and nor are pipes, which could block a daemon for ever. */
bool plan_look(struct plan *plan, struct planned_file *file)
{
    if (!file->input)
        return true;
    struct stat status;
    bool found = lstat(file->input, &status) == 0;
    if (found && S_ISLNK(status.st_mode)) {
        plan_reserve(plan, file->task,
                     file->input); /* no glob's pattern would tell where it leads */
        found = stat(file->input, &status) == 0;
    }
    const bool is_missing = !found && (errno == ENOENT || errno == ENOTDIR);
    file->input_version = found ? file_version(&status) : 0;
    file->size = found ? (uint64_t)status.st_size : 0;
    file->was_regular = found && S_ISREG(status.st_mode) && !path_is_standard(file->input);
    if (file->set->glob)
        file->has_gone = found ? !file->was_regular : is_missing;
    return !file->has_gone;
}

/* Its folder may be a link that a wildcard matched, and then no pattern tells where it lies. */
static void reserve_if_linked(struct plan *plan, const struct planned_file *file)
{
    const struct path_set *set = file->set;
    if (set->glob && strchr(set->glob, '/') &&
        !path_set_has(set, paths_canonical(&plan->paths, file->input)))
        plan_reserve(plan, file->task, file->input);
}

static size_t find_maker(struct plan *plan, const struct planned_file *file)
{
    if (file->task == 0)
        return NO_FILE;
    const uint64_t *maker =
        map_find(&plan->by_output, text_of(paths_canonical(&plan->paths, file->input)));
    if (maker && plan->files.items[*maker].task < file->task)
        return *maker;
    return NO_FILE;
}

/*
 * True for an earlier task's result whose input has gone. A file with no stamp is the user's, and
 * one that has changed since its stamp may be either, so it gets a clash.
 */
static bool is_orphan(struct plan *plan, struct planned_file *file)
{
    if (file->task == 0 || file->maker != NO_FILE)
        return false;
    const char *canonical = paths_canonical(&plan->paths, file->input);
    const struct path_set *output =
        path_sets_find(&plan->paths.outputs, canonical, path_set_is_earlier, file->task);
    if (!output)
        return false;
    struct state state;
    state_init(&state, canonical);
    const struct finding found = state_find(&state);
    state_clear(&state);
    if (!found.is_stamped || destinations_find_family(plan, found.family, canonical))
        return false;

    /* Its input may only be out of sight. */
    if (plan->tasks[output->task].is_incomplete)
        plan->tasks[file->task].is_incomplete = true;
    if (found.is_untouched && file->set->glob)
        return true;
    file->clash =
        "a result lay here whose input has gone; delete this file, or rename it if it is an input";
    return false;
}

static struct text input_key(struct buffer *key, const struct path_set *set, const char *path)
{
    buffer_format(key, "%zu %s", set->task, path);
    return buffer_text(key);
}

static size_t find_file(const struct plan *plan, const struct path_set *set, const char *path)
{
    struct buffer key = {0};
    const uint64_t *index = map_find(&plan->by_input, input_key(&key, set, path));
    buffer_clear(&key);
    return index ? *index : NO_FILE;
}

static size_t append_file(struct plan *plan, const struct path_set *set, const char *path,
                          bool is_foreseen)
{
    struct planned_file file = {.task = set->task, .set = set, .input = path};
    if (!plan_look(plan, &file) && !is_foreseen)
        return NO_FILE;
    file.input = PLAN_FORMAT(plan, "%s", path);
    file.maker = find_maker(plan, &file);
    if (is_orphan(plan, &file))
        return NO_FILE;
    reserve_if_linked(plan, &file);
    const size_t index = plan->files.count;
    struct buffer key = {0};
    map_put(&plan->by_input, input_key(&key, set, path), index);
    buffer_clear(&key);
    ARRAY_PUSH(plan->files, file);
    return index;
}

static size_t add_file(struct plan *plan, const struct path_set *set, const char *path,
                       bool is_foreseen)
{
    const size_t known = find_file(plan, set, path);
    if (known != NO_FILE)
        return known;
    if (path_set_passes_over(set, path))
        return NO_FILE;
    return append_file(plan, set, path, is_foreseen);
}

struct listing {
    struct plan *plan;
    const struct path_set *input;
    size_t count;
};

static void add_match(void *context, const char *path)
{
    struct listing *listing = context;
    if (add_file(listing->plan, listing->input, path, false) != NO_FILE)
        listing->count++;
}

/* Adds the results that the files before `end` would make, and that the glob would then match. */
static void add_foreseen(struct listing *listing, size_t end)
{
    struct plan *plan = listing->plan;
    const struct path_set *input = listing->input;
    for (size_t i = 0; i < end; i++) {
        const struct planned_file *earlier = &plan->files.items[i];
        const enum output_role role = plan_main_output(plan, i);
        const char *result = earlier->canonical[role];
        if (!earlier->pending || earlier->task >= input->task || !path_set_has(input, result))
            continue;
        if (access(earlier->outputs[role], F_OK) == 0)
            continue; /* the search has found it */
        const char *path = PLAN_FORMAT(plan, "%s%s", input->folder, result + strlen(input->anchor));
        if (add_file(plan, input, path, true) != NO_FILE)
            listing->count++;
    }
}

bool plan_add_input(struct plan *plan, const struct path_set *input, size_t *count,
                    struct error *error)
{
    const size_t first = plan->files.count;
    struct listing listing = {.plan = plan, .input = input};
    bool readable = true;
    if (input->glob) {
        const struct pattern_visitor visitor = {.match = add_match, .context = &listing};
        readable = path_set_search(input, visitor, error);
        if (plan->foresees)
            add_foreseen(&listing, first);
    } else {
        add_match(&listing, input->shown);
    }
    *count = listing.count;
    destinations_claim(plan, first);
    return readable;
}

void plan_add_grid(struct plan *plan, size_t task)
{
    const uint64_t rough_size = plan->paths.job->tasks[task].grid->row_count * MAX_DIGITS;
    ARRAY_PUSH(plan->files,
               (struct planned_file){.task = task, .maker = NO_FILE, .size = rough_size});
    destinations_claim(plan, plan->files.count - 1);
}

void plan_add_table(struct plan *plan, size_t task)
{
    plan->tasks[task].table = plan->files.count;
    ARRAY_PUSH(plan->files, (struct planned_file){.task = task, .maker = NO_FILE});
    destinations_claim(plan, plan->files.count - 1);
}

size_t plan_find_or_add(struct plan *plan, const struct path_set *input, const char *path)
{
    const size_t first = plan->files.count;
    const size_t index = add_file(plan, input, path, false);
    destinations_claim(plan, first);
    return index;
}
