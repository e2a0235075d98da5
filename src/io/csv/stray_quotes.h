/* Two stray quotes, such as ditto marks, make a valid cell of all that stands between them. */
#pragma once

#include "base/text.h"

/* True if its last line, or most, would be rows like its first, were its quotes taken as text. */
bool csv_looks_like_rows(struct text record, char delimiter);

/* True if it would then be one row of that width, with a ditto mark in it. */
bool csv_looks_like_wider_row(struct text record, char delimiter, size_t width);
