/* Where answered rows go. Any thread encodes them, and one at a time appends them, in order. */
#pragma once

#include "formats/rows.h"
#include "stream/sink.h"
#include "value/value.h"

enum { SPREADSHEET_DIGITS = 15 }; /* the most that a number in a spreadsheet keeps */

/* What a task says about its results. */
struct write_settings {
    const struct format *format;
    int dialect; /* an index of DIALECT_NAMES */
    bool escape_formulas;
};

#define DIALECT_NAMES "csv|tsv|excel|excel-semicolon"

/* The columns of a result: the input's, then the answers, the verdicts and the error. */
struct table {
    struct cells names;
    size_t input_count, answer_count, verdict_count;
    const int *answers; /* which of a row's values each answer column shows */
};

struct result_row {
    const struct row *source;
    struct cells cells;   /* none if the source is flawed */
    struct value *values; /* NULL if the row is bad */
    enum verdict verdict;
    bool may_be_rounded;  /* an argument is written as a spreadsheet shortens a long one */
    struct buffer reason; /* why it is bad or wrong */
};

/* A few rows that are encoded together. */
struct batch {
    const struct table *table;
    const struct rows *source;
    const struct result_row *rows;
    size_t count;
    struct warnings *warnings; /* for the format to add to */
};

struct writer {
    const struct write_settings *settings;
    const struct table *table;
    struct sink *sink;
    const char *warning; /* about the header, or NULL */
};

struct writer_methods {
    /* Adds the rows to the printer's bytes. */
    void (*encode)(const struct write_settings *settings, const struct batch *batch,
                   struct printer *printer);

    /* Optional: writes what precedes the rows. */
    bool (*begin)(struct writer *writer, struct error *error);
};

/* The answer that a row has in `column`, or NULL. */
static inline const struct value *result_value(const struct table *table,
                                               const struct result_row *row, size_t column)
{
    const size_t answer = column - table->input_count;
    return row->values && answer < table->answer_count ? &row->values[table->answers[answer]]
                                                       : NULL;
}

/* What a row has in a column for which result_value() is NULL. */
static inline struct text result_text(const struct table *table, const struct result_row *row,
                                      size_t column)
{
    if (column < table->input_count)
        return cell_at(row->cells, column);
    if (column == table->input_count + table->answer_count + table->verdict_count)
        return row->values ? TEXT("") : buffer_text(&row->reason);
    return !row->values ? TEXT("") : row->verdict == VERDICT_OK ? TEXT("ok") : TEXT("wrong");
}
