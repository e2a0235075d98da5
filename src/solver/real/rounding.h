/*
 * Correct rounding, by Ziv's strategy: round a quick enclosure of the answer, and compute more
 * digits only where that leaves doubt. So the choice of method can never change a digit.
 */
#pragma once

#include <mpfr.h>

#include "solver/real/ball.h"
#include "solver/solver.h"
#include "solver/value/decimal.h"

enum { MAX_ROUNDED_ANSWERS = 24, MAX_BALL_DIGITS = 18, GUARD_BITS = 32 };

/* What round_precisely() first asks for. */
static inline unsigned bits_for_digits(int digits)
{
    return (unsigned)digits * 10 / 3 + GUARD_BITS;
}

static inline void round_zero_or_one(struct value *answer, bool one)
{
    const int value = one ? 1 : 0;
    answer->kind = &real_answer;
    answer->estimate = value;
    answer->estimate_error = 0;
    /* Zero has no digits. */
    answer->real.count = value;
    answer->real.point = value;
    answer->real.digits[0] = '1';
}

/* Rounds a positive number, unless the ball is too wide to tell how. Good for MAX_BALL_DIGITS. */
bool round_ball(struct value *answer, struct ball ball, struct precision precision);

/* Sets values[i], and its precision, to within 2^-bits of answer i, relatively; or declines. */
typedef bool approximator(const void *game, unsigned wanted, unsigned bits, mpfr_t *values);

/*
 * Of `count` answers, rounds each that is wanted. None has over `whole_digits` before its point.
 * False if the approximator declined.
 */
bool round_precisely(approximator *approximate, const void *game, int count, unsigned wanted,
                     int whole_digits, struct precision precision, struct value *answers);

/* True if all that is within 2^-bits of `value`, relatively, rounds to the same `answer`. */
bool round_approximation(struct value *answer, mpfr_srcptr value, unsigned bits,
                         struct precision precision);
