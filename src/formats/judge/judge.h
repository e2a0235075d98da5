/*
 * The format of contest judges: words in groups come in, and a line of answers goes out for each.
 */
#pragma once

#include "formats/format.h"

extern const struct writer_methods judge_writer;

static inline bool is_white(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* The next word from `*offset` on, which then moves past it. Empty at the end of `text`. */
static inline struct text next_word(struct text text, size_t *offset)
{
    size_t start = *offset;
    while (start < text.size && is_white(text.bytes[start]))
        start++;
    size_t end = start;
    while (end < text.size && !is_white(text.bytes[end]))
        end++;
    *offset = end;
    return (struct text){text.bytes + start, end - start};
}

bool judge_is_zero(struct text word);
