/* What one sentence claims: its only value, or the only one that a word such as "is" points at. */
#pragma once

#include "marking/prose/values.h"

struct sentence {
    bool has_number;          /* whether or not that is a value */
    enum rank rank;           /* of its values */
    struct found_value claim; /* which has no rank if they leave a choice */
};

/* Reads from the cursor to past the sentence's end. */
struct sentence sentence_read(struct cursor *cursor);
