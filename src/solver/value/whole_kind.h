/* Answers that are whole numbers. */
#pragma once

#include "solver/value/value.h"

extern const struct answer_kind whole_answer;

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

static inline bool kind_is_whole(const struct answer_kind *kind)
{
    return kind == &whole_answer;
}
