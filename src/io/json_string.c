#include "io/json_string.h"

#include "base/unicode.h"

/* How many of the first bytes can stand in a string as they are. */
static size_t count_plain_ascii(struct text text)
{
    size_t count = 0;
    for (; count < text.size; count++) {
        const char c = text.bytes[count];
        if (c < ' ' || c >= 0x7f || c == '"' || c == '\\')
            break;
    }
    return count;
}

/* An escape of two characters, or NULL. */
static const char *find_short_escape(uint32_t code)
{
    switch (code) {
    case '"':
        return "\\\"";
    case '\\':
        return "\\\\";
    case '\n':
        return "\\n";
    case '\r':
        return "\\r";
    case '\t':
        return "\\t";
    default:
        return NULL;
    }
}

/* Controls, and whatever some readers would take for the end of a line. */
static bool needs_escape(uint32_t code)
{
    return code_is_control(code) || code == LINE_SEPARATOR || code == PARAGRAPH_SEPARATOR;
}

void json_add_string(struct buffer *out, struct text text)
{
    buffer_add_byte(out, '"');
    for (;;) {
        const size_t plain = count_plain_ascii(text);
        buffer_add(out, text_before(text, plain));
        text = text_from(text, plain);
        if (text.size == 0)
            break;

        const struct character next = character_at(text);
        const char *short_escape = find_short_escape(next.code);
        if (short_escape)
            buffer_add_string(out, short_escape);
        else if (needs_escape(next.code))
            buffer_format(out, "\\u%04x", next.code);
        else
            buffer_add(out, text_before(text, next.size));
        text = text_from(text, next.size);
    }
    buffer_add_byte(out, '"');
}
