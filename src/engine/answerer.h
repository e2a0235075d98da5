/* Rows in, answered and graded rows out: what each thread does, with no file in sight. */
#pragma once

#include "engine/columns.h"
#include "engine/form.h"
#include "engine/handout.h"
#include "engine/join.h"
#include "engine/marking.h"
#include "engine/settings.h"
#include "solver/solver.h"

enum { BATCH_SIZE = 32 };

/* The query of one row of a batch, and room for its answers. */
struct slot {
    struct answerer *answerer;
    const struct binding *binding; /* that the query was last started with */
    struct query query;
    struct value values[MAX_ANSWERS];
};

/* One thread's working memory. */
struct answerer {
    const struct settings *settings;
    const struct columns *columns; /* the last batch's, if rows name their own */
    size_t next, end;              /* the rows, once unfolded, that are still to be answered */

    /* Optional: takes back the rows from `from` on, since a slow one comes before them. */
    void (*give_back)(void *context, size_t from);
    void *context;

    struct result_row rows[BATCH_SIZE];
    struct slot slots[BATCH_SIZE];
    struct question questions[BATCH_SIZE]; /* if the rows are replies */
    struct unfolded unfolded[BATCH_SIZE];  /* if they come from a form */
    size_t batch_size;
    unsigned defaults_used; /* a bit for each parameter that some row had no value for */
    bool has_remarks;       /* some row of the batch may be other than simply right */
    struct buffer verdicts;

    struct columns own_columns;
    bool is_mismatched; /* those cannot serve */
    struct error mismatch;

    struct marker marker;
    struct handout handout;
    struct joined joined;
    struct memo_view memo;
};

/* `answerer` is all zeros. */
void answerer_init(struct answerer *answerer, const struct settings *settings,
                   const struct columns *columns, struct memo *memo);
void answerer_clear(struct answerer *answerer);

/* Answers the next few rows, and at most `most`. The batch lasts until the next call. */
struct batch answerer_answer(struct answerer *answerer, const struct rows *rows, uint64_t most);
