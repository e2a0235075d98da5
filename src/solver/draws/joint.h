/*
 * The joint distribution of a game: how it ends after each number of draws, whichever method found
 * that.
 */
#pragma once

#include "solver/draws/distribution.h"

enum { MAX_JOINT_SIZE = 128 << 20 };

/* Totals count from the hand's, in strides. */
struct joint_shape {
    uint64_t rows;         /* one for each number of draws from 0, leaving out a die's zeros */
    uint64_t first, width; /* of the totals in a row */
    uint64_t stride;
    uint64_t cut_count; /* of the totals, from 0, at which max_draws may end a die's game */
    uint128 operations;
};

/* The contents of a memo table. */
struct joint {
    struct joint_shape shape;
    size_t limbs;
    int good_bits; /* all its numbers are within 2^-good_bits of the truth, relatively */
    mp_limb_t numbers[];
};

/* A method fills the last two, and JOINT_GOING in the last row. joint_complete() does the rest. */
enum joint_part {
    JOINT_ENDED, /* in any way, with the row's last draw */
    JOINT_GOING, /* on after it */
    JOINT_LOST,  /* to a bust face */
    JOINT_TOTALS,
};

static inline struct floats joint_part(const struct joint *joint, uint64_t row,
                                       enum joint_part part)
{
    const struct floats all = {.data = (mp_limb_t *)joint->numbers, .limbs = joint->limbs};
    return floats_at(all, (int64_t)(row * (JOINT_TOTALS + joint->shape.width) + part));
}

/* The chances that max_draws ends the game at each total. The rows take no heed of it. */
static inline struct floats joint_cuts(const struct joint *joint)
{
    return joint_part(joint, joint->shape.rows, JOINT_ENDED);
}

/* False if such a joint distribution is past the limit of size, even with the shortest numbers. */
bool joint_fits(struct joint_shape shape);

/* A joint distribution of zeros. */
struct memo_table *joint_create(struct memo_key key, struct joint_shape shape, size_t limbs);
const struct joint *joint_complete(struct memo_table *table, struct memo_view *memo);
