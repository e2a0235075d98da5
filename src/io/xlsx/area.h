/* References to cells, such as B2, and to areas of them, such as B2:C9. */
#pragma once

#include "io/rows.h"

/* Both count from 1, and are 0 if the reference does not give them. */
struct place {
    uint32_t row, column;
};

struct area {
    struct place first, last;
};

/* Moves `*reference` past what it reads. A column past the limit stays past it. */
static inline struct place place_read(const char **reference)
{
    struct place place = {0};
    const char *c = *reference;
    for (; *c >= 'A' && *c <= 'Z' && place.column <= MAX_COLUMNS; c++)
        place.column = place.column * 26 + (uint32_t)(*c - 'A' + 1);
    for (; is_digit(*c); c++)
        place.row = place.row * 10 + (uint32_t)(*c - '0');
    *reference = c;
    return place;
}

/* False unless it is an area of more than one cell, within the limit of columns. */
static inline bool area_read(const char *reference, struct area *area)
{
    area->first = place_read(&reference);
    if (*reference != ':')
        return false;
    reference++;
    area->last = place_read(&reference);
    return area->first.column > 0 && area->first.column <= area->last.column &&
           area->last.column <= MAX_COLUMNS && area->first.row <= area->last.row;
}
