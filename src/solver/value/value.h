/* The values that only the puzzles make. */
#pragma once

#include "solver/solver.h"

/* Makes the value a fraction, and returns that to be set. */
mpq_ptr value_make_fraction(struct value *value);

static inline void value_set_list(struct value *value, struct list list)
{
    value->kind = &list_answer;
    value->list = list;
}
