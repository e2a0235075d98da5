/* The long middle of a walk, with additions in place of each step's division. */
#pragma once

#include <stdint.h>

#include "solver/josephus/place.h"

/* No leap is shorter, and none can be longer than the interval. */
enum { MIN_LEAP = 128 };

/*
 * Takes some of the steps from wrap to wrap, without passing `players`, and returns how many: 0 if
 * there are too few for it to pay. The circle is at least as large as the interval.
 */
uint64_t josephus_leap(struct josephus_place *at, uint64_t players, uint64_t interval,
                       uint64_t steps);
