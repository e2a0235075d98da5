#include "base/part.h"

#include <stdlib.h>

enum { MAX_WIDTH_DIGITS = 2 };

bool part_take(struct text *text, int *width)
{
    if (text_take(text, TEXT(PART)))
        return true;
    struct text rest = *text;
    if (!text_take(&rest, TEXT("{part:")))
        return false;
    const struct text digits = text_take_digits(&rest);
    if (digits.size == 0 || digits.size > MAX_WIDTH_DIGITS || !text_take(&rest, TEXT("}")))
        return false;
    *width = (int)strtol(digits.bytes, NULL, 10);
    *text = rest;
    return true;
}

struct text part_find(const char *path)
{
    for (const char *brace = strchr(path, '{'); brace; brace = strchr(brace + 1, '{')) {
        struct text rest = text_of(brace);
        if (part_take(&rest, &(int){0}))
            return text_between(brace, rest.bytes);
    }
    return text_at(path + strlen(path), 0);
}
