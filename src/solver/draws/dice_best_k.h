/* The best k for a die with an ace. */
#pragma once

#include "base/error.h"
#include "solver/draws/game.h"

bool dice_best_k(const struct draws_game *game, uint64_t max_steps, uint64_t *best,
                 struct error *error);
