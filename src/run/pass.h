/*
 * A pass over a job: listing its files, and making each one's results. run, solve and watch come
 * down to this.
 */
#pragma once

#include "run/attempt.h"
#include "run/failures.h"
#include "run/plan.h"
#include "run/queue.h"

struct pass_observer {
    void *context;
    /* Optional: around the work on one result. */
    void (*begin)(void *context, const struct outcome *outcome);
    void (*end)(void *context);
    /* These may come from another thread, during the work on a later result. */
    void (*tell)(void *context, const struct outcome *outcome);
    void (*warn)(void *context, const char *text); /* about no one file; never in a dry run */
    /* Optional: at the end of a single pass, for each file in an inbox that no task reads. */
    void (*tell_unread)(void *context, const char *path);
};

struct pass_options {
    struct result_options result;
    uint64_t shard, shard_count; /* a count of 0 takes everything */
    const char *report; /* or NULL. The observer writes it; the pass only keeps results off it */
};

/* Begin with the first four. */
struct pass {
    struct runtime *runtime;
    const struct job *job;
    const struct pass_options *options;
    const struct pass_observer *observer;
    struct plan plan;
    struct file_clocks clocks;
    struct queue queue;
    const struct task *warned; /* the last task whose warnings were given */

    struct failures failures;
};

/* The steps of a pass, which the caller puts in order. They need a plan. */
void pass_list_task(struct pass *pass, size_t index);
void pass_sweep(const struct pass *pass);

struct attempt_result {
    enum outcome_status status;
    double look_again; /* in how many seconds that is worth it, or infinity */
    bool has_failed;   /* now, or before and in a way that lasts */
    bool may_pass;     /* the system caused its failure */
};

struct attempt_result pass_make(struct pass *pass, size_t index);

/* The same for a file that is no table, but it may be left in the pass's queue. */
void pass_start(struct pass *pass, size_t index);

bool pass_is_in_shard(const struct pass *pass, const struct planned_file *file);
