#include "io/summary.h"

#include <assert.h>

bool summary_begin(struct summary *summary, const struct write_settings *settings,
                   struct cells names, struct precision precision, struct sink *sink,
                   struct error *error)
{
    static const int only_value[] = {0};
    *summary = (struct summary){.printer = printer_of(precision)};
    summary->writer = (struct writer){.settings = settings, .table = &summary->table};
    const char **value_name = pool_zeroed(&summary->writer.pool, 1, sizeof *value_name);
    *value_name = pool_adopt(&summary->writer.pool, text_duplicate(names.at[names.count - 1]));
    summary->table = (struct table){
        .names = names,
        .input_count = names.count - 1,
        .answer_count = 1,
        .has_percentage = true,
        .answers = only_value,
        .answer_names = value_name,
    };
    return writer_prepare(&summary->writer, error) && writer_begin(&summary->writer, sink, error);
}

bool summary_add_row(struct summary *summary, struct cells cells, struct value *value,
                     struct error *error)
{
    assert(cells.count == summary->table.input_count);
    /* A writer may load whole words from a cell, so each is copied to where it has room. */
    struct pool pool = {0};
    struct text *copies = pool_zeroed(&pool, cells.count, sizeof *copies);
    const struct row source = {.origin = 0};
    const struct result_row row = {
        .source = &source, .cells = cells_copy(cells, copies, &pool), .values = value};

    /* The result that is summed up has had any warning about this text. */
    struct warnings warnings = {.count = 0};
    const struct batch batch = {
        .table = &summary->table,
        .source = &summary->rows,
        .rows = &row,
        .count = 1,
        .warnings = &warnings,
    };
    struct buffer reason = {0};
    const bool fits = writer_count_fit_rows(&summary->writer, &batch, &reason) == batch.count;
    if (fits)
        writer_encode(&summary->writer, &batch, &summary->printer);
    else
        error_set(error, NOWHERE, "in the table of scores, %s", buffer_string(&reason));
    summary->row_count++;
    buffer_clear(&reason);
    pool_clear(&pool);
    return fits;
}

bool summary_finish(struct summary *summary, bool is_whole, struct error *error)
{
    struct writer *writer = &summary->writer;
    if (is_whole)
        is_whole = writer_append(writer, buffer_text(&summary->printer.bytes), error);
    const bool is_written = writer_finish(writer, is_whole, summary->row_count, error);
    buffer_clear(&summary->printer.bytes);
    pool_clear(&writer->pool);
    return is_written;
}
