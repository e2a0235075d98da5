#include "job/job.h"

#include <stdio.h>

#include "base/path.h"
#include "job/document.h"
#include "job/reading.h"

#define EMPTY_JOB ((struct job){.folder = "", .memo_limit = DEFAULT_MEMO_LIMIT})

static bool read_tasks(struct job *job, const struct node *tasks, size_t count, struct error *error)
{
    job->tasks = pool_zeroed(&job->pool, count, sizeof *job->tasks);
    for (; job->task_count < count; job->task_count++)
        if (!task_read(&job->tasks[job->task_count], &tasks[job->task_count], false, &job->pool,
                       error))
            return false;
    return true;
}

const struct job_key job_keys[] = {
    {.name = "tasks", .summary = "the tasks, which run in order"},
    {.name = "threads", .summary = "how many threads to use (all processors)"},
    {.name = "memo_limit", .summary = "the size of the memo (256M)"},
    {0},
};

static const char *job_key(size_t index)
{
    return job_keys[index].name;
}

static bool read_resources(struct job *job, const struct node *root, struct error *error)
{
    const struct node *threads = node_find(root, "threads");
    if (threads && !node_whole(threads, "threads", 1, MAX_THREADS, &job->threads, error))
        return false;
    const struct node *memo_limit = node_find(root, "memo_limit");
    if (memo_limit)
        return node_size(memo_limit, "memo_limit", &job->memo_limit, error);
    return true;
}

bool job_parse(struct job *job, struct text yaml, const char *path, struct error *error)
{
    struct node root;
    *job = EMPTY_JOB;
    job->path = pool_adopt(&job->pool, string_duplicate(path));
    job->folder = pool_adopt(&job->pool, path_folder(path));
    if (!document_parse(yaml, &job->pool, &root, error) ||
        !node_map(&root, "a job", "tasks: followed by a list of them", error))
        return false;
    if (root.count > 0 && strcmp(root.items->text, "puzzle") == 0)
        return fail_at(error, root.position, "a task belongs in a list under the key tasks");
    if (!node_check_keys(&root, job_key, error) || !read_resources(job, &root, error))
        return false;
    const struct node *tasks = node_find(&root, "tasks");
    if (!tasks || tasks->kind != NODE_LIST || tasks->count == 0)
        return fail_at(error, tasks ? tasks->position : root.position,
                       "the job needs tasks: a list in which each begins with '- puzzle: NAME'");
    return read_tasks(job, tasks->items, tasks->count, error);
}

bool job_load(struct job *job, const char *path, struct error *error)
{
    *job = EMPTY_JOB;
    FILE *file = fopen(path, "rbe");
    if (!file)
        return fail_system(error, "cannot read the job");
    struct buffer yaml = {0};
    yaml.size = fread(buffer_reserve(&yaml, MAX_DOCUMENT_SIZE + 1), 1, MAX_DOCUMENT_SIZE + 1, file);
    bool loaded = false;
    if (ferror(file))
        error_set_system(error, "cannot read the job");
    else
        loaded = job_parse(job, buffer_text(&yaml), path, error);
    fclose(file);
    buffer_clear(&yaml);
    return loaded;
}

bool job_of_task(struct job *job, const struct node *task, bool is_test, struct error *error)
{
    *job = EMPTY_JOB;
    job->tasks = pool_zeroed(&job->pool, 1, sizeof *job->tasks);
    job->task_count = 1;
    return task_read(job->tasks, task, is_test, &job->pool, error);
}

void job_clear(struct job *job)
{
    pool_clear(&job->pool);
    *job = EMPTY_JOB;
}
