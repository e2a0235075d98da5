/*
 * What counts as a value. A number is one only if words, punctuation or an equals sign stand on
 * both its sides. A list is a run of numbers that no word interrupts.
 */
#pragma once

#include "marking/prose/cursor.h"

/* Values count only where there are none of a higher rank. */
enum rank { RANK_NONE, RANK_LONE_ITEM, RANK_IN_BRACKETS, RANK_PLAIN };

struct found_value {
    enum rank rank;
    bool is_pointed_at;     /* by a word such as "is" */
    struct text text;       /* in the passage */
    struct literal literal; /* unless it is a list */
};

/* Passes over the number at the cursor, or the list that it begins. */
struct found_value value_take(struct cursor *cursor);

/* True at the bracket of (3)^2, which shows that the value within it was none. */
static inline bool value_was_operand(const struct cursor *cursor, const struct found_value *value)
{
    const bool ends_operand = cursor->here.kind == TOKEN_CLOSE && cursor->next.kind == TOKEN_MATH;
    return ends_operand && value->rank == RANK_IN_BRACKETS && value->text.bytes > cursor->opened;
}
