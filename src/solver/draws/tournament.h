/*
 * The best k for a die, by playing each. Those that are too close to call play again with more
 * bits, until one is left or the bits are enough to show that they are equal.
 */
#pragma once

#include "solver/draws/game.h"

/* It is for the highest chance to win less that to lose; or with no rival, the highest score. */
bool tournament_find_best_k(const struct draws_game *game, const struct draws_game *rival,
                            uint64_t max_steps, uint64_t *best, struct error *error);
