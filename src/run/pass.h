/*
 * A pass over a job: listing its files, and making each one's results. run, solve and watch come
 * down to this.
 */
#pragma once

#include "run/attempt.h"
#include "run/failures.h"
#include "run/plan.h"

struct pass_observer {
    void *context;
    void (*begin)(void *context, const struct outcome *outcome);
    void (*end)(void *context, const struct outcome *outcome);
    void (*warn)(void *context, const char *text); /* about no one file */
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
    const struct task *warned; /* the last task whose warnings were given */

    struct failures failures;
};

/* Lists and makes each task in turn. */
void pass_run(struct pass *pass);

/* The steps of that, for a caller that has its own order. They need a plan. */
void pass_list_task(struct pass *pass, size_t index);
void pass_sweep(const struct pass *pass);

struct attempt_result {
    enum outcome_status status;
    double look_again; /* in how many seconds that is worth it, or infinity */
    bool has_failed;   /* now, or before and in a way that lasts */
    bool may_pass;     /* the system caused its failure */
};

struct attempt_result pass_make(struct pass *pass, size_t index);
