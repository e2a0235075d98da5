/* Real numbers and fractions as people type them. */
#pragma once

#include <gmp.h>
#include <limits.h>

#include "base/text.h"
#include "solver/solver.h"

/* A decimal, a percentage or a fraction a/b. A lone mark is the decimal one, unless it is given. */
bool real_read(struct text text, char decimal_mark, mpq_ptr value);

/* Also gives the power of ten of the last digit that is written, or NO_PLACE for a fraction. */
#define NO_PLACE LONG_MIN
bool real_read_with_place(struct text text, char decimal_mark, mpq_ptr value, long *last_place);
/* The quick way, good to 2^-50 of the value. False unless it is a short and plain decimal. */
bool real_read_roughly(struct text text, char decimal_mark, double *value);

double real_power_of_ten(long exponent);

/* True if a spreadsheet would take `text` for a number, in one locale or another. */
bool real_is_spelled(struct text text);
