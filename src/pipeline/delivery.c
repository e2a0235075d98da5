#include "pipeline/delivery.h"

#include <stdlib.h>

bool delivery_begin(struct delivery *delivery)
{
    delivery->lines = delivery->reader->lines_skipped;
    return writer_begin(delivery->writer, delivery->outputs->result, &delivery->outcome->error);
}

static bool begin_next_part(struct delivery *delivery)
{
    struct outputs *outputs = delivery->outputs;
    struct error *error = &delivery->outcome->error;
    if (!writer_finish(delivery->writer, true, delivery->chain->input->files.split, error))
        return false;
    if (!outputs->next_part(outputs->context, error))
        return false;
    delivery->parts_ended++;
    return writer_begin(delivery->writer, outputs->result, error);
}

bool delivery_write(struct delivery *delivery, struct piece *piece)
{
    struct writer *writer = delivery->writer;
    struct outputs *outputs = delivery->outputs;
    struct error *error = &delivery->outcome->error;
    const struct text bytes = buffer_text(&piece->output.bytes);
    size_t written = 0;
    if (outputs->may_go_on && !outputs->may_go_on(outputs->context, error))
        return false;
    FOR_EACH(start, piece->part_starts) {
        const struct text end_of_part = text_from(text_before(bytes, *start), written);
        if (!writer_append(writer, end_of_part, error) || !begin_next_part(delivery))
            return false;
        written = *start;
    }
    piece->output.bytes.size = 0;
    piece->part_starts.count = 0;
    return writer_append(writer, text_from(bytes, written), error);
}

static uint64_t line_of(const struct delivery *delivery, const struct piece *piece, size_t origin)
{
    if (piece->source->is_above_header)
        return origin;
    const struct reader *reader = delivery->reader;
    const uint64_t within_block =
        reader->methods->lines_before(reader, &piece->source->block, origin);
    return delivery->lines + within_block + 1;
}

/* Finding a line may be slow, so that is done only for a warning that is new. */
static void note_warnings(struct delivery *delivery, const struct piece *piece)
{
    for (size_t i = 0; i < piece->warnings.count; i++) {
        struct warning warning = piece->warnings.items[i];
        if (warnings_have(&delivery->warnings, warning))
            continue;
        warning.origin = line_of(delivery, piece, warning.origin);
        warnings_add(&delivery->warnings, warning);
    }
}

static void keep_messages(struct delivery *delivery, const struct piece *piece,
                          const struct row_messages *messages, struct row_messages *kept)
{
    for (size_t i = 0; i < messages->count && kept->count < MAX_SHOWN_ROWS; i++) {
        const struct row_message *message = &messages->items[i];
        kept->items[kept->count++] = (struct row_message){
            .origin = line_of(delivery, piece, message->origin),
            .text = string_duplicate(message->text),
        };
    }
}

static void note_messages(struct delivery *delivery, const struct piece *piece)
{
    keep_messages(delivery, piece, &piece->of_bad_rows, &delivery->of_bad_rows);
    keep_messages(delivery, piece, &piece->of_wrong_rows, &delivery->of_wrong_rows);
    delivery->has_enough_wrong_rows = delivery->of_wrong_rows.count == MAX_SHOWN_ROWS;
}

static void note_progress(struct delivery *delivery, const struct piece *piece, bool ends_block)
{
    const struct split_block *source = piece->source;
    const struct tally *tally = &delivery->outcome->tally;
    struct meter *meter = &delivery->runtime->meter;
    const double done = ends_block ? 1 : (double)piece->end / (double)source->row_count;
    meter->rows = tally->rows;
    meter->faults = tally->bad + tally->wrong;
    meter->fraction_done = (1 - done) * delivery->progress + done * source->block.progress;
    if (ends_block) {
        delivery->lines += source->block.lines;
        delivery->progress = source->block.progress;
    }
}

bool delivery_take(struct delivery *delivery, struct piece *piece)
{
    struct outcome *outcome = delivery->outcome;
    const struct split_block *source = piece->source;
    note_messages(delivery, piece);
    tally_add(&outcome->tally, &piece->tally);
    note_warnings(delivery, piece);
    if (!chain_merge(delivery->chain, &piece->stages, &outcome->error) ||
        !delivery_write(delivery, piece))
        return false;
    if (piece->fatal.text)
        return fail_at(&outcome->error, AT_LINE(line_of(delivery, piece, piece->fatal.origin)),
                       "%s", piece->fatal.text);

    const bool ends_block = piece->end == source->row_count;
    if (ends_block && source->failed) {
        outcome->error = source->error;
        error_move_down(&outcome->error, delivery->lines);
        return false;
    }
    note_progress(delivery, piece, ends_block);
    return true;
}

static int compare_warnings(const void *a, const void *b)
{
    const struct warning *x = a;
    const struct warning *y = b;
    if (x->origin != y->origin)
        return x->origin < y->origin ? -1 : 1;
    return strcmp(x->subject ? x->subject : x->text, y->subject ? y->subject : y->text);
}

static void say_warnings(struct delivery *delivery)
{
    struct warning *warnings = delivery->warnings.items;
    qsort(warnings, delivery->warnings.count, sizeof *warnings, compare_warnings);
    for (size_t i = 0; i < delivery->warnings.count; i++) {
        const struct warning warning = warnings[i];
        outcome_say(delivery->outcome, MESSAGE_WARNING, warning.origin, "%s%s%s",
                    warning.subject ? warning.subject : "", warning.subject ? " " : "",
                    warning.text);
    }
}

/* In the order of their lines if there is room for all, and otherwise the bad ones first. */
static void say_rows(struct delivery *delivery)
{
    const struct tally *tally = &delivery->outcome->tally;
    const bool has_room = tally->bad + tally->wrong <= MAX_SHOWN_ROWS;
    const struct row_message *bad = delivery->of_bad_rows.items;
    const struct row_message *bad_end = bad + delivery->of_bad_rows.count;
    const struct row_message *wrong = delivery->of_wrong_rows.items;
    const struct row_message *wrong_end = wrong + delivery->of_wrong_rows.count;
    for (int shown = 0; shown < MAX_SHOWN_ROWS && (bad < bad_end || wrong < wrong_end); shown++) {
        bool takes_bad = bad < bad_end;
        if (takes_bad && has_room && wrong < wrong_end)
            takes_bad = bad->origin <= wrong->origin;
        const struct row_message *message = takes_bad ? bad++ : wrong++;
        const enum message_kind kind = takes_bad ? MESSAGE_BAD_ROW : MESSAGE_WRONG_ROW;
        outcome_say(delivery->outcome, kind, message->origin, "%s", message->text);
    }
    row_messages_clear(&delivery->of_bad_rows);
    row_messages_clear(&delivery->of_wrong_rows);
}

bool delivery_end(struct delivery *delivery, bool is_whole)
{
    struct outcome *outcome = delivery->outcome;
    say_rows(delivery);
    if (is_whole)
        say_warnings(delivery);
    const uint64_t rows_in_last_part =
        outcome->tally.rows - delivery->parts_ended * delivery->chain->input->files.split;
    return writer_finish(delivery->writer, is_whole, rows_in_last_part, &outcome->error);
}
