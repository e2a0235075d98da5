/* Making a failing input as small as it can be: first in its queries, and then in their numbers. */
#pragma once

#include "tester/queries.h"
#include "tester/trial.h"

/* `failure` is a failed trial of the queries, and keeps its kind. False if patience ran out. */
bool shrink(const struct harness *harness, struct queries *queries, struct trial *failure,
            _Atomic uint64_t *run_count);
