#include "io/writer.h"

#include <assert.h>

#include "io/doubles.h"
#include "io/format.h"

static bool are_utf8(struct cells cells)
{
    for (size_t i = 0; i < cells.count; i++)
        if (!text_is_utf8(cells.at[i]))
            return false;
    return true;
}

bool writer_prepare(struct writer *writer, struct error *error)
{
    const struct writer_methods *methods = writer->settings->format->writer;
    if (methods->prepare && !methods->prepare(writer, error))
        return false;
    if (writer->needs_utf8 && !are_utf8(writer->table->names))
        return fail(error, "in the header, " NOT_UTF8);
    return true;
}

static bool row_is_utf8(const struct batch *batch, size_t index)
{
    const struct result_row *row = &batch->rows[index];
    const bool has_new_names = index == 0 && batch->source->own_names.count > 0;
    if (has_new_names && !are_utf8(batch->table->names))
        return false;
    if (row->is_bad && !text_is_utf8(buffer_text(&row->reason)))
        return false;
    return are_utf8(row->cells);
}

size_t writer_count_fit_rows(const struct writer *writer, const struct batch *batch,
                             struct buffer *reason)
{
    for (size_t i = 0; i < batch->count; i++) {
        if (writer->needs_utf8 && !row_is_utf8(batch, i)) {
            buffer_add_string(reason, NOT_UTF8);
            return i;
        }
        if (writer->check_row && !writer->check_row(writer, batch, i, reason))
            return i;
    }
    return batch->count;
}

bool writer_begin(struct writer *writer, struct sink *sink, struct error *error)
{
    const struct writer_methods *methods = writer->settings->format->writer;
    writer->sink = sink;
    if (!methods->begin)
        return true;
    return methods->begin(writer, error);
}

void writer_encode(const struct writer *writer, const struct batch *batch, struct printer *printer)
{
    writer->settings->format->writer->encode(writer, batch, printer);
}

bool writer_append(struct writer *writer, struct text bytes, struct error *error)
{
    const struct writer_methods *methods = writer->settings->format->writer;
    if (!methods->append)
        return sink_write(writer->sink, bytes, error);
    return methods->append(writer, bytes, error);
}

bool writer_finish(struct writer *writer, bool is_whole, uint64_t rows, struct error *error)
{
    const struct writer_methods *methods = writer->settings->format->writer;
    const bool has_begun = writer->sink != NULL;
    bool finished = true;
    if (has_begun && methods->finish)
        finished = methods->finish(writer, is_whole, rows, error);
    writer->sink = NULL;
    return finished && is_whole;
}

/* For digits with no zero before them. */
static bool whole_prints_back(struct text digits, size_t most_digits)
{
    if (digits.size <= SPREADSHEET_DIGITS)
        return true;
    const struct text most_exact = TEXT("9007199254740992");
    assert(most_digits <= most_exact.size);
    return digits.size <= most_digits && memcmp(digits.bytes, most_exact.bytes, digits.size) <= 0;
}

bool cell_prints_back(struct text cell, size_t most_whole_digits)
{
    struct text rest = cell;
    text_take(&rest, TEXT("-"));
    const struct text whole = text_take_digits(&rest);
    if (whole.size == 0 || (whole.size > 1 && *whole.bytes == '0') || text_equal(cell, TEXT("-0")))
        return false;
    if (rest.size == 0)
        return whole_prints_back(whole, most_whole_digits);

    if (!text_take(&rest, TEXT(".")))
        return false;
    const struct text fraction = text_take_digits(&rest);
    if (rest.size > 0 || fraction.size == 0 || text_ends_with(fraction, TEXT("0")))
        return false;
    if (*whole.bytes != '0')
        return whole.size + fraction.size <= SPREADSHEET_DIGITS;

    /* Below 0.0001, programs print an exponent. */
    size_t zeros = 0;
    while (fraction.bytes[zeros] == '0')
        zeros++;
    return zeros <= 3 && fraction.size - zeros <= SPREADSHEET_DIGITS;
}
