#include "engine/delivery.h"

#include <stdlib.h>

bool delivery_begin(struct delivery *delivery)
{
    struct writer *writer = delivery->writer;
    delivery->lines = delivery->reader->lines_skipped;
    const bool begun = writer_begin(writer, delivery->outputs->result, &delivery->outcome->error);
    if (writer->warning)
        warnings_add(&delivery->warnings, writer->warning, delivery->lines);
    return begun;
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
        if (!writer_append(writer, text_from(text_before(bytes, *start), written), error) ||
            !writer_finish(writer, true, delivery->settings->split, error) ||
            !outputs->next_part(outputs->context, error) ||
            !writer_begin(writer, outputs->result, error))
            return false;
        delivery->parts_ended++;
        written = *start;
    }
    piece->output.bytes.size = piece->part_starts.count = 0;
    return writer_append(writer, text_from(bytes, written), error);
}

static uint64_t line_of(const struct delivery *delivery, const struct piece *piece, size_t origin)
{
    const struct reader *reader = delivery->reader;
    return delivery->lines + reader->methods->lines_before(reader, &piece->source->block, origin) +
           1;
}

static void note_warnings(struct delivery *delivery, const struct piece *piece,
                          const struct warnings *new)
{
    for (const struct warning *warning = new->items; warning < new->items + new->count; warning++) {
        const size_t known = delivery->warnings.count;
        warnings_add(&delivery->warnings, warning->text, UINT64_MAX);
        if (delivery->warnings.count > known)
            delivery->warnings.items[known].origin = line_of(delivery, piece, warning->origin);
    }
}

static void note_progress(struct delivery *delivery, const struct piece *piece, bool ends_block)
{
    const struct split_block *source = piece->source;
    const struct tally *tally = &delivery->outcome->tally;
    struct meter *meter = &delivery->engine->meter;
    const double done = ends_block ? 1 : (double)piece->end / (double)source->rows.list.count;
    meter->rows = tally->rows;
    meter->faults = tally->bad + tally->wrong;
    meter->share = (1 - done) * delivery->progress + done * source->block.progress;
    if (ends_block) {
        delivery->lines += source->block.lines;
        delivery->progress = source->block.progress;
    }
}

bool delivery_take(struct delivery *delivery, struct piece *piece)
{
    struct outcome *outcome = delivery->outcome;
    const struct split_block *source = piece->source;
    for (size_t i = 0; i < piece->message_count && delivery->rows_shown++ < MAX_SHOWN_ROWS; i++)
        outcome_say(outcome, MESSAGE_ROW, line_of(delivery, piece, piece->messages[i].origin), "%s",
                    piece->messages[i].text);
    tally_add(&outcome->tally, &piece->tally);
    scores_merge(&delivery->scores, &piece->scores);
    note_warnings(delivery, piece, &source->rows.warnings);
    note_warnings(delivery, piece, &piece->warnings);
    if (!delivery_write(delivery, piece))
        return false;
    if (piece->fatal.text)
        return fail_at(&outcome->error, AT_LINE(line_of(delivery, piece, piece->fatal.origin)),
                       "%s", piece->fatal.text);

    const bool ends_block = piece->end == source->rows.list.count;
    if (ends_block && source->failed) {
        outcome->error = source->error;
        outcome->error.position.line += source->error.position.line > 0 ? delivery->lines : 0;
        return false;
    }
    note_progress(delivery, piece, ends_block);
    return true;
}

static int compare_warnings(const void *a, const void *b)
{
    const struct warning *x = a, *y = b;
    return x->origin != y->origin ? (x->origin > y->origin) - (x->origin < y->origin)
                                  : strcmp(x->text, y->text);
}

bool delivery_end(struct delivery *delivery, const struct columns *columns, bool is_whole)
{
    const struct settings *settings = delivery->settings;
    struct outcome *outcome = delivery->outcome;
    struct warning *warnings = delivery->warnings.items;
    qsort(warnings, delivery->warnings.count, sizeof *warnings, compare_warnings);
    for (size_t i = 0; is_whole && i < delivery->warnings.count; i++)
        outcome_say(outcome, MESSAGE_WARNING, warnings[i].origin, "%s", warnings[i].text);

    const struct write_settings for_scores = {settings->scores_format, settings->write.dialect,
                                              settings->write.escape_formulas};
    const bool ended =
        writer_finish(delivery->writer, is_whole,
                      outcome->tally.rows - delivery->parts_ended * settings->split,
                      &outcome->error) &&
        (!settings->scores_format || scores_write(&delivery->scores, columns, &for_scores,
                                                  delivery->outputs->scores, &outcome->error));
    scores_clear(&delivery->scores);
    return ended;
}
