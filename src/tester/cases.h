/* The cases of a test: the parts of a task's grid, or else its input files. */
#pragma once

#include "io/grid/cursor.h"
#include "run/plan.h"
#include "tester/harness.h"
#include "tester/queries.h"
#include "tester/trial.h"

struct cases {
    const struct harness *harness;
    uint64_t count;
    struct plan plan;
    struct grid_cursor cursor;
};

/* Call cases_clear() in any case. On failure, `*culprit` is the input at fault. */
bool cases_list(struct cases *cases, const struct job *job, const struct harness *harness,
                const char **culprit, struct error *error);
void cases_clear(struct cases *cases);

/* One of them. All zeros is none. */
struct test_case {
    const char *file; /* if it is one */
    struct queries queries;
};

/* The index counts from 0. One thread at a time may call it. */
void cases_take(struct cases *cases, uint64_t index, struct test_case *taken);

enum trial_verdict case_run(const struct test_case *taken, const struct harness *harness,
                            struct trial *trial);

/* True if the case has queries, or can be given them, that fail as its trial has. */
bool case_can_shrink(struct test_case *taken, const struct harness *harness,
                     const struct trial *failure);
