/* Mixed rows: each names its own puzzle in a column, and gets that puzzle's first answer. */
#pragma once

#include "binding/matcher.h"

/* Finds the puzzles' column, and binds each puzzle. */
void mixed_bind(struct matcher *matcher);
/* The binding of the puzzle that a row names; or NULL, with a reason. */
const struct binding *mixed_choose(const struct columns *columns, struct cells cells,
                                   struct buffer *reason);
