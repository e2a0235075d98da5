#include "base/unicode.h"

#include <unictype.h>
#include <unistr.h>

#include "base/memory.h"
#include "base/word.h"

enum { FIRST_PAST_CONTROLS = 0xa0 };

struct character character_decode(struct text text)
{
    ucs4_t code;
    const int size = u8_mbtoucr(&code, (const uint8_t *)text.bytes, text.size);
    if (size < 0)
        return (struct character){.code = (unsigned char)*text.bytes, .size = 1};
    return (struct character){.code = code, .size = (uint32_t)size, .is_valid = true};
}

/* Most text is only these, which need no decoding. */
static bool is_ascii_graphic(char c)
{
    return c > ' ' && c < 0x7f;
}

bool character_is_space(struct character character)
{
    const uint32_t code = character.code;
    if (code < FIRST_PAST_CONTROLS)
        return code == ' ' || (code >= '\t' && code <= '\r');
    return uc_is_property_white_space(code);
}

bool character_is_unseen(struct character character)
{
    const uint32_t code = character.code;
    if (code < 0x80)
        return code == 0x7f || (code > 0 && code < ' ' && !character_is_space(character));
    if (code < FIRST_PAST_CONTROLS)
        return character.is_valid; /* Windows-1252 has letters where Latin-1 has controls */
    return uc_is_property_default_ignorable_code_point(code);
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
    text = skip_ascii(text);
    return text.size == 0 || !u8_check((const uint8_t *)text.bytes, text.size);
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
