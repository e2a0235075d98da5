/*
 * An input's part of a table of scores, kept as NAME.scores beside its result's stamp. It states
 * what it was made from and has a checksum, so it needs no sync: a torn one is as good as none.
 */
#pragma once

#include "base/buffer.h"
#include "store/audience.h"
#include "store/state.h"

struct cached_scores {
    struct recipe recipe;
    uint64_t basis;       /* as the recipe's settings, but by what the questions hold; or 0 */
    struct buffer scores; /* packed */
};

/* Needs the state's lock. */
bool cached_scores_write(const struct state *state, const struct cached_scores *cached,
                         const struct audience *audience, struct error *error);

/* False unless it is whole. Any release may have written it. */
bool cached_scores_read(const struct state *state, struct cached_scores *cached);
