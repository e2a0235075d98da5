#include "base/unicode.h"

#include "base/memory.h"

struct code_range {
    uint32_t first, last;
};

static const struct code_range spaces[] = {{0xa0, 0xa0},     {0x1680, 0x1680}, {0x2000, 0x200a},
                                           {0x2028, 0x2029}, {0x202f, 0x202f}, {0x205f, 0x205f},
                                           {0x3000, 0x3000}};

/* Past ASCII: the controls, and what Unicode calls default ignorable. */
static const struct code_range unseen[] = {
    {0x80, 0x9f},       {0xad, 0xad},       {0x34f, 0x34f},    {0x61c, 0x61c},   {0x115f, 0x1160},
    {0x17b4, 0x17b5},   {0x180b, 0x180f},   {0x200b, 0x200f},  {0x202a, 0x202e}, {0x2060, 0x206f},
    {0x3164, 0x3164},   {0xfe00, 0xfe0f},   {0xfeff, 0xfeff},  {0xffa0, 0xffa0}, {0xfff0, 0xfff8},
    {0x1bca0, 0x1bca3}, {0x1d173, 0x1d17a}, {0xe0000, 0xe0fff}};

static bool is_among(uint32_t code, const struct code_range *ranges, size_t count)
{
    for (size_t i = 0; i < count && code >= ranges[i].first; i++)
        if (code <= ranges[i].last)
            return true;
    return false;
}

struct character character_decode(struct text text)
{
    static const uint32_t least_of_size[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint32_t lead = (unsigned char)*text.bytes, size = lead >= 0xf0   ? 4
                                                             : lead >= 0xe0 ? 3
                                                                            : 2;
    const struct character lone = {lead, 1, lead < 0x80};
    if (lead < 0xc0 || lead > 0xf4 || text.size < size)
        return lone;
    uint32_t code = lead & 0x7fU >> size;
    for (size_t i = 1; i < size; i++) {
        if ((text.bytes[i] & 0xc0) != 0x80)
            return lone;
        code = code << 6 | (text.bytes[i] & 0x3f);
    }
    const bool is_valid =
        code >= least_of_size[size] && code <= 0x10ffff && code >> 11 != 0xd800 >> 11;
    return is_valid ? (struct character){code, size, true} : lone;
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
    for (struct character each; text.size > 0; text = text_from(text, each.size)) {
        if (is_ascii_graphic(*text.bytes))
            return false;
        if (!character_is_space(each = character_at(text)) && !character_is_unseen(each))
            return false;
    }
    return true;
}

bool text_is_utf8(struct text text)
{
    for (struct character each; text.size > 0; text = text_from(text, each.size))
        if (!(each = character_at(text)).is_valid)
            return false;
    return true;
}

bool text_has_unseen(struct text text)
{
    while (text.size > 0 && is_ascii_graphic(*text.bytes))
        text = text_from(text, 1);
    for (struct character each; text.size > 0; text = text_from(text, each.size))
        if (character_is_unseen(each = character_at(text)))
            return true;
    return false;
}

struct text text_trim(struct text text)
{
    if (text.size > 0 && is_ascii_graphic(*text.bytes) &&
        is_ascii_graphic(text.bytes[text.size - 1]))
        return text;
    while (text.size > 0 && character_is_space(character_at(text)))
        text = text_from(text, character_at(text).size);
    while (text.size > 0) {
        const size_t start = text_clip(text, text.size - 1).size;
        struct character last = character_at(text_from(text, start));
        if (start + last.size != text.size)
            last = character_at(text_from(text, text.size - 1));
        if (!character_is_space(last))
            break;
        text.size -= last.size;
    }
    return text;
}
