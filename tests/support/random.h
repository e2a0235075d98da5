/* SplitMix64 with a fixed seed: the same numbers on every machine. */
#pragma once

#include <stdint.h>

static inline uint64_t random_word(void)
{
    static uint64_t state = 21;
    uint64_t word = state += 0x9e3779b97f4a7c15;
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
    word = (word ^ word >> 27) * 0x94d049bb133111eb;
    return word ^ word >> 31;
}

static inline uint64_t random_between(uint64_t least, uint64_t most)
{
    return least + random_word() % (most - least + 1);
}

/* From 1 to 2^bits - 1, with each length as likely as any other. */
static inline uint64_t random_of_any_size(unsigned bits)
{
    const uint64_t top = UINT64_C(1) << random_between(0, bits - 1);
    return random_between(top, 2 * top - 1);
}
