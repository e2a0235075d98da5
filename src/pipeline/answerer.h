/* Rows in, solved rows out: what each thread does, with no file in sight. */
#pragma once

#include "pipeline/chain.h"

/* One thread's working memory. */
struct answerer {
    const struct chain *chain;
    size_t next, end; /* the source's rows that are still to be answered */

    /* Optional: takes back the rows from `from` on, since a slow one comes before them. */
    void (*give_back)(void *context, size_t from);
    void *context;

    struct query_batch batch;
    struct stage_states stages;
    struct columns own_columns; /* where rows name their own */
    struct error mismatch;
    struct memo_view memo;
};

/* `answerer` is all zeros. */
void answerer_init(struct answerer *answerer, const struct chain *chain,
                   const struct columns *columns, struct memo *memo);
void answerer_clear(struct answerer *answerer);

/* Reads and solves the next few rows, and at most `most`, as its batch. */
void answerer_solve(struct answerer *answerer, const struct rows *input, uint64_t most);
