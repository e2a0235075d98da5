/* A form's export, which has a row to a person and a column to a question. */
#pragma once

#include "binding/matcher.h"

struct reply_column {
    int column;
    uint64_t id; /* of its question */
};

/* How a row of a form is unfolded into a row for each reply. The names are those of the latter. */
struct form {
    size_t width; /* of the form */
    ARRAY(struct reply_column) replies;
    ARRAY(int) sources; /* its column for each name; NOT_FOUND for the id and the answer */
    int answer;         /* among the names */
};

/* NULL unless the columns are those of a form. */
const struct form *form_of(const struct columns *columns);

/* Finds the columns of the replies. If there are any, the names become those of an unfolded row. */
void form_match(const struct settings *settings, bool names_set, struct matcher *matcher);

/* Where an unfolded row keeps its cells. Begin with all zeros, and use it many times. */
struct unfolded {
    ARRAY(struct text) cells;
    struct buffer types, id;
};

void unfolded_clear(struct unfolded *unfolded);

/* Turns the cells of a form's row into those for one of its replies, counted from 0. */
void form_unfold(const struct form *form, size_t reply, struct unfolded *unfolded,
                 struct result_row *row);
