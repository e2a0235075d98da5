/* The answers that a task may list: its puzzle's, and those that tell of a row. */
#pragma once

#include "solver/solver.h"

enum { ANSWER_ID = MAX_QUERY_ANSWERS, ANSWER_EXTRACTED, ANSWER_ASKS, MAX_ANSWERS };

/* No query wants these. ANSWER_ASKS is never listed, but comes with a question. */
#define ANSWERS_OF_ROW (BIT(ANSWER_ID) | BIT(ANSWER_EXTRACTED))

static inline unsigned answers_offered(const struct puzzle *puzzle)
{
    return puzzle_offers(puzzle) | ANSWERS_OF_ROW;
}

/* Takes one of those. */
const struct answer *answer_describe(const struct puzzle *puzzle, int index);

/* Takes any spelling of the name. It may return NOT_FOUND. */
int answer_find(const struct puzzle *puzzle, struct text name);
