/* The line that a judge's file has for each row, such as "Case {row}: {survivor}". */
#pragma once

#include "io/judge/field.h"

struct line {
    ARRAY(struct field) fields;
    bool has_row_number;
    bool computes; /* so that a row must pass line_check() before it is printed */
};

/*
 * With no `pattern`, the line is the table's answers, or else its input's cells. The fields belong
 * to `pool`, also after a failure.
 */
bool line_read(struct line *line, const char *pattern, const struct table *table, struct pool *pool,
               struct error *error);

size_t line_count_fields(const struct line *line, enum field_kind kind);

bool line_check(const struct line *line, const struct line_row *row, struct buffer *reason);

/* What a field says, before the line's table is known. */
struct line_sketch {
    struct text name;   /* the start of what stands between its braces */
    struct text suffix; /* the rest, from its first [ or : */
};

/* Takes text off the pattern, through its next field. False if there is none. */
bool line_take_sketch(struct text *pattern, struct line_sketch *sketch);
