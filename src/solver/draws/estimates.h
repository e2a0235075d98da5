/* Any real answer of a query, to so many bits, from whichever tables it needs. */
#pragma once

#include "solver/draws/duel.h"
#include "solver/draws/joint.h"

/* An estimate may be good to so many bits fewer than its tables are. */
enum { BITS_LOST_IN_ESTIMATE = 4 };

/* Good to at least `bits`. */
struct placed_distribution distribution_find(const struct draws_game *game, unsigned bits);
const struct joint *joint_find(const struct draws_game *game, unsigned bits);

/* About their work, whatever the memo holds; or a limit that they are past. */
uint64_t distribution_steps(const struct draws_game *game, unsigned bits);
uint64_t joint_steps(const struct draws_game *game, unsigned bits);

/* The same for all the `wanted` answers. */
uint64_t estimates_steps(const struct draws_query *query, unsigned wanted, unsigned bits);

/* Begin with the first two. It finds each table when that is first needed. */
struct estimator {
    const struct draws_query *query;
    unsigned bits;
    struct placed_distribution placed;
    struct duel duel;
};

struct estimate {
    struct floats number;
    int good_bits;
};

/* The number lies in the room. */
struct estimate estimator_find(struct estimator *estimator, enum draws_answer answer,
                               struct float_room *room);
void estimator_clear(struct estimator *estimator);
