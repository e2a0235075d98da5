/* Blocks in, threads, and blocks out in their order, with a bounded number in flight. */
#pragma once

#include <stdatomic.h>

#include "batch/outcome.h"
#include "batch/sink.h"
#include "job/task.h"
#include "table/source.h"

/* How far a file has come. Another thread may read it at any time. */
struct meter {
    _Atomic uint64_t rows, faults;
    _Atomic double share; /* negative if unknown */
};

/* What all files of a run share. */
struct engine {
    size_t threads;
    struct memo *memo; /* or NULL */
    size_t block_size; /* 0 to fit it to the rows' cost, as all but tests do */
    struct meter meter;
};

/* Answers all of `source` into `sink`. Adds to the outcome, and on failure sets its error. */
bool pipeline_run(struct engine *engine, const struct task *task, const struct layout *layout,
                  struct source *source, struct sink *sink, struct outcome *outcome);
