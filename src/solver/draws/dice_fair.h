/* The distribution of a fair die, in a few products for each total however many faces it has. */
#pragma once

#include "solver/draws/distribution.h"
#include "solver/draws/odds.h"

/* Fills the distribution's chances and its draws. */
void dice_play_fairly(struct distribution *distribution, const struct odds *odds, uint64_t goal);
