/*
 * The distribution of a game with a die that max_draws may cut short, read from its joint
 * distribution.
 */
#pragma once

#include "solver/draws/distribution.h"

struct placed_distribution dice_cut_distribution(const struct draws_game *game, unsigned bits);
