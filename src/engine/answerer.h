/* Rows in, answered and graded rows out: what each thread does, with no file in sight. */
#pragma once

#include "engine/columns.h"

enum { BATCH_SIZE = 32 };

/* One thread's working memory. */
struct answerer {
    const struct settings *settings;
    const struct columns *columns;
    size_t next, end; /* the rows that are still to be answered */

    /* Optional: takes back the rows from `from` on, since a slow one comes before them. */
    void (*give_back)(struct answerer *answerer, size_t from);

    struct result_row rows[BATCH_SIZE];
    struct pending_query {
        struct query query;
        const struct binding *binding; /* NULL if the row is bad */
        struct value values[MAX_ANSWERS];
    } queries[BATCH_SIZE], *current;
    struct value refined[MAX_ANSWERS];
    size_t batch_size;
    bool terse; /* no more reasons are wanted for wrong claims */
    struct refusal refusal;
    struct grader grader;
    struct memo_view memo;
};

/* `answerer` is all zeros. */
void answerer_init(struct answerer *answerer, const struct settings *settings,
                   const struct columns *columns, struct memo *memo);
void answerer_clear(struct answerer *answerer);

/* Answers the next few rows. The batch lasts until the next call. */
struct batch answerer_answer(struct answerer *answerer, const struct rows *rows);
