/* What becomes of an answer in programs that hold their numbers in doubles. */
#pragma once

#include <stdbool.h>

#include "solver/solver.h"

enum {
    SPREADSHEET_DIGITS = 15,   /* the most that a number in a spreadsheet keeps */
    SPREADSHEET_DECADES = 300, /* and about the largest exponent */
};

/* True if a spreadsheet that reads it from text would take it for a number, and lose digits. */
bool value_is_rounded_by_spreadsheets(const struct value *value);

bool value_fits_spreadsheet_number(const struct value *value);

/* Many readers of JSON would round a whole number past 2^53. A real is rounded anyway. */
bool value_fits_json_number(const struct value *value);
