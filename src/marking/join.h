/* How the columns of replies stand to those of their questions. */
#pragma once

#include "job/input.h"
#include "marking/bank.h"

/* A column of the questions that the replies lack, and that the result shows. */
struct added_column {
    int in_bank, in_result;
};

struct join {
    const struct bank *bank;
    const struct query_settings *settings;
    const struct roster *roster; /* or NULL */
    int *twins;                  /* for each of its columns, ours of that name; or NOT_FOUND */
    ARRAY(struct added_column) added;

    /* For each parameter of each puzzle, our column of its name; or NOT_FOUND. */
    int (*namesakes)[MAX_PARAMETERS];
    bool repeats_arguments; /* a twin or a namesake may hold one */
};

/* Comes once the keys and the claims have their columns. */
void join_match(const struct task_input *input, struct matcher *matcher);

/* NULL unless the rows are replies. */
const struct join *join_of(const struct columns *columns);
