/* A stage does something more with rows once they are solved. Any number may apply to an input. */
#pragma once

#include "binding/matcher.h"
#include "io/outcome.h"
#include "job/input.h"
#include "pipeline/batch.h"

/* What a stage works with. Its three kinds of state all begin as zeros. */
struct stage_context {
    const struct task_input *input;
    void *shared; /* for the whole input. Only merge() and finish() have it to themselves. */
    void *thread; /* for one thread, in start(), process() and stop() */
    void *piece;  /* for one run of rows, in process() and merge() */
};

/* All but applies() and process() is optional. */
struct stage {
    bool (*applies)(const struct task_input *input);
    bool needs_row_numbers; /* in the output's rows_before and parts_before */
    size_t shared_size, thread_size, piece_size;

    /*
     * These match a header, and may be called for many on any thread. They keep what they find with
     * columns_attach(). The first takes or adds columns, before the parameters have theirs. The
     * second comes once the result has its columns.
     */
    void (*reserve)(const struct task_input *input, struct matcher *matcher);
    void (*bind)(const struct task_input *input, struct matcher *matcher);

    void (*start)(struct stage_context context);
    void (*process)(struct stage_context context, struct query_batch *batch);
    void (*stop)(struct stage_context context);

    /* Gets the pieces in their order, one at a time. */
    bool (*merge)(struct stage_context context, struct error *error);

    /*
     * Comes once the whole result is written. It may add messages, or fail with the outcome's
     * error.
     */
    bool (*finish)(struct stage_context context, const struct columns *columns,
                   struct outcome *outcome);

    /* Each frees what that state owns. A thread's is freed by stop(). */
    void (*clear_piece)(void *piece);
    void (*clear_shared)(void *shared);
};
