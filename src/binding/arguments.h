/* A row's cells as the arguments of a query, or the reason why they are not. */
#pragma once

#include "base/whole.h"
#include "binding/columns.h"
#include "io/writer.h"
#include "solver/solver.h"

/* Gives the query its puzzle, its defaults and what it wants. That serves for many rows. */
void arguments_start(struct query *query, const struct binding *binding);

/* The binding that the row is read by; or NULL, with a reason in the row. */
const struct binding *arguments_choose(const struct columns *columns, struct result_row *row);

/*
 * Fills the arguments of a query that was started with `binding`, but for those that have a bit in
 * `skipped`; or gives the row a reason.
 */
bool arguments_read(const struct columns *columns, const struct binding *binding, unsigned skipped,
                    struct result_row *row, struct query *query);

/* For a row whose cells have types: gives it a reason if a cell is not what its text says. */
bool arguments_check_types(const struct columns *columns, const struct binding *binding,
                           struct result_row *row);

/* Reads one argument, from any cell. */
bool arguments_read_carefully(const struct columns *columns, const struct binding *binding,
                              const struct argument_column *source, struct result_row *row,
                              struct query *query);

/*
 * The quick way, which is false unless the cell is plain digits and in range. `wholes` is optional,
 * and has the values of the cells where they are known already.
 */
static ALWAYS_INLINE bool arguments_read_plainly(const struct argument_column *source,
                                                 struct cells cells, const uint64_t *wholes,
                                                 struct query *query)
{
    const size_t column = (size_t)source->column;
    if (!source->holds_wholes || column >= cells.count)
        return false;
    uint64_t value;
    if (wholes)
        value = wholes[column];
    else if (!whole_read_plain(cells.at[column], &value))
        return false;
    return query_set_whole(query, source->parameter, value + (uint64_t)source->offset);
}

/* The result has no columns for the cells past `width`, so the reason keeps all of their text. */
void arguments_explain_extra_cells(struct buffer *reason, size_t width, struct cells cells);

/* Adds why a CELL_FORMULA or a CELL_COVERED has no value. */
void arguments_explain_no_value(struct buffer *reason, struct text cell, enum cell_type type);

/* Adds a puzzle's refusal, after the name of the column or parameter at fault. */
void arguments_add_refusal(struct buffer *reason, const struct columns *columns,
                           const struct binding *binding, const struct refusal *refusal);
