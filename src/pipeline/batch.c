#include "pipeline/batch.h"

void batch_take_types(struct query_batch *batch)
{
    const struct buffer *types = &batch->input->types;
    for (size_t i = 0; types->size > 0 && i < batch->count; i++)
        batch->rows[i].types = types->bytes + batch->rows[i].source->first_cell;
}

static void explain_flaw(struct result_row *row, const struct rows *input)
{
    buffer_add_string(&row->reason, rows_explain_flaw(input, row->source));
    if (!row_is_unsplit(row->source))
        return;
    buffer_add(&row->reason, TEXT(": "));
    buffer_add(&row->reason, row->cells.at[0]);
    row->cells.count = 0;
}

void batch_check_row(struct query_batch *batch, struct result_row *row)
{
    if (row->source->flaw)
        explain_flaw(row, batch->input);
    else if (batch->mismatch)
        buffer_add_string(&row->reason, batch->mismatch);
    else
        return;
    row->is_bad = true;
    batch->has_faults = true;
}
