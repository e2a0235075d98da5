/* How a game against a rival comes out. */
#pragma once

#include "solver/draws/distribution.h"

enum { DUEL_WIN, DUEL_TIE, DUEL_LOSE, DUEL_OUTCOMES };

struct duel {
    struct floats chances; /* of each outcome; the caller frees their data */
    int good_bits;
};

/* With a die, the two games are independent. */
struct duel duel_of_distributions(const struct placed_distribution *player,
                                  const struct placed_distribution *rival, uint64_t n);
