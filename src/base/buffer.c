#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"

enum { EXCERPT_SIZE = 60 };

void buffer_grow(struct buffer *buffer, size_t room)
{
    buffer->capacity = GREATER(buffer->size + room + BUFFER_SLACK, buffer->capacity / 2 * 3);
    buffer->bytes = memory_resize(buffer->bytes, buffer->capacity);
}

void buffer_clear(struct buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}

void buffer_add_repeated(struct buffer *buffer, char byte, size_t count)
{
    memset(buffer_reserve(buffer, count), byte, count);
    buffer->size += count;
}

void buffer_format(struct buffer *buffer, const char *format, ...)
{
    for (size_t room = 256;;) {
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

void buffer_add_excerpt(struct buffer *buffer, struct text text)
{
    buffer_add(buffer, text_clip(text, EXCERPT_SIZE));
    if (text.size > EXCERPT_SIZE)
        buffer_add(buffer, TEXT("..."));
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
