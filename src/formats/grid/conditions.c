/*
 * In {a: 1..10^18, b: a..5}, only five values of a give rows, and there is no time to try the rest.
 * So what each axis needs of the earlier ones is worked out beforehand, from the last axis back, by
 * Fourier-Motzkin elimination. A condition may always be dropped: that only costs time.
 */
#include <stdlib.h>

#include "formats/grid/grid.h"

enum { MAX_CONDITIONS = 32, MAX_FACTOR = 1 << 14 };

#define MAX_CONSTANT ((int128)1 << 100)

/* The least that it can be, or with a `sign` of -1 the most, for all that the axes' bounds tell. */
static int128 extreme_of(const struct grid *grid, const struct linear *linear, int sign)
{
    int128 sum = linear->constant;
    for (size_t i = 0; i < grid->axis_count; i++)
        sum += linear->factors[i] *
               (sign * linear->factors[i] > 0 ? grid->axes[i].least : grid->axes[i].most);
    return sum;
}

/* Returns whether some of the axis's values may be outside what a grid can have. */
static bool find_bounds(const struct grid *grid, struct grid_axis *axis)
{
    int128 least = MAX_CONSTANT, most = -MAX_CONSTANT;
    for (const struct grid_range *range = axis->ranges; range < axis->ranges + axis->range_count;
         range++) {
        least = LESSER(least, extreme_of(grid, &range->first, 1));
        most = GREATER(most, extreme_of(grid, &range->last, -1));
    }
    axis->least = LESSER(GREATER(least, 0), MAX_GRID_VALUE);
    axis->most = LESSER(GREATER(most, 0), MAX_GRID_VALUE);
    return least < 0 || most > MAX_GRID_VALUE;
}

/*
 * Says that the axis is at least its ranges' first values, or with a `sign` of -1 at most their
 * last.
 */
static struct linear own_condition(const struct grid *grid, size_t index, int sign)
{
    const struct grid_axis *axis = &grid->axes[index];
    struct linear end = sign > 0 ? axis->ranges->first : axis->ranges->last;
    for (const struct grid_range *range = axis->ranges; range < axis->ranges + axis->range_count;
         range++) {
        const struct linear *other = sign > 0 ? &range->first : &range->last;
        if (memcmp(other->factors, end.factors, sizeof end.factors) != 0) {
            end = (struct linear){sign > 0 ? axis->least : axis->most};
            break;
        }
        end.constant =
            sign * other->constant < sign * end.constant ? other->constant : end.constant;
    }
    end.constant *= -sign;
    for (size_t i = 0; i < MAX_AXES; i++)
        end.factors[i] = i == index ? sign : -sign * end.factors[i];
    return end;
}

/* Adds what follows for the earlier axes from a lower and an upper bound on this one. */
static void combine(struct grid *grid, size_t index, const struct linear *lower,
                    const struct linear *upper)
{
    const int64_t a = -upper->factors[index], b = lower->factors[index];
    if (a <= 0 || b <= 0)
        return;
    struct linear sum = {a * lower->constant + b * upper->constant};
    struct grid_axis *owner = grid->axes;
    for (size_t i = 0; i < index; i++) {
        const int64_t factor = a * lower->factors[i] + b * upper->factors[i];
        if (labs(factor) > MAX_FACTOR)
            return;
        sum.factors[i] = (int32_t)factor;
        owner = factor != 0 ? &grid->axes[i] : owner;
    }
    if (sum.constant < MAX_CONSTANT && sum.constant > -MAX_CONSTANT &&
        extreme_of(grid, &sum, 1) < 0 && owner->conditions.count < MAX_CONDITIONS)
        ARRAY_PUSH(owner->conditions, sum);
}

static void eliminate(struct grid *grid, size_t index)
{
    struct linear all[MAX_CONDITIONS + 4] = {
        own_condition(grid, index, 1), own_condition(grid, index, -1), {0}, {MAX_GRID_VALUE}};
    all[2].factors[index] = 1;
    all[3].factors[index] = -1;
    size_t count = 4;
    FOR_EACH(condition, grid->axes[index].conditions)
        all[count++] = *condition;
    for (size_t i = 0; i < count * count; i++)
        combine(grid, index, &all[i / count], &all[i % count]);
}

/*
 * A range that only moves with an earlier axis, as k..k+5 does, has as many values wherever it is.
 */
static bool is_shaped_by(const struct grid_axis *axis, size_t earlier, bool may_be_cut)
{
    const bool place_matters = may_be_cut || axis->shapes_later || axis->conditions.count > 0;
    for (const struct grid_range *range = axis->ranges; range < axis->ranges + axis->range_count;
         range++)
        if (range->first.factors[earlier] != range->last.factors[earlier] ||
            range->step.factors[earlier] != 0 ||
            (place_matters && range->first.factors[earlier] != 0))
            return true;
    FOR_EACH(condition, axis->conditions)
        if (condition->factors[earlier] != 0)
            return true;
    return false;
}

void grid_prepare(struct grid *grid, struct pool *pool)
{
    bool may_be_cut[MAX_AXES] = {0};
    for (size_t i = 0; i < grid->axis_count; i++)
        may_be_cut[i] = find_bounds(grid, &grid->axes[i]);
    for (size_t i = grid->axis_count; i-- > 0;) {
        if (i > 0)
            eliminate(grid, i);
        for (size_t earlier = 0; earlier < i; earlier++)
            grid->axes[earlier].shapes_later |=
                is_shaped_by(&grid->axes[i], earlier, may_be_cut[i]);
        pool_adopt(pool, grid->axes[i].conditions.items);
    }
}
