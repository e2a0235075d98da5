/* All that a task says about how its rows are read, answered and written. It never changes. */
#pragma once

#include "io/expression.h"
#include "io/format.h"
#include "io/writer.h"
#include "job/row_answers.h"
#include "solver/solver.h"

/* A name that `columns` gives. */
struct column_name {
    const char *text;
    /* If that has an operator, one of these is set. They count unless a column has its very text.
     */
    const struct expression *expression;
    const char *expression_fault;
    struct position position;
};

/* All the names that it gives to one thing, of which a file must have one. There may be none. */
struct column_names {
    const struct column_name *items;
    size_t count;
    struct column_name any; /* "A or B", to tell of a file that has none */
};

/* What a task says about one parameter. */
struct parameter_settings {
    struct column_names columns; /* without any, the parameter's own names find one */
    bool is_settled;             /* the task says that no column of another name means it */
    struct argument by_default;
    bool is_operand; /* that default was typed as NAME=VALUE */
};

/* One puzzle that the rows may ask about. */
struct puzzle_settings {
    const struct puzzle *puzzle;
    unsigned wanted; /* a bit for each answer */
    struct parameter_settings parameters[MAX_PARAMETERS];
};

/* What the rows ask, and how their arguments are found. */
struct query_settings {
    const struct puzzle *puzzle;     /* that the task names, and whose answers it lists */
    struct puzzle_settings *puzzles; /* that alone, or all that it stands for */
    size_t puzzle_count;
    struct column_names puzzle_column; /* where each row says which of them it is about */

    int answers[MAX_ANSWERS]; /* to append, in order */
    size_t answer_count;
    const char *line_of_answers; /* the `line` that named them, if a header may still drop some */
    int main_answer;             /* the first that the puzzle computes: it is asked, and graded */
    const char *instruction;     /* optional: ends each question */
    struct precision precision;
    uint64_t max_steps;

    char decimal_mark; /* 0 if not given */
    /* Unless any will do, queries must have the puzzle's order, and this would state another. */
    enum { ORDER_IS_FREE, ORDER_BY_HEADER, ORDER_BY_LINE } order_rule;
};

/* Columns that hold claimed values of an answer. */
struct claim_settings {
    const char *columns; /* one, or several between commas */
    int answer;
};

/* Which of a group's replies to one question counts. All but the first are in ATTEMPTS_NAMES. */
enum attempts { ATTEMPTS_UNSTATED, ATTEMPTS_MEAN, ATTEMPTS_FIRST, ATTEMPTS_LAST, ATTEMPTS_BEST };

#define ATTEMPTS_NAMES "mean|first|last|best"

/* What is given out, and how what comes back is graded. */
struct marking_settings {
    bool is_handout;

    /* For claims of the main answer. Where that column exists, it wins over `claims`. */
    const char *claim_column;
    ARRAY(struct claim_settings) claims;
    const char *tolerance;
    int correct_digits;
    bool lists_answers, states_rule; /* where they could be left to their defaults */
    bool extract;

    bool has_questions; /* to which the rows are replies */
    bool has_roster;
    enum attempts attempts;
    struct column_names id_column, set_column; /* optional: without them, those names find one */
    ARRAY(const char *) reply_columns; /* of a form; each as claim_settings has its columns */
};

/* How files are read and written. The names of one input's outputs may still change that. */
struct file_settings {
    struct read_settings read;
    struct write_settings write;
    bool stop_on_error;
    uint64_t split;                     /* the rows in each part, or 0 */
    const struct format *scores_format; /* NULL if no scores are wanted */
    int scores_dialect;
};

/* What scores_by may name beside columns, and what may follow one. */
#define STEM "{stem}"
#define DIR_NAME "{dir}"
#define MAGNITUDE ":magnitude"

struct settings {
    struct query_settings queries;
    struct marking_settings marking;
    struct file_settings files;
    ARRAY(const char *) scores_by; /* each as claim_settings has its columns */
};

/* What a task names for rows that each name their own puzzle. It solves nothing. */
extern const struct puzzle mixed_puzzle;

static inline bool is_mixed(const struct query_settings *settings)
{
    return settings->puzzle == &mixed_puzzle;
}

static inline bool writes_answer(const struct query_settings *settings, int answer)
{
    for (size_t i = 0; i < settings->answer_count; i++)
        if (settings->answers[i] == answer)
            return true;
    return false;
}

static inline bool has_questions(const struct settings *settings)
{
    return settings->marking.has_questions;
}

static inline bool reads_form(const struct settings *settings)
{
    return settings->marking.reply_columns.count > 0;
}

static inline bool is_graded(const struct settings *settings)
{
    return settings->marking.claim_column || settings->marking.claims.count > 0;
}

/* True if the result is a file of questions, which say what they ask. */
static inline bool writes_asks(const struct settings *settings, const struct file_settings *files)
{
    if (has_questions(settings) || files->write.format->traits & WRITES_LINES)
        return false;
    const struct query_settings *queries = &settings->queries;
    return settings->marking.is_handout ||
           (writes_answer(queries, ANSWER_ID) && writes_answer(queries, ANSWER_QUESTION));
}

static inline bool has_named_column(const struct parameter_settings *given)
{
    return given->columns.count > 0;
}

static inline bool parameter_is_used(const struct puzzle_settings *asked, int index)
{
    return parameter_serves(&asked->puzzle->parameters[index], asked->wanted);
}

/* With no answers, all that is there is checked. */
static inline bool parameter_is_read(const struct puzzle_settings *asked, int index)
{
    return asked->wanted == 0 || parameter_is_used(asked, index);
}

/* True if no row can do without a column for the parameter. */
static inline bool parameter_is_needed(const struct puzzle_settings *asked, int index)
{
    return parameter_is_required(&asked->puzzle->parameters[index], asked->wanted) &&
           !asked->parameters[index].by_default.is_given;
}

static inline struct query_options settings_options(const struct query_settings *settings,
                                                    struct memo_view *memo)
{
    return (struct query_options){
        .precision = settings->precision,
        .max_steps = settings->max_steps,
        .memo = memo,
        .main_answer = settings->main_answer,
        .instruction = settings->instruction,
    };
}
