/* Writing the table of scores. */
#pragma once

#include "io/outcome.h"
#include "scores/scores.h"

/*
 * To the input's sink. With questions, it first adds the groups that only miss some. The outcome
 * gets the number of those that are missing, or the error.
 */
bool score_table_write(struct scores *scores, const struct task_input *input,
                       struct outcome *outcome);
