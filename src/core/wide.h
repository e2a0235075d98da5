/* Integer arithmetic past 64 bits. */
#pragma once

#include <stdint.h>

__extension__ typedef unsigned __int128 uint128;

/* The binary digits of `value`, which is not 0. */
static inline int bit_length(uint64_t value)
{
    return 64 - __builtin_clzll(value);
}
