/* The column in which a question says what it asks, such as "bust digits=6" or "survivor base=0".
 */
#pragma once

#include "solver/solver.h"

/* Begin with all zeros, and use it many times. */
struct asks {
    int answer;
    bool is_exact; /* that is never rounded, as a fraction is not */
    bool has_precision;
    struct precision precision;
    unsigned stated; /* a bit for each of the arguments */
    struct argument arguments[MAX_PARAMETERS];

    const struct puzzle *puzzle; /* that it was read for */
    struct buffer cell;          /* and from, since most rows repeat the last */
    struct buffer words;
};

bool asks_read(struct asks *asks, const struct puzzle *puzzle, struct text cell,
               struct error *error);
void asks_clear(struct asks *asks);

/* For the query's main answer, with those of its arguments that have a bit in `stated`. */
void asks_write(struct buffer *out, const struct query *query, unsigned stated);
