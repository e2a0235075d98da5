/* A judge's file is words between white space, whatever its lines. */
#pragma once

#include "io/reader.h"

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
    return text_at(text.bytes + start, end - start);
}

bool is_one_word(struct text text);

/* However it is spelled. */
bool word_is_zero(struct text word);

#define QUERY_OF_ZEROS "the query is all zeros, which would end a zero-ended file"

/* The lines that a layout puts before `count` queries, and after those of `width` words. */
void layout_add_start(struct buffer *out, enum layout layout, uint64_t count);
void layout_add_end(struct buffer *out, enum layout layout, size_t width);
