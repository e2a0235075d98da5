/*
 * What a puzzle tells the rest of the program. Help, header matching, range checks, grids and
 * grading all follow from its descriptor.
 */
#pragma once

#include "base/bits.h"
#include "solver/value/argument.h"
#include "solver/value/value.h"

struct page;
struct query;
struct refusal;

enum { MAX_PARAMETERS = 13, MAX_ALIASES = 2, MAX_OWN_ANSWERS = 19 };

/* A puzzle numbers its own answers from 0. These are the answers that it need not compute. */
enum { ANSWER_QUESTION = MAX_OWN_ANSWERS, ANSWER_ID, ANSWER_EXTRACTED, MAX_ANSWERS };

#define OWN_ANSWERS (BIT(MAX_OWN_ANSWERS) - 1)

/* These tell of a row, and not of its query, so no query wants them. */
#define ANSWERS_OF_ROW (BIT(ANSWER_ID) | BIT(ANSWER_EXTRACTED))

#define MAX_ARGUMENT ((uint64_t)INT64_MAX)

struct parameter {
    const char *name, *aliases[MAX_ALIASES], *summary;
    const char *near_names; /* optional, between commas: columns that may mean it, or may not */
    const struct argument_kind *kind;
    uint64_t least, most; /* of a whole number */
    bool is_optional;
    struct argument by_default; /* which even an optional one need not have */
    unsigned unused_by;         /* a bit for each answer that does without it */
};

struct answer {
    const char *name, *summary;
    const struct answer_kind *kind;
    const char *off_by_one_hint; /* for when every wrong claim is one above it, or one below */
    bool is_extra;               /* explain does not count it a failure if there is none */
    unsigned needs_one_of;       /* optional: a bit for each of some parameters that are optional */
};

struct puzzle {
    const char *name, *summary;
    const struct parameter *parameters;
    int parameter_count;
    const struct answer *answers; /* its own */
    int answer_count;

    /* Sets answers[i] for each of its own that is wanted. Only query_answer() calls it. */
    bool (*solve)(const struct query *query, struct value *answers, struct refusal *refusal);
    /* Optional: draws what lies behind the answers. */
    void (*explain)(const struct query *query, struct page *page);
    /* Optional: states all the rules, and asks for the query's main answer. */
    bool (*ask)(const struct query *query, struct buffer *out, struct refusal *refusal);

    bool counts_steps;          /* so that max_steps bounds it */
    const char *unknown_answer; /* optional: what to say of a name that is none of its answers */
};

/* The members of a puzzle that follow from its two arrays. Arrays too long do not compile. */
#define PUZZLE_TABLES(its_parameters, its_answers)                                                 \
    .parameters = its_parameters, .parameter_count = COUNT_UP_TO(its_parameters, MAX_PARAMETERS),  \
    .answers = its_answers, .answer_count = COUNT_UP_TO(its_answers, MAX_OWN_ANSWERS)
#define COUNT_UP_TO(array, most) sizeof(char[COUNT_OF(array) <= (most) ? (int)COUNT_OF(array) : -1])

/* A bit for each answer that the puzzle offers, its own or not. */
unsigned puzzle_offers(const struct puzzle *puzzle);
const struct answer *puzzle_answer(const struct puzzle *puzzle, int index);

/* Both take any spelling of the name, and a parameter's aliases. They may return NOT_FOUND. */
int puzzle_find_parameter(const struct puzzle *puzzle, struct text name);
int puzzle_find_answer(const struct puzzle *puzzle, struct text name);

/* True if any of the `answers`, as bits, depends on the parameter. */
static inline bool parameter_serves(const struct parameter *parameter, unsigned answers)
{
    return (answers & OWN_ANSWERS & ~parameter->unused_by) != 0;
}
