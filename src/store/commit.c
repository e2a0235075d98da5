#include "store/commit.h"

#include <errno.h>

#include "base/map.h"
#include "base/path.h"

static bool sync_files(struct results *results, struct error *error)
{
    FOR_EACH_FILE(file, results)
        if (!file->family && !replacement_sync(&file->whole, error))
            return false;
    return parts_sync(&results->parts, error);
}

static bool check_file(const struct results *results, const struct result *file,
                       struct error *error)
{
    if (file->family)
        return parts_check(&results->parts, file->family, &file->state, results->policy, error);
    return overwrite_check_replacement(results->policy, &file->state, file->member_of, &file->whole,
                                       error);
}

static bool rename_file(struct results *results, struct result *file, struct error *error)
{
    if (file->family)
        return parts_rename(&results->parts, file->family, &file->state, results->policy, error);
    return overwrite_replace(results->policy, &file->state, file->member_of, &file->whole, error);
}

static bool rename_files(struct results *results, struct error *error)
{
    FOR_EACH_FILE(file, results)
        if (!check_file(results, file, error))
            return false;
    FOR_EACH_FILE(file, results)
        if (!rename_file(results, file, error))
            return false;
    return true;
}

/* `synced` leads from each folder that has been tried to the errno of that, or 0. */
static bool sync_folder_once(struct map *synced, const char *path, struct error *error)
{
    const struct text folder = text_between(path, path_name(path));
    if (!map_find(synced, folder))
        map_put(synced, folder, path_sync_folder_of(path) ? 0 : (uint64_t)errno);
    errno = (int)*map_find(synced, folder);
    if (errno != 0)
        return fail_system(error, "wrote %s, but it may not be on disk yet", path);
    return true;
}

static bool sync_folders(const struct results *results, struct map *synced, struct error *error)
{
    for (size_t i = 0; i < results->parts.list.count; i++)
        if (!sync_folder_once(synced, parts_path(&results->parts, i), error))
            return false;
    FOR_EACH_FILE(file, results)
        if (!file->family && !sync_folder_once(synced, file->state.result, error))
            return false;
    return true;
}

static void conclude(const struct commit *commit)
{
    const struct result *first = commit->results->files.items;
    if (!commit->has_failed && first->family)
        parts_remove_leftovers(first->family, &first->state, commit->results->policy);
    results_close(commit->results);
}

void commit_together(struct commit *commits, size_t count)
{
    const struct commit *end = commits + count;
    for (struct commit *commit = commits; commit < end; commit++)
        commit->has_failed = !sync_files(commit->results, commit->error);
    for (struct commit *commit = commits; commit < end; commit++)
        if (!commit->has_failed)
            commit->has_failed = !rename_files(commit->results, commit->error);
    struct map synced = {0};
    for (struct commit *commit = commits; commit < end; commit++)
        if (!commit->has_failed)
            commit->has_failed = !sync_folders(commit->results, &synced, commit->error);
    map_clear(&synced);
    for (const struct commit *commit = commits; commit < end; commit++)
        conclude(commit);
}

bool results_replace(struct results *results, results_writer *write, void *context,
                     struct error *error)
{
    if (!results_write(results, write, context, error))
        return false;
    struct commit commit = {.results = results, .error = error};
    commit_together(&commit, 1);
    return !commit.has_failed;
}

static bool write_text(void *text, struct results *results, struct error *error)
{
    return sink_write(&results->files.items->sink, *(const struct text *)text, error);
}

bool results_write_text(struct results *results, struct text text, struct error *error)
{
    bool busy;
    return results_lock(results, true, &busy, error) &&
           results_replace(results, write_text, &text, error);
}
