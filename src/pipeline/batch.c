#include "pipeline/batch.h"

void batch_widen(struct query_batch *batch)
{
    const size_t own_width = columns_shown(batch->columns).count;
    const size_t width = own_width + batch->columns->shape.more_cells.names.count;
    batch->width = width;
    char *types = buffer_reserve(&batch->wide_types, batch->count * width);
    ARRAY_MAKE_ROOM(batch->wide_cells, batch->count * width);
    struct text *cells = batch->wide_cells.items;
    for (const struct result_row *row = batch->rows; row < batch->rows + batch->count; row++) {
        for (size_t column = 0; column < own_width; column++) {
            cells[column] = cell_at(row->cells, column);
            types[column] = (char)row_cell_type(row, (int)column);
        }
        for (size_t column = own_width; column < width; column++) {
            cells[column] = blank_cell();
            types[column] = CELL_UNTYPED;
        }
        cells += width;
        types += width;
    }
}

void batch_show_wide_rows(struct query_batch *batch)
{
    const size_t width = batch->width;
    for (size_t i = 0; i < batch->count; i++) {
        struct result_row *row = &batch->wide_rows[i];
        *row = batch->rows[i];
        row->cells = (struct cells){.at = batch->wide_cells.items + i * width, .count = width};
        row->types = batch->wide_types.bytes + i * width;
    }
    batch->output.rows = batch->wide_rows;
}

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
    batch_refuse(batch, row);
}
