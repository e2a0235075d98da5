#include "engine/piece.h"

#include <stdlib.h>

#include "engine/doubts.h"
#include "engine/second_header.h"

enum { MESSAGE_SIZE = 300 };

/* The result keeps the whole reason. A message has less room, and cannot hold NUL. */
char *row_message_text(const struct result_row *row)
{
    struct buffer text = {0};
    const struct text clipped = text_clip(buffer_text(&row->reason), MESSAGE_SIZE);
    for (size_t i = 0; i < clipped.size; i++) {
        if (clipped.bytes[i] == '\0')
            buffer_add_string(&text, "\\x00");
        else
            buffer_add_byte(&text, clipped.bytes[i]);
    }
    if (clipped.size < row->reason.size)
        buffer_add_string(&text, "...");
    return buffer_string(&text);
}

static struct row_message message_about(const struct result_row *row)
{
    return (struct row_message){.origin = row->source->origin, .text = row_message_text(row)};
}

static bool stops_the_file(const struct settings *settings, const struct table *table,
                           const struct result_row *row)
{
    if (!row->is_bad)
        return false;
    if (settings->stop_on_error)
        return true;
    /* A result with no error column can keep a bad row only if it has columns for all of it. */
    const bool is_too_wide = row->cells.count > table->input_count + settings->read.paths.count;
    return !table->has_error && (row_is_unsplit(row->source) || is_too_wide);
}

/* Ends the batch, and the file, before the first row that the format cannot hold. */
static void refuse_rows(struct piece *piece, struct batch *batch, const struct writer *writer)
{
    struct buffer reason = {0};
    const size_t count = writer_count_fit_rows(writer, batch, &reason);
    if (count == batch->count)
        return;
    free(piece->fatal.text);
    piece->fatal = (struct row_message){.origin = batch->rows[count].source->origin,
                                        .text = buffer_string(&reason)};
    batch->count = count;
}

static void count_fault(struct tally *tally, const struct result_row *row)
{
    if (row->is_bad)
        tally->bad++;
    else
        tally->wrong++;
    if (row->verdict == VERDICT_ONE_ABOVE)
        tally->one_above++;
    if (row->verdict == VERDICT_ONE_BELOW)
        tally->one_below++;
}

/* Why the row ends the file, for the caller to free; or NULL. */
static char *find_fatal_reason(const struct answerer *answerer, const struct batch *batch,
                               const struct result_row *row)
{
    const bool may_be_header =
        row->is_bad && !row->source->flaw && batch->source->own_names.count == 0;
    if (may_be_header && is_second_header(answerer->settings, answerer->columns,
                                          rows_cells(batch->source, row->source)))
        return string_duplicate(SECOND_HEADER);
    return stops_the_file(answerer->settings, batch->table, row) ? row_message_text(row) : NULL;
}

static void end_before_fatal_row(struct piece *piece, const struct answerer *answerer,
                                 struct batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        const struct result_row *row = &batch->rows[i];
        char *reason = row->is_bad ? find_fatal_reason(answerer, batch, row) : NULL;
        if (reason) {
            piece->fatal = (struct row_message){.origin = row->source->origin, .text = reason};
            batch->count = i;
        }
    }
}

static void note_faults(struct piece *piece, const struct batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        const struct result_row *row = &batch->rows[i];
        if (!row->is_bad && row->verdict == VERDICT_OK)
            continue;
        count_fault(&piece->tally, row);
        struct row_messages *messages = row->is_bad ? &piece->of_bad_rows : &piece->of_wrong_rows;
        if (messages->count < MAX_SHOWN_ROWS)
            messages->items[messages->count++] = message_about(row);
    }
}

/* The row that ends the file still counts. */
static void count_rows(struct piece *piece, const struct batch *batch, bool has_remarks)
{
    piece->tally.rows += batch->count;
    if (has_remarks)
        note_faults(piece, batch);
    if (!piece->fatal.text)
        return;
    const struct result_row *fatal = &batch->rows[batch->count];
    piece->tally.rows++;
    if (fatal->is_bad)
        count_fault(&piece->tally, fatal);
}

static void note_doubts(struct piece *piece, const struct columns *columns,
                        const struct batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        const struct result_row *row = &batch->rows[i];
        if (row->source->flaw)
            continue;
        doubts_add(&piece->warnings, columns, row);
        piece->tally.parameters_seen |= doubts_find_given(columns, row);
    }
}

static void note_edits(struct piece *piece, const struct answerer *answerer,
                       const struct batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        const struct result_row *row = &batch->rows[i];
        const struct slot *slot = &answerer->slots[i];
        if (row->is_bad)
            continue;
        const int edited = join_find_edited(answerer->columns, row, &answerer->questions[i],
                                            slot->binding, &slot->query);
        if (edited == NOT_FOUND)
            continue;
        const struct warning warning = {
            .subject = slot->binding->puzzle->parameters[edited].name,
            .text = "differs from its question's, and may have been edited; the reply is marked by "
                    "the question's",
            .origin = row->source->origin,
        };
        warnings_add(&piece->warnings, warning);
    }
}

static struct batch lay_out_handout(struct answerer *answerer, struct batch batch)
{
    const struct query *queries[BATCH_SIZE];
    for (size_t i = 0; i < BATCH_SIZE; i++)
        queries[i] = &answerer->slots[i].query;
    return handout_lay_out(&answerer->handout, &answerer->columns->handout, batch, queries);
}

void piece_add(struct piece *piece, struct batch batch, struct answerer *answerer,
               const struct writer *writer)
{
    const struct settings *settings = answerer->settings;
    piece->tally.defaults_used = answerer->defaults_used;
    if (answerer->has_remarks)
        end_before_fatal_row(piece, answerer, &batch);
    struct batch shown = batch;
    if (has_questions(settings))
        shown = join_lay_out(&answerer->joined, answerer->columns, batch, answerer->questions);
    if (settings->is_handout)
        shown = lay_out_handout(answerer, batch);
    if (!writer_takes_any_row(writer))
        refuse_rows(piece, &shown, writer);
    batch.count = shown.count;

    count_rows(piece, &batch, answerer->has_remarks);
    if (batch.source->types.size > 0 || batch.source->own_names.count > 0)
        note_doubts(piece, answerer->columns, &batch);
    if (answerer->columns->join.repeats_arguments)
        note_edits(piece, answerer, &batch);
    if (settings->scores_format)
        scores_add_batch(&piece->scores, settings, answerer->columns, &batch, answerer->questions);
    shown.warnings = &piece->warnings;
    writer_encode(writer, &shown, &piece->output);
}

void row_messages_clear(struct row_messages *messages)
{
    for (size_t i = 0; i < messages->count; i++)
        free(messages->items[i].text);
    messages->count = 0;
}

void piece_reset(struct piece *piece)
{
    row_messages_clear(&piece->of_bad_rows);
    row_messages_clear(&piece->of_wrong_rows);
    free(piece->fatal.text);
    free(piece->part_starts.items);
    scores_clear(&piece->scores);
    piece->output.bytes.size = 0;
    *piece = (struct piece){.output = piece->output};
}
