/* What stands between two braces of a judge's line, and printing it for a row. */
#pragma once

#include "io/expression.h"
#include "io/writer.h"
#include "solver/solver.h"

enum field_kind {
    FIELD_NONE, /* only the text before it */
    FIELD_ROW_NUMBER,
    FIELD_ANSWER,
    FIELD_CELL, /* any other column of the table */
    FIELD_FORMULA,
    FIELD_SLICE,
    FIELD_JSON, /* another field, as a string of JSON */
};

struct field {
    struct text before;
    enum field_kind kind;
    size_t column; /* of a cell */
    int answer;
    const struct line_formula *formula;
    const struct slice *slice;
    const struct field *quoted;
    bool takes_space_back; /* if that is empty, so that its line does not end in one */
};

/* An expression, with a field of the first kinds for each of its names. */
struct line_formula {
    struct text text;
    struct expression expression;
    struct field operands[MAX_EXPRESSION_NAMES];
};

enum { SLICE_START, SLICE_STOP, SLICE_STEP, SLICE_PARTS };

/* Of the field's answer, which is a list. */
struct slice {
    struct text text;
    const struct line_formula *parts[SLICE_PARTS]; /* NULL where one is left out */
    bool is_index;                                 /* it has only a start, as in [0] */
    struct text separator;
};

/* A row, with its number in the file. */
struct line_row {
    const struct table *table;
    const struct result_row *row;
    uint64_t number;
};

static inline bool field_is_computed(const struct field *field)
{
    return field->kind == FIELD_FORMULA || field->kind == FIELD_SLICE || field->kind == FIELD_JSON;
}

/* False, with a reason, if a formula, a slice or a string of JSON has no value for the row. */
bool field_check(const struct field *field, const struct line_row *row, struct buffer *reason);

/* For those three, once they are checked. */
void field_print_computed(const struct field *field, const struct line_row *row,
                          struct printer *printer);

/* For a field that is only a name. */
static inline void field_print_named(const struct field *field, const struct line_row *row,
                                     struct printer *printer)
{
    const struct value *values = row->row->values;
    if (field->kind == FIELD_ANSWER && value_is_whole(&values[field->answer]))
        buffer_add_whole(&printer->bytes, values[field->answer].whole); /* spares a call */
    else if (field->kind == FIELD_ANSWER)
        value_print(printer, &values[field->answer]);
    else if (field->kind == FIELD_CELL)
        buffer_add(&printer->bytes, result_text(row->table, row->row, field->column));
    else if (field->kind == FIELD_ROW_NUMBER)
        buffer_add_whole(&printer->bytes, row->number);
}

/* Prints what the field stands for, but not the text before it. */
static inline void field_print(const struct field *field, const struct line_row *row,
                               struct printer *printer)
{
    if (field_is_computed(field))
        field_print_computed(field, row, printer);
    else
        field_print_named(field, row, printer);
}
