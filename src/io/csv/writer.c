#include "io/csv/writer.h"

#include "io/doubles.h"
#include "io/real.h"
#include "solver/solver.h"

struct dialect {
    char delimiter, decimal_mark;
    bool for_excel; /* a byte order mark, and CRLF */
};

static const struct dialect dialects[] = {
    [DIALECT_CSV] = {.delimiter = ',', .decimal_mark = '.'},
    [DIALECT_TSV] = {.delimiter = '\t', .decimal_mark = '.'},
    [DIALECT_EXCEL] = {.delimiter = ',', .decimal_mark = '.', .for_excel = true},
    [DIALECT_EXCEL_SEMICOLON] = {.delimiter = ';', .decimal_mark = ',', .for_excel = true},
};

/* What whole answers, a verdict, their delimiters and the end of a line may take. */
enum { ANSWER_ROOM = (MAX_ANSWERS_IN_ROW + 2) * (MAX_DIGITS + 1) };

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static bool is_formula(struct text cell)
{
    const char first = cell.bytes[0];
    if (cell.size == 1)
        return false;
    if (first == '+' || first == '-')
        return !real_is_spelled(cell);
    return first == '=' || first == '@' || first == '\t' || first == '\r';
}

static bool has_markup(struct text cell, char delimiter)
{
    size_t i = 0;
    for (; i + WORD_SIZE <= cell.size; i += WORD_SIZE) {
        const uint64_t word = word_load(cell.bytes + i);
        if (word_find(word, delimiter) | word_find(word, '"') | word_find(word, '\n') |
            word_find(word, '\r'))
            return true;
    }
    for (; i < cell.size; i++)
        if (cell.bytes[i] == delimiter || cell.bytes[i] == '"' || is_line_end(cell.bytes[i]))
            return true;
    return false;
}

/* Copies a cell of `struct rows`, and tells whether a glance showed that it needs no care. */
static inline bool copy_plain_cell(char *out, char delimiter, struct text cell)
{
    /* All that needs care is the delimiter, '=', '@' or below '.'; and so is some that does not. */
    for (size_t done = 0;; done += WORD_SIZE) {
        const uint64_t word = word_load(cell.bytes + done);
        word_store(out + done, word);
        const uint64_t suspect = word_find_below(word, '.') | word_find(word, delimiter);
        const size_t left = cell.size - done;
        if (left < WORD_SIZE) {
            const uint64_t within_cell = (UINT64_C(1) << 8 * left) - 1;
            const bool may_be_formula = cell.size > 0 && (*cell.bytes == '=' || *cell.bytes == '@');
            return !(suspect & within_cell) && !may_be_formula;
        }
        if (suspect)
            return false;
    }
}

/* Returns the end of what it wrote. */
static char *put_with_quotes_doubled(char *out, struct text text)
{
    for (;;) {
        const size_t plain_size = text_find(text, '"');
        out = mempcpy(out, text.bytes, plain_size);
        if (plain_size == text.size)
            return out;
        *out++ = '"';
        *out++ = '"';
        text = text_from(text, plain_size + 1);
    }
}

void csv_add_cell(struct buffer *buffer, const struct write_settings *settings, struct text cell)
{
    if (cell.size == 0)
        return;
    const bool is_escaped = settings->escape_formulas && is_formula(cell);
    const bool begins_blank = is_blank(cell.bytes[0]) && !is_escaped;
    const bool needs_quotes = begins_blank || is_blank(cell.bytes[cell.size - 1]) ||
                              has_markup(cell, dialects[settings->dialect].delimiter);

    char *out = buffer_reserve(buffer, 2 * cell.size + 3);
    if (needs_quotes)
        *out++ = '"';
    if (is_escaped)
        *out++ = '\'';
    if (needs_quotes) {
        out = put_with_quotes_doubled(out, cell);
        *out++ = '"';
    } else {
        out = mempcpy(out, cell.bytes, cell.size);
    }
    buffer_end_at(buffer, out);
}

static inline char *put_line_end(char *out, struct dialect dialect)
{
    if (dialect.for_excel)
        *out++ = '\r';
    *out++ = '\n';
    return out;
}

/* The common case: the line as it came, in which no cell needs care. */
static inline char *echo_cells(struct buffer *buffer, struct cells cells, char delimiter)
{
    const struct text last = cells.at[cells.count - 1];
    const size_t size = (size_t)(last.bytes + last.size - cells.at[0].bytes);
    char *out = buffer_reserve(buffer, size + ANSWER_ROOM);
    /* A copy of fixed size needs no call, and both buffers have the room. */
    if (size <= BUFFER_SLACK)
        memcpy(out, cells.at[0].bytes, BUFFER_SLACK);
    else
        memcpy(out, cells.at[0].bytes, size);
    out[size] = delimiter;
    return out + size + 1;
}

static NEVER_INLINE char *copy_cells(struct buffer *buffer, const struct write_settings *settings,
                                     struct cells cells, size_t width)
{
    const char delimiter = dialects[settings->dialect].delimiter;
    const size_t count = MIN(cells.count, width);
    for (size_t i = 0; i < count; i++) {
        const struct text *cell = &cells.at[i];
        if (copy_plain_cell(buffer_reserve(buffer, cell->size), delimiter, *cell))
            buffer->size += cell->size;
        else
            csv_add_cell(buffer, settings, *cell);
        buffer_add_byte(buffer, delimiter);
    }
    buffer_add_repeated(buffer, delimiter, width - count);
    return buffer_reserve(buffer, ANSWER_ROOM);
}

/*
 * In these, `out` is the end of the bytes, with ANSWER_ROOM after it; and so is what they return.
 */
static NEVER_INLINE char *put_value(char *out, struct printer *printer,
                                    const struct write_settings *settings,
                                    const struct value *value)
{
    buffer_end_at(&printer->bytes, out);
    /* No other kind has a character that needs quotes, in any dialect. */
    if (value->kind->shape == SHAPE_PROSE)
        csv_add_cell(&printer->bytes, settings, buffer_text(&value->text));
    else
        value_print(printer, value);
    return buffer_reserve(&printer->bytes, ANSWER_ROOM);
}

/* The rest of a row from `column` on, with no delimiter after it. */
static NEVER_INLINE char *put_last_texts(char *out, struct buffer *bytes,
                                         const struct write_settings *settings,
                                         const struct table *table, const struct result_row *row,
                                         size_t column)
{
    buffer_end_at(bytes, out);
    for (; column < table->names.count; column++) {
        csv_add_cell(bytes, settings, result_text(table, row, column));
        buffer_add_byte(bytes, dialects[settings->dialect].delimiter);
    }
    if (table->names.count > 0)
        bytes->size--;
    return buffer_reserve(bytes, ANSWER_ROOM);
}

static void warn_of_long_answers(const struct batch *batch, const struct result_row *row)
{
    const struct warning warning = {
        .text = "an answer has over 15 digits, which Excel rounds when it opens CSV; import the "
                "column as text, or write .xlsx",
        .origin = row->source->origin,
    };
    for (size_t i = 0; i < batch->table->answer_count && !row->is_bad; i++)
        if (value_is_rounded_by_spreadsheets(&row->values[batch->table->answers[i]]))
            warnings_add(batch->warnings, warning);
}

static inline char *put_answers(char *out, struct printer *printer,
                                const struct write_settings *settings, const struct table *table,
                                const struct result_row *row, char delimiter)
{
    const int *end = table->answers + table->answer_count;
    for (const int *answer = table->answers; answer < end; answer++) {
        const struct value *value = &row->values[*answer];
        if (value_is_whole(value))
            out = write_digits(out, value->whole);
        else
            out = put_value(out, printer, settings, value);
        *out++ = delimiter;
    }
    return out;
}

static inline char *put_verdict(char *out, enum verdict verdict, char delimiter)
{
    const struct text text = verdict_text(verdict);
    out = mempcpy(out, text.bytes, text.size);
    *out++ = delimiter;
    return out;
}

static void encode(const struct writer *writer, const struct batch *batch, struct printer *printer)
{
    const struct write_settings *settings = writer->settings;
    const struct dialect dialect = dialects[settings->dialect];
    const struct table table = *batch->table;
    const bool is_verbatim = batch->source->verbatim_delimiter == dialect.delimiter &&
                             table.echoed_count == table.input_count;
    const size_t after_answers = table.input_count + table.answer_count;
    /* An answered row then ends with at most one verdict, and an empty error after a delimiter. */
    const bool ends_plainly = table.verdict_count <= 1 && table.has_error;
    struct buffer *bytes = &printer->bytes;
    printer->decimal_mark = dialect.decimal_mark;

    const struct result_row *end = batch->rows + batch->count;
    for (const struct result_row *row = batch->rows; row < end; row++) {
        char *out;
        if (is_verbatim && row->cells.count == table.input_count)
            out = echo_cells(bytes, row->cells, dialect.delimiter);
        else
            out = copy_cells(bytes, settings, row->cells, table.input_count);

        if (row->is_bad) {
            out = put_last_texts(out, bytes, settings, batch->table, row, table.input_count);
        } else {
            out = put_answers(out, printer, settings, &table, row, dialect.delimiter);

            if (!ends_plainly)
                out = put_last_texts(out, bytes, settings, batch->table, row, after_answers);
            else if (table.verdict_count == 1)
                out = put_verdict(out, row->verdict, dialect.delimiter);
        }
        buffer_end_at(bytes, put_line_end(out, dialect));
    }
    for (size_t i = 0; dialect.for_excel && i < batch->count; i++)
        warn_of_long_answers(batch, &batch->rows[i]);
}

static bool begin(struct writer *writer, struct error *error)
{
    const struct dialect dialect = dialects[writer->settings->dialect];
    struct buffer line = {0};
    if (dialect.for_excel)
        buffer_add(&line, BYTE_ORDER_MARK);
    for (size_t i = 0; i < writer->table->names.count; i++) {
        if (i > 0)
            buffer_add_byte(&line, dialect.delimiter);
        csv_add_cell(&line, writer->settings, writer->table->names.at[i]);
    }
    buffer_end_at(&line, put_line_end(buffer_reserve(&line, 2), dialect));
    const bool written = sink_write(writer->sink, buffer_text(&line), error);
    buffer_clear(&line);
    return written;
}

/* A byte order mark tells Excel that the text is UTF-8. */
static bool prepare(struct writer *writer, struct error *error)
{
    (void)error;
    writer->needs_utf8 = dialects[writer->settings->dialect].for_excel;
    return true;
}

const struct writer_methods csv_writer = {.encode = encode, .begin = begin, .prepare = prepare};
