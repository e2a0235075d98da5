/* Questions about a whole block, answered sixteen bytes at a time. */
#pragma once

#include "base/text.h"

/* CR, LF and CRLF each count once. */
uint64_t count_line_ends(struct text text);

/*
 * True if each cell is read, and would be written, just as it stands in `text`: there is no quote,
 * no blank at either end of a cell, and no cell that begins like a formula. It may err to false.
 */
bool is_verbatim(struct text text, char delimiter);
