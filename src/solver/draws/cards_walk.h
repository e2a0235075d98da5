/* For a deck with aces. */
#pragma once

#include <stdint.h>

#include "solver/draws/deck.h"
#include "solver/draws/game.h"

void cards_walk_hands(struct ways *ways, const struct deck *deck, const struct draws_game *game);

/* For ways that have so many rows. */
uint64_t cards_walk_steps(const struct deck *deck, uint64_t rows);
