/* The values that a query gives to parameters, and their kinds. */
#pragma once

#include "base/error.h"

struct argument {
    bool is_given; /* by a cell or by a default */
    uint64_t whole;
    struct text text;
};

struct argument_kind {
    /* Its argument is `text`, which a puzzle reads for itself. Otherwise it is `whole`. */
    bool is_text;
    /* For those that are text. */
    bool (*check)(struct text text, struct error *error);
    const char *examples;
};

extern const struct argument_kind whole_argument, die_argument, hand_argument;
