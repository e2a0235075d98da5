/* What a plan knows of the places where one file's results go, for store/overwrite to decide by. */
#pragma once

#include "run/plan.h"

struct guard {
    struct plan *plan;
    size_t file; /* its index in the plan */
};

/* It borrows the guard. */
struct overwrite_policy guard_policy(struct guard *guard, bool keeps_no_state);
