/* For a deck with no ace, where only the set of the cards drawn matters and not their order. */
#pragma once

#include <stdint.h>

#include "solver/draws/deck.h"
#include "solver/draws/game.h"

void cards_count_subsets(struct ways *ways, const struct deck *deck);
uint64_t cards_subset_steps(const struct deck *deck);

/* The best k of such a deck, among those up to its goal. */
uint64_t cards_weigh_each_k(const struct deck *deck, const struct draws_game *game);
uint64_t cards_weighing_steps(const struct deck *deck);
