#include "io/grid/walk.h"

#include <assert.h>

/* Rounds towards minus infinity. The divisor is positive. */
static int128 divide_down(int128 dividend, int128 divisor)
{
    if (divisor == 1)
        return dividend; /* as most are, and 128 bits are slow to divide */
    const int128 quotient = dividend / divisor;
    return dividend % divisor < 0 ? quotient - 1 : quotient;
}

struct span grid_span(const struct grid *grid, size_t axis, size_t range, const uint64_t *values)
{
    const struct grid_range *given = &grid->axes[axis].ranges[range];
    const int128 step = linear_value(&given->step, values, axis);
    const int128 last = linear_value(&given->last, values, axis);
    if (step <= 0)
        return (struct span){0};

    /* Each condition says that factor * value + rest >= 0. */
    int128 least = 0;
    int128 most = MIN(last, MAX_GRID_VALUE);
    FOR_EACH(condition, grid->axes[axis].conditions) {
        const int128 rest = linear_value(condition, values, axis);
        const int128 factor = condition->factors[axis];
        if (factor > 0)
            least = MAX(least, -divide_down(rest, factor));
        else if (factor < 0)
            most = MIN(most, divide_down(rest, -factor));
        else if (rest < 0)
            return (struct span){0};
    }

    int128 first = linear_value(&given->first, values, axis);
    if (first < least)
        first -= divide_down(first - least, step) * step;
    if (first > most)
        return (struct span){0};
    return (struct span){
        .first = (uint64_t)first,
        .step = (uint64_t)MIN(step, MAX_GRID_VALUE),
        .count = (uint64_t)divide_down(most - first, step) + 1,
    };
}

static void turn_to(struct walk *walk, size_t axis, size_t range)
{
    walk->dials[axis] =
        (struct dial){.range = range, .span = grid_span(walk->grid, axis, range, walk->values)};
}

static void set_value(struct walk *walk, size_t axis, uint64_t index)
{
    struct dial *dial = &walk->dials[axis];
    dial->index = index;
    walk->values[axis] = dial->span.first + index * dial->span.step;
}

/* NOLINTBEGIN(misc-no-recursion): each call goes one axis further */

/* Finds the first row at which the axis has `index` of its range, or a later value. */
static bool settle(struct walk *walk, size_t axis, uint64_t index)
{
    const struct grid_axis *described = &walk->grid->axes[axis];
    const struct dial *dial = &walk->dials[axis];
    for (;;) {
        for (; index < dial->span.count; index++) {
            set_value(walk, axis, index);
            if (axis + 1 == walk->grid->axis_count)
                return true;
            turn_to(walk, axis + 1, 0);
            if (settle(walk, axis + 1, 0))
                return true;
            if (!described->shapes_later)
                return false; /* no other value would fare better */
            walk->effort++;
            if (walk->effort > MAX_EFFORT)
                return false;
        }
        if (dial->range + 1 == described->range_count)
            return false;
        turn_to(walk, axis, dial->range + 1);
        index = 0;
    }
}

/* The rows that the axes from this one on give; or some number past the limit. */
static uint64_t count_rows(struct walk *walk, size_t axis)
{
    if (axis == walk->grid->axis_count)
        return 1;
    const struct grid_axis *described = &walk->grid->axes[axis];
    uint128 total = 0;
    uint64_t each = 0; /* the rows for one value */
    bool knows_each = false;
    for (size_t range = 0; range < described->range_count; range++) {
        turn_to(walk, axis, range);
        const uint64_t count = walk->dials[axis].span.count;
        const uint64_t alike = described->shapes_later ? 1 : count;
        for (uint64_t index = 0; index < count; index += alike) {
            set_value(walk, axis, index);
            if (!knows_each)
                each = count_rows(walk, axis + 1);
            knows_each = !described->shapes_later;
            total += (uint128)each * alike;
            if (total > MAX_GRID_ROWS)
                return MAX_GRID_ROWS + 1;
            walk->effort++;
            if (walk->effort > MAX_EFFORT)
                return MAX_GRID_ROWS + 1;
        }
    }
    return (uint64_t)total;
}

/* NOLINTEND(misc-no-recursion) */

bool walk_to_first(struct walk *walk)
{
    turn_to(walk, 0, 0);
    return settle(walk, 0, 0);
}

bool walk_to_next(struct walk *walk)
{
    COUNT_DOWN(axis, walk->grid->axis_count) {
        if (walk->effort > MAX_EFFORT)
            return false;
        if (settle(walk, axis, walk->dials[axis].index + 1))
            return true;
    }
    return false;
}

/*
 * Seeks the value that has the row, which counts from the value at `index` of the present range.
 * Either way, it takes the rows that it has passed off `*row`.
 */
static bool seek(struct walk *walk, size_t axis, uint64_t index, uint64_t *row)
{
    const struct grid_axis *described = &walk->grid->axes[axis];
    const struct dial *dial = &walk->dials[axis];
    for (;;) {
        while (index < dial->span.count) {
            const uint64_t alike = described->shapes_later ? 1 : dial->span.count - index;
            set_value(walk, axis, index);
            walk->effort = 0;
            const uint64_t each = count_rows(walk, axis + 1);
            if (*row < each * alike) {
                set_value(walk, axis, index + *row / each);
                *row %= each;
                return true;
            }
            *row -= each * alike;
            index += alike;
        }
        if (dial->range + 1 == described->range_count)
            return false;
        turn_to(walk, axis, dial->range + 1);
        index = 0;
    }
}

/* Sets the axes from this one on, to a row among those that the earlier axes' values have. */
static void descend(struct walk *walk, size_t axis, uint64_t row)
{
    for (; axis < walk->grid->axis_count; axis++) {
        turn_to(walk, axis, 0);
        const bool has_row = seek(walk, axis, 0, &row);
        assert(has_row);
    }
}

void walk_to_row(struct walk *walk, uint64_t row)
{
    descend(walk, 0, row);
}

void walk_skip(struct walk *walk, uint64_t count)
{
    uint64_t row = count - 1;
    size_t axis = walk->grid->axis_count - 1;
    while (!seek(walk, axis, walk->dials[axis].index + 1, &row)) {
        assert(axis > 0);
        axis--;
    }
    descend(walk, axis + 1, row);
}

bool grid_count(struct grid *grid, struct error *error)
{
    struct walk walk = {.grid = grid};
    grid->row_count = count_rows(&walk, 0);
    if (grid->row_count <= MAX_GRID_ROWS)
        return true;
    if (walk.effort > MAX_EFFORT)
        return fail(error, TOO_INTRICATE);
    return fail(error, "the grid is past the limit of 10^10 rows; sample takes some of them");
}

/* False if the axis has no value. */
static bool fit_axis(const struct grid *grid, size_t axis, uint64_t *values)
{
    bool has_value = false;
    uint64_t lowest = MAX_GRID_VALUE;
    uint64_t nearest_below = 0;
    for (size_t range = 0; range < grid->axes[axis].range_count; range++) {
        const struct span span = grid_span(grid, axis, range, values);
        if (span.count == 0)
            continue;
        has_value = true;
        lowest = MIN(lowest, span.first);
        if (span.first > values[axis])
            continue;
        const uint64_t steps = MIN((values[axis] - span.first) / span.step, span.count - 1);
        nearest_below = MAX(nearest_below, span.first + steps * span.step);
    }
    values[axis] = MAX(nearest_below, lowest);
    return has_value;
}

bool grid_fit(const struct grid *grid, uint64_t *values)
{
    for (size_t axis = 0; axis < grid->axis_count; axis++)
        if (!fit_axis(grid, axis, values))
            return false;
    return true;
}
