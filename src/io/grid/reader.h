/* A grid's rows for the engine, which need not know that they come from no file. */
#pragma once

#include "io/grid/cursor.h"
#include "io/reader.h"

/* All of a grid's rows, or one part of them. */
struct grid_slice {
    struct grid_cursor *cursor; /* which the parts share, so that each goes on from the last */
    uint64_t first, end;
};

/* The part with that index from 0, where each has `size` rows. */
struct grid_slice grid_slice_of(struct grid_cursor *cursor, uint64_t index, uint64_t size);

struct reader *grid_open(struct grid_slice slice);
