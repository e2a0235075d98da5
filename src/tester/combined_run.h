/* The smallest cases that passed alone. One run of them all catches state that is not reset. */
#pragma once

#include "tester/cases.h"

struct kept_case {
    struct buffer input;
    uint64_t output_hash;
    double seconds; /* of the clock or of processors, whichever is more */
    struct queries query;
};

/* All zeros is empty. */
struct combined_run {
    ARRAY(struct kept_case) cases; /* the smallest first */
};

/* May take the case's queries. What is kept in the end does not depend on the order of offers. */
void combined_run_offer(struct combined_run *combined, const struct harness *harness,
                        struct test_case *passed, const struct trial *trial);

/* Sets `joined` to the queries of them all. It lasts as long as they do. */
void combined_run_join(const struct combined_run *combined, struct queries *joined);

/* What they took, one by one. */
double combined_run_seconds(const struct combined_run *combined);

void combined_run_clear(struct combined_run *combined);
