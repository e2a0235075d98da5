/* What the two methods for decks share. Both count the ways to draw, in whole numbers. */
#pragma once

#include <gmp.h>
#include <stdbool.h>

#include "base/memory.h"
#include "base/wide.h"
#include "solver/draws/game.h"

struct pile {
    uint64_t value, count;
    bool is_ace;
};

/* The cards that are left once the hands are dealt. */
struct deck {
    ARRAY(struct pile) piles; /* from the lowest value up */
    uint64_t size, bust_count, sum;
    uint64_t goal;       /* that the cards drawn must reach, and at most one more than their sum */
    uint64_t most_below; /* the most cards that fall short of it, within max_draws */
    uint64_t max_draws;
    bool is_cut_short; /* as its game */
};

/* Chances, and the mean number of draws, as numerators over one denominator. */
struct ways {
    mpz_t *counts;  /* in each row, those lost to a bust card, and then those to each total */
    size_t rows;    /* one for each number of draws from 0, or else one for them all */
    uint64_t first; /* the lowest total, above the hand's */
    size_t width;   /* of the totals */
    mpz_t draws, denominator;
};

static inline mpz_t *ways_row(const struct ways *ways, uint64_t draws)
{
    return ways->counts + (ways->rows > 1 ? draws : 0) * (ways->width + 1);
}

static inline mpz_ptr ways_lost(const struct ways *ways, uint64_t draws)
{
    return *ways_row(ways, draws);
}

/* `rise` is what the total has over the hand's. */
static inline mpz_ptr ways_to(const struct ways *ways, uint64_t draws, uint64_t rise)
{
    return ways_row(ways, draws)[1 + rise - ways->first];
}

static inline size_t ways_size(const struct ways *ways)
{
    return ways->rows * (ways->width + 1);
}

struct deck deck_deal(const struct draws_game *game);
void deck_clear(struct deck *deck);

static inline uint64_t deck_longest_draw(const struct deck *deck)
{
    return MIN(deck->most_below + 1, MIN(deck->size, deck->max_draws));
}

/* The limbs that hold the orders in which its longest draw can come. */
static inline size_t limbs_per_order(const struct deck *deck)
{
    return deck->most_below * (uint64_t)bit_length(deck->size | 1) / 64 + 1;
}
