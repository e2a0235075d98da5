#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistr.h>

#include "base/memory.h"

enum { EXCERPT_SIZE = 60 };

void buffer_grow(struct buffer *buffer, size_t room)
{
    buffer->capacity = MAX(buffer->size + room + BUFFER_SLACK, buffer->capacity / 2 * 3);
    buffer->bytes = memory_resize(buffer->bytes, buffer->capacity);
}

void buffer_clear(struct buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}

void buffer_add_character(struct buffer *buffer, uint32_t code)
{
    enum { MOST_BYTES = 4 };
    const int size = u8_uctomb((uint8_t *)buffer_reserve(buffer, MOST_BYTES), code, MOST_BYTES);
    if (size > 0)
        buffer->size += (size_t)size;
}

void buffer_add_signed(struct buffer *buffer, int128 value)
{
    char digits[2 * MAX_DIGITS + 1];
    char *start = digits + sizeof digits;
    uint128 rest = value < 0 ? -(uint128)value : (uint128)value;
    do {
        *--start = (char)('0' + (int)(rest % 10));
        rest /= 10;
    } while (rest > 0);
    if (value < 0)
        *--start = '-';
    buffer_add(buffer, text_between(start, digits + sizeof digits));
}

void buffer_add_repeated(struct buffer *buffer, char byte, size_t count)
{
    memset(buffer_reserve(buffer, count), byte, count);
    buffer->size += count;
}

void buffer_format(struct buffer *buffer, const char *format, ...)
{
    size_t room = 256;
    for (;;) {
        char *end = buffer_reserve(buffer, room);
        va_list arguments;
        va_start(arguments, format);
        const size_t size = (size_t)vsnprintf(end, room, format, arguments);
        va_end(arguments);
        if (size < room) {
            buffer->size += size;
            return;
        }
        room = size + 1;
    }
}

void buffer_add_visible(struct buffer *buffer, struct text text)
{
    while (text.size > 0) {
        const struct character next = character_at(text);
        if (!character_is_unseen(next))
            buffer_add(buffer, text_before(text, next.size));
        text = text_from(text, next.size);
    }
}

static bool begins_printably(struct text text)
{
    const struct character first = character_at(text);
    return first.is_valid && first.code >= ' ' && !character_is_unseen(first) &&
           first.code != LINE_SEPARATOR && first.code != PARAGRAPH_SEPARATOR;
}

static bool begins_harmlessly(struct text text)
{
    const struct character first = character_at(text);
    if (first.code == '\t' || first.code == '\n' || text_starts_with(text, TEXT("\r\n")))
        return true;
    return first.is_valid && !code_is_control(first.code) && !code_turns_text(first.code);
}

static void add_escaped(struct buffer *buffer, struct text text, bool (*may_stay)(struct text rest))
{
    while (text.size > 0) {
        const struct character next = character_at(text);
        if (may_stay(text)) {
            buffer_add(buffer, text_before(text, next.size));
        } else {
            for (size_t i = 0; i < next.size; i++)
                buffer_format(buffer, "\\x%02x", (unsigned char)text.bytes[i]);
        }
        text = text_from(text, next.size);
    }
}

void buffer_add_printable(struct buffer *buffer, struct text text)
{
    add_escaped(buffer, text, begins_printably);
}

void buffer_add_harmless(struct buffer *buffer, struct text text)
{
    add_escaped(buffer, text, begins_harmlessly);
}

void buffer_add_excerpt(struct buffer *buffer, struct text text)
{
    const struct text clipped = text_clip(text, EXCERPT_SIZE);
    if (text_has_unseen(clipped))
        buffer_add_printable(buffer, clipped);
    else
        buffer_add(buffer, clipped);
    if (text.size > EXCERPT_SIZE)
        buffer_add(buffer, TEXT("..."));
}

void buffer_add_quoted(struct buffer *buffer, struct text text)
{
    buffer_add_byte(buffer, '\'');
    buffer_add_excerpt(buffer, text);
    buffer_add_byte(buffer, '\'');
}

void buffer_add_item(struct buffer *buffer, struct text item)
{
    if (buffer->size > 0)
        buffer_add(buffer, TEXT(", "));
    buffer_add_excerpt(buffer, item);
}

char *buffer_string(struct buffer *buffer)
{
    *buffer_reserve(buffer, 1) = '\0';
    return buffer->bytes;
}
