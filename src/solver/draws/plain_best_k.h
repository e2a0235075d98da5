/* The best k for a die with no ace, where drawing pays up to some total and never after it. */
#pragma once

#include "solver/draws/game.h"

bool plain_best_k(const struct draws_game *game, uint64_t max_steps, uint64_t *best,
                  struct error *error);
