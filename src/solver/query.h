/* One query, and the one call that answers it. It needs no file, row or writer. */
#pragma once

#include "solver/memo.h"
#include "solver/puzzle.h"

struct query {
    const struct puzzle *puzzle;
    /* Those that the wanted answers need are given. A whole one is within its range. */
    struct argument arguments[MAX_PARAMETERS];
    unsigned wanted;         /* a bit for each answer; with none, the arguments are only checked */
    int main_answer;         /* the one that a question asks for, which is then wanted too */
    const char *instruction; /* optional: ends a question */

    struct precision precision;
    uint64_t max_steps;
    struct memo_view *memo;

    /* Optional: is told before slow work, so that other threads can take the next queries. */
    void (*on_slow_work)(void *context);
    void *context;
};

/* Why a query has no answers. */
struct refusal {
    int parameter; /* the one at fault, or NOT_FOUND */
    char reason[256];
};

/* The part of query_answer() for a query that wants more than its puzzle's own answers, or none. */
bool query_answer_unusual(const struct query *query, struct value *values, struct refusal *refusal);

/* Sets values[i] for each answer i that is wanted, or fills the refusal. */
static inline bool query_answer(const struct query *query, struct value values[MAX_ANSWERS],
                                struct refusal *refusal)
{
    const bool is_usual = query->wanted != 0 && query->wanted <= OWN_ANSWERS;
    const bool is_answered = is_usual ? query->puzzle->solve(query, values, refusal)
                                      : query_answer_unusual(query, values, refusal);
    memo_view_end_query(query->memo);
    return is_answered;
}

/* The rest is for the puzzles. */

static inline bool query_wants(const struct query *query, int answer)
{
    return bits_have(query->wanted, answer);
}

static inline bool query_has(const struct query *query, int parameter)
{
    return query->arguments[parameter].is_given;
}

static inline uint64_t query_whole(const struct query *query, int parameter)
{
    return query->arguments[parameter].whole;
}

/* It has not been checked, and is empty if it is not given. */
static inline struct text query_text(const struct query *query, int parameter)
{
    return query_has(query, parameter) ? query->arguments[parameter].text : TEXT("");
}

void query_announce_slow_work(const struct query *query);

void refusal_set(struct refusal *refusal, int parameter, const char *format, ...) PRINTF_LIKE(3);

/* An expression whose value is false, for `return refuse(...)`. */
#define refuse(...) (refusal_set(__VA_ARGS__), false)

/* Both refuse unless all is well. */
bool require_range(const struct query *query, int parameter, uint64_t least, uint64_t most,
                   struct refusal *refusal);
bool require_steps(const struct query *query, uint64_t steps, struct refusal *refusal);
