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
struct near_miss {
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
    struct near_miss near_misses[MAX_PARAMETERS];
    size_t near_miss_count;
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

enum { MAX_ATTACHMENTS = 8 };

struct name_list {
    ARRAY(struct text) names;
};

struct columns {
    struct cells names;
    size_t hidden_count; /* at their end */
    struct name_index index;
    struct number_style style;

    struct binding
        *bindings; /* one for each of the task's puzzles, unless the rows hold no arguments */
    size_t binding_count;
    int puzzle_column; /* that chooses among several; or NOT_FOUND */

    /* The columns that have another use than as a parameter. */
    bool *is_reserved;
    ARRAY(int) reserved;   /* in the order of their uses; NOT_FOUND for one that is missing */
    unsigned more_answers; /* a bit for each that those uses need */

    struct result_shape {
        size_t rows_per_row;   /* of the input */
        bool rearranges_cells; /* so that not even the input's own stand as they were written */
        bool is_widened;       /* its rows are copied cell by cell, to make room for more */
        struct name_list more_cells; /* after the input's */
        unsigned last_answers;       /* a bit for each that follows the task's */
        struct name_list verdicts;
    } shape;
    struct table result;
    struct name_list added; /* to it: the answers, verdicts and error, by their own names */

    /* How well the names fit. */
    int found_count;       /* of parameters and other uses */
    int missing_count;     /* columns without which no row can be answered */
    bool lacks_only_named; /* the parameters have theirs, but one that the task names is missing */

    struct {
        const void *key;
        void *data;
    } attachments[MAX_ATTACHMENTS];
    struct pool pool;
};

/* Room, all zeros, for what a source or a stage has found here. `key` is any address of its own. */
void *columns_attach(struct columns *columns, const void *key, size_t size);

/* NULL if nothing was attached under that key. */
static inline void *columns_attached(const struct columns *columns, const void *key)
{
    for (size_t i = 0; i < MAX_ATTACHMENTS && columns->attachments[i].key; i++)
        if (columns->attachments[i].key == key)
            return columns->attachments[i].data;
    return NULL;
}

/* Gives the result a column between the input's and the answers, and returns its place there. */
int columns_add_cell(struct columns *columns, struct text name);

/* Keeps a column, which may be NOT_FOUND, for another use than as a parameter. */
void columns_reserve(struct columns *columns, int column);
/* Copies the names, and gives none of them a use yet. */
void columns_init(struct columns *columns, struct cells names);

/* Begins again with other names, before any has a use. */
void columns_rename(struct columns *columns, struct cells names);
void columns_clear(struct columns *columns);

/* Goes through the columns whose names match, from left to right. */
#define FOR_EACH_MATCH(column, columns, name)                                                      \
    for (int column = name_index_find(&(columns)->index, name, NOT_FOUND); column != NOT_FOUND;    \
         column = name_index_find(&(columns)->index, name, column))

/* The first whose name matches, or NOT_FOUND. */
int columns_find(const struct columns *columns, struct text name);
bool columns_have(const struct columns *columns, struct text name);

/* The first that has one of the parameter's aliases, whatever its use; or NOT_FOUND. */
int columns_find_alias(const struct columns *columns, const struct parameter *parameter);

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

static inline struct number_style columns_style(const struct columns *columns, enum cell_type type)
{
    return cell_style(type, columns->style);
}
