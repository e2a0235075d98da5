/* How a game ends, whichever method found that, and how answers are read from it. */
#pragma once

#include "base/wide.h"
#include "solver/draws/game.h"
#include "solver/memo.h"
#include "solver/real/floats.h"

/* The bits of a first try, which decide nearly every rounding. */
enum { QUICK_BITS = 60 };

enum { MAX_EXACT_DIGITS = 10000, MAX_EXACT_BITS = MAX_EXACT_DIGITS * 10 / 3 };

#define TOO_LONG_TO_BE_EXACT                                                                       \
    "the ways to draw are past the limit of 10,000 digits for an exact answer"

/* The contents of a memo table. The chances are those of final totals a stride apart. */
struct distribution {
    size_t limbs, count;
    int good_bits;    /* all its numbers are within 2^-good_bits of the truth, relatively */
    int settled_bits; /* and as near as this to those of every greater k; or 0 */
    uint64_t first;   /* the lowest total, unless it follows from k */
    mp_limb_t numbers[];
};

/*
 * The arrays of a distribution. A method fills the first four, and distribution_complete() the
 * others.
 */
enum distribution_part {
    PART_DRAWS,
    PART_DRAWS_PER_TOTAL, /* once it has settled */
    PART_LOST,            /* to a bust face */
    PART_CHANCE,
    PART_UP_TO,  /* the sum of the chances through this one */
    PART_ABOVE,  /* the sum of those from this one on, and of what is lost */
    PART_EXCESS, /* the sum of index * chance through this one */
    PART_COUNT,
};

static inline struct floats distribution_part(const struct distribution *distribution,
                                              enum distribution_part part)
{
    /* Those before the chances are single numbers. */
    size_t index = part;
    if (part > PART_CHANCE)
        index = PART_CHANCE + (part - PART_CHANCE) * distribution->count;
    return floats_at(
        (struct floats){.data = (mp_limb_t *)distribution->numbers, .limbs = distribution->limbs},
        (int64_t)index);
}

/* A distribution as one game sees it. */
struct placed_distribution {
    const struct distribution *distribution;
    uint64_t first, stride;
    uint64_t further; /* how many strides its k lies past that of the settled distribution */
    int good_bits;
};

/* The bits at the end of a number that `operations` in a row may spoil. */
static inline int bits_lost_to(uint128 operations)
{
    const uint64_t high = (uint64_t)(operations >> 64);
    const int length = high > 0 ? 64 + bit_length(high) : bit_length((uint64_t)operations);
    return FLOAT_LOST_BITS + 1 + length;
}

/* The most that a number of a die's game passes through. docs/algorithms.md derives it. */
static inline uint128 operations_for(const struct faces *faces, uint128 goal)
{
    return 32 * (goal + (uint64_t)faces->highest + 16);
}

static inline size_t limbs_for(unsigned bits, uint128 operations)
{
    return MAX((bits + (unsigned)bits_lost_to(operations) + 63) / 64, 2);
}

/* A step is about as long as a product of two limbs takes. */
static inline uint64_t steps_per_product(size_t limbs)
{
    return limbs == 2 ? 1 : 4 + limbs * limbs / 8;
}

/* For a sum over so many faces in a row. Those that the die lacks are only looked at. */
static inline uint64_t steps_per_sum(const struct faces *faces, uint64_t span, size_t limbs)
{
    const uint64_t products = MIN(faces->count, span);
    const uint64_t per_product = steps_per_product(limbs);
    return products * per_product + (span - products) * MAX(per_product / 3, 1);
}

/* A number of steps, which may be a great many, though never past a limit of size. */
static inline uint64_t clip_steps(uint128 steps)
{
    return (uint64_t)MIN(steps, MOST_STEPS);
}

/* A distribution of zeros, whose numbers will each have passed through at most `operations`. */
struct memo_table *distribution_create(struct memo_key key, size_t count, size_t limbs,
                                       uint128 operations);
const struct distribution *distribution_complete(struct memo_table *table, struct memo_view *memo);

/* For a die with no bust face. `window` has the chances of landing on the last totals below k. */
void distribution_note_settling(struct distribution *distribution, struct floats window);

static inline uint64_t distribution_total_at(const struct placed_distribution *placed,
                                             int64_t index)
{
    return placed->first + (uint64_t)index * placed->stride;
}

static inline struct floats distribution_chance_at(const struct placed_distribution *placed,
                                                   int64_t index)
{
    return floats_at(distribution_part(placed->distribution, PART_CHANCE), index);
}

/* How many of the distribution's totals are at most `n`. */
int64_t distribution_count_up_to(const struct placed_distribution *placed, uint64_t n);

/* Sets `sum`, which has the distribution's limbs, to a real answer that it alone gives. */
void distribution_get_answer(struct floats sum, const struct placed_distribution *placed,
                             uint64_t n, enum draws_answer answer);
