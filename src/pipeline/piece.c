#include "pipeline/piece.h"

#include <stdlib.h>

#include "binding/second_header.h"

static bool stops_the_file(const struct file_settings *files, const struct table *table,
                           const struct result_row *bad_row)
{
    if (files->stop_on_error)
        return true;
    /* A result with no error column can keep a bad row only if it has columns for all of it. */
    const bool is_too_wide = bad_row->cells.count > table->input_count + files->read.paths.count;
    return !table->has_error && (row_is_unsplit(bad_row->source) || is_too_wide);
}

/* Why a bad row ends the file, for the caller to free; or NULL. */
static char *find_fatal_reason(const struct chain *chain, const struct query_batch *batch,
                               const struct result_row *row)
{
    const bool may_be_header = !row->source->flaw && batch->input->own_names.count == 0;
    if (may_be_header &&
        is_second_header(&chain->rules, batch->columns, rows_cells(batch->input, row->source)))
        return string_duplicate(SECOND_HEADER);
    if (stops_the_file(&chain->input->files, batch->output.table, row))
        return message_of_reason(buffer_text(&row->reason));
    return NULL;
}

/* Ends the batch, and the file, before that row. Takes the reason over. */
static void end_before(struct piece *piece, struct query_batch *batch, size_t index, char *reason)
{
    free(piece->fatal.text);
    piece->fatal.origin = batch->rows[index].source->origin;
    piece->fatal.text = reason;
    batch->output.count = index;
}

static void end_before_fatal_row(struct piece *piece, const struct chain *chain,
                                 struct query_batch *batch)
{
    for (size_t i = 0; i < batch->output.count; i++) {
        const struct result_row *row = &batch->rows[i];
        char *reason = row->is_bad ? find_fatal_reason(chain, batch, row) : NULL;
        if (reason)
            end_before(piece, batch, i, reason);
    }
}

static void end_before_unfit_row(struct piece *piece, struct query_batch *batch,
                                 const struct writer *writer)
{
    struct buffer reason = {0};
    const size_t count = writer_count_fit_rows(writer, &batch->output, &reason);
    if (count < batch->output.count)
        end_before(piece, batch, count, buffer_string(&reason));
}

static void note_fault(struct piece *piece, const struct result_row *row)
{
    if (row->is_bad)
        piece->tally.bad++;
    else
        piece->tally.wrong++;
    struct row_messages *messages = row->is_bad ? &piece->of_bad_rows : &piece->of_wrong_rows;
    if (messages->count < MAX_SHOWN_ROWS)
        messages->items[messages->count++] = (struct row_message){
            .origin = row->source->origin, .text = message_of_reason(buffer_text(&row->reason))};
}

/* The row that ends the file still counts. */
static void count_rows(struct piece *piece, const struct query_batch *batch)
{
    const size_t count = batch->output.count;
    piece->tally.rows += count;
    for (size_t i = 0; batch->has_faults && i < count; i++)
        if (batch->rows[i].is_bad || batch->rows[i].verdict != VERDICT_OK)
            note_fault(piece, &batch->rows[i]);
    if (!piece->fatal.text)
        return;
    piece->tally.rows++;
    if (batch->rows[count].is_bad)
        piece->tally.bad++;
}

void piece_add(struct piece *piece, const struct chain *chain, struct query_batch *batch,
               const struct writer *writer)
{
    if (batch->has_faults)
        end_before_fatal_row(piece, chain, batch);
    if (!writer_takes_any_row(writer))
        end_before_unfit_row(piece, batch, writer);
    count_rows(piece, batch);
    writer_encode(writer, &batch->output, &piece->output);
}

void row_messages_clear(struct row_messages *messages)
{
    for (size_t i = 0; i < messages->count; i++)
        free(messages->items[i].text);
    messages->count = 0;
}

void piece_reset(struct piece *piece, const struct chain *chain)
{
    row_messages_clear(&piece->of_bad_rows);
    row_messages_clear(&piece->of_wrong_rows);
    free(piece->fatal.text);
    free(piece->part_starts.items);
    chain_empty_piece(chain, &piece->stages);
    piece->output.bytes.size = 0;
    *piece = (struct piece){.output = piece->output, .stages = piece->stages};
}
