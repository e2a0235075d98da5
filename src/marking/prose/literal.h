/*
 * One number as it is written in prose, plain or in TeX:
 *
 *     literal  = (decimal | fraction) [percent | ordinal]
 *     decimal  = digits {separator three-digits} [mark digits] [e digits | times 10 exponent]
 *     fraction = decimal / decimal | \frac argument argument
 */
#pragma once

#include "base/buffer.h"

/* The parts lie in the prose, and are empty if it lacks them. */
struct literal {
    bool is_negative, is_percent;
    struct text numerator, denominator;
    bool has_negative_exponent;
    struct text exponent; /* of a power of ten, in plain or raised digits */
};

/* Takes a literal, which has no sign, if the text begins with one. */
bool literal_take(struct text *text, struct literal *literal);

/* Takes any spelling of a minus sign. */
bool literal_take_minus(struct text *text);

/* Adds it as a cell would have it: 2.5e-5, 3/5 or 60%. */
void literal_write(struct buffer *out, const struct literal *literal);
