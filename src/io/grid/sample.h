/* Some rows of a grid, in place of them all. */
#pragma once

#include "base/error.h"
#include "io/grid/grid.h"

enum { MAX_SAMPLE = 10000000 };

struct sampling {
    size_t count;
    uint64_t seed;
    bool seeks_extremes; /* corners first, and small and large values often; otherwise it is even */
};

/* Sets the row count, which is less than was asked only if the grid has no more. */
bool grid_sample(struct grid *grid, struct sampling sampling, struct pool *pool,
                 struct error *error);
