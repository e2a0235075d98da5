/* Rows in, answered and graded rows out: what each thread does, with no file in sight. */
#pragma once

#include "engine/marking.h"

enum { BATCH_SIZE = 32 };

/* One thread's working memory. */
struct answerer {
    const struct settings *settings;
    const struct columns *columns; /* the last batch's, if rows name their own */
    size_t next, end;              /* the rows that are still to be answered */

    /* Optional: takes back the rows from `from` on, since a slow one comes before them. */
    void (*give_back)(struct answerer *answerer, size_t from);

    struct result_row rows[BATCH_SIZE];
    struct pending_query {
        struct query query;
        const struct binding *binding; /* NULL if the row is bad */
        struct value values[MAX_ANSWERS];
    } queries[BATCH_SIZE], *current;
    size_t batch_size;
    struct buffer verdicts;
    struct columns own_columns;
    struct error mismatch; /* has a message if those cannot serve */
    struct refusal refusal;
    struct marker marker;
    struct memo_view memo;
};

/* `answerer` is all zeros. */
void answerer_init(struct answerer *answerer, const struct settings *settings,
                   const struct columns *columns, struct memo *memo);
void answerer_clear(struct answerer *answerer);

/* Answers the next few rows, and at most `most`. The batch lasts until the next call. */
struct batch answerer_answer(struct answerer *answerer, const struct rows *rows, uint64_t most);
