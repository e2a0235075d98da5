/* The one grammar for numbers as people type them. whole.h and real.h give them values. */
#pragma once

#include "base/text.h"

struct number_style {
    char decimal_mark; /* '.' or ',', or 0 if the user did not say */
    bool comma_groups; /* 1,000 is a thousand, as in a comma-separated file */
    bool lone_mark_is_decimal;
    bool is_typed;   /* its format holds it as a number, and not as the text that was shown of it */
    bool is_rounded; /* the number is known to have lost digits */
    bool is_setting; /* and so never came through a spreadsheet */
};

#define SETTING_STYLE ((struct number_style){.is_setting = true})

/* An exponent beyond this is read as this. */
#define NUMERAL_MAX_EXPONENT 100000000000000000L

struct numeral {
    bool negative;
    struct text whole;    /* digits, and whatever groups them */
    struct text fraction; /* digits */
    long exponent;
    bool is_as_shown; /* its exponent begins with E+, as spreadsheets show it */
    size_t digit_count;
    bool ambiguous; /* 1.000, read here as a decimal, may be a thousand */
};

/* False if `text`, spaces around it aside, is not a number. */
bool numeral_scan(struct text text, struct number_style style, struct numeral *numeral);

/* Those from the first that is not 0. */
struct significant_digits {
    size_t all, without_final_zeros;
};

struct significant_digits numeral_count_digits(const struct numeral *numeral);

#define COMMAS_SEPARATE                                                                            \
    "a comma separates values here; write 1000, not 1,000, or put a space after the comma for "    \
    "two values"

/*
 * For numbers between commas: true if a comma seems to group digits instead. It then has three of
 * them straight after it, and they begin with 0, or other commas have a space after them.
 */
bool numerals_may_have_thousands(struct text list);
