/*
 * The New 21 Game, and what its methods share. The letters are those of docs/algorithms.md: m is
 * max_pts, d is n - k, U(j) is the mean number of draws that pass j, and G(x) is
 * (U(0) + ... + U(x - 1)) / m.
 *
 * A method is asked only for answers that are not plain: neither 0 nor 1 on the face of it.
 */
#pragma once

#include <stdint.h>

#include "base/bits.h"

struct new21_game {
    uint64_t n, k, max_pts;
};

enum new21_answer {
    NEW21_PROBABILITY,
    NEW21_BUST,
    NEW21_EXACTLY,
    NEW21_EXPECTED_DRAWS,
    NEW21_EXPECTED_TOTAL,
    NEW21_REAL_ANSWERS,
};

enum {
    NEW21_SMALL_DIE = 100,   /* its answers settle slowly, but a table of them is small */
    NEW21_SETTLED_BITS = 78, /* from here on, the limits serve as well as a table */
};

/* Each of these two is 1 less the other. */
#define NEW21_CHANCES (BIT(NEW21_PROBABILITY) | BIT(NEW21_BUST))

/* How many windows of m totals lie below k. Cancellation grows with it, and then answers settle. */
static inline uint64_t new21_windows(struct new21_game game)
{
    return (game.k - 1) / game.max_pts;
}

/* The answers are within 2^-bits of their limits, relatively. With m = 1 they are the limits. */
static inline uint64_t new21_settled_bits(struct new21_game game)
{
    const uint64_t windows = new21_windows(game);
    if (game.max_pts == 1)
        return UINT64_MAX;
    if (windows < 2)
        return 0;
    return game.max_pts > NEW21_SMALL_DIE ? (windows - 2) * 29 / 10 : windows - 2;
}

/* True if the probability is plain; `certain` then tells 1 from 0. */
static inline bool new21_is_foregone(struct new21_game game, bool *certain)
{
    *certain = game.n >= game.k;
    return game.k == 0 || game.n < game.k || game.n - game.k >= game.max_pts - 1;
}
