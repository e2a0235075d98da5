/* One run of a solution on an input, and the verdict on it. */
#pragma once

#include "tester/answer_key.h"
#include "tester/comparison.h"
#include "tester/queries.h"
#include "tester/solution.h"

enum trial_verdict {
    TRIAL_PASSED,
    TRIAL_FAILED,
    TRIAL_UNANSWERABLE, /* by us */
    TRIAL_NOT_STARTED,
};

/* All zeros is empty, and it may be used again and again. */
struct trial {
    struct buffer input;
    struct answer_key wanted;
    struct run run;
    struct error error; /* why it did not pass */
    struct difference difference;
};

/* On the input that the trial has. */
enum trial_verdict trial_run(struct trial *trial, const struct harness *harness);

/* Makes the queries its input first. */
enum trial_verdict trial_run_queries(struct trial *trial, const struct harness *harness,
                                     const struct queries *queries);

/* The solution gets a file as it is, line ends and all. */
enum trial_verdict trial_run_file(struct trial *trial, const struct harness *harness,
                                  const char *path);

void trial_clear(struct trial *trial);
