/*
 * In {a: 1..10^18, b: a..5}, only five values of a give rows, and there is no time to try the rest.
 * So what each axis needs of the earlier ones is worked out beforehand, from the last axis back, by
 * Fourier-Motzkin elimination. A condition may always be dropped: that only costs time.
 */
#include "io/grid/conditions.h"

#include <stdlib.h>

#include "io/grid/grid.h"

enum { MAX_CONDITIONS = 32, MAX_FACTOR = 1 << 14 };

#define MAX_CONSTANT ((int128)1 << 100)

/* Which end of a range is meant. It is also the sign of an axis in a condition about that end. */
enum end { LOW_END = 1, HIGH_END = -1 };

static const struct linear *end_of(const struct grid_range *range, enum end end)
{
    return end == LOW_END ? &range->first : &range->last;
}

/* The least or the most that it can be, for all that the axes' bounds tell. */
static int128 extreme_of(const struct grid *grid, const struct linear *linear, enum end end)
{
    int128 sum = linear->constant;
    for (size_t i = 0; i < grid->axis_count; i++) {
        const struct grid_axis *axis = &grid->axes[i];
        const bool takes_least = end * linear->factors[i] > 0;
        sum += linear->factors[i] * (takes_least ? axis->least : axis->most);
    }
    return sum;
}

static int128 clamp_to_grid(int128 value)
{
    if (value < 0)
        return 0;
    return MIN(value, MAX_GRID_VALUE);
}

/* Returns whether some of the axis's values may be outside what a grid can have. */
static bool find_bounds(const struct grid *grid, struct grid_axis *axis)
{
    int128 least = MAX_CONSTANT;
    int128 most = -MAX_CONSTANT;
    for (size_t i = 0; i < axis->range_count; i++) {
        least = MIN(least, extreme_of(grid, &axis->ranges[i].first, LOW_END));
        most = MAX(most, extreme_of(grid, &axis->ranges[i].last, HIGH_END));
    }
    axis->least = clamp_to_grid(least);
    axis->most = clamp_to_grid(most);
    return least < 0 || most > MAX_GRID_VALUE;
}

/* The outermost of the ranges' ends. If they do not all move alike, a constant has to do. */
static struct linear outer_end(const struct grid_axis *axis, enum end end)
{
    struct linear outer = *end_of(&axis->ranges[0], end);
    for (size_t i = 1; i < axis->range_count; i++) {
        const struct linear *other = end_of(&axis->ranges[i], end);
        if (memcmp(other->factors, outer.factors, sizeof outer.factors) != 0)
            return (struct linear){.constant = end == LOW_END ? axis->least : axis->most};
        if (end * other->constant < end * outer.constant)
            outer.constant = other->constant;
    }
    return outer;
}

/* The condition that the axis does not pass `bound`: axis - bound >= 0, or bound - axis >= 0. */
static struct linear stays_within(size_t index, struct linear bound, enum end end)
{
    struct linear condition = {.constant = -end * bound.constant};
    for (size_t i = 0; i < index; i++)
        condition.factors[i] = -end * bound.factors[i];
    condition.factors[index] = end;
    return condition;
}

/* Adds what follows for the earlier axes from a lower and an upper bound on this one. */
static void combine(struct grid *grid, size_t index, const struct linear *lower,
                    const struct linear *upper)
{
    /* With these weights, the axis itself cancels from their sum. */
    const int64_t lower_weight = -upper->factors[index];
    const int64_t upper_weight = lower->factors[index];
    if (lower_weight <= 0 || upper_weight <= 0)
        return; /* they are not a lower and an upper bound */

    struct linear sum = {.constant =
                             lower_weight * lower->constant + upper_weight * upper->constant};
    struct grid_axis *last_involved =
        &grid->axes[0]; /* if none is, the first can test it soonest */
    for (size_t i = 0; i < index; i++) {
        const int64_t factor = lower_weight * lower->factors[i] + upper_weight * upper->factors[i];
        if (labs(factor) > MAX_FACTOR)
            return;
        sum.factors[i] = (int32_t)factor;
        if (factor != 0)
            last_involved = &grid->axes[i];
    }
    if (sum.constant >= MAX_CONSTANT || sum.constant <= -MAX_CONSTANT)
        return;
    const bool can_fail = extreme_of(grid, &sum, LOW_END) < 0;
    if (can_fail && last_involved->conditions.count < MAX_CONDITIONS)
        ARRAY_PUSH(last_involved->conditions, sum);
}

static void eliminate(struct grid *grid, size_t index)
{
    const struct grid_axis *axis = &grid->axes[index];
    struct linear all[MAX_CONDITIONS + 4];
    size_t count = 0;
    all[count++] = stays_within(index, outer_end(axis, LOW_END), LOW_END);
    all[count++] = stays_within(index, outer_end(axis, HIGH_END), HIGH_END);
    all[count++] = stays_within(index, (struct linear){.constant = 0}, LOW_END);
    all[count++] = stays_within(index, (struct linear){.constant = MAX_GRID_VALUE}, HIGH_END);
    FOR_EACH(condition, axis->conditions)
        all[count++] = *condition;

    for (size_t lower = 0; lower < count; lower++)
        for (size_t upper = 0; upper < count; upper++)
            combine(grid, index, &all[lower], &all[upper]);
}

/*
 * Whether the earlier axis's value changes how many rows this one gives. A range that only moves
 * with it, as k..k+5 does, is as long wherever it is.
 */
static bool is_shaped_by(const struct grid_axis *axis, size_t earlier, bool may_be_clamped)
{
    const bool place_matters = may_be_clamped || axis->shapes_later || axis->conditions.count > 0;
    for (size_t i = 0; i < axis->range_count; i++) {
        const struct grid_range *range = &axis->ranges[i];
        const bool moves = range->first.factors[earlier] != 0;
        const bool stretches = range->first.factors[earlier] != range->last.factors[earlier];
        if (stretches || range->step.factors[earlier] != 0 || (moves && place_matters))
            return true;
    }
    FOR_EACH(condition, axis->conditions)
        if (condition->factors[earlier] != 0)
            return true;
    return false;
}

void grid_prepare(struct grid *grid, struct pool *pool)
{
    bool may_be_clamped[MAX_AXES] = {0};
    for (size_t i = 0; i < grid->axis_count; i++)
        may_be_clamped[i] = find_bounds(grid, &grid->axes[i]);
    COUNT_DOWN(i, grid->axis_count) {
        if (i > 0)
            eliminate(grid, i);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (is_shaped_by(&grid->axes[i], earlier, may_be_clamped[i]))
                grid->axes[earlier].shapes_later = true;
        pool_adopt(pool, grid->axes[i].conditions.items);
    }
}
