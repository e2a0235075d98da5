#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/memory.h"

#define NO_BREAK_SPACE TEXT("\xc2\xa0")
#define NARROW_NO_BREAK_SPACE TEXT("\xe2\x80\xaf")

static size_t space_at(bool (*has)(struct text, struct text), struct text text)
{
    if (has(text, TEXT(" ")) || has(text, TEXT("\t")))
        return 1;
    if (has(text, NO_BREAK_SPACE))
        return NO_BREAK_SPACE.size;
    return has(text, NARROW_NO_BREAK_SPACE) ? NARROW_NO_BREAK_SPACE.size : 0;
}

size_t text_leading_space(struct text text)
{
    return space_at(text_starts_with, text);
}

struct text text_trim(struct text text)
{
    for (size_t space; (space = space_at(text_starts_with, text)) > 0;)
        text = text_from(text, space);
    for (size_t space; (space = space_at(text_ends_with, text)) > 0;)
        text.size -= space;
    return text;
}

struct text text_clip(struct text text, size_t limit)
{
    if (text.size <= limit)
        return text;
    for (int i = 0; i < 3 && limit > 0 && (text.bytes[limit] & 0xc0) == 0x80; i++)
        limit--;
    return text_before(text, limit);
}

uint64_t text_hash(struct text text)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < text.size; i++)
        hash = (hash ^ (unsigned char)text.bytes[i]) * 0x100000001b3;
    /* FNV-1a alone leaves the low bits, which a remainder reads, poorly mixed. */
    hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15;
    return hash ^ hash >> 32;
}

char *text_duplicate(struct text text)
{
    char *copy = memory_resize(NULL, text.size + 1);
    memcpy(copy, text.bytes, text.size);
    copy[text.size] = '\0';
    return copy;
}

char *string_duplicate(const char *string)
{
    return text_duplicate(text_of(string));
}

char *string_format(const char *format, ...)
{
    char *string;
    va_list arguments;
    va_start(arguments, format);
    const int size = vasprintf(&string, format, arguments);
    va_end(arguments);
    return memory_require(size < 0 ? NULL : string);
}
