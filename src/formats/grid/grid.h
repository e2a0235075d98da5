/* Every combination of some values, the last axis changing fastest. */
#pragma once

#include "base/text.h"

enum { MAX_AXES = 8 };

#define MAX_GRID_ROWS UINT64_C(10000000000)

/* `count` values, `step` apart. */
struct grid_range {
    uint64_t first, step, count;
};

struct grid_axis {
    const struct grid_range *ranges;
    size_t range_count;
    uint64_t value_count;
};

struct grid {
    struct grid_axis axes[MAX_AXES];
    size_t axis_count;
    uint64_t row_count;
};
