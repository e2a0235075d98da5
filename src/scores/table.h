/* Writing the table of scores. */
#pragma once

#include "scores/scores.h"

/* To the input's sink. With questions, it first adds the groups that only miss some. */
bool score_table_write(struct scores *scores, const struct task_input *input, struct error *error);
