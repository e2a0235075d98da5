/* Tries a solution on all of a task's cases, side by side, and shrinks the first that fails. */
#pragma once

#include "job/job.h"
#include "pipeline/context.h"
#include "tester/trial.h"

struct test_report {
    uint64_t case_count;
    struct cells names; /* of a query's words */
    enum trial_verdict verdict;

    /* Unless all passed: the first case that did not, counted from 1; its file, if it has one. */
    uint64_t case_number;
    char *file;
    bool is_of_last_run; /* which has several cases that passed alone */
    struct trial trial;
    bool is_smallest;
    bool blames_state; /* that run, even once it is shrunk, has several queries */
};

struct tester;

/* The job has one task, which writes a judge's format. */
struct tester *tester_open(struct runtime *runtime, const struct job *job, char *const *command,
                           uint64_t memory_limit);

/* The report lasts as long as the tester. */
const struct test_report *tester_try_cases(struct tester *tester);

/* Puts a smaller failure in the report, which has one, if it can. */
void tester_shrink(struct tester *tester);

void tester_close(struct tester *tester);
