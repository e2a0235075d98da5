/*
 * A variance with no subtraction. It is the sum, over all pairs of values, of both their chances
 * times their distance squared. So it keeps all its digits, and is 0 only if it truly is.
 */
#pragma once

#include "solver/real/floats.h"

struct spread {
    struct floats variance;

    /*
     * Over the values so far: their chances, times 1, their distance from the last, and its square.
     */
    struct floats chance, distance, square;
    uint64_t last;
};

struct spread spread_begin(size_t limbs);

/* The values come in order, and their chances sum to 1. Each adds at most 4 to the depth. */
void spread_add(struct spread *spread, uint64_t value, struct floats chance);

/* Sets the variance, and frees the spread. */
void spread_end(struct spread *spread, struct floats variance);
