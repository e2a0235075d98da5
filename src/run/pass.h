/* One pass over a job. run, solve and watch all come down to this. */
#pragma once

#include "base/map.h"
#include "job/job.h"
#include "run/attempt.h"

struct pass_observer {
    void *context;
    void (*begin)(void *context, const struct outcome *outcome);
    void (*end)(void *context, const struct outcome *outcome);
};

struct pass_options {
    struct result_options result;
    uint64_t shard, shard_count; /* a count of 0 takes everything */
    const char *report; /* or NULL. The observer writes it; the pass only keeps results off it */

    /*
     * If not NULL, what failed in the last pass, which this one brings up to date. Such a failure
     * is not reported again until its input changes.
     */
    struct map *failures;
};

/* Fails if the job's paths clash, or do not suit the options. */
bool pass_check(const struct job *job, const struct pass_options *options, struct error *error);

/* Returns in how many seconds a skipped file is worth another look, or infinity. */
double pass_run(struct engine *engine, const struct job *job, const struct pass_options *options,
                const struct pass_observer *observer);
