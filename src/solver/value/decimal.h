/* Real numbers as decimal digits: rounding an exact value to them, and laying them out. */
#pragma once

#include "solver/solver.h"

enum { DECIMAL_MAX_SIZE = 160 };
/* Completes a decimal whose first `count` digits are in place. They are its value * 10^shift. */
static inline void decimal_normalize(struct decimal *decimal, int count, int shift)
{
    const int point = count - shift;
    while (count > 0 && decimal->digits[count - 1] == '0')
        count--;
    decimal->count = count;
    decimal->point = count > 0 ? point : 0;
}

/* Rounds 0 <= value < 2^64. Within 10^-40 of a last place of a tie, it goes to even. */
void decimal_round_exact(struct decimal *decimal, mpq_srcptr value, struct precision precision);

bool decimal_equal(const struct decimal *a, const struct decimal *b);

/* Lays `decimal` out as printf would, in at most DECIMAL_MAX_SIZE bytes, and returns their end. */
char *decimal_write(char *out, const struct decimal *decimal, struct precision precision,
                    char mark);
