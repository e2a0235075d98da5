/* The placeholder for a part's number in a path: {part}, or {part:N} for at least N digits. */
#pragma once

#include "base/text.h"

#define PART "{part}"

/* Takes one off the text, if that begins with it. `*width` is N, or else stays as it is. */
bool part_take(struct text *text, int *width);

/* The first in the path. It is empty, and at the path's end, if there is none. */
struct text part_find(const char *path);

static inline bool has_part(const char *path)
{
    return part_find(path).size > 0;
}
