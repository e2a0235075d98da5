/* Where answered rows go. Any thread encodes them, and one at a time appends them, in order. */
#pragma once

#include "base/numeral.h"
#include "io/reader.h"
#include "io/stream/sink.h"
#include "io/verdict.h"
#include "solver/solver.h"

enum { MAX_ANSWERS_IN_ROW = 23 };

enum { DIALECT_CSV, DIALECT_TSV, DIALECT_EXCEL, DIALECT_EXCEL_SEMICOLON };
#define DIALECT_NAMES "csv|tsv|excel|excel-semicolon"

#define NOT_UTF8                                                                                   \
    "this text is not UTF-8, which the result must be; set encoding to the input's, such as "      \
    "WINDOWS-1252"

struct format;

/* What a task says about its results. */
struct write_settings {
    const struct format *format;
    int dialect; /* an index of DIALECT_NAMES */
    bool escape_formulas;
    enum layout layout;
    const char *line;
};

enum handout_column { HANDOUT_QUESTION, HANDOUT_BLANK, HANDOUT_ASKS, HANDOUT_ANSWERS };

/* The columns of a result: the input's, then the answers, the verdicts and the error. */
struct table {
    struct cells names;
    size_t input_count, answer_count, verdict_count;
    size_t echoed_count; /* of the input's: the first, which are just as their row was written */
    bool has_error;
    bool has_percentage; /* its answer is one, which a spreadsheet shows as a percentage */
    bool is_handout;     /* its answers are those of enum handout_column */
    const int *answers;  /* which of a row's values each answer column shows */
    const char *const *answer_names; /* as they would be, had the input no such column */
    const struct answer_kind *const *answer_kinds; /* for a format of lines */
    struct number_style style;                     /* of its input's numbers, for the same */
};

struct result_row {
    const struct row *source;

    struct cells cells;   /* none if the source is flawed */
    const char *types;    /* a cell_type for each, if its format has types */
    struct value *values; /* by answer, unless the row is bad */
    enum verdict verdict; /* on all its claims */
    bool is_bad;
    uint8_t *verdicts;    /* one for each claim */
    struct buffer reason; /* why it is bad or wrong */
};

/* A few rows that are encoded together. */
struct batch {
    const struct table *table;
    const struct rows *source;
    const struct result_row *rows;
    size_t count;
    struct warnings *warnings; /* for the format to add to */
    uint64_t rows_before;      /* in the file, if the writer asked for that */
    uint64_t parts_before;
};

/* Begin with the first two. It may then write many files, each from begin() to finish(). */
struct writer {
    const struct write_settings *settings;
    const struct table *table; /* the batches have their own if the input's rows differ */
    struct sink *sink;
    struct pool pool;
    void *state; /* the format's own, from the pool */

    /* The format may set these. */
    bool counts_rows, needs_utf8;
    /* False, with a reason, if a row of the batch cannot be written. */
    bool (*check_row)(const struct writer *writer, const struct batch *batch, size_t index,
                      struct buffer *reason);
};

/* All but encode() are optional. */
struct writer_methods {
    /* Adds the rows to the printer's bytes. */
    void (*encode)(const struct writer *writer, const struct batch *batch, struct printer *printer);

    /* Writes what precedes the rows. */
    bool (*begin)(struct writer *writer, struct error *error);

    /* Takes what was encoded. Without it, that goes to the sink. */
    bool (*append)(struct writer *writer, struct text bytes, struct error *error);

    /* Follows each begin(), even a failed one. It need write nothing unless `is_whole`. */
    bool (*finish)(struct writer *writer, bool is_whole, uint64_t rows, struct error *error);

    /* Comes once, before all else. Fails if the settings do not suit the table. */
    bool (*prepare)(struct writer *writer, struct error *error);
};

/* Each calls the method of its name. Clear the writer's pool after the first, in any case. */
bool writer_prepare(struct writer *writer, struct error *error);
bool writer_begin(struct writer *writer, struct sink *sink, struct error *error);
void writer_encode(const struct writer *writer, const struct batch *batch, struct printer *printer);
bool writer_append(struct writer *writer, struct text bytes, struct error *error);
bool writer_finish(struct writer *writer, bool is_whole, uint64_t rows, struct error *error);

static inline bool writer_takes_any_row(const struct writer *writer)
{
    return !writer->needs_utf8 && !writer->check_row;
}

/* How many of the batch's first rows can be written. If not all, it says why the next cannot. */
size_t writer_count_fit_rows(const struct writer *writer, const struct batch *batch,
                             struct buffer *reason);

static inline bool table_has_answer_in(const struct table *table, size_t column)
{
    return column >= table->input_count && column < table->input_count + table->answer_count;
}

/* The answer that a row has in `column`, or NULL. */
static inline const struct value *result_value(const struct table *table,
                                               const struct result_row *row, size_t column)
{
    if (row->is_bad || !table_has_answer_in(table, column))
        return NULL;
    return &row->values[table->answers[column - table->input_count]];
}

static inline struct text verdict_text(enum verdict verdict)
{
    return verdict == VERDICT_OK ? TEXT("ok") : TEXT("wrong");
}

/* What a row has in a column for which result_value() is NULL. */
static inline struct text result_text(const struct table *table, const struct result_row *row,
                                      size_t column)
{
    if (column < table->input_count)
        return cell_at(row->cells, column);
    const size_t first_verdict = table->input_count + table->answer_count;
    const size_t error_column = first_verdict + table->verdict_count;
    if (column == error_column)
        return row->is_bad ? buffer_text(&row->reason) : TEXT("");
    if (column < first_verdict || (row->is_bad && row->verdict != VERDICT_UNREADABLE))
        return TEXT("");
    /* The last verdict is on the whole row. A claim that cannot be read costs no other its own. */
    const bool is_last = column == error_column - 1;
    const enum verdict verdict =
        is_last ? row->verdict : (enum verdict)row->verdicts[column - first_verdict];
    return verdict == VERDICT_UNREADABLE ? TEXT("") : verdict_text(verdict);
}

/* The cell of an input's column, which may be NOT_FOUND and is then empty. */
static inline struct text row_cell(const struct result_row *row, int column)
{
    return column == NOT_FOUND ? TEXT("") : cell_at(row->cells, (size_t)column);
}

/* An empty cell at the row's end still has its type. */
static inline enum cell_type row_cell_type(const struct result_row *row, int column)
{
    if (!row->types || column == NOT_FOUND)
        return CELL_UNTYPED;
    const size_t width = row->source ? row_width(row->source) : 0;
    if ((size_t)column >= MAX(row->cells.count, width))
        return CELL_UNTYPED;
    return (enum cell_type)row->types[column];
}

/* False if the row has no such member, which is not the same as an empty one. */
static inline bool row_has(const struct result_row *row, int column)
{
    const bool has_cell = column != NOT_FOUND && (size_t)column < row->cells.count;
    return has_cell && row_cell_type(row, column) != CELL_ABSENT;
}

/* The type of what result_text() gives. */
static inline enum cell_type result_type(const struct table *table, const struct result_row *row,
                                         size_t column)
{
    return column < table->input_count ? row_cell_type(row, (int)column) : CELL_TEXT;
}

/* True if a program that takes the text for a double would print just that text again. */
bool cell_prints_back(struct text cell, size_t most_whole_digits);
