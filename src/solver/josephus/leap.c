/*
 * With p = interval - 1, the number E = players * interval - seat - 1 becomes E + floor(E / p) + 1
 * at each step. In base p, that adds to each digit the one above it, with a carry.
 */
#include "solver/josephus/leap.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/wide.h"

enum { MAX_BASE_DIGITS = 6 };

static ALWAYS_INLINE void step_digits(uint64_t *number, const int count, uint64_t base,
                                      uint64_t steps)
{
    uint64_t digits[MAX_BASE_DIGITS];
    memcpy(digits, number, sizeof digits);
    for (; steps > 0; steps--) {
        uint64_t carry = 1;
#pragma GCC unroll 6
        for (int i = 0; i + 1 < count; i++) {
            const uint64_t sum = digits[i] + digits[i + 1] + carry;
            carry = sum >= base ? 1 : 0;
            digits[i] = MIN(sum, sum - base); /* the latter wraps around if it is not due */
        }
        digits[count - 1] += carry;
    }
    memcpy(number, digits, sizeof digits);
}

uint64_t josephus_leap(struct josephus_place *at, uint64_t players, uint64_t interval,
                       uint64_t steps)
{
    const uint64_t base = interval - 1;
    if (base < MIN_LEAP || steps < MIN_LEAP)
        return 0;
    /* No step adds more players than the last one could, and `base` steps less than triple E. */
    const uint64_t most_per_step = players / base + 1;
    steps = MIN(steps, base);
    steps = MIN(steps, (players - at->players) / most_per_step);
    if (steps < MIN_LEAP)
        return 0;
    uint64_t digits[MAX_BASE_DIGITS] = {0};
    uint128 number = (uint128)at->players * interval - at->seat - 1;
    int count = 0;
    for (; number > 0 && count < MAX_BASE_DIGITS; number /= base)
        digits[count++] = (uint64_t)(number % base);
    if (digits[count - 1] >= base / 4)
        count++; /* room to grow */
    if (number > 0 || count > MAX_BASE_DIGITS)
        return 0;

    /* Each length gets a loop of its own, which keeps its digits in registers. */
    if (count <= 3)
        step_digits(digits, 3, base, steps);
    else if (count == 4)
        step_digits(digits, 4, base, steps);
    else if (count == 5)
        step_digits(digits, 5, base, steps);
    else
        step_digits(digits, MAX_BASE_DIGITS, base, steps);

    for (int i = count - 1; i >= 0; i--)
        number = number * base + digits[i];
    at->players = (uint64_t)(number / interval) + 1;
    at->seat = (uint64_t)((uint128)at->players * interval - 1 - number);
    return steps;
}
