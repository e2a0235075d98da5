/* A growing run of bytes. */
#pragma once

#include "base/unicode.h"
#include "base/wide.h"
#include "base/word.h"

/* Bytes past every reservation that may be read or overwritten, so loops can move whole words. */
enum { BUFFER_SLACK = 32 };

/* All zeros is the empty buffer. */
struct buffer {
    char *bytes;
    size_t size, capacity;
};

void buffer_grow(struct buffer *buffer, size_t room);
void buffer_clear(struct buffer *buffer);

/* Returns the buffer's end, with `room` bytes after it. Follow with buffer_end_at(). */
static inline char *buffer_reserve(struct buffer *buffer, size_t room)
{
    if (buffer->capacity - buffer->size <= room + BUFFER_SLACK)
        buffer_grow(buffer, room);
    return buffer->bytes + buffer->size;
}

static inline void buffer_end_at(struct buffer *buffer, const char *end)
{
    buffer->size = (size_t)(end - buffer->bytes);
}

static inline struct text buffer_text(const struct buffer *buffer)
{
    return text_at(buffer->bytes ? buffer->bytes : "", buffer->size);
}

static inline void buffer_add(struct buffer *buffer, struct text text)
{
    memcpy(buffer_reserve(buffer, text.size), text.bytes, text.size);
    buffer->size += text.size;
}

static inline void buffer_add_string(struct buffer *buffer, const char *string)
{
    buffer_add(buffer, text_of(string));
}

static inline void buffer_add_byte(struct buffer *buffer, char byte)
{
    *buffer_reserve(buffer, 1) = byte;
    buffer->size++;
}

static inline void buffer_add_whole(struct buffer *buffer, uint64_t value)
{
    buffer_end_at(buffer, write_digits(buffer_reserve(buffer, MAX_DIGITS), value));
}

void buffer_add_signed(struct buffer *buffer, int128 value);

/* In UTF-8. */
void buffer_add_character(struct buffer *buffer, uint32_t code);
void buffer_add_repeated(struct buffer *buffer, char byte, size_t count);
void buffer_format(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

/* Adds `text` without the characters that cannot be seen. */
void buffer_add_visible(struct buffer *buffer, struct text text);

/* Adds `text`, with all that could hide, steer a terminal or forge a log line written as \xNN. */
void buffer_add_printable(struct buffer *buffer, struct text text);

/* The same only for what could steer a terminal, so that tabs and line ends stay. */
void buffer_add_harmless(struct buffer *buffer, struct text text);

/* Adds as much of `text` as a message can bear, and "..." if there is more. Nothing in it hides. */
void buffer_add_excerpt(struct buffer *buffer, struct text text);

/* Adds an excerpt between single quotes. */
void buffer_add_quoted(struct buffer *buffer, struct text text);

/* Adds `item` to a list that commas separate. */
void buffer_add_item(struct buffer *buffer, struct text item);

/* The contents as a C string, which lasts until the buffer changes. */
char *buffer_string(struct buffer *buffer);
