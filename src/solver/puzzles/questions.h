/* The puzzles in words. Related ones share their sentences, so they stand together here. */
#pragma once

#include "base/buffer.h"
#include "solver/draws/draws.h"
#include "solver/josephus/josephus.h"

/* `faces` is the die as it was written. */
void ask_about_draws(struct buffer *out, const struct draws_query *query, struct text faces,
                     enum draws_answer answer);
void ask_about_fair_draws(struct buffer *out, uint64_t n, uint64_t k, uint64_t max_pts,
                          enum draws_answer answer);

/* The rules of one Josephus game are its seats, from `base`, and then its interval. */
void tell_of_seats(struct buffer *out, uint64_t players, uint64_t base, uint64_t start);
void tell_of_interval(struct buffer *out, uint64_t interval);

/* In place of that, for a question about the interval, which it calls m. */
void tell_of_unknown_interval(struct buffer *out);
