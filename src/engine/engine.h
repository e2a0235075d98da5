/* A task's sources and stages, put to work. It knows nothing of paths, locks or what is current. */
#pragma once

#include "io/outcome.h"
#include "job/input.h"
#include "job/job.h"
#include "pipeline/context.h"

/* Answers one input. With no outputs, it only checks the header. */
bool engine_run(struct runtime *runtime, struct task_input input, struct reader *reader,
                struct outputs *outputs, struct outcome *outcome);

/* Writes one table from the packed scores of `count` inputs, and counts its rows in the outcome. */
bool engine_write_scores(const struct task_input *all, const struct text *packed, size_t count,
                         struct outcome *outcome);

/* Fails if a task does not suit the columns that it names itself. */
bool engine_check(const struct job *job, struct error *error);
