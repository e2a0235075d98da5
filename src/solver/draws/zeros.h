/*
 * How many of some draws of a die are not 0. The other methods leave the zeros out, and these
 * binomial chances put them back. Each number that is set has a depth of at most 2.
 */
#pragma once

#include "solver/draws/faces.h"
#include "solver/real/floats.h"

/* The chance that one draw is 0, and that it is not. */
void zeros_weigh_draw(struct floats zero, struct floats other, const struct faces *faces);

/* For each j below `count`: the chance that exactly j of the draws are not 0, or at least j. */
void zeros_weigh_exactly(struct floats chances, size_t count, const struct faces *faces,
                         uint64_t draws);
void zeros_weigh_at_least(struct floats chances, size_t count, const struct faces *faces,
                          uint64_t draws);

/* True if on average at least `count` of the draws are not 0. */
bool zeros_leave_at_least(const struct faces *faces, uint64_t draws, uint64_t count);
