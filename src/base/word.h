/*
 * Eight bytes at a time, for the loops that every row passes through. Cells are short and vary in
 * length, so a branch per byte would mostly be paid in mispredictions.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/text.h"

enum { WORD_SIZE = 8, MAX_DIGITS = 20 };

#define EVERY_BYTE(byte) (UINT64_C(0x0101010101010101) * (unsigned char)(byte))

static inline uint64_t word_little_endian(uint64_t word)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

/* The first byte in memory is the lowest of the word. */
static inline uint64_t word_load(const char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word_little_endian(word);
}

static inline void word_store(char *bytes, uint64_t word)
{
    word = word_little_endian(word);
    memcpy(bytes, &word, sizeof word);
}

/* Sets the top bit of the first byte that is below `bound`, and perhaps of later bytes. */
static inline uint64_t word_find_below(uint64_t word, unsigned char bound)
{
    return (word - EVERY_BYTE(bound)) & ~word & EVERY_BYTE(0x80);
}

static inline uint64_t word_find(uint64_t word, char byte)
{
    return word_find_below(word ^ EVERY_BYTE(byte), 1);
}

/* The index of the first byte that is not zero. There must be one. */
static inline size_t word_first(uint64_t word)
{
    return (size_t)__builtin_ctzll(word) / 8;
}

/* Reads the first 1 to 8 bytes of `word` as decimal digits, if that is what they are. */
static inline bool word_read_digits(uint64_t word, size_t count, uint64_t *value)
{
    word = (word ^ EVERY_BYTE('0')) << 8 * (WORD_SIZE - count);
    if (((word + EVERY_BYTE(0x80 - 10)) | word) & EVERY_BYTE(0x80))
        return false;
    /* Each product adds neighbours: digits into pairs, pairs into fours, fours into the value. */
    word = (word * (10 << 8 | 1) >> 8) & 0x00ff00ff00ff00ff;
    word = (word * (100 << 16 | 1) >> 16) & 0x0000ffff0000ffff;
    *value = word * (UINT64_C(10000) << 32 | 1) >> 32;
    return true;
}

/* The eight digits of a value below 10^8, as bytes 0 to 9: it is halved three times. */
static inline uint64_t word_spread_digits(uint64_t value)
{
    /* Each step turns x into the two lanes q and x - 10^n q, with one product for both. */
    const uint64_t fours = (value << 32) - (uint32_t)value / 10000 * ((UINT64_C(10000) << 32) - 1);
    const uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007f0000007f;
    const uint64_t twos = (fours << 16) - hundreds * ((100 << 16) - 1);
    const uint64_t tens = (twos * 103 >> 10) & 0x000f000f000f000f;
    return (twos << 8) - tens * ((10 << 8) - 1);
}

/* Writes a value below 10^8, with no zeros before it. */
static inline char *word_write_leading(char *out, uint64_t value)
{
    static const uint64_t least_of_length[] = {0,      10,      100,      1000,     10000,
                                               100000, 1000000, 10000000, 100000000};
    /* Counted apart from the digits, so that whatever is written next need not wait for them. */
    const size_t about = (size_t)(64 - __builtin_clzll(value | 1)) * 1233 >> 12; /* log10(2) */
    const size_t count = value >= least_of_length[about] ? about + 1 : about;
    word_store(out, (word_spread_digits(value) | EVERY_BYTE('0')) >> 8 * (WORD_SIZE - count));
    return out + count;
}

static inline char *word_write_eight(char *out, uint64_t value)
{
    word_store(out, word_spread_digits(value) | EVERY_BYTE('0'));
    return out + WORD_SIZE;
}

/* Writes `value` in decimal and returns its end. `out` needs room for MAX_DIGITS. */
static inline char *write_digits(char *out, uint64_t value)
{
    const uint64_t base = 100000000;
    if (value < base)
        return word_write_leading(out, value);
    const uint64_t high = value / base;
    if (high < base)
        out = word_write_leading(out, high);
    else
        out = word_write_eight(word_write_leading(out, high / base), high % base);
    return word_write_eight(out, value % base);
}

static inline uint64_t hash_mix(uint64_t hash)
{
    return (hash ^ hash >> 29) * 0x9e3779b97f4a7c15;
}

/* For a table in memory. Unlike text_hash(), it takes a word at a time, and may change. */
static inline uint64_t hash_by_words(uint64_t seed, struct text text)
{
    uint64_t hash = seed;
    size_t i = 0;
    for (; i + WORD_SIZE <= text.size; i += WORD_SIZE)
        hash = hash_mix(hash + word_load(text.bytes + i));
    uint64_t rest = text.size;
    for (; i < text.size; i++)
        rest = rest << 8 | (unsigned char)text.bytes[i];
    return hash_mix(hash_mix(hash + rest)) >> 32;
}
