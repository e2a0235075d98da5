/*
 * The benevolent Josephus game: those above the survivor leave, and the rest play again until
 * nobody does. It costs about as much as one Josephus survivor.
 */
#pragma once

#include "base/wide.h"
#include "solver/josephus/josephus.h"

/* Called for each game that is played, the last included. */
typedef void benevolent_observer(void *context, uint64_t players, uint64_t survivor);

struct benevolent_result {
    uint64_t rounds, finalists;
};

/* `observe` may be NULL. */
struct benevolent_result benevolent_play(struct josephus_circle circle, struct memo_view *memo,
                                         benevolent_observer *observe, void *context);

/* The finalists when the interval is 2, without playing. */
static inline uint64_t benevolent_classic_finalists(uint64_t players)
{
    /* Each round rotates the players' bits left, and a zero that reaches the front is lost. */
    return (UINT64_C(1) << count_ones(players)) - 1;
}

/* Everyone takes one coin, and a finalist one more. At most 2^64 - 2. */
static inline uint64_t benevolent_payment(uint64_t players, uint64_t finalists)
{
    return players + finalists;
}
