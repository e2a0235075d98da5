#include "run/paths.h"

#include <assert.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/braces.h"
#include "base/path.h"
#include "run/placeholders.h"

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
    char *target = path_follow_links(path);
    char *folder = path_folder(target);
    char *canonical = path_within(canonical_folder(paths, folder), path_name(target));
    free(folder);
    free(target);
    return keep(paths, canonical);
}

const char *paths_locate(struct paths *paths, const char *given)
{
    return path_is_standard(given) ? given : keep(paths, path_within(paths->job->folder, given));
}

const char *paths_fill(struct paths *paths, const char *output, const char *input,
                       const struct path_set *set)
{
    return keep(paths, placeholders_fill(output, input, set));
}

static const char *pattern_of(struct paths *paths, const char *output)
{
    return keep(paths, placeholders_pattern(output));
}

static void note_if_it_exists(void *context, const char *path)
{
    bool *is_found = context;
    if (access(path, F_OK) == 0)
        *is_found = true;
}

/* A relative pattern is sought from `folder`. */
static bool has_match(const char *folder, const char *pattern)
{
    bool is_found = false;
    const struct pattern_visitor visitor = {.match = note_if_it_exists, .context = &is_found};
    /* A folder that cannot be read is told of when it is needed. */
    (void)pattern_search(*pattern == '/' ? "" : folder, pattern, &visitor, &(struct error){0});
    return is_found;
}

/* The path as far as the end of the name that `within` points into. */
static const char *through_name(struct paths *paths, const char *path, const char *within)
{
    return keep(paths, text_duplicate(text_between(path, within + strcspn(within, "/"))));
}

bool paths_check_spelling(struct paths *paths, const char *folder, const char *path,
                          struct error *error)
{
    const char *doubtful = placeholders_find_foreign(path);
    if (!doubtful)
        return true;
    if (has_match(folder, pattern_of(paths, through_name(paths, path, doubtful))))
        return true;
    return fail(error,
                "%.400s would be made with that very name, since nothing here expands '%c'; "
                "write the path out, with " STEM " for the input's name",
                path, *doubtful);
}

/* The set of the one file that is called so. */
static struct path_set name_file(struct paths *paths, size_t task, const char *given)
{
    struct path_set set = {.task = task, .shown = paths_locate(paths, given)};
    set.folder = keep(paths, path_folder(set.shown));
    set.fixed_size = strlen(set.folder);
    set.anchor = paths_canonical(paths, set.shown);
    set.prefix = text_of(set.anchor);
    return set;
}

/* The start of the name that `within` points into. */
static const char *start_of_name(const char *path, const char *within)
{
    while (within > path && within[-1] != '/')
        within--;
    return within;
}

/* `rest` is the end of `given`, from its first name that varies; and `glob` stands for that. */
static struct path_set name_files(struct paths *paths, size_t task, const char *given,
                                  const char *rest, const char *glob)
{
    struct path_set set = {.task = task, .shown = paths_locate(paths, given), .glob = glob};
    set.fixed_size = strlen(set.shown) - strlen(rest);
    set.folder = keep(paths, text_duplicate(text_at(set.shown, set.fixed_size)));
    set.anchor = canonical_folder(paths, set.folder);

    struct buffer pattern = {0};
    pattern_add_literal(&pattern, text_of(set.anchor));
    buffer_add_string(&pattern, glob);
    set.pattern = keep(paths, buffer_string(&pattern));
    const struct text plain_start = text_at(glob, strcspn(glob, WILDCARDS "\\"));
    set.prefix =
        text_of(keep(paths, string_format("%s%.*s", set.anchor, TEXT_FORMAT(plain_start))));
    return set;
}

static void add_output(struct paths *paths, size_t task, const char *given)
{
    const char *placeholder = placeholders_find(given);
    if (!placeholder) {
        path_sets_add(&paths->outputs, name_file(paths, task, given));
        return;
    }
    const char *rest = start_of_name(given, placeholder);
    struct path_set set = name_files(paths, task, given, rest, pattern_of(paths, rest));
    set.has_parts = has_part(rest);
    path_sets_add(&paths->outputs, set);
}

static bool exists(struct paths *paths, const char *given)
{
    return access(paths_locate(paths, given), F_OK) == 0;
}

static bool is_made_by_earlier_task(struct paths *paths, const char *given)
{
    const struct text start = text_of(paths_locate(paths, given));
    FOR_EACH(output, paths->outputs.sets)
        if (text_starts_with(text_of(output->shown), start))
            return true;
    return false;
}

/* NULL if there is none. The brackets of a folder that is really called "Class [3]" are none. */
static const char *find_wildcard(struct paths *paths, const char *given)
{
    const char *wildcard = strpbrk(given, WILDCARDS);
    while (wildcard) {
        const char *start = through_name(paths, given, wildcard);
        if (strpbrk(start, "*?") ||
            !(exists(paths, start) || is_made_by_earlier_task(paths, start)))
            return wildcard;
        wildcard = strpbrk(given + strlen(start), WILDCARDS);
    }
    return NULL;
}

static void add_with_plain_brackets(struct buffer *glob, struct text name)
{
    for (size_t i = 0; i < name.size; i++) {
        if (name.bytes[i] == '[' && !text_ends_with(buffer_text(glob), TEXT("\\")))
            buffer_add_byte(glob, '\\');
        buffer_add_byte(glob, name.bytes[i]);
    }
}

/* The pattern for what the user typed below `folder`. Brackets are text if some name has them. */
static const char *glob_of(struct paths *paths, const char *folder, const char *typed)
{
    struct buffer glob = {0};
    struct text rest = text_of(keep(paths, pattern_tidy(typed)));
    while (rest.size > 0) {
        const size_t start = glob.size;
        const struct text name = text_before(rest, text_find(rest, '/'));
        rest = text_from(rest, name.size);
        add_with_plain_brackets(&glob, name);
        if (text_has(name, '[') &&
            !has_match(folder, keep(paths, pattern_fold_extension(buffer_string(&glob))))) {
            glob.size = start;
            buffer_add(&glob, name);
        }
        if (text_take(&rest, TEXT("/")))
            buffer_add_byte(&glob, '/');
    }
    return keep(paths, pattern_fold_extension(keep(paths, buffer_string(&glob))));
}

static void add_input(struct paths *paths, size_t task, const char *given)
{
    const char *wildcard = find_wildcard(paths, given);
    if (!wildcard || exists(paths, given)) {
        path_sets_add(&paths->inputs, name_file(paths, task, given));
        return;
    }
    const char *rest = start_of_name(given, wildcard);
    const char *fixed = keep(paths, text_duplicate(text_between(given, rest)));
    const char *folder = keep(paths, path_within(paths->job->folder, fixed));
    path_sets_add(&paths->inputs,
                  name_files(paths, task, given, rest, glob_of(paths, folder, rest)));
}

/* True if a file or a folder really has that brace in its name. */
static bool is_literal(struct paths *paths, const char *given, const char *brace)
{
    const char *start = through_name(paths, given, brace);
    return exists(paths, start) || has_match(paths->job->folder, start);
}

static void add_inputs(struct paths *paths, size_t task, const char *given)
{
    const char *brace = braces_find(given);
    if (!brace || is_literal(paths, given, brace)) {
        add_input(paths, task, given);
        return;
    }
    struct alternatives alternatives = {0};
    const bool fits = braces_expand(given, &alternatives);
    assert(fits); /* the job has checked their number */
    const char *before_brace = keep(paths, text_duplicate(text_between(given, brace)));
    const char *above_brace = paths_locate(paths, keep(paths, path_folder(before_brace)));
    FOR_EACH(path, alternatives.texts) {
        add_input(paths, task, *path);
        struct path_set *set = &paths->inputs.sets.items[paths->inputs.sets.count - 1];
        set->is_alternative = true;
        if (text_starts_with(text_of(set->folder), text_of(above_brace)))
            set->fixed_size = strlen(above_brace) + strspn(set->folder + strlen(above_brace), "/");
    }
    alternatives_clear(&alternatives);
}

/* Keeps the task's deep globs out of the output's folder, where that lies below their start. */
static void fence_off(struct paths *paths, struct task_sets sets, const struct path_set *output)
{
    const char *folder = keep(paths, path_folder(output->anchor));
    for (size_t i = sets.first_of_questions; i < sets.end; i++) {
        struct path_set *input = &paths->inputs.sets.items[i];
        struct text below = text_of(folder);
        if (input->glob && text_take(&below, text_of(input->anchor)) && below.size > 0)
            input->fences.folders[input->fences.count++] = below.bytes;
    }
}

static void add_task(struct paths *paths, size_t index)
{
    const struct task *task = &paths->job->tasks[index];
    struct task_sets *sets = &paths->of_tasks[index];
    sets->first_of_questions = paths->inputs.sets.count;
    if (task->roster)
        add_inputs(paths, index, task->roster->text);
    sets->end_of_roster = paths->inputs.sets.count;
    for (size_t i = 0; i < task->questions.count; i++)
        add_inputs(paths, index, task->questions.at[i].text);
    sets->first = paths->inputs.sets.count;
    for (size_t i = sets->first_of_questions; i < sets->first; i++)
        paths->inputs.sets.items[i].holds_questions = true;
    for (size_t i = 0; i < task->input_count; i++)
        add_inputs(paths, index, task->inputs[i].text);
    sets->end = paths->inputs.sets.count;

    /* The outputs of a task that reads just one file are known in full. */
    const size_t set_count = sets->end - sets->first;
    const struct path_set *last = ARRAY_LAST(paths->inputs.sets);
    const bool reads_one_file = set_count == 1 && !last->glob;
    sets->share_table = task->may_share_table && !reads_one_file;
    for (int role = 0; role < OUTPUT_ROLES; role++) {
        if (!task->outputs[role])
            continue;
        const char *output = task->outputs[role]->text;
        if (reads_one_file)
            output = paths_fill(paths, output, last->shown, last);
        add_output(paths, index, output);
        if (role != OUTPUT_SCORES)
            fence_off(paths, *sets, &paths->outputs.sets.items[paths->outputs.sets.count - 1]);
    }
}

void paths_init(struct paths *paths, const struct job *job)
{
    *paths = (struct paths){.job = job};
    paths->of_tasks = pool_zeroed(&paths->pool, job->task_count, sizeof *paths->of_tasks);
    for (size_t i = 0; i < job->task_count; i++)
        add_task(paths, i);
}

void paths_clear(struct paths *paths)
{
    path_sets_clear(&paths->inputs);
    path_sets_clear(&paths->outputs);
    pool_clear(&paths->pool);
}

const struct path_set *paths_find_feeder(const struct paths *paths, const struct path_set *input)
{
    return path_sets_find_overlap(&paths->outputs, input, path_set_is_earlier);
}

bool paths_feed_questions(const struct paths *paths, size_t task)
{
    const struct task_sets sets = paths->of_tasks[task];
    for (size_t i = sets.first_of_questions; i < sets.first; i++)
        if (paths_find_feeder(paths, &paths->inputs.sets.items[i]))
            return true;
    return false;
}
