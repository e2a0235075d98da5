/* Real numbers and fractions as people type them. */
#pragma once

#include "value/value.h"

/* A decimal, a percentage or a fraction a/b. A lone mark is the decimal one, unless it is given. */
bool real_read(struct text text, char decimal_mark, mpq_ptr value);

/* True if a spreadsheet would take `text` for a number, in one locale or another. */
bool real_is_spelled(struct text text);
