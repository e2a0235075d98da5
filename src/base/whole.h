/* Whole numbers as people type them. Nothing passes through a double. */
#pragma once

#include "base/buffer.h"
#include "base/numeral.h"

enum whole_status {
    WHOLE_OK,
    WHOLE_EMPTY,
    WHOLE_MALFORMED,
    WHOLE_FRACTIONAL,
    WHOLE_OUT_OF_RANGE,
    WHOLE_AMBIGUOUS,
    WHOLE_ROUNDED, /* by a spreadsheet */
};

/* A whole number from 0 to 2^64 - 1. */
enum whole_status whole_read(struct text text, struct number_style style, uint64_t *value);

/* The quick way for a cell of `struct rows`. False unless it is 1 to 19 plain digits. */
static inline bool whole_read_plain(struct text cell, uint64_t *value)
{
    if (cell.size >= 1 && cell.size <= WORD_SIZE)
        return word_read_digits(word_load(cell.bytes), cell.size, value);
    if (cell.size == 0 || cell.size >= MAX_DIGITS)
        return false;

    /* The odd digits first, and then eight at a time. */
    const size_t odd = (cell.size - 1) % WORD_SIZE + 1;
    if (!word_read_digits(word_load(cell.bytes), odd, value))
        return false;
    for (size_t done = odd; done < cell.size; done += WORD_SIZE) {
        uint64_t eight;
        if (!word_read_digits(word_load(cell.bytes + done), WORD_SIZE, &eight))
            return false;
        *value = *value * 100000000 + eight;
    }
    return true;
}

/* Adds why `text` will not do for a whole number from `least` to `most`. */
void whole_explain(struct buffer *out, struct text text, enum whole_status status, uint64_t least,
                   uint64_t most);
