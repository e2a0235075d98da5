/*
 * The solver: the puzzles, and answering one query of them. This is its only header for callers. It
 * applies the defaults and checks every argument and option, so any query is answered or refused.
 * The functions on values take only those that an answer has set, and at most MAX_PLACES places.
 *
 *     struct memo_view memo = {0};
 *     struct query_options options = {.precision.places = 15, .max_steps = 1000, .memo = &memo};
 *     struct query query;
 *     query_init(&query, options);
 *     query_begin(&query, puzzle_find(TEXT("josephus")), BIT(0));
 *     query_set_whole(&query, 0, 41);
 *     query_set_whole(&query, 1, 3);
 *     query_answer(&query, values, &refusal);
 */
#pragma once

#include <gmp.h>

#include "base/bits.h"
#include "base/buffer.h"
#include "base/error.h"
#include "base/memory.h"

/* Arguments */

#define MAX_ARGUMENT ((uint64_t)INT64_MAX)

struct argument {
    bool is_given;
    uint64_t whole;
    struct text text;
};

struct argument_kind {
    bool is_text; /* such as a die. Otherwise it is a whole number. */
    /* For those that are text. */
    bool (*check)(struct text text, struct error *error);
    const char *examples;
};

extern const struct argument_kind whole_argument, die_argument, hand_argument;

enum { MAX_FACE = 10000 }; /* of a die, a deck or a hand */

/* Reals as decimal digits */

enum {
    MAX_PLACES = 100,
    DECIMAL_MAX_DIGITS = 128, /* 20 before the point and MAX_PLACES after it */
};

struct precision {
    int places;
    bool fixed; /* places after the point, as in %f; otherwise significant digits, as in %g */
};

/* 0.DIGITS * 10^point, with no zero at either end of the digits. Zero has none. */
struct decimal {
    int count, point;
    char digits[DECIMAL_MAX_DIGITS];
};

void decimal_to_rational(mpq_ptr value, const struct decimal *decimal);

/* Multiplies `value` by 10^exponent. */
void rational_shift(mpq_ptr value, long exponent);

/* The values of answers */

/* Gets the next items of a list. False stops it. */
typedef bool list_taker(void *context, const uint32_t *items, size_t count);

/* A list may be far too long to hold, so it is made afresh for each use. */
struct list {
    void (*generate)(const struct list *list, list_taker *take, void *context);
    uint64_t count;
    uint64_t arguments[3]; /* for generate() */
};

/* Begin with all zeros, and use it many times. The kind says which members count. */
struct value {
    const struct answer_kind *kind;
    uint64_t whole;
    double estimate, estimate_error; /* of a real, whatever digits it was rounded to */
    struct decimal real;
    mpq_ptr fraction;
    struct list list;
    struct buffer text;
};

/* Where values are printed, and how. */
struct printer {
    struct buffer bytes;
    struct precision precision;
    char decimal_mark, list_separator;
    /* Optional: a long value calls it as it grows, to have the bytes taken. False stops it. */
    bool (*drain)(struct printer *printer);
    void *context;
};

/* What a value looks like once it is printed. */
enum shape {
    SHAPE_NUMBER,
    SHAPE_FRACTION, /* of any length, and no number to other programs */
    SHAPE_LIST,
    SHAPE_PROSE, /* any characters, which a format may have to escape */
};

struct answer_kind {
    enum shape shape;
    bool is_rounded; /* so that digits and decimals apply */
    void (*print)(struct printer *printer, const struct value *value);
    /* Optional: ends a question with the form that its answer should take. */
    void (*ask_for_form)(struct buffer *question, struct precision precision);
};

extern const struct answer_kind whole_answer, real_answer, fraction_answer, list_answer,
    text_answer;

static inline void value_set_whole(struct value *value, uint64_t whole)
{
    value->kind = &whole_answer;
    value->whole = whole;
}

/* For a writer that cannot spare a call for the commonest kind. */
static inline bool value_is_whole(const struct value *value)
{
    return value->kind == &whole_answer;
}

/* Makes the value a real: 0 <= exact < 2^64, correctly rounded. */
void value_set_rounded(struct value *value, mpq_srcptr exact, struct precision precision);

/* Makes the value an empty text, and returns that to be added to. */
struct buffer *value_make_text(struct value *value);

void value_clear(struct value *value);

/* A printer with no bytes yet, which writes 0.5 and 1 2 3. */
static inline struct printer printer_of(struct precision precision)
{
    return (struct printer){.precision = precision, .decimal_mark = '.', .list_separator = ' '};
}

static inline void value_print(struct printer *printer, const struct value *value)
{
    value->kind->print(printer, value);
}

/* Some of a list's items, a stride apart. All must lie within it. */
struct selection {
    uint64_t first, count, stride;
    bool is_reversed; /* so that the first is printed last */
};

void list_print_selection(struct printer *printer, const struct list *list,
                          struct selection selection, struct text separator);

/* Puzzles. Help, header matching, grids and grading all follow from these descriptors. */

enum { MAX_PARAMETERS = 13, MAX_ALIASES = 2, MAX_OWN_ANSWERS = 19 };

/* A puzzle numbers its own answers from 0. After them comes the query in words. */
enum { ANSWER_QUESTION = MAX_OWN_ANSWERS, MAX_QUERY_ANSWERS };

#define OWN_ANSWERS (BIT(MAX_OWN_ANSWERS) - 1)

struct parameter {
    const char *name, *aliases[MAX_ALIASES], *summary;
    const char *near_names; /* optional, between commas: names that may mean it, or may not */
    const struct argument_kind *kind;
    uint64_t least, most; /* of a whole number */
    bool is_optional;
    struct argument by_default; /* which even an optional one need not have */
    unsigned unused_by;         /* a bit for each answer that does without it */
};

struct answer {
    const char *name, *summary;
    const struct answer_kind *kind;
    const char *off_by_one_hint; /* why someone might get one more or one less */
    bool is_extra;               /* an explanation may do without it */
    unsigned needs_one_of;       /* optional: a bit for each of some parameters that are optional */
};

struct page;
struct query;
struct refusal;

struct puzzle {
    const char *name, *summary;
    const struct parameter *parameters;
    int parameter_count;
    const struct answer *answers; /* its own */
    int answer_count;
    bool counts_steps; /* so that max_steps bounds it */

    /* Only the solver calls these, and only with a query that has passed its checks. */

    /* Sets answers[i] for each of its own that is wanted. */
    bool (*solve)(const struct query *query, struct value *answers, struct refusal *refusal);
    /* Optional: draws what lies behind the answers. */
    void (*explain)(const struct query *query, struct page *page);
    /* Optional: states all the rules, and asks for the query's main answer. */
    bool (*ask)(const struct query *query, struct buffer *out, struct refusal *refusal);
};

/* Ends with NULL. */
extern const struct puzzle *const puzzles[];

/*
 * These take any spelling of the name, and a parameter's aliases. They may give NULL or NOT_FOUND.
 */
const struct puzzle *puzzle_find(struct text name);
int puzzle_find_parameter(const struct puzzle *puzzle, struct text name);

/* A bit for each answer that a query may want. */
unsigned puzzle_offers(const struct puzzle *puzzle);

/* NULL if it offers no such answer. */
const struct answer *puzzle_answer(const struct puzzle *puzzle, int index);

/* True if any of the `answers`, as bits, depends on the parameter. */
static inline bool parameter_serves(const struct parameter *parameter, unsigned answers)
{
    return (answers & OWN_ANSWERS & ~parameter->unused_by) != 0;
}

/* True if those answers cannot do without it. */
static inline bool parameter_is_required(const struct parameter *parameter, unsigned answers)
{
    return !parameter->is_optional && parameter_serves(parameter, answers);
}

/* The memo: tables that are built once and that all threads share, within a budget of bytes */

struct memo;
struct memo_table;

/* One thread's way into it. Begin with {.memo = ...}; a NULL memo remembers nothing. */
struct memo_view {
    struct memo *memo;
    uint64_t hits, misses;
    size_t crowded; /* the bytes of tables that the memo has lately had no room for */
    ARRAY(struct memo_table *) loose; /* in no slot, but perhaps still in use by this query */
    struct memo_table **slots;        /* NULL until it first looks for a table */
};

struct memo *memo_create(size_t limit);

/* Every view must have been cleared. Takes NULL. */
void memo_destroy(struct memo *memo);

/* Ends a query. Every table that the view gave out lasts until then. */
void memo_view_next(struct memo_view *view);

/* Lets go of all the view's tables. */
void memo_view_clear(struct memo_view *view);

/* False if MPFR was built to serve only one thread. */
bool solver_allows_threads(void);

/* Frees what the calling thread has cached. */
void solver_end_thread(void);

/* Queries */

struct query_options {
    struct precision precision;
    uint64_t max_steps;
    struct memo_view *memo;
    int main_answer;         /* the one that a question asks for */
    const char *instruction; /* optional: ends a question */

    /* Optional: is told before slow work, so that other threads can take the next queries. */
    void (*on_slow_work)(void *context);
    void *context;
};

/* Change it only through the functions below. It may be copied, and needs no clearing. */
struct query {
    const struct puzzle *puzzle;
    unsigned wanted; /* a bit for each answer; with none, the arguments are only checked */

    /* These have a bit for each parameter. The last has one more if the query needs more care. */
    unsigned takes_whole, given, required;
    uint64_t wholes[MAX_PARAMETERS];
    struct text texts[MAX_PARAMETERS];
    struct query_options options;
};

/* Why a query has no answers. */
struct refusal {
    int parameter; /* the one at fault, or NOT_FOUND */
    char reason[256];
};

/* A query with no puzzle yet. */
void query_init(struct query *query, struct query_options options);

/* Makes it one of that puzzle, with no arguments but the defaults. */
void query_begin(struct query *query, const struct puzzle *puzzle, unsigned wanted);

/* Keeps its puzzle and its arguments. */
void query_change(struct query *query, unsigned wanted, struct query_options options);

/* False, with the query as it was, unless the parameter takes that number. */
static inline bool query_set_whole(struct query *query, int parameter, uint64_t whole)
{
    if ((unsigned)parameter >= MAX_PARAMETERS || !bits_have(query->takes_whole, parameter))
        return false;
    const struct parameter *range = &query->puzzle->parameters[parameter];
    if (whole < range->least || whole > range->most)
        return false;
    query->wholes[parameter] = whole;
    query->given |= BIT(parameter);
    return true;
}

/*
 * The same for any kind. One that is not given leaves the default. A text is borrowed, and is
 * checked when the query is answered.
 */
bool query_set(struct query *query, int parameter, struct argument argument);

/* These take a parameter of the query's puzzle. One that is not given is 0, or empty. */
static inline bool query_has(const struct query *query, int parameter)
{
    return bits_have(query->given, parameter);
}

static inline uint64_t query_whole(const struct query *query, int parameter)
{
    return query->wholes[parameter];
}

static inline struct text query_text(const struct query *query, int parameter)
{
    return query->texts[parameter];
}

/* The first parameter that those answers require, and that is not given; or NOT_FOUND. */
int query_find_missing(const struct query *query, unsigned answers);

/* As query_answer(), which is only the quicker for a query that needs no care. */
bool query_answer_with_care(const struct query *query, struct value *values,
                            struct refusal *refusal);

/* Sets values[i] for each answer i that is wanted, or fills the refusal. */
static inline bool query_answer(const struct query *query, struct value values[MAX_QUERY_ANSWERS],
                                struct refusal *refusal)
{
    if ((query->required & ~query->given) != 0)
        return query_answer_with_care(query, values, refusal);
    const bool is_answered = query->puzzle->solve(query, values, refusal);
    if (query->options.memo->loose.count > 0)
        memo_view_next(query->options.memo);
    return is_answered;
}

/* Adds its question without solving it, and without the form that the answer should take. */
bool query_word(const struct query *query, struct buffer *out, struct refusal *refusal);

/* Explanations */

enum { PAGE_WIDTH = 80, PAGE_MAX_DECIMALS = 10 };

/* Text for a person, of at most PAGE_WIDTH columns. */
struct page {
    struct buffer text;
    bool unicode;
    bool has_decimals; /* for the numbers of charts */
    int decimals;
    uint64_t extra_steps; /* the most for what was not asked for */
};

/* Draws what lies behind the answers, as far as the puzzle can and the arguments allow. */
void query_explain(const struct query *query, struct page *page);

/* A bar that fills `fraction` of `width` columns, padded to that width. */
void page_bar(struct page *page, double fraction, int width);
