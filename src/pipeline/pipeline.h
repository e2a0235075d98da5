/* One input's rows, from its header to the end of its result. It opens no file. */
#pragma once

#include "pipeline/chain.h"
#include "pipeline/context.h"

/*
 * Answers one input. With no outputs, it only checks the header. Fills the outcome's messages,
 * tally and error.
 */
bool pipeline_run(struct runtime *runtime, const struct chain *chain, struct reader *reader,
                  struct outputs *outputs, struct outcome *outcome);
