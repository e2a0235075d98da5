/* Runs of bytes that belong to someone else, and C strings that belong to the caller. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Not terminated, and may hold NUL. */
struct text {
    const char *bytes;
    size_t size;
};

#define TEXT(literal) ((struct text){"" literal, sizeof(literal) - 1})

/* The two arguments that "%.*s" takes. */
#define TEXT_FORMAT(text) (int)(text).size, (text).bytes

static inline struct text text_of(const char *string)
{
    return (struct text){string, strlen(string)};
}

static inline struct text text_before(struct text text, size_t offset)
{
    return (struct text){text.bytes, offset};
}

static inline struct text text_from(struct text text, size_t offset)
{
    return (struct text){text.bytes + offset, text.size - offset};
}

static inline bool text_starts_with(struct text text, struct text prefix)
{
    return text.size >= prefix.size && memcmp(text.bytes, prefix.bytes, prefix.size) == 0;
}

static inline bool text_ends_with(struct text text, struct text suffix)
{
    return text.size >= suffix.size &&
           text_starts_with(text_from(text, text.size - suffix.size), suffix);
}

static inline bool text_equal(struct text a, struct text b)
{
    return a.size == b.size && text_starts_with(a, b);
}

/* The bytes of the space that `text` begins with, or 0. No-break spaces are spaces. */
size_t text_leading_space(struct text text);
struct text text_trim(struct text text);

/* The longest beginning that has at most `limit` bytes and cuts no UTF-8 character. */
struct text text_clip(struct text text, size_t limit);

/* The same on every machine and in every release: shards and records depend on it. */
uint64_t text_hash(struct text text);

char *text_duplicate(struct text text);
char *string_duplicate(const char *string);
char *string_format(const char *format, ...) PRINTF_LIKE(1);

/* "s", unless `count` is 1. */
static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}
