/*
 * The distribution and the joint distribution of a game with a deck: which method counts them, and
 * at what cost.
 */
#pragma once

#include "solver/draws/game.h"
#include "solver/draws/joint.h"

struct placed_distribution cards_distribution(const struct draws_game *game, unsigned bits);
uint64_t cards_steps(const struct draws_game *game);

const struct joint *cards_joint(const struct draws_game *game, unsigned bits);
uint64_t cards_joint_steps(const struct draws_game *game);

/* A multiple of the denominator of every chance. False if it is far longer than `most_bits`. */
bool cards_denominator(mpz_ptr denominator, const struct draws_game *game, size_t most_bits);

/* The total of the hand and all the cards, with aces as 1. */
uint64_t cards_whole_total(const struct draws_game *game);

/* The best k for a deck with no ace, in one pass. False if that is past a limit. */
bool cards_best_k(const struct draws_game *game, uint64_t max_steps, uint64_t *best);
