/*
 * A sample: the corners, then random rows, and then the grid's first rows if too few are left to
 * find by chance. A seed's rows are a promise, so nothing here may change what it draws.
 */
#include "io/grid/sample.h"

#include <stdlib.h>

#include "base/bits.h"
#include "io/grid/walk.h"

enum { MAX_MISSES = 200 };

struct sampler {
    bool seeks_extremes;
    const struct grid *grid;
    uint64_t *rows, state;
    size_t count, wanted;
    uint32_t *slots; /* a hash set of row numbers, counted from 1 */
    size_t slot_count;
};

/* SplitMix64. */
static uint64_t random_below(struct sampler *sampler, uint64_t bound)
{
    sampler->state += 0x9e3779b97f4a7c15;
    uint64_t word = sampler->state;
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
    word = (word ^ word >> 27) * 0x94d049bb133111eb;
    word ^= word >> 31;
    return (uint64_t)((uint128)word * bound >> 64);
}

/* False if the sample has the row already. */
static bool add_row(struct sampler *sampler, const uint64_t *values)
{
    const size_t width = sampler->grid->axis_count;
    const size_t size = width * sizeof *values;
    size_t slot = text_hash(text_at((const char *)values, size)) % sampler->slot_count;
    for (; sampler->slots[slot] > 0; slot = (slot + 1) % sampler->slot_count)
        if (memcmp(sampler->rows + (sampler->slots[slot] - 1) * width, values, size) == 0)
            return false;
    memcpy(sampler->rows + sampler->count * width, values, size);
    sampler->count++;
    sampler->slots[slot] = (uint32_t)sampler->count;
    return true;
}

static bool is_full(const struct sampler *sampler)
{
    return sampler->count == sampler->wanted;
}

/* A corner's bits say which axes are at their highest, the first axis by the highest bit. */
static void add_corners(struct sampler *sampler)
{
    const int width = (int)sampler->grid->axis_count;
    for (unsigned corner = 0; corner < BIT(width) && !is_full(sampler); corner++) {
        uint64_t values[MAX_AXES];
        for (int i = 0; i < width; i++)
            values[i] = bits_have(corner, width - 1 - i) ? UINT64_MAX : 0;
        if (grid_fit(sampler->grid, values))
            (void)add_row(sampler, values); /* two corners may be one row */
    }
}

/* A number from 1 to `most`, in which each length in bits is as likely as any other. */
static uint64_t random_of_any_length(struct sampler *sampler, uint64_t most)
{
    const uint64_t least = UINT64_C(1) << random_below(sampler, (uint64_t)bit_length(most));
    const uint64_t of_that_length = MIN(least, most - least + 1);
    return least + random_below(sampler, of_that_length);
}

/* Mostly near the bottom; one time in eight near the top, and one in eight anywhere. */
static uint64_t random_index(struct sampler *sampler, uint64_t count)
{
    enum { ANYWHERE, NEAR_THE_TOP, MANNER_COUNT = 8 };
    const uint64_t manner = random_below(sampler, MANNER_COUNT);
    if (manner == ANYWHERE || count == 1)
        return random_below(sampler, count);
    const uint64_t place = random_of_any_length(sampler, count);
    return manner == NEAR_THE_TOP ? count - place : place - 1;
}

static bool add_random_row(struct sampler *sampler)
{
    const struct grid *grid = sampler->grid;
    uint64_t values[MAX_AXES];
    for (size_t i = 0; i < grid->axis_count; i++) {
        const struct grid_axis *axis = &grid->axes[i];
        const size_t range = random_below(sampler, axis->range_count);
        const struct span span = grid_span(grid, i, range, values);
        if (span.count == 0)
            return false;
        const bool is_even = axis->has_texts || !sampler->seeks_extremes;
        const uint64_t index =
            is_even ? random_below(sampler, span.count) : random_index(sampler, span.count);
        values[i] = span.first + span.step * index;
    }
    return add_row(sampler, values);
}

static void add_random_rows(struct sampler *sampler)
{
    int misses = 0;
    while (!is_full(sampler) && misses < MAX_MISSES) {
        if (add_random_row(sampler))
            misses = 0;
        else
            misses++;
    }
}

/* Fills the sample up with the grid's first rows. False if they are too hard to find. */
static bool add_first_rows(struct sampler *sampler)
{
    if (is_full(sampler))
        return true;
    struct walk walk = {.grid = sampler->grid};
    for (bool has_row = walk_to_first(&walk); has_row; has_row = walk_to_next(&walk)) {
        if (!add_row(sampler, walk.values))
            walk.effort++;
        if (is_full(sampler))
            break;
    }
    return walk.effort <= MAX_EFFORT;
}

bool grid_sample(struct grid *grid, struct sampling sampling, struct pool *pool,
                 struct error *error)
{
    const size_t count = sampling.count;
    struct sampler sampler = {.grid = grid,
                              .state = sampling.seed,
                              .seeks_extremes = sampling.seeks_extremes,
                              .wanted = count,
                              .slot_count = 2 * count};
    sampler.rows = pool_zeroed(pool, count * grid->axis_count, sizeof *sampler.rows);
    sampler.slots = memory_zeroed(sampler.slot_count, sizeof *sampler.slots);
    if (sampling.seeks_extremes)
        add_corners(&sampler);
    add_random_rows(&sampler);
    const bool is_complete = add_first_rows(&sampler);
    free(sampler.slots);

    grid->is_sampled = true;
    grid->sample = sampler.rows;
    grid->row_count = sampler.count;
    if (!is_complete)
        return fail(error, TOO_INTRICATE);
    return true;
}
