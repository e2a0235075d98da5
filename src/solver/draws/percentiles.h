/* The least total, or number of draws, that so many games in a hundred do not pass. */
#pragma once

#include "solver/draws/game.h"

/*
 * `answer` is one of the two. The game's table must be within the limits. A close call needs finer
 * ones, and fails if those are past `max_steps`, or the limit for an exact answer.
 */
bool percentile_find(const struct draws_query *query, enum draws_answer answer, uint64_t max_steps,
                     uint64_t *value, struct error *error);
