/* Real answers as decimal digits: rounding them correctly, and laying them out. */
#pragma once

#include <gmp.h>
#include <stdbool.h>

#include "core/ball.h"

enum {
    MAX_PLACES = 100,
    DECIMAL_MAX_DIGITS = 128, /* 20 before the point and MAX_PLACES after it */
    DECIMAL_MAX_SIZE = 160,
};

struct precision {
    int places;
    bool fixed; /* places after the point, as in %f; otherwise significant digits, as in %g */
};

/* 0.DIGITS * 10^point, with no zero at either end of the digits. Zero has none. */
struct decimal {
    int count, point;
    char digits[DECIMAL_MAX_DIGITS];
};

static inline void decimal_set_zero_or_one(struct decimal *decimal, bool one)
{
    decimal->count = decimal->point = one;
    decimal->digits[0] = '1';
}

/* Rounds a positive number, unless the ball is too wide to tell how. Good for 18 digits. */
bool decimal_round_ball(struct decimal *decimal, struct ball value, struct precision precision);

/* Rounds 0 <= value < 2^64. Within 10^-40 of a last place of a tie, it goes to even. */
void decimal_round_exact(struct decimal *decimal, mpq_srcptr value, struct precision precision);

bool decimal_equal(const struct decimal *a, const struct decimal *b);
void decimal_to_rational(mpq_ptr value, const struct decimal *decimal);

/* Multiplies `value` by 10^exponent. */
void rational_shift(mpq_ptr value, long exponent);

/* Lays `decimal` out as printf would, in at most DECIMAL_MAX_SIZE bytes, and returns their end. */
char *decimal_write(char *out, const struct decimal *decimal, struct precision precision,
                    char mark);
