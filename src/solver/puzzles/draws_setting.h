/* The parameters of dice and cards, and the games that a query's arguments make of them. */
#pragma once

#include "solver/draws/game.h"
#include "solver/puzzle.h"

/* A die has all but the last. */
enum draws_parameter {
    DRAWS_K,
    DRAWS_FACES,
    DRAWS_N,
    DRAWS_HAND,
    DRAWS_SOFT_K,
    DRAWS_MAX_DRAWS,
    DRAWS_TOTAL,
    DRAWS_DRAWS,
    DRAWS_PERCENTILE,
    DRAWS_RIVAL_K,
    DRAWS_RIVAL_HAND,
    DRAWS_RIVAL_SOFT_K,
    DRAWS_DECKS,
};

#define PERCENTILE_ANSWERS (BIT(DRAWS_TOTAL_AT_PERCENTILE) | BIT(DRAWS_DRAWS_AT_PERCENTILE))

struct draws_setting {
    struct draws_game game, rival;
    struct draws_query query; /* about those, and with a rival only if an answer wants one */
};

bool draws_set_up(struct draws_setting *setting, const struct query *query,
                  struct refusal *refusal);
