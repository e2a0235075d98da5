/* Tidying the folders that a job writes in. */
#pragma once

#include "run/plan.h"

/* Sweeps each of them once. */
void cleanup_folders(const struct plan *plan);
