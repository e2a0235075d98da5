/* The variance of a die's number of draws from two moments, in about 2 * goal * faces products. */
#pragma once

#include "solver/draws/game.h"
#include "solver/real/floats.h"

/* PAST_JOINT for a game that it does not serve, as one with an ace or a cut. */
uint64_t dice_moments_steps(const struct draws_game *game, unsigned bits);

/* The standard deviation of all the draws, good to `bits`. It lies in the room. */
struct floats dice_moments_deviation(struct float_room *room, const struct draws_game *game,
                                     unsigned bits);

/* Whole limbs hold more than was asked for. */
int dice_moments_good_bits(const struct draws_game *game, unsigned bits);
