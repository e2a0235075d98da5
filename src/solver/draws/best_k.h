/* The least k that does best. Ties are real, so close calls are decided exactly. */
#pragma once

#include "base/error.h"
#include "solver/draws/game.h"

/*
 * It is for the highest expected score; or with a rival, the highest chance to win less that to
 * lose.
 */
bool draws_best_k(const struct draws_game *given, const struct draws_game *rival,
                  uint64_t max_steps, uint64_t *best, struct error *error);
