/* Real numbers and fractions as people type them. */
#pragma once

#include <gmp.h>

#include "base/text.h"
#include "solver/solver.h"

/* A decimal, a percentage or a fraction a/b. A lone mark is the decimal one, unless it is given. */
bool real_read(struct text text, char decimal_mark, mpq_ptr value);

/* How closely a decimal or a percentage is written. A fraction has no significant digits. */
struct shown_digits {
    size_t significant;
    long last_place;      /* as a power of ten */
    size_t place_holders; /* the zeros that end a number with no decimals, and may mean nothing */
};

bool real_read_shown(struct text text, char decimal_mark, mpq_ptr value,
                     struct shown_digits *shown);

/* The quick way, good to 2^-50 of the value. False unless it is a short and plain decimal. */
bool real_read_roughly(struct text text, char decimal_mark, double *value,
                       struct shown_digits *shown);

double real_power_of_ten(long exponent);

/* True if a spreadsheet would take `text` for a number, in one locale or another. */
bool real_is_spelled(struct text text);
