/* New 21 to any precision, in MPFR. The closed sums cost the square of the number of windows. */
#pragma once

#include <gmp.h>
#include <mpfr.h>

#include "solver/new21/game.h"

/* Sets each answer, and its precision, to within 2^-bits of the true value, relatively. */
void new21_approximate(struct new21_game game, unsigned wanted, unsigned bits,
                       mpfr_t answers[NEW21_REAL_ANSWERS]);

/* sum = the sum over i <= s of (-1)^i C(count, i) (m + 1)^(s - i), and last = its term for s. */
void new21_binomial_sum(mpz_ptr sum, mpz_ptr last, uint64_t count, uint64_t s, uint64_t m);
