#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/lanes.h"
#include "base/memory.h"

struct text text_clip(struct text text, size_t limit)
{
    if (text.size <= limit)
        return text;
    for (int i = 0; i < 3 && limit > 0 && is_continuation_byte(text.bytes[limit]); i++)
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
    if (size < 0)
        memory_give_up();
    return string;
}

bool text_take_any(struct text *text, const char *const *words)
{
    if (text->size == 0)
        return false;
    for (; *words; words++)
        if (**words == *text->bytes && text_take(text, text_of(*words)))
            return true;
    return false;
}

/*
 * The word may begin at any of the first `count` bytes. Returns fewer, once it has dropped from
 * their end those where its first or its last letter does not match.
 */
static size_t drop_hopeless_starts(const char *bytes, size_t count, struct text word)
{
    const unsigned char case_bit = 'a' - 'A';
    const unsigned char first_letter = (unsigned char)word.bytes[0] | case_bit;
    const unsigned char last_letter = (unsigned char)word.bytes[word.size - 1] | case_bit;
    const char *ends = bytes + word.size - 1;
    for (; count >= LANES; count -= LANES) {
        const lanes firsts = lanes_load(bytes + count - LANES) | case_bit;
        const lanes lasts = lanes_load(ends + count - LANES) | case_bit;
        if (mask_has_any((firsts == first_letter) & (lasts == last_letter)))
            break;
    }
    return count;
}

static bool begins_with_in_any_case(const char *bytes, struct text word)
{
    for (size_t i = 0; i < word.size; i++)
        if (to_lower(bytes[i]) != to_lower(word.bytes[i]))
            return false;
    return true;
}

const char *text_find_last(struct text text, struct text word)
{
    size_t untried = EXCESS(text.size + 1, word.size);
    while (untried > 0) {
        untried = drop_hopeless_starts(text.bytes, untried, word);
        const size_t count = MIN(untried, LANES);
        untried -= count;
        const char *first = text.bytes + untried;
        COUNT_DOWN(i, count)
            if (begins_with_in_any_case(first + i, word))
                return first + i;
    }
    return NULL;
}
