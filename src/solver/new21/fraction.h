/* The New 21 probability as an exact fraction. */
#pragma once

#include <gmp.h>
#include <stdbool.h>

#include "solver/new21/game.h"

enum {
    NEW21_MAX_FRACTION_DIGITS = 100000,
    SLOW_FRACTION_K = 2000, /* from here it may take 1 ms */
};

/* The exact probability. False, at once, if it is neither 0 nor 1 and max_pts^k is too long. */
bool new21_fraction(mpq_ptr probability, struct new21_game game);
