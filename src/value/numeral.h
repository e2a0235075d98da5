/* The one grammar for numbers as people type them. whole.h and real.h give them values. */
#pragma once

#include "base/text.h"

struct number_style {
    char decimal_mark; /* '.' or ',', or 0 if the user did not say */
    bool comma_groups; /* 1,000 is a thousand, as in a comma-separated file */
    bool lone_mark_is_decimal;
};

/* An exponent beyond this is read as this. No cell has enough digits to undo it. */
enum { NUMERAL_MAX_EXPONENT = 10000000 };

struct numeral {
    bool negative;
    struct text whole;    /* digits, and whatever groups them */
    struct text fraction; /* digits */
    long exponent;
    size_t digit_count;
    bool ambiguous; /* 1.000, read here as a decimal, may be a thousand */
};

/* False if `text`, spaces around it aside, is not a number. */
bool numeral_scan(struct text text, struct number_style style, struct numeral *numeral);
