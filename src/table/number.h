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

/* The quick way for a cell of `struct rows`. False unless it is 1 to 19 plain digits. */
static inline bool number_read_plain(struct text cell, uint64_t *value)
{
    if (cell.size - 1 < WORD_SIZE)
        return word_read_digits(word_load(cell.bytes), cell.size, value);
    if (cell.size - 1 >= MAX_DIGITS - 1)
        return false;
    size_t done = (cell.size - 1) % WORD_SIZE + 1;
    if (!word_read_digits(word_load(cell.bytes), done, value))
        return false;
    for (uint64_t eight; done < cell.size; done += WORD_SIZE) {
        if (!word_read_digits(word_load(cell.bytes + done), WORD_SIZE, &eight))
            return false;
        *value = *value * 100000000 + eight;
    }
    return true;
}

/* A decimal, a percentage or a fraction a/b. A lone mark is the decimal one, unless it is given. */
bool number_read_real(struct text text, char decimal_mark, mpq_ptr value);

/* True if a spreadsheet would take `text` for a number, in one locale or another. */
bool number_is_spelled(struct text text);

/* Adds why `text` will not do for a whole number from `least` to `most`. */
void number_add_complaint(struct buffer *out, struct text text, enum number_status status,
                          uint64_t least, uint64_t most);
