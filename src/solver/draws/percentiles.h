/* The least total, or number of draws, that so many games in a hundred do not pass. */
#pragma once

#include "solver/draws/game.h"

/* The exact chance that a game ends on at most `n`, if there is a short way to it. */
typedef bool closed_form(mpq_ptr chance, const struct draws_game *game, uint64_t n);

/*
 * `answer` is one of the two. The game's table must be within the limits. A close call needs finer
 * ones, and fails if those are past `max_steps`, or the limit for an exact answer.
 */
bool percentile_find(const struct draws_query *query, enum draws_answer answer,
                     closed_form *shortcut, uint64_t max_steps, uint64_t *value,
                     struct error *error);
