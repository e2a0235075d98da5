/* The whole order of removal, in a few nanoseconds a seat and about a bit of memory for each. */
#pragma once

#include "solver/josephus/josephus.h"

enum { MAX_ORDERED_PLAYERS = 10000000 };

/* Gets the next seats to go, counted from 0, and may change them. False stops the game. */
typedef bool seat_taker(void *context, uint32_t *seats, size_t count);

void josephus_order(struct josephus_circle circle, seat_taker *take, void *context);

/* The same, without the vector instructions that the first uses where it finds them. */
void josephus_order_portably(struct josephus_circle circle, seat_taker *take, void *context);
