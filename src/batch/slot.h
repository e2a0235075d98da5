/* A row on its way from its cells to its place in the result. */
#pragma once

#include "batch/grader.h"
#include "table/layout.h"

struct slot {
    const struct row *row;
    struct cells cells;
    const struct binding *binding; /* NULL once the row is bad */
    struct query query;
    struct solution solution;
    enum verdict verdict;
    struct buffer reason; /* why it is bad or wrong */
};
