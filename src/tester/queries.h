/* The queries of one case, in a form that can be made smaller. */
#pragma once

#include "io/grid/reader.h"
#include "tester/harness.h"

struct word {
    uint64_t value; /* a number, or a grid's value */
    bool is_fixed;  /* a word of a file that is no plain number, and so has only its text */
    struct text text;
};

/* All zeros is none. A copy of the words lasts as long as the original's pool. */
struct queries {
    ARRAY(struct word) words; /* of all the queries, side by side */
    struct pool pool;
};

void queries_clear(struct queries *queries);

/* Makes them some rows of the task's grid. */
void queries_take_rows(struct queries *queries, struct grid_slice rows);

/* Adds those of an input. */
bool queries_read(struct queries *queries, const struct harness *harness, struct text input,
                  struct error *error);

/* Sets `input` to them, a query to a line, in the task's layout. Fails at an unfit one. */
bool queries_write(const struct queries *queries, const struct harness *harness,
                   struct buffer *input, struct error *error);

/* Moves the query with that word to the nearest that the task allows. False if there is none. */
bool queries_fit(struct queries *queries, const struct harness *harness, size_t word);
