/* How many hands a deck's methods will go through. It takes a few steps for each that draws. */
#pragma once

#include "solver/draws/deck.h"

/* Aces count 1 here, so with those the numbers may be too high. */
struct census {
    uint64_t drawing; /* the hands that fall short of the goal, and of max_draws */
    uint64_t all;     /* with those that they lead to */
    uint64_t links;   /* from those that draw, by a kind of card, to any */
    uint64_t returns; /* the links that lead to one that draws again */
    uint64_t longest; /* the most cards in one that draws */
};

/* Of the hands whose cards add up to `room` at most. It stops once more than `limit` draw. */
struct census census_take(const struct deck *deck, uint64_t room, uint64_t limit);
