#include "base/unicode.h"

#include "base/memory.h"
#include "base/word.h"

struct code_range {
    uint32_t first, last;
};

static const struct code_range spaces[] = {
    {.first = 0xa0, .last = 0xa0},     {.first = 0x1680, .last = 0x1680},
    {.first = 0x2000, .last = 0x200a}, {.first = 0x2028, .last = 0x2029},
    {.first = 0x202f, .last = 0x202f}, {.first = 0x205f, .last = 0x205f},
    {.first = 0x3000, .last = 0x3000}};

/* Past ASCII: the controls, and what Unicode calls default ignorable. */
static const struct code_range unseen[] = {
    {.first = 0x80, .last = 0x9f},       {.first = 0xad, .last = 0xad},
    {.first = 0x34f, .last = 0x34f},     {.first = 0x61c, .last = 0x61c},
    {.first = 0x115f, .last = 0x1160},   {.first = 0x17b4, .last = 0x17b5},
    {.first = 0x180b, .last = 0x180f},   {.first = 0x200b, .last = 0x200f},
    {.first = 0x202a, .last = 0x202e},   {.first = 0x2060, .last = 0x206f},
    {.first = 0x3164, .last = 0x3164},   {.first = 0xfe00, .last = 0xfe0f},
    {.first = 0xfeff, .last = 0xfeff},   {.first = 0xffa0, .last = 0xffa0},
    {.first = 0xfff0, .last = 0xfff8},   {.first = 0x1bca0, .last = 0x1bca3},
    {.first = 0x1d173, .last = 0x1d17a}, {.first = 0xe0000, .last = 0xe0fff}};

static bool is_among(uint32_t code, const struct code_range *ranges, size_t count)
{
    for (size_t i = 0; i < count && code >= ranges[i].first; i++)
        if (code <= ranges[i].last)
            return true;
    return false;
}

/* Of the character that begins with a byte from 0xc0 on. */
static uint32_t size_after_lead(uint32_t lead)
{
    if (lead >= 0xf0)
        return 4;
    return lead >= 0xe0 ? 3 : 2;
}

struct character character_decode(struct text text)
{
    static const uint32_t least_of_size[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint32_t lead = (unsigned char)*text.bytes;
    const uint32_t size = size_after_lead(lead);
    const struct character lone = {.code = lead, .size = 1, .is_valid = lead < 0x80};
    if (lead < 0xc0 || lead > 0xf4 || text.size < size)
        return lone;

    uint32_t code = lead & (0x7fU >> size);
    for (size_t i = 1; i < size; i++) {
        if (!is_continuation_byte(text.bytes[i]))
            return lone;
        code = code << 6 | (text.bytes[i] & 0x3f);
    }
    if (code < least_of_size[size] || code > 0x10ffff || code_is_surrogate(code))
        return lone;
    return (struct character){.code = code, .size = size, .is_valid = true};
}

/* Most text is only these, which need no decoding. */
static bool is_ascii_graphic(char c)
{
    return c > ' ' && c < 0x7f;
}

bool character_is_space(struct character character)
{
    const uint32_t code = character.code;
    return code == ' ' || (code >= '\t' && code <= '\r') ||
           is_among(code, spaces, COUNT_OF(spaces));
}

bool character_is_unseen(struct character character)
{
    const uint32_t code = character.code;
    if (code < 0x80)
        return code == 0x7f || (code > 0 && code < ' ' && !character_is_space(character));
    /* Windows-1252 has letters where Latin-1 has controls. */
    return (character.is_valid || code > 0x9f) && is_among(code, unseen, COUNT_OF(unseen));
}

bool text_is_blank(struct text text)
{
    while (text.size > 0) {
        if (is_ascii_graphic(*text.bytes))
            return false;
        const struct character next = character_at(text);
        if (!character_is_space(next) && !character_is_unseen(next))
            return false;
        text = text_from(text, next.size);
    }
    return true;
}

/* Without the ASCII that it begins with. */
static struct text skip_ascii(struct text text)
{
    while (text.size >= WORD_SIZE && (word_load(text.bytes) & EVERY_BYTE(0x80)) == 0)
        text = text_from(text, WORD_SIZE);
    while (text.size > 0 && (unsigned char)*text.bytes < 0x80)
        text = text_from(text, 1);
    return text;
}

bool text_is_utf8(struct text text)
{
    for (text = skip_ascii(text); text.size > 0; text = skip_ascii(text)) {
        const struct character next = character_decode(text);
        if (!next.is_valid)
            return false;
        text = text_from(text, next.size);
    }
    return true;
}

size_t text_count_utf16_units(struct text text)
{
    size_t count = 0;
    while (text.size > 0) {
        const struct character next = character_at(text);
        count += next.code >= FIRST_PAIRED_CODE ? 2 : 1;
        text = text_from(text, next.size);
    }
    return count;
}

bool text_has_unseen(struct text text)
{
    while (text.size > 0 && is_ascii_graphic(*text.bytes))
        text = text_from(text, 1);
    while (text.size > 0) {
        const struct character next = character_at(text);
        if (character_is_unseen(next))
            return true;
        text = text_from(text, next.size);
    }
    return false;
}

struct text text_trim_start(struct text text)
{
    while (text.size > 0) {
        const struct character next = character_at(text);
        if (!character_is_space(next))
            break;
        text = text_from(text, next.size);
    }
    return text;
}

/* Of a text that is not empty. */
static struct character last_character(struct text text)
{
    const size_t start = text_clip(text, text.size - 1).size;
    const struct character last = character_at(text_from(text, start));
    if (start + last.size == text.size)
        return last;
    return character_at(text_from(text, text.size - 1));
}

struct text text_trim(struct text text)
{
    if (text.size > 0 && is_ascii_graphic(*text.bytes) &&
        is_ascii_graphic(text.bytes[text.size - 1]))
        return text;
    text = text_trim_start(text);
    while (text.size > 0) {
        const struct character last = last_character(text);
        if (!character_is_space(last))
            break;
        text.size -= last.size;
    }
    return text;
}
