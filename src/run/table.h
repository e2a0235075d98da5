/* Making the one table of scores that a task's inputs share, once each has been looked at. */
#pragma once

#include "run/attempt.h"
#include "run/plan.h"

/* `index` is the table's among the plan's files. Sets the outcome's status. */
void table_make(struct plan *plan, size_t index, size_t threads, struct result_options options,
                struct outcome *outcome);
