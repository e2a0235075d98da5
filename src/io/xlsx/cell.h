/* One cell of a sheet: from its elements to the text that its user sees. */
#pragma once

#include "io/xlsx/area.h"
#include "io/xlsx/workbook.h"

enum stored_type { STORED_NUMBER, STORED_SHARED, STORED_BOOLEAN, STORED_TEXT };

/* Begin with all zeros, and use it for each cell in turn. */
struct cell {
    struct place place; /* as far as its reference gives it */
    enum stored_type type;
    size_t style;
    bool has_value, has_formula, is_phonetic;
    struct buffer value, inline_text, formula;
    struct buffer shown;

    /* For each column, the last row that an array formula reaches. */
    ARRAY(uint32_t) array_ends;
};

void cell_begin(struct cell *cell, const char **attributes);
void cell_clear(struct cell *cell);

/* For the elements within it. */
void cell_start_element(struct cell *cell, struct xml *xml, const char *name,
                        const char **attributes);
void cell_end_element(struct cell *cell, struct xml *xml, const char *name);

/* Fills `shown`, once the cell has ended and its place is known. */
enum cell_type cell_read(struct cell *cell, struct xml *xml, const struct workbook *workbook);
