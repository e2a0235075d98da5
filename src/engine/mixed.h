/* Mixed rows: each names its own puzzle in a column, and gets that puzzle's first answer. */
#pragma once

#include "engine/matcher.h"

/* What a task names in order to have them. It stands for all the puzzles, and solves nothing. */
extern const struct puzzle mixed_puzzle;

static inline bool is_mixed(const struct settings *settings)
{
    return settings->puzzle == &mixed_puzzle;
}

/* Makes the settings those of mixed rows. */
void mixed_set_up(struct settings *settings, struct pool *pool);

/* Finds the puzzles' column, and binds each puzzle. Fills `lack` for a message, if no header. */
void mixed_bind(struct matcher *matcher, struct buffer *lack);

/* The binding of the puzzle that a row names; or NULL, with a reason. */
const struct binding *mixed_choose(const struct columns *columns, struct cells cells,
                                   struct buffer *reason);
