/* Answers that are reals, rounded to some digits, or exact fractions. */
#pragma once

#include "solver/value/decimal.h"
#include "solver/value/value.h"

extern const struct answer_kind real_answer, fraction_answer;

/* Makes the value a fraction, and returns that to be set. */
mpq_ptr value_make_fraction(struct value *value);

/* Makes the value a real: 0 <= exact < 2^64, correctly rounded. */
void value_set_rounded(struct value *value, mpq_srcptr exact, struct precision precision);
