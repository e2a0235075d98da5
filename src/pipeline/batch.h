/*
 * A few rows that go through each step together. Their work then overlaps in the processor, where
 * one row at a time would be a single chain from its digits in to its digits out.
 */
#pragma once

#include "binding/arguments.h"
#include "job/row_answers.h"

enum { BATCH_SIZE = 32 };

/* The query of one row, and room for its answers. */
struct slot {
    const struct binding *binding; /* that the query was last started with */
    struct query query;
    struct value values[MAX_ANSWERS];
    struct answerer *answerer;
};

/* Each thread has one, which it uses again and again. */
struct query_batch {
    const struct rows *input;
    size_t first, count; /* among the rows that the source makes of those */
    const struct columns *columns;
    bool has_new_columns; /* since the last batch */
    const char *mismatch; /* why those cannot serve, where rows name their own; or NULL */

    struct result_row rows[BATCH_SIZE];
    struct slot slots[BATCH_SIZE];
    void *source_state;     /* the thread's own */
    unsigned defaults_used; /* a bit for each parameter that some row has had no value for */
    bool has_faults;        /* some row may be bad or wrong */
    bool wants_reasons;     /* for wrong rows; a bad one always needs its own */

    /* What will be written, once the rows are solved. A stage may give it other rows. */
    struct batch output;

    /* Copies of the rows, where the result has cells that the input lacks. */
    size_t width; /* of each */
    struct result_row wide_rows[BATCH_SIZE];
    ARRAY(struct text) wide_cells;
    struct buffer wide_types;
};

/*
 * Fills a column that columns_add_cell() gave. The text must last until the next batch, and have
 * BUFFER_SLACK bytes after it, as in a `struct buffer`, since writers read whole words.
 */
static inline void batch_set_cell(struct query_batch *batch, size_t row, int column,
                                  struct text text, enum cell_type type)
{
    const size_t place = row * batch->width + (size_t)column;
    batch->wide_cells.items[place] = text;
    batch->wide_types.bytes[place] = (char)type;
}

/* Makes the row bad. The caller adds why to its `reason`. */
static inline void batch_refuse(struct query_batch *batch, struct result_row *row)
{
    row->is_bad = true;
    batch->has_faults = true;
}

/* These stand before and after the stages, where there are such columns. */
void batch_widen(struct query_batch *batch);
void batch_show_wide_rows(struct query_batch *batch);

/* True if a cell may be absent, which is not the same as empty. */
static inline bool batch_has_types(const struct query_batch *batch)
{
    return batch->input->types.size > 0 || batch->input->own_names.count > 0;
}

static inline void batch_warn(struct query_batch *batch, const struct result_row *row,
                              const char *text)
{
    warnings_add(batch->output.warnings,
                 (struct warning){.text = text, .origin = row->source->origin});
}

/* The rest is for sources. */

static ALWAYS_INLINE void row_start(struct result_row *row, const struct rows *input,
                                    const struct row *source)
{
    row->source = source;
    row->cells = rows_cells(input, source);
    row->verdict = VERDICT_OK;
    row->is_bad = false;
    row->reason.size = 0;
}

static inline void slot_bind(struct slot *slot, const struct binding *binding)
{
    slot->binding = binding;
    arguments_start(&slot->query, binding);
}

/* Gives the rows their cells' types, if the format has any. */
void batch_take_types(struct query_batch *batch);

/* Makes the row bad, with its reason, if it is flawed or its columns cannot serve. */
void batch_check_row(struct query_batch *batch, struct result_row *row);
