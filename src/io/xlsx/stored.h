/* From what a workbook stores to what its user sees: escapes, binary numbers and dates. */
#pragma once

#include "io/rows.h"

/* Adds text in which _x000D_ stands for a character, and so on. */
void stored_unescape(struct buffer *out, struct text text);

/* What a number stands for in its cell's style. */
enum number_meaning { PLAIN_NUMBER, PERCENTAGE, DAYS_FROM_1900, DAYS_FROM_1904 };

/* For a number format that is built in, and for one that the workbook defines. */
enum number_meaning meaning_of_format_id(unsigned long id);
enum number_meaning meaning_of_format_code(const char *code);
/* Adds a number's shortest exact spelling, or its date. Returns the type of that. */
enum cell_type stored_add_number(struct buffer *out, const char *stored,
                                 enum number_meaning meaning);
