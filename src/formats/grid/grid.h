/* Every combination of some values, the last axis changing fastest; or a sample of them. */
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "base/wide.h"

enum { MAX_AXES = 8, MAX_SAMPLE = 10000000 };

#define MAX_GRID_ROWS UINT64_C(10000000000)
#define MAX_GRID_VALUE INT64_MAX

/* A constant, plus multiples of the values of some axes. */
struct linear {
    int128 constant;
    int32_t factors[MAX_AXES];
};

/* These speak only of earlier axes. Values outside 0 to MAX_GRID_VALUE are left out. */
struct grid_range {
    struct linear first, last, step;
};

struct grid_axis {
    const struct grid_range *ranges;
    size_t range_count;
    const struct text *texts; /* if not NULL, a value is an index of these */

    /* What grid_prepare() finds. */
    int128 least, most;
    ARRAY(struct linear) conditions; /* a value that makes one negative leaves a later axis empty */
    bool shapes_later;               /* the number of rows with a value depends on the value */
};

struct grid {
    struct grid_axis axes[MAX_AXES];
    size_t axis_count;
    uint64_t row_count;
    const uint64_t *sample; /* if not NULL, the values of all the rows, side by side */
};

/* Once the axes are set, call the first, and then one of the others. They set the row count. */
void grid_prepare(struct grid *grid, struct pool *pool);
bool grid_count(struct grid *grid, struct error *error);
bool grid_sample(struct grid *grid, size_t count, uint64_t seed, struct pool *pool,
                 struct error *error);

/* Moves each value down to the nearest that the grid has, or else up. False if that is no row. */
bool grid_fit(const struct grid *grid, uint64_t *values);

static inline int128 linear_value(const struct linear *linear, const uint64_t *values, size_t count)
{
    int128 sum = linear->constant;
    for (size_t i = 0; i < count; i++)
        sum += (int128)linear->factors[i] * values[i];
    return sum;
}
