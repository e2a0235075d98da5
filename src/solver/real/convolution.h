/* The product of two polynomials whose coefficients are floats. */
#pragma once

#include "solver/real/floats.h"

/* A run of floats, which stand for the coefficients of x^0, x^1 and so on. */
struct series {
    struct floats at;
    int64_t count;
};

/*
 * Adds to each of `sums` a coefficient of the product, beginning with that of x^first. That takes
 * one operation, or at most one for each 256 coefficients of b. The factors have fewer than 2^15.
 */
void series_add_product(struct series sums, int64_t first, struct series a, struct series b);
