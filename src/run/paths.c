#include "run/paths.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/path.h"
#include "base/pattern.h"

static const char *keep(struct paths *paths, char *string)
{
    return pool_adopt(&paths->pool, string);
}

static const char *canonical_folder(struct paths *paths, const char *folder)
{
    /* Thousands of results often share a folder. */
    if (!paths->last_folder || strcmp(paths->last_folder, folder) != 0) {
        paths->last_folder = keep(paths, string_duplicate(folder));
        paths->last_canonical_folder = keep(paths, path_canonical_folder(folder));
    }
    return paths->last_canonical_folder;
}

const char *paths_canonical(struct paths *paths, const char *path)
{
    if (path_is_standard(path))
        return path;
    char *target = path_follow_links(path), *folder = path_folder(target);
    char *canonical = path_within(canonical_folder(paths, folder), path_name(target));
    free(folder);
    free(target);
    return keep(paths, canonical);
}

const char *paths_locate(struct paths *paths, const char *given)
{
    return path_is_standard(given) ? given : keep(paths, path_within(paths->job->folder, given));
}

/* With no input, it makes a pattern of all the names that there can be. */
const char *paths_fill(struct paths *paths, const char *output, const char *input)
{
    const bool is_standard = path_is_standard(output);
    struct buffer out = {0};
    while (*output) {
        const bool is_stem = text_starts_with(text_of(output), TEXT(STEM));
        if (is_stem)
            buffer_add(&out, input ? path_stem(input) : TEXT("*"));
        else
            (input ? buffer_add : pattern_add_literal)(&out, (struct text){output, 1});
        output += is_stem ? strlen(STEM) : 1;
    }
    /* An input called "-.csv" must not send its result to standard output. */
    const char *filled = keep(paths, buffer_string(&out));
    return path_is_standard(filled) && !is_standard ? "./-" : filled;
}

/* The first character that seems meant to be expanded, or NULL. */
static const char *find_unexpanded(const char *path)
{
    for (const char *c = path; *c; c++) {
        const size_t word = strspn(c + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_");
        if ((*c == '$' && (word > 0 || c[1] == '{' || c[1] == '(')) ||
            (*c == '%' && word > 1 && c[word + 1] == '%') ||
            (*c == '{' && strchr(c, '}') && !text_starts_with(text_of(c), TEXT(STEM))) ||
            (*c == '~' && c == path && strchr(c, '/')) || *c == '*' || *c == '\\')
            return c;
    }
    return NULL;
}

static void note_if_it_exists(void *exists, const char *path)
{
    *(bool *)exists |= access(path, F_OK) == 0;
}

bool paths_check_spelling(struct paths *paths, const char *folder, const char *path,
                          struct error *error)
{
    const char *doubtful = find_unexpanded(path);
    if (!doubtful)
        return true;
    const struct text through_name = {path, (size_t)(doubtful - path) + strcspn(doubtful, "/")};
    bool exists = false;
    pattern_search(*path == '/' ? "" : folder,
                   paths_fill(paths, keep(paths, text_duplicate(through_name)), NULL),
                   &(struct pattern_visitor){note_if_it_exists, NULL, &exists}, error);
    return exists ||
           fail(error,
                "%.400s would be made with that very name, since nothing here expands '%c'; "
                "write the path out, with " STEM " for the input's name",
                path, *doubtful);
}

/* `varying` points to the first wildcard or placeholder in `given`, or is NULL. */
static void add_set(struct paths *paths, struct path_sets *sets, size_t task, const char *given,
                    const char *varying)
{
    struct path_set set = {task, paths_locate(paths, given)};
    const char *rest = varying ? varying : given + strlen(given);
    while (rest > given && rest[-1] != '/')
        rest--;
    set.folder =
        keep(paths, text_duplicate((struct text){set.shown, strlen(set.shown) - strlen(rest)}));
    set.anchor = varying ? canonical_folder(paths, set.folder) : paths_canonical(paths, set.shown);
    if (varying) {
        struct buffer pattern = {0};
        set.glob = sets == &paths->inputs ? rest : paths_fill(paths, rest, NULL);
        pattern_add_literal(&pattern, text_of(set.anchor));
        buffer_add_string(&pattern, set.glob);
        set.pattern = keep(paths, buffer_string(&pattern));
    }
    const uint64_t *earlier = map_find(&sets->last_by_anchor, text_of(set.anchor));
    set.earlier = earlier ? *earlier : SIZE_MAX;
    map_put(&sets->last_by_anchor, text_of(set.anchor), sets->sets.count);
    ARRAY_PUSH(sets->sets, set);
}

void paths_init(struct paths *paths, const struct job *job)
{
    *paths = (struct paths){job};
    for (size_t i = 0; i < job->task_count; i++) {
        const struct task *task = &job->tasks[i];
        /* A file that is really called "round [2].csv" is not a glob. */
        const char *wildcard = task->input ? strpbrk(task->input, WILDCARDS) : NULL;
        if (wildcard && access(paths_locate(paths, task->input), F_OK) == 0)
            wildcard = NULL;
        if (task->input)
            add_set(paths, &paths->inputs, i, task->input, wildcard);
        const char *output = wildcard
                                 ? task->output
                                 : paths_fill(paths, task->output, task->input ? task->input : "");
        add_set(paths, &paths->outputs, i, output, wildcard ? strstr(output, STEM) : NULL);
    }
}

void paths_clear(struct paths *paths)
{
    free(paths->inputs.sets.items);
    free(paths->outputs.sets.items);
    map_clear(&paths->inputs.last_by_anchor);
    map_clear(&paths->outputs.last_by_anchor);
    pool_clear(&paths->pool);
}

bool path_set_has(const struct path_set *set, const char *canonical)
{
    return set->pattern ? pattern_matches(set->pattern, canonical)
                        : strcmp(set->anchor, canonical) == 0;
}

const struct path_set *path_sets_find(const struct path_sets *sets, const char *canonical,
                                      bool (*suits)(const struct path_set *, size_t), size_t task)
{
    /* Its anchor is the file itself, or a folder above it. */
    for (const char *end = canonical; *canonical == '/' && *end++;) {
        const struct text anchor = {canonical, (size_t)(end - canonical)};
        const uint64_t *last =
            end[-1] == '/' || !*end ? map_find(&sets->last_by_anchor, anchor) : NULL;
        for (size_t i = last ? *last : SIZE_MAX; i != SIZE_MAX; i = sets->sets.items[i].earlier)
            if (suits(&sets->sets.items[i], task) && path_set_has(&sets->sets.items[i], canonical))
                return &sets->sets.items[i];
    }
    return NULL;
}

static bool is_earlier(const struct path_set *set, size_t task)
{
    return set->task < task;
}

bool paths_is_fed(const struct paths *paths, const struct path_set *input)
{
    if (!input->pattern)
        return path_sets_find(&paths->outputs, input->anchor, is_earlier, input->task);
    for (const struct path_set *output = paths->outputs.sets.items; output->task < input->task;
         output++)
        if (strncmp(input->anchor, output->anchor,
                    LESSER(strlen(input->anchor), strlen(output->anchor))) == 0 &&
            (output->pattern ? patterns_overlap(output->pattern, input->pattern)
                             : path_set_has(input, output->anchor)))
            return true;
    return false;
}
