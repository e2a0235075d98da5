/*
 * Floating-point numbers that are never negative, of any length and with no end to their range.
 * They are only added and multiplied, so nothing cancels: an operation makes its result too low by
 * less than 2^(FLOAT_LOST_BITS - 64 limbs) of it. They hold no pointers, and so can live in the
 * memo.
 */
#pragma once

#include <mpfr.h>
#include <stdbool.h>

#include "solver/real/ball.h"

enum { FLOAT_LOST_BITS = 33, MAX_FLOAT_LIMBS = 600 };

/*
 * A place in an array of numbers. Each is an exponent, and then a fraction from 1/2 to 1, or zero.
 */
struct floats {
    mp_limb_t *data;
    size_t limbs; /* of each fraction: at least 2 */
};

static inline struct floats floats_at(struct floats array, int64_t index)
{
    return (struct floats){.data = array.data + index * (int64_t)(array.limbs + 1),
                           .limbs = array.limbs};
}

static inline size_t floats_size(size_t count, size_t limbs)
{
    return count * (limbs + 1) * sizeof(mp_limb_t);
}

static inline bool float_is_zero(struct floats x)
{
    return x.data[x.limbs] == 0;
}

/* A number that is not zero is below 2^exponent, and at least half of that. */
static inline int64_t float_exponent(struct floats x)
{
    return (int64_t)x.data[0];
}

static inline const mp_limb_t *float_fraction(struct floats x)
{
    return x.data + 1;
}

/* Zeros, whose `data` the caller frees. */
struct floats floats_create(size_t count, size_t limbs);
void floats_set_zero(struct floats array, size_t count);
void floats_copy(struct floats to, struct floats from, size_t count);

/* Room for one number of any length. */
struct float_room {
    mp_limb_t data[MAX_FLOAT_LIMBS + 1];
};

/* A zero that lies in the room. */
struct floats float_in(struct float_room *room, size_t limbs);

/* Between numbers of any two lengths. To a shorter one, that is one operation. */
void float_copy_across(struct floats to, struct floats from);

void float_set_one(struct floats x);
void float_set_ratio(struct floats x, mpz_srcptr numerator, mpz_srcptr denominator);

/* sum += a[0] b[0] + a[1] b[-1] + a[2] b[-2] + ..., for fewer than 2^15 terms: one operation. */
void float_add_products(struct floats sum, struct floats a, struct floats b, size_t count);

/* sum += a * factor */
void float_add_multiple(struct floats sum, struct floats a, uint64_t factor);

static inline void float_add(struct floats sum, struct floats a)
{
    float_add_multiple(sum, a, 1);
}

/* x *= factor, which may be x itself */
void float_multiply(struct floats x, struct floats factor);
void float_take_square_root(struct floats x);

/*
 * x = 1 - x, for x up to about 1/2, so that nothing much cancels. The error may be of either sign.
 */
void float_take_complement(struct floats x);

/* x -= less, which is smaller. What cancels is for the caller to bound. */
void float_subtract(struct floats x, struct floats less);

/* sum += whole * 2^exponent */
void float_add_whole(struct floats sum, mpz_srcptr whole, int64_t exponent);

/* True if `a` exceeds `b` by more than 2^-bits of it. */
bool float_is_surely_above(struct floats a, struct floats b, int bits);

/* Both are exact but for the `good_bits` that the number is known to. */
struct ball float_to_ball(struct floats x, int good_bits);
void float_to_mpfr(mpfr_ptr value, struct floats x);

/* For a number below 2^512. One below 2^-512 gives 0. */
static inline double float_to_double(struct floats x)
{
    return float_exponent(x) < -512 ? 0 : float_to_ball(x, 0).high;
}
