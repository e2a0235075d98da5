/* How the cells of a result look. */
#pragma once

#include <xlsxwriter.h>

#include "io/writer.h"

enum tint { TINT_NONE, TINT_HEADER, TINT_BAD, TINT_WRONG, TINT_COUNT };

/* The formats belong to the workbook. */
struct look {
    const struct table *table;
    lxw_worksheet *sheet;
    lxw_format *tints[TINT_COUNT];
    lxw_format *percentage;
    lxw_format *query, *question, *blank; /* in a handout */
};

/* Also sets up the sheet's columns and its page. */
void look_init(struct look *look, const struct table *table, lxw_workbook *workbook,
               lxw_worksheet *sheet);

/* NULL for a plain cell. */
lxw_format *look_of_cell(const struct look *look, enum tint tint, size_t column);

/* Call it once the cell is written. A handout's row grows to show all of its question. */
void look_fit_row(const struct look *look, lxw_row_t row, size_t column, struct text cell);
