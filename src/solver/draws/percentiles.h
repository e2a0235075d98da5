/*
 * The least value that at least so many games in a hundred do not pass. A chance within 2^-133 of
 * that, relatively, counts as reaching it; but 100 is reached only by all the games.
 */
#pragma once

#include "solver/draws/game.h"

uint64_t percentile_of_total(const struct draws_game *game, unsigned percentile);

/* Fails if there is none. */
bool percentile_of_draws(const struct draws_game *game, unsigned percentile, uint64_t *draws,
                         struct error *error);
