/* One task over one open input. It knows nothing of paths, locks or what is current. */
#pragma once

#include "base/file.h"
#include "batch/pipeline.h"

/*
 * Reads `input`, which a grid does not have, and writes the result to `output`. With no output, it
 * only checks the header. Fills the outcome's remarks and tally, and on failure its error.
 */
bool convert(struct engine *engine, const struct task *task, int input, int output,
             struct outcome *outcome);
