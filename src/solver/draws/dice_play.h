/*
 * A die's distribution, total by total: about goal * faces products. It alone can deal with an ace.
 */
#pragma once

#include "solver/draws/distribution.h"
#include "solver/draws/game.h"
#include "solver/draws/odds.h"

/* Fills the distribution's chances, and sets its draws to the mean number that are not 0. */
void dice_play_each_total(struct distribution *distribution, const struct draws_game *game,
                          const struct odds *odds, uint64_t goal);
