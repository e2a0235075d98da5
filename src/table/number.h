/* The exact values of numbers as people type them. Nothing passes through a double. */
#pragma once

#include <gmp.h>

#include "base/buffer.h"
#include "table/numeral.h"

enum number_status {
    NUMBER_OK,
    NUMBER_EMPTY,
    NUMBER_MALFORMED,
    NUMBER_FRACTIONAL,
    NUMBER_OUT_OF_RANGE,
    NUMBER_AMBIGUOUS,
    NUMBER_ROUNDED, /* by a spreadsheet */
};

/* A whole number from 0 to 2^64 - 1. */
enum number_status number_read_whole(struct text text, struct number_style style, uint64_t *value);

/* The same for a cell of `struct rows`, and quicker if it is plain digits. */
static inline enum number_status number_read_cell(struct text cell, struct number_style style,
                                                  uint64_t *value)
{
    if (cell.size == 0 || cell.size >= MAX_DIGITS)
        return number_read_whole(cell, style, value);
    size_t done = (cell.size - 1) % WORD_SIZE + 1;
    bool plain = word_read_digits(word_load(cell.bytes), done, value);
    for (uint64_t eight = 0; plain && done < cell.size; done += WORD_SIZE) {
        plain = word_read_digits(word_load(cell.bytes + done), WORD_SIZE, &eight);
        *value = *value * 100000000 + eight;
    }
    return plain ? NUMBER_OK : number_read_whole(cell, style, value);
}

/* A decimal, a percentage or a fraction a/b. A lone mark is the decimal one, unless it is given. */
bool number_read_real(struct text text, char decimal_mark, mpq_ptr value);

/* True if a spreadsheet would take `text` for a number, in one locale or another. */
bool number_is_spelled(struct text text);

/* Adds why `text` will not do for a whole number from `least` to `most`. */
void number_add_complaint(struct buffer *out, struct text text, enum number_status status,
                          uint64_t least, uint64_t most);
