#include "pipeline/answerer.h"

#include <assert.h>
#include <stdlib.h>

/* Ends the batch with the slot's row. */
static void on_slow_work(void *context)
{
    const struct slot *slot = context;
    struct answerer *answerer = slot->answerer;
    answerer->batch.count = (size_t)(slot - answerer->batch.slots) + 1;
    const size_t batch_end = answerer->next + answerer->batch.count;
    if (answerer->give_back && batch_end < answerer->end)
        answerer->give_back(answerer->context, batch_end);
}

void answerer_init(struct answerer *answerer, const struct chain *chain,
                   const struct columns *columns, struct memo *memo)
{
    struct query_batch *batch = &answerer->batch;
    answerer->chain = chain;
    answerer->memo.memo = memo;
    struct query_options options = settings_options(chain->rules.settings, &answerer->memo);
    options.on_slow_work = on_slow_work;
    for (size_t i = 0; i < BATCH_SIZE; i++) {
        struct slot *slot = &batch->slots[i];
        slot->answerer = answerer;
        options.context = slot;
        query_init(&slot->query, options);
        batch->rows[i].values = slot->values;
    }
    batch->columns = columns;
    batch->has_new_columns = true;
    if (chain->source->state_size > 0)
        batch->source_state = memory_zeroed(1, chain->source->state_size);
    chain_start_thread(chain, &answerer->stages);
}

void answerer_clear(struct answerer *answerer)
{
    struct query_batch *batch = &answerer->batch;
    chain_stop_thread(answerer->chain, &answerer->stages);
    if (answerer->chain->source->clear)
        answerer->chain->source->clear(batch->source_state);
    free(batch->source_state);
    free(batch->wide_cells.items);
    buffer_clear(&batch->wide_types);
    for (size_t i = 0; i < BATCH_SIZE; i++) {
        buffer_clear(&batch->rows[i].reason);
        for (int answer = 0; answer < MAX_ANSWERS; answer++)
            value_clear(&batch->slots[i].values[answer]);
    }
    columns_clear(&answerer->own_columns);
    memo_view_clear(&answerer->memo);
}

static bool has_names(const struct columns *columns, struct heading heading)
{
    return columns->bindings && cells_equal(columns->names, heading.names) &&
           columns->hidden_count == heading.hidden_count;
}

static void match_own_names(struct answerer *answerer, struct heading heading)
{
    struct query_batch *batch = &answerer->batch;
    columns_clear(&answerer->own_columns);
    const bool can_serve = columns_match(&answerer->own_columns, &answerer->chain->rules, heading,
                                         &answerer->mismatch);
    batch->columns = &answerer->own_columns;
    batch->has_new_columns = true;
    batch->mismatch = can_serve ? NULL : answerer->mismatch.message;
}

/* Ends the batch where the rows' names change, and matches them if they are new. */
static void follow_own_names(struct answerer *answerer)
{
    struct query_batch *batch = &answerer->batch;
    const struct own_names *names = batch->input->own_names.items + batch->first;
    size_t count = 1;
    while (count < batch->count && own_names_are_shared(names, names + count))
        count++;
    batch->count = count;

    const struct heading heading = heading_of_row(batch->input, names);
    if (!has_names(&answerer->own_columns, heading))
        match_own_names(answerer, heading);
}

static NEVER_INLINE void refuse_row(struct answerer *answerer, size_t index,
                                    const struct refusal *refusal)
{
    struct query_batch *batch = &answerer->batch;
    batch_refuse(batch, &batch->rows[index]);
    answerer->chain->source->explain_refusal(batch, index, refusal);
}

/* A slow row, or a bad one that stops the file, ends the batch. */
static void solve_rows(struct answerer *answerer)
{
    struct query_batch *batch = &answerer->batch;
    struct slot *slot = batch->slots;
    const struct result_row *row = batch->rows;
    for (size_t index = 0; index < batch->count; index++, row++, slot++) {
        struct refusal refusal;
        if (!row->is_bad && query_answer(&slot->query, slot->values, &refusal))
            continue;
        if (!row->is_bad)
            refuse_row(answerer, index, &refusal);
        if (answerer->chain->input->files.stop_on_error)
            batch->count = index + 1;
    }
}

void answerer_solve(struct answerer *answerer, const struct rows *input, uint64_t most)
{
    assert(answerer->next < answerer->end && most > 0);
    struct query_batch *batch = &answerer->batch;
    batch->input = input;
    batch->first = answerer->next;
    batch->count = MIN(answerer->end - answerer->next, MIN(most, BATCH_SIZE));
    batch->has_faults = false;
    if (input->own_names.count > 0)
        follow_own_names(answerer);
    answerer->chain->source->read(batch);
    batch->has_new_columns = false;

    solve_rows(answerer);
    answerer->next += batch->count;
    batch->output = (struct batch){.table = &batch->columns->result,
                                   .source = input,
                                   .rows = batch->rows,
                                   .count = batch->count};
}
