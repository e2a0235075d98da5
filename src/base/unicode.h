/* The characters in text that is most likely UTF-8, and which of them a person can see. */
#pragma once

#include "base/text.h"

#define BYTE_ORDER_MARK TEXT("\xef\xbb\xbf")

enum { LINE_SEPARATOR = 0x2028, PARAGRAPH_SEPARATOR = 0x2029 };

enum { FIRST_LOW_SURROGATE = 0xdc00, FIRST_PAIRED_CODE = 0x10000 };

/* True for half of a pair in UTF-16, which is no character. */
static inline bool code_is_surrogate(uint32_t code)
{
    return code >= 0xd800 && code <= 0xdfff;
}

static inline bool code_is_control(uint32_t code)
{
    return code < ' ' || (code >= 0x7f && code < 0xa0);
}

/* True for those that override the direction of the text that follows. */
static inline bool code_turns_text(uint32_t code)
{
    return (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

struct character {
    uint32_t code; /* a byte that is not UTF-8 is taken for Latin-1 */
    uint32_t size;
    bool is_valid;
};

struct character character_decode(struct text text);

/* The first character of a text that is not empty. */
static inline struct character character_at(struct text text)
{
    const uint32_t lead = (unsigned char)*text.bytes;
    return lead < 0x80 ? (struct character){.code = lead, .size = 1, .is_valid = true}
                       : character_decode(text);
}

/* A space of any width, a tab or a line end. */
bool character_is_space(struct character character);

/* A control or formatting character that leaves no trace, such as U+FEFF. NUL is not one. */
bool character_is_unseen(struct character character);

/* True if there is nothing to see. */
bool text_is_blank(struct text text);
bool text_is_utf8(struct text text);
bool text_has_unseen(struct text text);
size_t text_count_utf16_units(struct text text);

/* Without the spaces at either end, or at the first. */
struct text text_trim(struct text text);
struct text text_trim_start(struct text text);
