/* For a deck with aces. */
#pragma once

#include <stdint.h>

#include "solver/draws/deck.h"
#include "solver/draws/game.h"

void cards_walk_hands(struct ways *ways, const struct deck *deck, const struct draws_game *game);

/* For ways of that shape. */
uint64_t cards_walk_steps(const struct deck *deck, const struct ways *ways);
