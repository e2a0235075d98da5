/* What a puzzle's own file needs, beside the descriptors of solver.h. */
#pragma once

#include "solver/solver.h"
#include "solver/value/value.h"

/* The members of a puzzle that follow from its two arrays. Arrays too long do not compile. */
#define PUZZLE_TABLES(its_parameters, its_answers)                                                 \
    .parameters = its_parameters, .parameter_count = COUNT_UP_TO(its_parameters, MAX_PARAMETERS),  \
    .answers = its_answers, .answer_count = COUNT_UP_TO(its_answers, MAX_OWN_ANSWERS)
#define COUNT_UP_TO(array, most) sizeof(char[COUNT_OF(array) <= (most) ? (int)COUNT_OF(array) : -1])

static inline bool query_wants(const struct query *query, int answer)
{
    return bits_have(query->wanted, answer);
}

void query_announce_slow_work(const struct query *query);

void refusal_set(struct refusal *refusal, int parameter, const char *format, ...) PRINTF_LIKE(3);

/* An expression whose value is false, for `return refuse(...)`. */
#define refuse(...) (refusal_set(__VA_ARGS__), false)

/* Both refuse unless all is well. The first is for a range that depends on other arguments. */
bool require_range(const struct query *query, int parameter, uint64_t least, uint64_t most,
                   struct refusal *refusal);
bool require_steps(const struct query *query, uint64_t steps, struct refusal *refusal);
