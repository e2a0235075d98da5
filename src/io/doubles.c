#include "io/doubles.h"

#include <stdlib.h>

#include "solver/solver.h"

#define SPREADSHEET_WHOLE_LIMIT UINT64_C(1000000000000000)
#define MAX_EXACT_DOUBLE (UINT64_C(1) << 53)

bool value_is_rounded_by_spreadsheets(const struct value *value)
{
    if (!value_is_whole(value))
        return value->kind == &real_answer && value->real.count > SPREADSHEET_DIGITS;
    uint64_t digits = value->whole;
    while (digits >= SPREADSHEET_WHOLE_LIMIT && digits % 10 == 0)
        digits /= 10;
    return digits >= SPREADSHEET_WHOLE_LIMIT;
}

bool value_fits_spreadsheet_number(const struct value *value)
{
    if (value_is_whole(value))
        return value->whole < SPREADSHEET_WHOLE_LIMIT;
    return value->kind == &real_answer && value->real.count <= SPREADSHEET_DIGITS &&
           abs(value->real.point) < SPREADSHEET_DECADES;
}

bool value_fits_json_number(const struct value *value)
{
    if (value_is_whole(value))
        return value->whole <= MAX_EXACT_DOUBLE;
    return value->kind == &real_answer;
}
