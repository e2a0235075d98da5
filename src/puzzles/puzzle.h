/*
 * What a puzzle tells the rest of the program. Help, header matching, range checks, grids and
 * grading all follow from its descriptor.
 */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "core/decimal.h"
#include "core/memo.h"

enum { MAX_PUZZLES = 8, MAX_PARAMETERS = 8, MAX_ALIASES = 2, MAX_ANSWERS = 8, NOT_FOUND = -1 };

#define MAX_ARGUMENT ((uint64_t)INT64_MAX)

/* The argument for a parameter whose default depends on the other arguments. */
#define NO_ARGUMENT UINT64_MAX

#define ANSWER_BIT(index) (1U << (index))

struct parameter {
    const char *name, *aliases[MAX_ALIASES], *summary;
    uint64_t least, most;
    bool optional;
    uint64_t fallback; /* if optional */
    unsigned only_for; /* the answers that read it; 0 for all */
};

enum answer_kind { ANSWER_WHOLE, ANSWER_REAL, ANSWER_FRACTION };

struct answer {
    const char *name, *summary;
    enum answer_kind kind;
    int same_as; /* for a fraction: the real answer that has its value */
};

struct query {
    uint64_t arguments[MAX_PARAMETERS];
    unsigned wanted; /* ANSWER_BITs */
    struct precision precision;
    uint64_t max_steps;
    struct memo_view *memo;
};

/* Why a query has no answers: an argument is outside least..most, or else `reason`. */
struct refusal {
    int parameter;
    uint64_t least, most;
    char reason[128];
};

/* Begin with all zeros, and use it for many queries. Answer i is at index i of its kind. */
struct solution {
    uint64_t wholes[MAX_ANSWERS];
    struct decimal reals[MAX_ANSWERS];
    struct buffer fraction;
    struct refusal refusal;
};

/* Text for a person: at most PAGE_WIDTH columns, and PAGE_ROWS lines of any list. */
struct page {
    struct buffer text;
    bool unicode;
};

enum { PAGE_WIDTH = 80, PAGE_ROWS = 14 };

struct puzzle {
    const char *name, *summary;
    struct parameter parameters[MAX_PARAMETERS + 1]; /* both end with a NULL name */
    struct answer answers[MAX_ANSWERS + 1];

    /* Gets arguments that are within their own ranges. Fills all that is wanted, or the refusal. */
    bool (*solve)(const struct query *query, struct solution *solution);

    /* Optional: draws what lies behind the answers. */
    void (*explain)(const struct query *query, struct page *page);

    /* Optional: what to suggest when every wrong claim is one above, or one below, its answer. */
    const char *off_by_one_hint;
    unsigned off_by_one_answers;
};

/* Ends with NULL. */
extern const struct puzzle *const puzzles[MAX_PUZZLES + 1];

/* These take any spelling of a name, and return NULL or NOT_FOUND. */
const struct puzzle *puzzle_find(struct text name);
int puzzle_find_answer(const struct puzzle *puzzle, struct text name);

/* How well `name` names a parameter. */
enum naming { NAMING_NONE, NAMING_ALIAS, NAMING_OWN };
enum naming parameter_naming(const struct parameter *parameter, struct text name);

static inline bool parameter_is_read(const struct parameter *parameter, unsigned wanted)
{
    return !parameter->only_for || parameter->only_for & wanted;
}

/* For solve(): each is true if all is well, and otherwise fills the refusal. */
bool require_range(const struct query *query, struct solution *solution, int parameter,
                   uint64_t least, uint64_t most);
bool require_steps(const struct query *query, struct solution *solution, uint64_t steps);

/* The most bytes that any one answer of the solution takes as text. */
static inline size_t solution_room(const struct solution *solution)
{
    return DECIMAL_MAX_SIZE + solution->fraction.size;
}

/* Writes an answer as text, with `mark` as its decimal mark, and returns its end. */
static inline char *solution_put(char *out, const struct solution *solution,
                                 const struct puzzle *puzzle, int index, struct precision precision,
                                 char mark)
{
    const enum answer_kind kind = puzzle->answers[index].kind;
    if (kind == ANSWER_WHOLE)
        return write_digits(out, solution->wholes[index]);
    if (kind == ANSWER_REAL)
        return decimal_write(out, &solution->reals[index], precision, mark);
    return mempcpy(out, solution->fraction.bytes, solution->fraction.size);
}

/* The same for a message. */
void solution_write(struct buffer *out, const struct solution *solution,
                    const struct puzzle *puzzle, int index, struct precision precision);

void solution_clear(struct solution *solution);
