/* A source turns an input's rows into queries. One is chosen for each input. */
#pragma once

#include "binding/matcher.h"
#include "job/input.h"
#include "pipeline/batch.h"

struct source {
    bool (*applies)(const struct task_input *input); /* the last in a list needs none */

    /* These match a header. The first is optional, and comes before any stage takes a column. */
    void (*reserve)(const struct task_input *input, struct matcher *matcher);
    void (*bind)(const struct task_input *input, struct matcher *matcher);

    /* As in `struct header_rules`. */
    bool (*is_query)(const struct columns *columns, struct cells cells);
    const char *test_of_query;

    /* Starts each row of the batch, and either gives its slot the arguments or makes it bad. */
    void (*read)(struct query_batch *batch);

    /* Gives a row the reason for which the solver has refused it. */
    void (*explain_refusal)(struct query_batch *batch, size_t index, const struct refusal *refusal);

    /* Optional: the size of a batch's source_state, which begins as zeros, and what frees it. */
    size_t state_size;
    void (*clear)(void *state);
};

/* For rows that hold their own arguments. */
extern const struct source plain_source, mixed_source;
