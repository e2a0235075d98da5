/* Blocks in, threads, and pieces out in their order, with a bounded number in flight. */
#pragma once

#include "engine/columns.h"
#include "engine/engine.h"

/* Answers all of the reader's rows. Adds to the outcome, and on failure sets its error. */
bool pipeline_run(struct engine *engine, const struct settings *settings,
                  const struct columns *columns, struct reader *reader, struct writer *writer,
                  struct outcome *outcome);
