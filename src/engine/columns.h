/* Which column holds what: a task's settings, once they are matched against a header's names. */
#pragma once

#include "base/name_index.h"
#include "base/numeral.h"
#include "io/cell_number.h"
#include "io/expression.h"
#include "io/writer.h"
#include "solver/solver.h"

/* An expression, with the column of each of its names. */
struct formula {
    const char *text;
    const struct expression *expression;
    int columns[MAX_EXPRESSION_NAMES];
};

/* A parameter whose argument each row has to supply, or may. */
struct argument_column {
    int parameter;
    int column;        /* or NOT_FOUND, which makes each row bad */
    bool holds_wholes; /* it is there, and its parameter is a whole number */
    int64_t offset;    /* to add to the cell */
    bool may_be_empty;
    bool needs_member; /* the task names its column, and gives it no default */

    /* Optional: gives the argument, unless there is a path of that name which the row has. */
    const struct formula *formula;
    struct text lacking; /* what the task names for it, should there be no such column */
};

/* A parameter that has no column, beside one that may mean it. */
struct doubt {
    int parameter, column;
};

/* Where one puzzle's arguments are. */
struct binding {
    const struct puzzle *puzzle;
    unsigned wanted;
    int columns[MAX_PARAMETERS]; /* or NOT_FOUND; for a formula, that of its first name */
    struct argument defaults[MAX_PARAMETERS]; /* the task's */
    unsigned with_default;                    /* a bit for each of those that is given */
    struct argument_column arguments[MAX_PARAMETERS];
    size_t argument_count;
    ARRAY(int) read_columns; /* by any of those */
    int missing_count;       /* of the columns that it needs */
    struct doubt doubts[MAX_PARAMETERS];
    size_t doubt_count;
};

/* NULL if the parameter has only its default. */
static inline const struct argument_column *binding_find_source(const struct binding *binding,
                                                                int parameter)
{
    for (size_t i = 0; i < binding->argument_count; i++)
        if (binding->arguments[i].parameter == parameter)
            return &binding->arguments[i];
    return NULL;
}

struct claim {
    int column; /* or NOT_FOUND */
    int answer;
    struct text name;
};

enum group_source { BY_CELL, BY_RESULT, BY_CLAIM_NAME, BY_STEM, BY_DIR };

/* What the table of scores needs to know of a column that it is grouped by. */
struct group_label {
    struct text name;
    int bank_column; /* if questions have it too; or NOT_FOUND */
    bool is_magnitude;
    bool needs_row; /* it is an answer or a verdict, which a missing question does not have */
};

struct group_column {
    struct group_label label;
    enum group_source source;
    int column; /* of the input for BY_CELL, and of the result for BY_RESULT; or NOT_FOUND */
};

/* What a handout shows before its question, beside the id. */
struct handout_columns {
    bool has_set;
    int parameters[MAX_PARAMETERS];
    size_t parameter_count;
};

/* Which question a row is, or replies to. Either may be NOT_FOUND. */
struct key_columns {
    int id, set;
};

/* How the columns of replies stand to those of their questions. */
struct join {
    const struct bank *bank; /* NULL unless the rows are replies */
    int *twins;              /* for each of its columns, ours of that name; or NOT_FOUND */
    ARRAY(int) added;        /* its columns that the result has after ours */

    /* For each parameter of each puzzle, our column of its name; or NOT_FOUND. */
    int (*namesakes)[MAX_PARAMETERS];
    bool repeats_arguments; /* a twin or a namesake may hold one */
};

/* How a row of a form is unfolded into a row for each reply. The names are those of the latter. */
struct form {
    size_t width;       /* of the form */
    ARRAY(int) replies; /* its columns that hold them; none if the input is no form */
    ARRAY(int) sources; /* its column for each name; NOT_FOUND for the id and the answer */
    int answer;         /* among the names */
};

struct columns {
    struct cells names;
    size_t hidden_count; /* at their end */
    struct name_index index;
    bool *is_reserved; /* for each: it has a use, though not as a parameter */

    struct binding *bindings; /* one for each of the task's puzzles; replies have none */
    size_t binding_count;
    int puzzle_column; /* that chooses among several; or NOT_FOUND */

    ARRAY(struct claim) claims;
    bool claims_have_columns; /* of verdicts, beside the row's own */
    ARRAY(struct group_column) scores_by;

    struct key_columns keys;
    struct form form;
    struct join join;
    struct handout_columns handout;

    struct number_style style;
    struct table result;
    struct cells
        added_names; /* of its answers, verdicts and error, had the input no such columns */
    struct pool pool;

    /* How well the names fit. */
    int found_count;       /* parameters and claims that have a column */
    int missing_count;     /* columns without which no row can be answered */
    bool lacks_only_named; /* the parameters have theirs, but one that the task names is missing */
};

/* Copies the names, and gives none of them a use yet. */
void columns_init(struct columns *columns, struct cells names);

/* Begins again with other names, before any has a use. */
void columns_rename(struct columns *columns, struct cells names);
void columns_clear(struct columns *columns);

/* Goes through the columns whose names match, from left to right. */
#define FOR_EACH_MATCH(column, columns, name)                                                      \
    for (int column = name_index_find(&(columns)->index, name, NOT_FOUND); column != NOT_FOUND;    \
         column = name_index_find(&(columns)->index, name, column))

bool columns_have(const struct columns *columns, struct text name);

/* The names without the paths at their end. */
static inline struct cells columns_shown(const struct columns *columns)
{
    return (struct cells){.at = columns->names.at,
                          .count = columns->names.count - columns->hidden_count};
}

/* False for NOT_FOUND, and for a path, which is there only because the task names it. */
static inline bool columns_show(const struct columns *columns, int column)
{
    return column != NOT_FOUND && (size_t)column < columns_shown(columns).count;
}

/* A column that is really called "a,b" wins over a and b. The names belong to the columns' pool. */
struct cells columns_split_names(struct columns *columns, const char *list);

/* For a message. */
const char *columns_list_names(struct columns *columns);

/* Begins a reason with the name of the column that is at fault. */
void columns_blame(const struct columns *columns, int column, struct buffer *reason);

/* True if the names are a header, though perhaps one that cannot serve. */
static inline bool columns_are_header(const struct columns *columns)
{
    return columns->missing_count == 0 && columns->found_count > 0;
}

static inline bool columns_are_of_form(const struct columns *columns)
{
    return columns->form.replies.count > 0;
}

/* How many rows of the result each of the input's gives. */
static inline size_t columns_fold_count(const struct columns *columns)
{
    return columns_are_of_form(columns) ? columns->form.replies.count : 1;
}

static inline struct number_style columns_style(const struct columns *columns, enum cell_type type)
{
    return cell_style(type, columns->style);
}
