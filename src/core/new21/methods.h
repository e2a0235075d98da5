/*
 * The methods behind new21.h, for its own files and their tests. The letters are those of
 * docs/algorithms.md: m is max_pts, d is n - k, U(j) is the mean number of draws that pass j, and
 * G(x) is (U(0) + ... + U(x - 1)) / m.
 *
 * `wanted` holds only answers that are not plain: neither 0 nor 1 on the face of it.
 */
#pragma once

#include "core/new21/new21.h"
#include "core/real/rounding.h"

enum {
    NEW21_SMALL_DIE = 100,   /* its answers settle slowly, but a table of them is small */
    NEW21_SETTLED_BITS = 78, /* from here on, the limits serve as well as a table */
};

#define NEW21_WANTS(wanted, answer) (((wanted) >> NEW21_##answer) & 1)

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

/* Encloses the answers in double-double arithmetic, though perhaps too loosely to round. */
void new21_enclose(struct new21_game game, unsigned wanted, struct memo_view *memo,
                   struct ball answers[NEW21_REAL_ANSWERS]);

/* The part of new21_enclose() that reads a memoized table. False if a table would not pay. */
bool new21_look_up(struct new21_game game, unsigned wanted, struct memo_view *memo,
                   struct ball answers[NEW21_REAL_ANSWERS]);

/* Sets each answer, and its precision, to within 2^-bits of the true value, relatively. */
void new21_approximate(struct new21_game game, unsigned wanted, unsigned bits,
                       mpfr_t answers[NEW21_REAL_ANSWERS]);

/* sum = the sum over i <= s of (-1)^i C(count, i) (m + 1)^(s - i), and last = its term for s. */
void new21_binomial_sum(mpz_ptr sum, mpz_ptr last, uint64_t count, uint64_t s, uint64_t m);
