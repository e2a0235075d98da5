/* The distribution of a game with a die: which method finds it, and at what cost. */
#pragma once

#include "solver/draws/distribution.h"
#include "solver/draws/game.h"

struct placed_distribution dice_distribution(const struct draws_game *game, unsigned bits);
uint64_t dice_steps(const struct draws_game *game, unsigned bits);

/* A multiple of the denominator of every chance. False if it is far longer than `most_bits`. */
bool dice_denominator(mpz_ptr denominator, const struct draws_game *game, size_t most_bits);
