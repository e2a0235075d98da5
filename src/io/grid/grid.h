/* Every combination of some values, the last axis changing fastest; or a sample of them. */
#pragma once

#include "base/memory.h"
#include "base/text.h"
#include "base/wide.h"
#include "base/word.h"

enum { MAX_AXES = 13 };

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
    bool has_texts; /* so that a value is an index of these */
    const struct text *texts;

    /* What grid_prepare() finds. */
    int128 least, most;
    ARRAY(struct linear) conditions; /* a value that makes one negative leaves a later axis empty */
    bool shapes_later;               /* the number of rows with a value depends on the value */
};

/* Set the axes, call grid_prepare(), and then grid_count() or grid_sample(). */
struct grid {
    struct grid_axis axes[MAX_AXES];
    struct text names[MAX_AXES];
    size_t axis_count;
    size_t column_axes[MAX_AXES]; /* the axis that each column of a row shows */
    struct text column_names[MAX_AXES];
    uint64_t row_count;
    bool is_sampled;
    const uint64_t *sample; /* the values of all its rows, side by side */
};

/* Its value, given those of the first `count` axes. */
static inline int128 linear_value(const struct linear *linear, const uint64_t *values, size_t count)
{
    int128 sum = linear->constant;
    for (size_t i = 0; i < count; i++)
        sum += (int128)linear->factors[i] * values[i];
    return sum;
}

/* The text of a value. Digits are written at `room`, which has MAX_DIGITS. */
static inline struct text grid_spell(const struct grid_axis *axis, uint64_t value, char *room)
{
    if (axis->has_texts)
        return axis->texts[value];
    return text_between(room, write_digits(room, value));
}

/* How many parts of `size` rows the grid makes. The last may be short. */
static inline uint64_t grid_count_parts(const struct grid *grid, uint64_t size)
{
    return (grid->row_count - 1) / size + 1;
}
