/* What the two methods for dice share. Totals count from the hand's, in units of the divisor. */
#pragma once

#include "core/draws/ending.h"

/* The chances of one draw that is not a 0. */
struct odds {
    const struct faces *faces;
    struct floats of_face, of_ace, of_bust;
    struct floats draws; /* the mean number that it takes, with the zeros before it */
};

struct odds odds_find(const struct draws_game *game, size_t limbs);

/* Adds to at[total] the chance of coming to it from at[0], ..., at[sources - 1]. */
static inline void odds_pull(const struct odds *odds, struct floats at, int64_t total,
                             int64_t sources)
{
    const int64_t first = GREATER(total - odds->faces->highest, 0),
                  last = LESSER(total - odds->faces->lowest, sources - 1);
    if (first <= last)
        float_add_products(floats_at(at, total), floats_at(at, first),
                           floats_at(odds->of_face, total - first), (size_t)(last - first + 1));
}

/* Both fill the ending's chances, and set its draws to the mean number that are not 0. */
void dice_play_each_total(struct ending *ending, const struct draws_game *game,
                          const struct odds *odds, uint64_t goal);
void dice_leap(struct ending *ending, const struct odds *odds, uint64_t goal);
