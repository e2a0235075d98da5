/* The sources for rows that hold their own arguments: all of one puzzle, or each naming its own. */
#include "binding/likely_query.h"
#include "binding/match.h"
#include "pipeline/source.h"

static void bind(const struct task_input *input, struct matcher *matcher)
{
    (void)input;
    match_parameters(matcher);
}

/* Every slot begins with the first binding, which for most tasks is the only one. */
static NEVER_INLINE void take_columns(struct query_batch *batch)
{
    const struct binding *first = batch->columns->bindings;
    for (size_t i = 0; i < BATCH_SIZE; i++)
        slot_bind(&batch->slots[i], first);
    for (int i = 0; i < MAX_PARAMETERS; i++)
        if (first->columns[i] == NOT_FOUND)
            batch->defaults_used |= BIT(i);
}

/* For a row that is flawed or too wide, or that names its own puzzle. */
static NEVER_INLINE void choose_binding(struct query_batch *batch, struct result_row *row)
{
    batch_check_row(batch, row);
    if (row->is_bad)
        return;
    struct slot *slot = &batch->slots[row - batch->rows];
    const struct binding *binding = arguments_choose(batch->columns, row);
    if (!binding)
        batch_refuse(batch, row);
    else if (slot->binding != binding)
        slot_bind(slot, binding);
}

static NEVER_INLINE void check_types(struct query_batch *batch)
{
    batch_take_types(batch);
    for (size_t i = 0; i < batch->count; i++) {
        struct result_row *row = &batch->rows[i];
        if (!row->is_bad && !arguments_check_types(batch->columns, batch->slots[i].binding, row))
            batch_refuse(batch, row);
    }
}

/* Gives each row its cells, and its slot a binding. */
static ALWAYS_INLINE void start_rows(struct query_batch *restrict batch, bool must_choose)
{
    if (batch->has_new_columns)
        take_columns(batch);
    const struct rows *restrict input = batch->input;
    const size_t width = batch->columns->names.count;
    const struct row *source = input->list.items + batch->first;
    const struct result_row *end = batch->rows + batch->count;
    for (struct result_row *row = batch->rows; row < end; row++, source++) {
        row_start(row, input, source);
        if (must_choose || source->flaw || row->cells.count > width)
            choose_binding(batch, row);
    }
    if (input->types.size > 0)
        check_types(batch);
}

static NEVER_INLINE void read_carefully(struct query_batch *batch,
                                        const struct argument_column *source,
                                        struct result_row *row, struct slot *slot)
{
    if (!arguments_read_carefully(batch->columns, slot->binding, source, row, &slot->query))
        batch_refuse(batch, row);
    if (text_is_blank(row_cell(row, slot->binding->columns[source->parameter])))
        batch->defaults_used |= BIT(source->parameter);
}

/* Reads one argument of each row from `first` to `end`. `wholes` is that of `struct rows`. */
static ALWAYS_INLINE void read_column(struct query_batch *batch,
                                      const struct argument_column *source, const uint64_t *wholes,
                                      size_t first, size_t end)
{
    const struct argument_column own = *source; /* which can stay in registers */
    struct slot *slot = &batch->slots[first];
    for (struct result_row *row = &batch->rows[first]; row < &batch->rows[end]; row++, slot++) {
        if (row->is_bad)
            continue;
        const uint64_t *row_wholes = wholes ? wholes + row->source->first_cell : NULL;
        if (!arguments_read_plainly(&own, row->cells, row_wholes, &slot->query))
            read_carefully(batch, source, row, slot);
    }
}

/* For rows that share a binding. */
static void read_arguments(struct query_batch *batch, size_t first, size_t end)
{
    const struct binding *binding = batch->slots[first].binding;
    const uint64_t *wholes = batch->input->wholes;
    for (size_t i = 0; i < binding->argument_count; i++) {
        /* Each call becomes a loop of its own, with no test for what it lacks. */
        if (wholes)
            read_column(batch, &binding->arguments[i], wholes, first, end);
        else
            read_column(batch, &binding->arguments[i], NULL, first, end);
    }
}

static void read_plain_rows(struct query_batch *batch)
{
    if (batch->mismatch)
        start_rows(batch, true);
    else
        start_rows(batch, false);
    read_arguments(batch, 0, batch->count);
}

static void read_mixed_rows(struct query_batch *batch)
{
    start_rows(batch, true);
    for (size_t i = 0; i < batch->count; i++)
        read_arguments(batch, i, i + 1);
}

static void explain_refusal(struct query_batch *batch, size_t index, const struct refusal *refusal)
{
    arguments_add_refusal(&batch->rows[index].reason, batch->columns, batch->slots[index].binding,
                          refusal);
}

static bool has_mixed_rows(const struct task_input *input)
{
    return is_mixed(&input->settings->queries);
}

const struct source plain_source = {
    .bind = bind,
    .is_query = looks_like_query,
    .test_of_query = TEST_OF_QUERY,
    .read = read_plain_rows,
    .explain_refusal = explain_refusal,
};

const struct source mixed_source = {
    .applies = has_mixed_rows,
    .bind = bind,
    .is_query = looks_like_query,
    .test_of_query = TEST_OF_QUERY,
    .read = read_mixed_rows,
    .explain_refusal = explain_refusal,
};
