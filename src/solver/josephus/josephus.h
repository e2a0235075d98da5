/*
 * The Josephus problem, for players and intervals from 1 to 2^63 - 1. Seats and turns count from
 * 1, and counting begins at seat 1. An answer takes about interval * (1 + ln(players / interval))
 * steps, and never more than `players`; a memoized survivor takes a few.
 */
#pragma once

#include "solver/memo.h"

struct josephus_circle {
    uint64_t players, interval;
};

uint64_t josephus_survivor(struct josephus_circle circle, struct memo_view *memo);

/* The seat that goes at `turn`, and the turn at which `seat` goes. */
uint64_t josephus_removed(struct josephus_circle circle, uint64_t turn);
uint64_t josephus_removed_at(struct josephus_circle circle, uint64_t seat);

/* About how many steps it takes to play the game as far as `turn`. */
uint64_t josephus_steps(struct josephus_circle circle, uint64_t turn);
