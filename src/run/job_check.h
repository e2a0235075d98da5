/* Checking a job's paths against one another. */
#pragma once

#include "run/plan.h"

/* Fails if the job's results clash with its inputs or each other, whichever files there are. */
bool job_check_paths(struct plan *plan, struct error *error);
