/* A whole job, checked. */
#pragma once

#include "job/task.h"

enum { MAX_THREADS = 1024 };

#define DEFAULT_MEMO_LIMIT (UINT64_C(256) << 20)

struct job {
    const char *path;   /* NULL if it came from flags */
    const char *folder; /* that its paths are relative to: empty, or ending in a slash */
    uint64_t threads;   /* 0 if not given */
    uint64_t memo_limit;
    struct task *tasks;
    size_t task_count;
    struct pool pool;
};

/* A key at the top of a job file. */
struct job_key {
    const char *name, *summary;
};

/* Begins with tasks, and ends with a NULL name. */
extern const struct job_key job_keys[];

/* Each of these needs job_clear() afterwards, whether it succeeds or not. */
bool job_load(struct job *job, const char *path, struct error *error);
bool job_parse(struct job *job, struct text yaml, const char *path, struct error *error);

/* A job of one task, relative to the working folder. It borrows the nodes. */
bool job_of_task(struct job *job, const struct node *task, bool is_test, struct error *error);

void job_clear(struct job *job);
