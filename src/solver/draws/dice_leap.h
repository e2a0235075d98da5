/* A die's distribution for a distant goal. */
#pragma once

#include "solver/draws/distribution.h"
#include "solver/draws/odds.h"

/* Fills the distribution's chances, and sets its draws to the mean number that are not 0. */
void dice_leap(struct distribution *distribution, const struct odds *odds, uint64_t goal);
