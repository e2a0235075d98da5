/*
 * A game against a rival who draws from what the player has left. All is counted in whole numbers.
 */
#pragma once

#include "solver/draws/duel.h"

struct duel cards_duel(const struct draws_game *game, const struct draws_game *rival,
                       unsigned bits);
uint64_t cards_duel_steps(const struct draws_game *game, const struct draws_game *rival);

/* The least k with the highest chance to win, less that to lose. */
bool cards_best_k_against(const struct draws_game *game, const struct draws_game *rival,
                          uint64_t max_steps, uint64_t *best, struct error *error);
