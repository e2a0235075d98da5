/*
 * New 21 with any die or deck. Real answers are correctly rounded. They are read from memoized
 * tables: the game's distribution, which has the chance of each final total; its joint
 * distribution, which has that for each number of draws; or a duel with a rival.
 */
#pragma once

#include "base/error.h"
#include "solver/draws/estimates.h"
#include "solver/draws/game.h"
#include "solver/memo.h"
#include "solver/value/decimal.h"
#include "solver/value/die.h"
#include "solver/value/hand.h"

/* About the work for those real answers, whatever the memo holds; or a limit that it is past. */
uint64_t draws_steps(const struct draws_query *query, unsigned wanted, struct precision precision);

/*
 * Fills answers[i] for each i in `wanted`, all reals. Fails on one that is too small to print, or
 * needs more bits than `max_steps` allows.
 */
bool draws_solve(const struct draws_query *query, unsigned wanted, struct precision precision,
                 uint64_t max_steps, struct value *answers, struct error *error);

/* A multiple of the denominator of every chance. Fails if it is past the limit for an exact answer.
 */
bool draws_denominator(mpz_ptr denominator, const struct draws_game *game, struct error *error);

/* The exact probability or expected score. It takes its work out of `*steps`, or fails. */
bool draws_exact(mpq_ptr value, const struct draws_game *game, enum draws_answer answer,
                 uint64_t *steps, struct error *error);

/* The expected score to 2^-50 of itself, or 0 if it is below 2^-512. It takes its work so too. */
bool draws_rough_score(const struct draws_game *game, uint64_t *steps, double *score,
                       struct error *error);

/* The sign of the exact score with `k`, less that with `other_k`. It takes its work so too. */
bool draws_compare_scores(const struct draws_game *game, uint64_t k, uint64_t other_k,
                          uint64_t *steps, int *sign, struct error *error);
