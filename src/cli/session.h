/* What the commands that answer a job share: checking it, and a runtime to suit it. */
#pragma once

#include "cli/options.h"
#include "pipeline/context.h"

/* Loads the job that the operand names, or says what is wrong with it. */
bool session_load(const struct options *options, struct job *job);

/* The same, but silent. */
bool session_try_load(const struct options *options, struct job *job, struct error *error);

/* Makes a job of the task flags, or says what is wrong with them. */
bool session_load_flags(struct options *options, struct job *job);

uint64_t session_memo_limit(const struct options *options, const struct job *job);

/* The memo stays warm if there is one already. */
void session_configure(struct runtime *runtime, const struct options *options,
                       const struct job *job);

/* Makes one pass, and clears the job. */
enum exit_status session_run(const struct options *options, struct job *job);
